#include "choice/fresh.h"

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
    NARROW_RANGE = UINT8_MAX,
    COPY_TRIES = 4,
    NEAR_COPY_DISTANCE = 8,
    SMALLEST_REAL_EXPONENT = -24,
    /* Past this many choices, fresh lists in lists stay short: their product must not explode. */
    CROWDED_CHOICES = 1 << 14,
    CROWDED_LENGTH = 4,
    /* So many packed bytes are drawn in bulk. If they are not uniform, one in SAMPLE_SHARE is drawn
     * alone, up to MOST_SAMPLES, and the others are picked from those. */
    BULK_BYTES = 256,
    SAMPLE_SHARE = 8,
    MOST_SAMPLES = 256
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
    return qn_rng_one_in(rng, 2) ? -special : special;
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

/* What a fresh value may be a near copy of: some nodes, and the items before it in its own row. */
typedef struct earlier_values {
    const qn_tree *record;
    uint32_t from;
    uint32_t nodes;
    qn_column row;
} earlier_values;

static earlier_values earlier_in(const qn_filler *filler, const qn_tree *record) {
    return (earlier_values){.record = record,
                            .from = filler->copy_from,
                            .nodes = qn_tree_len(record) - filler->copy_from};
}

static qn_value near_copy(qn_rng *rng, const earlier_values *earlier, const qn_shape *shape) {
    const uint32_t count = earlier->nodes + earlier->row.count;
    for (int tries = 0; tries < COPY_TRIES && count > 0; tries++) {
        const uint32_t pick = qn_rng_below(rng, count);
        const uint32_t node = earlier->from + pick;
        const bool is_in_row = pick >= earlier->nodes;
        const qn_shape *other = is_in_row ? shape : qn_shape_at(earlier->record, node);
        const qn_column values = is_in_row ? earlier->row : qn_values_at(earlier->record, node);
        const uint32_t item = is_in_row          ? pick - earlier->nodes
                              : values.count > 1 ? qn_rng_below(rng, values.count)
                                                 : 0;
        const qn_value value = qn_column_get(values, item);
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

static qn_value styled_scalar(qn_rng *rng, const qn_style *style, const earlier_values *earlier,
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
static qn_value any_real(qn_rng *rng, const earlier_values *earlier, const qn_shape *shape) {
    static const qn_shape everyday = {.kind = QN_NODE_REAL, .min.real = -1e6, .max.real = 1e6};
    const uint32_t pick = qn_rng_below(rng, 10);
    if (pick == 0 && earlier->nodes + earlier->row.count > 2) {
        return near_copy(rng, earlier, shape);
    }
    return pick < 5   ? qn_real(special_real(rng))
           : pick < 7 ? qn_clamp(shape, qn_integer((int64_t)qn_rng_next(rng)))
                      : small_scalar(rng, &everyday);
}

static qn_value random_scalar(qn_rng *rng, const qn_style *style, const earlier_values *earlier,
                              const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_ANY_REAL) != 0 ? any_real(rng, earlier, shape)
                                                   : styled_scalar(rng, style, earlier, shape);
}

/* Of each eight cases, two have landmarks and one has corners. Chance alone finds those of a narrow
 * range. */
static bool wants_edge(const qn_filler *filler, const qn_shape *shape) {
    return (filler->turn % 4 == 3 || filler->turn % 8 == 5) &&
           (shape->flags & (QN_SHAPE_NOMINAL | QN_SHAPE_CHARACTER | QN_SHAPE_ANY_REAL)) == 0 &&
           (shape->kind == QN_NODE_REAL || qn_width(shape) > NARROW_RANGE);
}

/* Each place in a case goes through the landmarks in turn, so that a long enough run misses none.
 */
static qn_value edge_scalar(qn_filler *filler, const qn_shape *shape, uint32_t place) {
    if (filler->turn % 4 != 3) {
        return qn_corner(&filler->rng, shape);
    }
    const uint32_t first = qn_tag_mix(filler->run_seed, place) / 2;
    return shape->kind == QN_NODE_REAL ? qn_scalar_by_magnitude(&filler->rng, shape)
                                       : qn_integer(qn_landmark(shape, first + filler->turn / 4));
}

qn_value qn_fresh_scalar(qn_filler *filler, const qn_tree *record, const qn_shape *shape) {
    if (filler->simplest) {
        return qn_simplest(shape);
    }
    qn_rng *rng = qn_filler_rng(filler);
    if (wants_edge(filler, shape)) {
        return edge_scalar(filler, shape, qn_tree_len(record));
    }
    const earlier_values earlier = earlier_in(filler, record);
    return random_scalar(rng, filler->style, &earlier, shape);
}

/* Makes each byte one of 256 at random. */
static void fill_bytes(qn_rng *shared, uint8_t *bytes, size_t len,
                       const uint8_t table[MOST_SAMPLES]) {
    enum {
        LANES = 8
    };
    qn_rng rng = *shared;
    for (size_t at = 0; at < len; at += LANES) {
        const uint64_t bits = qn_rng_next(&rng);
        uint8_t *lanes = bytes + QN_MIN(at, len - LANES);
        for (unsigned lane = 0; lane < LANES; lane++) {
            lanes[lane] = table[(uint8_t)(bits >> 8 * lane)];
        }
    }
    *shared = rng;
}

/* Each byte is a number below `bound`. Unless that is 256, each takes 16 random bits, and is biased
 * by at most bound / 2^16. */
static void fill_uniformly(qn_rng *shared, uint8_t *bytes, size_t len, uint32_t bound) {
    enum {
        LANES = 4
    };
    qn_rng rng = *shared;
    for (size_t at = 0; at < len && bound > UINT8_MAX; at += sizeof(uint64_t)) {
        *(qn_loose_u64 *)(bytes + QN_MIN(at, len - sizeof(uint64_t))) = qn_rng_next(&rng);
    }
    for (size_t at = 0; at < len && bound <= UINT8_MAX; at += LANES) {
        const uint64_t bits = qn_rng_next(&rng);
        uint8_t *lanes = bytes + QN_MIN(at, len - LANES);
        for (unsigned lane = 0; lane < LANES; lane++) {
            lanes[lane] = (uint8_t)((uint16_t)(bits >> 16 * lane) * bound >> 16);
        }
    }
    *shared = rng;
}

static bool is_bulk(qn_column values) {
    return values.stride == 1 && values.count >= BULK_BYTES;
}

void qn_uniform_values(qn_rng *rng, const qn_shape *shape, qn_column values) {
    if (is_bulk(values) && (shape->flags & QN_SHAPE_LOGARITHMIC) == 0) {
        fill_uniformly(rng, values.first, values.count, (uint32_t)qn_width(shape) + 1);
        return;
    }
    const qn_shape bounds = *shape;
    qn_rng own = *rng;
    for (uint32_t i = 0; i < values.count; i++) {
        qn_column_set(values, i, qn_uniform_scalar(&own, &bounds));
    }
    *rng = own;
}

/* With every mode inlined, the loop keeps the random state and the bounds in registers. */
__attribute__((flatten)) static void styled_values(qn_filler *filler, const qn_tree *record,
                                                   qn_shape shape, qn_column values, uint32_t from,
                                                   uint32_t end) {
    qn_rng rng = filler->rng;
    const qn_style style = *filler->style;
    earlier_values earlier = earlier_in(filler, record);
    earlier.row = values;
    for (uint32_t i = from; i < end; i++) {
        earlier.row.count = i;
        qn_column_set(values, i, random_scalar(&rng, &style, &earlier, &shape));
    }
    filler->rng = rng;
}

void qn_fresh_values(qn_filler *filler, const qn_tree *record, const qn_shape *shape,
                     qn_column values, uint32_t from) {
    const qn_column fresh = qn_column_part(values, from, values.count - from);
    if (filler->simplest) {
        qn_column_fill(fresh, qn_simplest(shape));
        return;
    }
    qn_rng *rng = qn_filler_rng(filler);
    const qn_style *style = filler->style;
    if (wants_edge(filler, shape)) {
        for (uint32_t i = 0; i < fresh.count; i++) {
            qn_column_set(fresh, i, edge_scalar(filler, shape, qn_tree_len(record) + from + i));
        }
    } else if (style->small + style->boundary + style->copy + style->highest == 0 &&
               (shape->flags & QN_SHAPE_ANY_REAL) == 0) {
        qn_uniform_values(rng, shape, fresh);
    } else if (is_bulk(fresh)) {
        const uint32_t samples = QN_MIN(fresh.count / SAMPLE_SHARE, (uint32_t)MOST_SAMPLES);
        styled_values(filler, record, *shape, values, from, from + samples);
        uint8_t table[MOST_SAMPLES];
        for (uint32_t i = 0; i < MOST_SAMPLES; i++) {
            table[i] = fresh.first[i * samples / MOST_SAMPLES];
        }
        fill_bytes(rng, fresh.first + samples, fresh.count - samples, table);
    } else {
        styled_values(filler, record, *shape, values, from, values.count);
    }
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
    if (nested &&
        qn_tree_len(record) - filler->copy_from + filler->packed_items > CROWDED_CHOICES) {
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
