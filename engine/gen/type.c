/* Users' C types, as far as generators know them. */
#include "gen/gen.h"

static bool is_integer(qn_type_kind kind) {
    return kind == QN_TYPE_SIGNED || kind == QN_TYPE_UNSIGNED || kind == QN_TYPE_INTEGER;
}

bool qn_is_either_sign(const qn_type *declared, const qn_type *given) {
    return (declared->kind == QN_TYPE_INTEGER || given->kind == QN_TYPE_INTEGER) &&
           is_integer(declared->kind) && is_integer(given->kind);
}

const char *qn_type_text(const qn_type *type) {
    static const char *const kinds[] = {
        [QN_TYPE_AGGREGATE] = "a struct or array", [QN_TYPE_BOOL] = "a boolean",
        [QN_TYPE_SIGNED] = "a signed integer",     [QN_TYPE_UNSIGNED] = "an unsigned integer",
        [QN_TYPE_INTEGER] = "an integer",          [QN_TYPE_REAL] = "a real number",
        [QN_TYPE_POINTER] = "a pointer",
    };
    qn_text text = {0};
    qn_text_format(&text, "%s (%s of ", type->name, kinds[type->kind]);
    qn_text_add_count(&text, type->size, "byte");
    qn_text_add(&text, ")");
    const char *copy = qn_gen_copy_string(qn_text_string(&text));
    QN_RELEASE(&text);
    return copy;
}

typedef union integer {
    uint8_t of_1;
    uint16_t of_2;
    uint32_t of_4;
    uint64_t of_8;
} integer;

void qn_store_integer(void *out, size_t size, int64_t value) {
    switch (size) {
    case 1:
        memcpy(out, &(uint8_t){(uint8_t)value}, 1);
        break;
    case 2:
        memcpy(out, &(uint16_t){(uint16_t)value}, 2);
        break;
    case 4:
        memcpy(out, &(uint32_t){(uint32_t)value}, 4);
        break;
    default:
        memcpy(out, &value, sizeof value);
        break;
    }
}

int64_t qn_load_integer(const void *value, const qn_type *type) {
    integer bits = {.of_8 = 0};
    memcpy(&bits, value, type->size);
    const bool is_signed = type->kind == QN_TYPE_SIGNED;
    switch (type->size) {
    case 1:
        return is_signed ? (int64_t)(int8_t)bits.of_1 : (int64_t)bits.of_1;
    case 2:
        return is_signed ? (int64_t)(int16_t)bits.of_2 : (int64_t)bits.of_2;
    case 4:
        return is_signed ? (int64_t)(int32_t)bits.of_4 : (int64_t)bits.of_4;
    default:
        return (int64_t)bits.of_8;
    }
}
