/* Booleans, integers, enums and reals. */
#include "gen/parts.h"

#include "choice/named.h"
#include "choice/scalar.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct enum_gen {
    qn_gen gen;
    const char *names[];
} enum_gen;

static int64_t unbiased(const qn_gen *gen, int64_t value) {
    return (gen->shape.flags & QN_SHAPE_BIASED) != 0 ? qn_toggle_bias(value) : value;
}

static long double number_of(const qn_gen *gen, int64_t choice) {
    return (long double)choice + ((gen->shape.flags & QN_SHAPE_BIASED) != 0 ? 0x1p63L : 0);
}

void qn_draw_integer(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_value value = qn_choose_scalar(run, slot, &gen->shape);
    qn_store_integer(out, gen->type.size, unbiased(gen, value.integer));
}

static bool encode_integer(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const int64_t integer = unbiased(gen, qn_load_integer(value, &gen->type));
    qn_encode_node(run, &gen->shape, key, qn_integer(integer));
    return qn_in_bounds(&gen->shape, integer) ||
           qn_refuse_value(run, "%.0Lf is not from %.0Lf to %.0Lf", number_of(gen, integer),
                           number_of(gen, gen->shape.min.integer),
                           number_of(gen, gen->shape.max.integer));
}

static double load_real(const void *value) {
    double real = 0;
    memcpy(&real, value, sizeof real);
    return real;
}

static double load_float(const void *value) {
    float real = 0;
    memcpy(&real, value, sizeof real);
    return real;
}

bool qn_print_number(const qn_type *type, const void *value, qn_printed *printed) {
    if (type->kind == QN_TYPE_REAL && type->size == sizeof(double)) {
        qn_print_token(printed, QN_TOKEN_REAL, qn_real_numeral(load_real(value)).text);
        return true;
    }
    if (type->kind == QN_TYPE_REAL && type->size == sizeof(float)) {
        const double real = load_float(value);
        const double shortest = isfinite(real) ? qn_decimal_value(qn_decimal_of(real, true)) : real;
        qn_print_token(printed, QN_TOKEN_REAL, qn_real_numeral(copysign(shortest, real)).text);
        return true;
    }
    if (type->kind == QN_TYPE_REAL || type->kind == QN_TYPE_AGGREGATE ||
        type->kind == QN_TYPE_POINTER) {
        return false;
    }
    const int64_t integer = qn_load_integer(value, type);
    char digits[24];
    if (type->kind == QN_TYPE_BOOL) {
        (void)snprintf(digits, sizeof digits, "%s", integer != 0 ? "true" : "false");
    } else if (type->kind == QN_TYPE_SIGNED) {
        (void)snprintf(digits, sizeof digits, "%" PRId64, integer);
    } else {
        (void)snprintf(digits, sizeof digits, "%" PRIu64, (uint64_t)integer);
    }
    qn_print_token(printed, type->kind == QN_TYPE_BOOL ? QN_TOKEN_BOOL : QN_TOKEN_INTEGER, digits);
    return true;
}

static void print_number(const qn_gen *gen, const void *value, qn_printed *printed) {
    qn_print_number(&gen->type, value, printed);
}

static void print_enum(const qn_gen *gen, const void *value, qn_printed *printed) {
    qn_print_token(printed, QN_TOKEN_WORD,
                   ((const enum_gen *)gen)->names[qn_load_integer(value, &gen->type)]);
}

static const qn_gen_ops integer_ops = {qn_draw_integer, print_number, encode_integer};
static const qn_gen_ops enum_ops = {qn_draw_integer, print_enum, encode_integer};

const char *const *qn_value_names(const qn_gen *gen) {
    static const char *const truths[] = {"false", "true"};
    return gen->ops == &enum_ops ? ((const enum_gen *)gen)->names
           : gen->ops == &integer_ops && gen->type.kind == QN_TYPE_BOOL ? truths
                                                                        : NULL;
}

