#include "choice/fresh.h"

#include "choice/scalar.h"

#include <float.h>

/* The odds of each mode, in 64ths; the rest is uniform. */
typedef struct qn_style {
    uint8_t small;
    uint8_t boundary;
    uint8_t copy;
    uint8_t highest;
} qn_style;

/* Each case takes one style. If every value picked its mode alone, no long list would ever be all
 * small, all distinct, or all at its bounds. */
static const qn_style styles[] = {
    {0, 0, 0, 0},   {0, 0, 0, 0},  {0, 0, 0, 0},   {4, 2, 4, 0},  {4, 2, 4, 0},  {16, 8, 12, 0},
    {16, 8, 12, 0}, {52, 2, 8, 0}, {8, 44, 10, 0}, {8, 4, 40, 0}, {2, 2, 56, 0}, {0, 4, 4, 52},
};

enum {
    STYLE_ODDS = 64,
    COPY_TRIES = 4,
    NEAR_COPY_DISTANCE = 8,
    SMALLEST_REAL_EXPONENT = -24,
    /* Past this many nodes, fresh lists inside lists stay short: their product must not explode. */
    CROWDED_NODES = 1 << 14,
    CROWDED_LENGTH = 4
};

qn_rng *qn_filler_rng(qn_filler *filler) {
    if (filler->style == NULL) {
        qn_rng_seed(&filler->rng, filler->seed);
        filler->style =
            &styles[filler->is_typical ? 0 : qn_rng_below(&filler->rng, QN_COUNT(styles))];
    }
    return &filler->rng;
}

/* Goes up or down from the simplest value, whichever has room, or either. */
static bool goes_up(qn_rng *rng, const qn_shape *shape) {
    const int64_t simplest = qn_simplest(shape).integer;
    return simplest == shape->min.integer ||
           (simplest != shape->max.integer && qn_rng_one_in(rng, 2));
}

static uint64_t room(const qn_shape *shape, bool up) {
    return qn_distance(qn_simplest(shape).integer, up ? shape->max.integer : shape->min.integer);
}

static double special_real(qn_rng *rng) {
    static const double specials[] = {0,           INFINITY,    NAN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
                                      DBL_MIN / 3, DBL_EPSILON, 1,   0x1p53,  FLT_MAX};
    const double special = specials[qn_rng_below(rng, QN_COUNT(specials))];
    return qn_rng_one_in(rng, 2) && !isnan(special) ? -special : special;
}

qn_value qn_boundary_scalar(qn_rng *rng, const qn_shape *shape) {
    if ((shape->flags & QN_SHAPE_ANY_REAL) != 0) {
        return qn_real(special_real(rng));
    }
    const bool up = qn_rng_one_in(rng, 2);
    const qn_value bound = up ? shape->max : shape->min;
    const uint32_t pick = qn_rng_below(rng, 8);
    if (pick < 5) {
        return bound;
    }
    if (pick == 5 || shape->kind == QN_NODE_REAL || room(shape, up) == 0) {
        return qn_simplest(shape);
    }
    if (pick == 6) {
        return qn_integer(qn_moved(shape, bound.integer, 1, !up));
    }
    /* A power of two, give or take one. */
    const uint64_t power = UINT64_C(1) << qn_rng_below(rng, qn_bit_width(room(shape, up)));
    const uint64_t amount = power - 1 + qn_rng_below(rng, 3);
    return qn_integer(qn_moved(shape, qn_simplest(shape).integer, amount, up));
}

static qn_value small_real(qn_rng *rng, const qn_shape *shape, bool up) {
    const double origin = qn_simplest(shape).real;
    const double extent = fabs((up ? shape->max.real : shape->min.real) - origin);
    const int highest = extent > 0 ? ilogb(extent) : 0;
    const uint32_t octaves = (uint32_t)(QN_MAX(highest, 0) - SMALLEST_REAL_EXPONENT);
    /* Half are whole numbers and halves, quarters or eighths; half have any scale. */
    const double amount =
        qn_rng_one_in(rng, 2)
            ? ldexp((double)(qn_rng_magnitude(rng, 64) - 1), -(int)qn_rng_below(rng, 4))
            : ldexp(qn_rng_unit(rng), highest + 1 - (int)qn_rng_below(rng, octaves));
    return amount > extent ? qn_uniform_scalar(rng, shape)
                           : qn_real(qn_clamp_real(shape, up ? origin + amount : origin - amount));
}

static qn_value small_scalar(qn_rng *rng, const qn_shape *shape) {
    const bool up = goes_up(rng, shape);
    if (shape->kind == QN_NODE_REAL) {
        return small_real(rng, shape, up);
    }
    /* In a wide range, half are within a byte and half have any number of bits. */
    const uint64_t limit = qn_rng_one_in(rng, 2) ? UINT8_MAX : UINT64_MAX - 1;
    const uint64_t amount = qn_rng_magnitude(rng, QN_MIN(room(shape, up), limit) + 1) - 1;
    return qn_integer(qn_moved(shape, qn_simplest(shape).integer, amount, up));
}

/* What a fresh value may be a near copy of. */
typedef struct earlier_nodes {
    const qn_tree *record;
    uint32_t from;
    uint32_t end;
} earlier_nodes;

