/* The pass that makes reals short and round. */
#include "shrink/shrinker.h"

#include <float.h>

/* The multiples of a power of ten, on one side of zero, at one place. */
typedef struct grid {
    qn_place place;
    int exponent;
    bool negative;
} grid;

static qn_judgement try_real(qn_shrinker *shrinker, qn_place place, double real) {
    if (!qn_is_free_value(shrinker, place, QN_NODE_REAL)) {
        return QN_REJECTED;
    }
    const qn_shape *shape = qn_shape_at(shrinker->tree, place.node);
    const qn_value value = qn_clamp(shape, qn_real(real));
    if (qn_compare_values(shape, value, shape, qn_get_value(shrinker->tree, place)) >= 0) {
        return QN_REJECTED;
    }
    qn_set_value(qn_draft(shrinker), place, value);
    return qn_judge(shrinker, false);
}

static qn_judgement try_multiple(qn_shrinker *shrinker, uint64_t multiple, const void *how) {
    const grid *on = how;
    const double real =
        qn_decimal_value((qn_decimal){.digits = multiple, .exponent = on->exponent});
    return try_real(shrinker, on->place, on->negative ? -real : real);
}

static qn_judgement try_power(qn_shrinker *shrinker, uint64_t exponent, const void *how) {
    grid on = *(const grid *)how;
    on.exponent = (int)exponent;
    return try_multiple(shrinker, 1, &on);
}

/* How many times a power of ten goes into a number. It must fit in 64 bits. */
static uint64_t multiple_below(qn_decimal number, int exponent) {
    for (; number.exponent < exponent && number.digits > 0; number.exponent++) {
        number.digits /= 10;
    }
    for (; number.exponent > exponent; number.exponent--) {
        number.digits *= 10;
    }
    return number.digits;
}

/* Finds the coarsest grid on which a value beside this one works, and the least that does on it. */
static void round_off(qn_shrinker *shrinker, qn_place place) {
    const double real = qn_get_value(shrinker->tree, place).real;
    const qn_decimal number =
        qn_decimal_of(real, qn_is_single(qn_shape_at(shrinker->tree, place.node)));
    const bool is_huge = fabs(real) >= QN_LARGEST_WHOLE;
    grid on = {place, is_huge ? number.exponent + number.digit_count - 1 : 0, signbit(real) != 0};
    for (; !shrinker->has_ended; on.exponent--) {
        uint64_t multiple = multiple_below(number, on.exponent);
        if (on.exponent <= number.exponent ||
            try_multiple(shrinker, multiple, &on) == QN_ACCEPTED ||
            try_multiple(shrinker, ++multiple, &on) == QN_ACCEPTED) {
            qn_find_least(shrinker, multiple, try_multiple, &on);
            return;
        }
    }
}

void qn_round_real(qn_shrinker *shrinker, qn_place place) {
    if (!qn_is_free_value(shrinker, place, QN_NODE_REAL) ||
        try_real(shrinker, place, 0) == QN_ACCEPTED) {
        return;
    }
    const double real = qn_get_value(shrinker->tree, place).real;
    if (!(fabs(real) < QN_LARGEST_WHOLE)) {
        const grid side = {.place = place, .negative = real < 0};
        const bool was_thorough = shrinker->is_thorough;
        shrinker->is_thorough = true;
        qn_find_least(shrinker, DBL_MAX_10_EXP + 2, try_power, &side);
        shrinker->is_thorough = was_thorough;
        try_real(shrinker, place, copysign(DBL_MAX, real));
    }
    if (qn_is_free_value(shrinker, place, QN_NODE_REAL) &&
        isfinite(qn_get_value(shrinker->tree, place).real)) {
        round_off(shrinker, place);
    }
    if (qn_is_free_value(shrinker, place, QN_NODE_REAL)) {
        try_real(shrinker, place, fabs(qn_get_value(shrinker->tree, place).real));
    }
}