static inline qn_shape integer_shape(const qn_type *type, int64_t min, int64_t max,
                                     uint32_t flags) {
    return (qn_shape){
        .kind = QN_NODE_INTEGER,
        .tag = qn_tag_mix(QN_TAG_INTEGER, (uint32_t)type->size << 8 | type->kind),
        .min.integer = min,
        .max.integer = max,
        .flags = flags,
    };
}

static inline const qn_gen *signed_range(const char *function, qn_type type, int64_t min,
                                         int64_t max) {
    if (min > max) {
        return qn_gen_invalid("%s(%" PRId64 ", %" PRId64
                              "): the lower bound is above the upper one",
                              function, min, max);
    }
    return qn_gen_new(sizeof(qn_gen), &integer_ops, type, integer_shape(&type, min, max, 0));
}

static const qn_gen *unsigned_range(const char *function, qn_type type, uint64_t min,
                                    uint64_t max) {
    if (min > max) {
        return qn_gen_invalid("%s(%" PRIu64 ", %" PRIu64
                              "): the lower bound is above the upper one",
                              function, min, max);
    }
    if (max <= INT64_MAX) {
        return signed_range(function, type, (int64_t)min, (int64_t)max);
    }
    return qn_gen_new(sizeof(qn_gen), &integer_ops, type,
                      integer_shape(&type, qn_toggle_bias((int64_t)min),
                                    qn_toggle_bias((int64_t)max), QN_SHAPE_BIASED));
}

