/* A subject with thousands of blocks: an interpreter with 1,024 instructions. */
#ifndef BENCH_LARGE_INTERPRETER_H
#define BENCH_LARGE_INTERPRETER_H

#include <stddef.h>
#include <stdint.h>

/* Takes each four bytes as an instruction and its operand, and returns a number. There are no
 * jumps, so all programs of one length run about as many blocks. */
uint32_t interpret(const uint8_t *program, size_t len);

#endif
