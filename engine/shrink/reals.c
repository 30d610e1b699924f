/* The passes that make reals short and round. */
#include "shrink/shrinker.h"

#include <float.h>

enum {
    /* Of a case whose reals are rounded together. */
    MOST_CHOICES = 100,
    TENTHS = 9
};

/* The multiples of a power of ten, on one side of zero, at one place. */
typedef struct grid {
    qn_place place;
    int exponent;
    bool negative;
} grid;

/* The shrinker's `places` get the same value. */
static qn_judgement try_real(qn_shrinker *shrinker, qn_place place, double real) {
    if (!qn_is_free_value(shrinker, place, QN_NODE_REAL)) {
        return QN_REJECTED;
    }
    const qn_shape *shape = qn_shape_at(shrinker->tree, place.node);
    const qn_value value = qn_clamp(shape, qn_real(real));
    if (qn_compare_values(shape, value, shape, qn_get_value(shrinker->tree, place)) >= 0) {
        return QN_REJECTED;
    }
    qn_tree *draft = qn_draft(shrinker);
    qn_set_value(draft, place, value);
    for (size_t i = 0; i < shrinker->places.len; i++) {
        if (qn_is_free_value(shrinker, shrinker->places.items[i], QN_NODE_REAL)) {
            const qn_place other = shrinker->places.items[i];
            qn_set_value(draft, other, qn_clamp(qn_shape_at(draft, other.node), value));
        }
    }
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

static void round_together(qn_shrinker *shrinker, qn_place place) {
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

void qn_round_real(qn_shrinker *shrinker, qn_place place) {
    shrinker->places.len = 0;
    round_together(shrinker, place);
}

/* Rounding errors show at few of the values that are as round as each other, so bisection misses
 * them. */
static void try_tenths(qn_shrinker *shrinker, qn_place place) {
    for (int tenths = 1;
         tenths <= TENTHS && try_real(shrinker, place, tenths / 10.0) != QN_ACCEPTED; tenths++) {
    }
}

/* Gives a real and the later ones of about its size one round value. */
void qn_round_alike(qn_shrinker *shrinker, qn_place place) {
    const qn_tree *tree = shrinker->tree;
    if (!qn_is_free_value(shrinker, place, QN_NODE_REAL) || qn_tree_len(tree) > MOST_CHOICES ||
        qn_tree_choices(tree) > MOST_CHOICES) {
        return;
    }
    const double real = fabs(qn_get_value(tree, place).real);
    shrinker->places.len = 0;
    for (qn_place other = qn_next_place(tree, place); qn_has_place(tree, other);
         other = qn_next_place(tree, other)) {
        const double size = fabs(qn_get_value(tree, other).real);
        if (qn_is_free_value(shrinker, other, QN_NODE_REAL) && size > 0 && size >= real / 10 &&
            real >= size / 10) {
            *QN_PUSH(&shrinker->places) = other;
        }
    }
    if (shrinker->places.len > 0) {
        try_tenths(shrinker, place);
        round_together(shrinker, place);
    }
}

/* Overflow and underflow fail with few items, where plain rounding may with one more. */
void qn_tame_reals(qn_shrinker *shrinker, uint32_t node) {
    const qn_row *row = &shrinker->row;
    if (!qn_is_free(shrinker, node, QN_NODE_LIST) ||
        !qn_is_free(shrinker, node + 1, QN_NODE_REAL)) {
        return;
    }
    qn_row_load(&shrinker->row, shrinker->tree, node, 0);
    if (!row->is_packed || row->count >= QN_MIN(row->max_count, (uint32_t)MOST_CHOICES) ||
        !qn_is_extreme(qn_get_value(shrinker->tree, qn_row_place(row, 0)).real)) {
        return;
    }
    for (int tenths = 1; tenths <= TENTHS; tenths++) {
        qn_tree *draft = qn_draft(shrinker);
        qn_items_begin(&shrinker->items, draft, row);
        qn_column_fill(qn_items_add_values(&shrinker->items, row->count + 1),
                       qn_clamp(qn_shape_at(draft, row->first), qn_real(tenths / 10.0)));
        if (qn_row_splice(draft, row, 0, row->count, &shrinker->items) && qn_try(shrinker)) {
            return;
        }
    }
}
