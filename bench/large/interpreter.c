#include "interpreter.h"

enum {
    INSTRUCTION_BYTES = 4,
    OPCODES = 1024
};

/* These call F with each opcode, as a hexadecimal constant. */
/* clang-format off */
#define FOR_16(F, p) \
    F(p##0) F(p##1) F(p##2) F(p##3) F(p##4) F(p##5) F(p##6) F(p##7) \
    F(p##8) F(p##9) F(p##a) F(p##b) F(p##c) F(p##d) F(p##e) F(p##f)
#define FOR_64(F, a, b, c, d) FOR_16(F, a) FOR_16(F, b) FOR_16(F, c) FOR_16(F, d)
#define FOR_256(F, p) \
    FOR_64(F, p##0, p##1, p##2, p##3) FOR_64(F, p##4, p##5, p##6, p##7) \
    FOR_64(F, p##8, p##9, p##a, p##b) FOR_64(F, p##c, p##d, p##e, p##f)
#define FOR_OPCODES(F) FOR_256(F, 0x0) FOR_256(F, 0x1) FOR_256(F, 0x2) FOR_256(F, 0x3)
/* clang-format on */

/* It is volatile so that the compiler keeps each branch. */
typedef volatile uint32_t accumulator;

#define DEFINE(opcode)                                                   \
    static void execute_##opcode(accumulator *total, uint32_t operand) { \
        *total += operand ^ (opcode);                                    \
        if ((operand >> (opcode) % 16 & 1) != 0) {                       \
            *total *= 2 * (opcode) + 3;                                  \
        }                                                                \
    }
#define LIST(opcode) execute_##opcode,

FOR_OPCODES(DEFINE)

static void (*const instructions[OPCODES])(accumulator *total,
                                           uint32_t operand) = {FOR_OPCODES(LIST)};

static uint32_t word_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

uint32_t interpret(const uint8_t *program, size_t len) {
    accumulator total = 0;
    for (size_t at = 0; at + INSTRUCTION_BYTES <= len; at += INSTRUCTION_BYTES) {
        instructions[word_at(program + at) % OPCODES](&total, word_at(program + at + 2));
    }
    return total;
}