#define DEFINE_RANGE(function, type, range)               \
    const qn_gen *function(type min, type max) {          \
        return range(#function, QN_TYPE(type), min, max); \
    }

DEFINE_RANGE(qn_int, int, signed_range)
DEFINE_RANGE(qn_i8, int8_t, signed_range)
DEFINE_RANGE(qn_i16, int16_t, signed_range)
DEFINE_RANGE(qn_i32, int32_t, signed_range)
DEFINE_RANGE(qn_i64, int64_t, signed_range)
DEFINE_RANGE(qn_u8, uint8_t, unsigned_range)
DEFINE_RANGE(qn_u16, uint16_t, unsigned_range)
DEFINE_RANGE(qn_u32, uint32_t, unsigned_range)
DEFINE_RANGE(qn_u64, uint64_t, unsigned_range)

/* Only fresh values are held back, so a case replays at any size. */
static void draw_linear(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const bool is_fresh = qn_is_gap(run, slot);
    qn_value value = qn_choose_scalar(run, slot, &gen->shape);
    if (is_fresh) {
        const int64_t origin = qn_simplest(&gen->shape).integer;
        qn_shape open = gen->shape;
        open.min.integer =
            origin + llround((double)(open.min.integer - origin) * run->filler.reach);
        open.max.integer =
            origin + llround((double)(open.max.integer - origin) * run->filler.reach);
        value = qn_fresh_scalar(&run->filler, run->record, &open);
        QN_LAST(&run->record->nodes)->value = value;
    }
    qn_store_integer(out, gen->type.size, value.integer);
}

static const qn_gen_ops linear_ops = {draw_linear, print_number, encode_integer};

const qn_gen *qn_linear(int min, int max) {
    const qn_gen *range = signed_range("qn_linear", QN_TYPE(int), min, max);
    return range->mistake != NULL ? range : qn_gen_wrap(sizeof(qn_gen), &linear_ops, range);
}

const qn_gen *qn_bool(void) {
    const qn_type type = QN_TYPE(bool);
    return qn_gen_new(sizeof(qn_gen), &integer_ops, type,
                      integer_shape(&type, 0, 1, QN_SHAPE_NOMINAL));
}

const qn_gen *qn_enum(const char *const *names, size_t count) {
    if (names == NULL || count == 0 || count > QN_MAX_LENGTH) {
        return qn_gen_invalid("qn_enum: it takes 1 to %d names", QN_MAX_LENGTH);
    }
    const qn_type type = {"an enum", sizeof(int), alignof(int), QN_TYPE_INTEGER};
    enum_gen *self = qn_gen_new(sizeof *self + count * sizeof *names, &enum_ops, type,
                                integer_shape(&type, 0, (int64_t)count - 1, QN_SHAPE_NOMINAL));
    for (size_t i = 0; i < count; i++) {
        if (names[i] == NULL) {
            return qn_gen_invalid("qn_enum: name %zu is NULL", i);
        }
        self->names[i] = qn_gen_copy_string(names[i]);
    }
    qn_name_choices(&self->gen.shape, QN_SHAPE_ENUMERATED, names, sizeof *names, count);
    return &self->gen;
}

void qn_draw_real(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_value value = qn_choose_scalar(run, slot, &gen->shape);
    memcpy(out, &value.real, sizeof value.real);
}

static bool encode_real(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const double real = qn_is_single(&gen->shape) ? load_float(value) : load_real(value);
    qn_encode_node(run, &gen->shape, key, qn_real(qn_clamp_real(&gen->shape, real)));
    return (gen->shape.flags & QN_SHAPE_ANY_REAL) != 0 ||
           (real >= gen->shape.min.real && real <= gen->shape.max.real) ||
           qn_refuse_value(run, "%g is not from %g to %g", real, gen->shape.min.real,
                           gen->shape.max.real);
}

static const qn_gen_ops real_ops = {qn_draw_real, print_number, encode_real};

static void draw_float(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const float real = (float)qn_choose_scalar(run, slot, &gen->shape).real;
    memcpy(out, &real, sizeof real);
}

static const qn_gen_ops float_ops = {draw_float, print_number, encode_real};

static const qn_gen *real_range(const char *function, qn_type type, double min, double max) {
    if (!isfinite(min) || !isfinite(max) || min > max) {
        return qn_gen_invalid("%s(%g, %g): %s", function, min, max,
                              min > max ? "the lower bound is above the upper one"
                                        : "the bounds must be finite");
    }
    const bool is_single = type.size == sizeof(float);
    /* Adding zero turns -0.0 into 0.0, as it is in every value that is drawn. */
    const qn_shape shape = {.kind = QN_NODE_REAL,
                            .tag = is_single ? qn_tag_mix(QN_TAG_REAL, sizeof(float)) : QN_TAG_REAL,
                            .min.real = min + 0.0,
                            .max.real = max + 0.0,
                            .flags = is_single ? QN_SHAPE_SINGLE : 0};
    return qn_gen_new(sizeof(qn_gen), is_single ? &float_ops : &real_ops, type, shape);
}

DEFINE_RANGE(qn_double, double, real_range)
DEFINE_RANGE(qn_float, float, real_range)

const qn_gen *qn_logarithmic(const qn_gen *range) {
    const qn_gen *refusal = qn_gen_refuse(range, "qn_logarithmic");
    if (refusal != NULL) {
        return refusal;
    }
    if ((range->ops != &integer_ops && range->ops != &real_ops && range->ops != &float_ops) ||
        (range->shape.flags & (QN_SHAPE_NOMINAL | QN_SHAPE_ANY_REAL)) != 0) {
        return qn_gen_invalid(
            "qn_logarithmic: it takes a range of numbers, such as qn_int or qn_double");
    }
    qn_gen *self = qn_gen_new(sizeof *self, range->ops, range->type, range->shape);
    self->shape.flags |= QN_SHAPE_LOGARITHMIC;
    return self;
}

const qn_gen *qn_any_double(void) {
    const qn_shape shape = {.kind = QN_NODE_REAL,
                            .tag = qn_tag_mix(QN_TAG_REAL, 0),
                            .min.real = -DBL_MAX,
                            .max.real = DBL_MAX,
                            .flags = QN_SHAPE_ANY_REAL};
    return qn_gen_new(sizeof(qn_gen), &real_ops, QN_TYPE(double), shape);
}
