/* The pass that makes reals short and round. */
#include "shrink/shrinker.h"

#include <float.h>

/* The multiples of a power of ten, on one side of zero, at one node. */
typedef struct grid {
    uint32_t node;
    int exponent;
    bool negative;
} grid;

static qn_judgement try_real(qn_shrinker *shrinker, uint32_t node, double real) {
    if (!qn_is_free(shrinker, node, QN_NODE_REAL)) {
        return QN_REJECTED;
    }
    qn_tree *draft = qn_draft(shrinker);
    draft->nodes.items[node].value = qn_clamp(qn_shape_at(draft, node), qn_real(real));
    const bool is_simpler = qn_compare_spans(draft, node, shrinker->tree, node) < 0;
    return is_simpler ? qn_judge(shrinker, false) : QN_REJECTED;
}

static qn_judgement try_multiple(qn_shrinker *shrinker, uint64_t multiple, const void *how) {
    const grid *on = how;
    const double real =
        qn_decimal_value((qn_decimal){.digits = multiple, .exponent = on->exponent});
    return try_real(shrinker, on->node, on->negative ? -real : real);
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
static void round_off(qn_shrinker *shrinker, uint32_t node) {
    const double real = qn_value_of(shrinker, node).real;
    const qn_decimal number = qn_decimal_of(real);
    const bool is_huge = fabs(real) >= QN_LARGEST_WHOLE;
    grid on = {node, is_huge ? number.exponent + number.digit_count - 1 : 0, signbit(real) != 0};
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

void qn_round_real(qn_shrinker *shrinker, uint32_t node) {
    if (!qn_is_free(shrinker, node, QN_NODE_REAL) || try_real(shrinker, node, 0) == QN_ACCEPTED) {
        return;
    }
    const double real = qn_value_of(shrinker, node).real;
    if (!(fabs(real) < QN_LARGEST_WHOLE)) {
        const grid side = {.node = node, .negative = real < 0};
        const bool was_thorough = shrinker->is_thorough;
        shrinker->is_thorough = true;
        qn_find_least(shrinker, DBL_MAX_10_EXP + 2, try_power, &side);
        shrinker->is_thorough = was_thorough;
        try_real(shrinker, node, copysign(DBL_MAX, real));
    }
    if (qn_is_free(shrinker, node, QN_NODE_REAL) && isfinite(qn_value_of(shrinker, node).real)) {
        round_off(shrinker, node);
    }
    if (qn_is_free(shrinker, node, QN_NODE_REAL)) {
        try_real(shrinker, node, fabs(qn_value_of(shrinker, node).real));
    }
}