static qn_value near_copy(qn_rng *rng, earlier_nodes earlier, const qn_shape *shape) {
    const qn_tree *record = earlier.record;
    for (int tries = 0; tries < COPY_TRIES && earlier.end > earlier.from; tries++) {
        const uint32_t node = earlier.from + qn_rng_below(rng, earlier.end - earlier.from);
        const qn_value value = record->nodes.items[node].value;
        const qn_shape *other = qn_shape_at(record, node);
        if (other->kind != shape->kind ||
            ((shape->flags & QN_SHAPE_NOMINAL) != 0 && other->tag != shape->tag) ||
            qn_clamp(shape, value).integer != value.integer) {
            continue;
        }
        if (shape->kind == QN_NODE_REAL || (shape->flags & QN_SHAPE_NOMINAL) != 0 ||
            qn_rng_one_in(rng, 2)) {
            return value;
        }
        const uint64_t amount = qn_rng_magnitude(rng, NEAR_COPY_DISTANCE - 1);
        return qn_integer(qn_moved(shape, value.integer, amount, qn_rng_one_in(rng, 2)));
    }
    return qn_uniform_scalar(rng, shape);
}

static qn_value styled_scalar(qn_rng *rng, const qn_style *style, earlier_nodes earlier,
                              const qn_shape *shape) {
    int pick = (int)qn_rng_below(rng, STYLE_ODDS) - style->copy;
    if (pick < 0) {
        return near_copy(rng, earlier, shape);
    }
    if ((shape->flags & QN_SHAPE_NOMINAL) != 0) {
        return qn_uniform_scalar(rng, shape);
    }
    pick -= style->small;
    if (pick < 0) {
        return small_scalar(rng, shape);
    }
    pick -= style->boundary;
    if (pick < 0) {
        return qn_boundary_scalar(rng, shape);
    }
    return pick < style->highest ? shape->max : qn_uniform_scalar(rng, shape);
}

/* Uniform values of the widest range would all be huge. */
static qn_value any_real(qn_rng *rng, earlier_nodes earlier, const qn_shape *shape) {
    static const qn_shape everyday = {.kind = QN_NODE_REAL, .min.real = -1e6, .max.real = 1e6};
    const uint32_t pick = qn_rng_below(rng, 10);
    if (pick == 0 && earlier.end > earlier.from + 2) {
        return near_copy(rng, earlier, shape);
    }
    return pick < 5   ? qn_real(special_real(rng))
           : pick < 7 ? qn_clamp(shape, qn_integer((int64_t)qn_rng_next(rng)))
                      : small_scalar(rng, &everyday);
}

qn_value qn_fresh_scalar(qn_filler *filler, const qn_tree *record, const qn_shape *shape) {
    if (filler->simplest) {
        return qn_simplest(shape);
    }
    qn_rng *rng = qn_filler_rng(filler);
    const earlier_nodes earlier = {record, filler->copy_from, qn_tree_len(record)};
    return (shape->flags & QN_SHAPE_ANY_REAL) != 0
               ? any_real(rng, earlier, shape)
               : styled_scalar(rng, filler->style, earlier, shape);
}

/* With every mode inlined, the loop keeps the random state and the bounds in registers. */
__attribute__((flatten)) void qn_fresh_integers(qn_filler *filler, qn_tree *record, uint32_t shape,
                                                size_t end) {
    qn_shape item = record->shapes.items[shape];
    item.kind = QN_NODE_INTEGER;
    qn_rng rng = *qn_filler_rng(filler);
    const qn_style style = *filler->style;
    const bool is_uniform = style.small + style.boundary + style.copy + style.highest == 0;
    qn_node *nodes = record->nodes.items;
    for (size_t node = record->nodes.len; node < end; node++) {
        const earlier_nodes earlier = {record, filler->copy_from, (uint32_t)node};
        const qn_value value = filler->simplest ? qn_simplest(&item)
                               : is_uniform     ? qn_uniform_scalar(&rng, &item)
                                                : styled_scalar(&rng, &style, earlier, &item);
        nodes[node] = (qn_node){.value = value, .size = 1, .shape = shape};
    }
    record->nodes.len = end;
    filler->rng = rng;
}

uint32_t qn_fresh_length(qn_filler *filler, const qn_tree *record, const qn_shape *shape,
                         uint64_t limit) {
    const uint32_t min = (uint32_t)shape->min.integer;
    if (filler->simplest || qn_width(shape) == 0 || limit <= min) {
        return min;
    }
    const bool nested = (shape->flags & QN_SHAPE_LISTED) != 0;
    uint64_t extra = (uint64_t)ceil((double)qn_width(shape) * filler->reach);
    extra = QN_MIN(extra, limit - min);
    if (nested && record->nodes.len - filler->copy_from > CROWDED_NODES) {
        extra = QN_MIN(extra, (uint64_t)CROWDED_LENGTH);
    }
    qn_rng *rng = qn_filler_rng(filler);
    const uint32_t pick = qn_rng_below(rng, 8);
    if (pick == 0 || (filler->is_typical && !nested)) {
        return min + (uint32_t)extra;
    }
    const bool is_short = pick < (nested ? 4 : 3);
    return min +
           (uint32_t)(is_short ? qn_rng_magnitude(rng, extra + 1) - 1 : qn_rng_up_to(rng, extra));
}
