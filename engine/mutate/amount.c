/* How much a move changes, at each scale. */
#include "mutate/move.h"

/* At each scale, a real moves by its range halved between this many times and the next scale's. */
static const uint8_t halvings[QN_SCALES + 1] = {52, 28, 19, 13, 9, 6, 4, 2, 0};

uint64_t qn_edit_amount(qn_edit *edit, uint64_t max, uint32_t scale) {
    if (scale == 0 || scale == QN_SCALES - 1) {
        return scale == 0 ? 1 : max;
    }
    /* The scales between share out the amount's number of bits. */
    const uint32_t bits = qn_bit_width(max);
    const uint32_t bit = ((scale - 1) * bits + qn_rng_below(&edit->rng, bits)) / (QN_SCALES - 2);
    const uint64_t low = UINT64_C(1) << bit;
    return low + qn_rng_up_to(&edit->rng, QN_MIN(max - low, low - 1));
}

static double real_amount(qn_edit *edit, const qn_shape *shape, double value, uint32_t scale) {
    qn_rng *rng = &edit->rng;
    double extent = shape->max.real / 2 - shape->min.real / 2;
    /* In a range that dwarfs the value, steps of the value's own size are needed too. */
    if (fabs(value) < extent * 0x1p-10 && (qn_spans_magnitudes(shape) || qn_rng_one_in(rng, 2))) {
        extent = value != 0 ? 4 * fabs(value) : QN_MIN(extent, 4);
    }
    const uint32_t times =
        halvings[scale + 1] + qn_rng_below(rng, (uint32_t)halvings[scale] - halvings[scale + 1]);
    return extent * (1 + qn_rng_unit(rng)) / (double)(UINT64_C(2) << times);
}

qn_delta qn_edit_delta(qn_edit *edit, const qn_shape *shape, qn_value value, uint32_t scale) {
    qn_delta delta = {.up = qn_rng_one_in(&edit->rng, 2)};
    if (value.integer == (delta.up ? shape->max : shape->min).integer) {
        delta.up = !delta.up;
    }
    if (shape->kind == QN_NODE_REAL) {
        delta.real = real_amount(edit, shape, value.real, scale);
    } else if (scale < QN_SCALES - 1) {
        delta.integer = qn_edit_amount(edit, qn_width(shape), scale);
    } else {
        /* A power of two, which is what flipping a bit comes to. */
        delta.integer = UINT64_C(1) << qn_rng_below(&edit->rng, qn_bit_width(qn_width(shape)));
    }
    return delta;
}

qn_value qn_edit_nudged(qn_edit *edit, const qn_shape *shape, qn_value value, uint32_t scale) {
    if ((shape->flags & QN_SHAPE_NOMINAL) != 0) {
        const uint64_t other = 1 + qn_rng_up_to(&edit->rng, qn_width(shape) - 1);
        return qn_integer(qn_wrapped(shape, value.integer, other, true));
    }
    return qn_add_delta(shape, value, qn_edit_delta(edit, shape, value, scale));
}

void qn_edit_nudge(qn_edit *edit, qn_place place, uint32_t scale) {
    const qn_column values = qn_values_to_edit(edit->tree, place.node, place.item, 1);
    const qn_shape *shape = qn_shape_at(edit->tree, place.node);
    qn_column_set(values, 0, qn_edit_nudged(edit, shape, qn_column_get(values, 0), scale));
}
