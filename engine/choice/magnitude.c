#include "choice/magnitude.h"

#include <float.h>

enum {
    /* So many values inside each bound are landmarks. */
    NEAR_BOUND = 12,
    /* A prime above any count of landmarks, so that a short run gets some of each kind. */
    LANDMARK_STRIDE = 1009
};

int64_t qn_ordinal_of(const qn_shape *shape, double real) {
    const union {
        float real;
        int32_t bits;
    } single = {qn_is_single(shape) ? (float)fabs(real) : 0};
    const int64_t size = qn_is_single(shape) ? single.bits : qn_real(fabs(real)).integer;
    return signbit(real) ? -size : size;
}

double qn_real_at(const qn_shape *shape, int64_t ordinal) {
    const int64_t raised = QN_MAX(ordinal, qn_ordinal_of(shape, shape->min.real));
    const int64_t within = QN_MIN(raised, qn_ordinal_of(shape, shape->max.real));
    const union {
        int32_t bits;
        float real;
    } single = {(int32_t)llabs(within)};
    const double size = qn_is_single(shape) ? single.real : qn_integer(llabs(within)).real;
    return within < 0 ? -size : size;
}

/* How far an integer may be from zero: on which side, and between what. */
typedef struct reach {
    bool is_negative;
    uint64_t least;
    uint64_t most;
} reach;

static int64_t zero_of(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_BIASED) != 0 ? INT64_MIN : 0;
}

static reach reach_of(const qn_shape *shape, bool wants_negative) {
    const int64_t zero = zero_of(shape);
    const bool is_negative =
        shape->min.integer < zero && (wants_negative || shape->max.integer <= zero);
    return (reach){is_negative, qn_distance(qn_clamp_integer(shape, zero), zero),
                   qn_distance(is_negative ? shape->min.integer : shape->max.integer, zero)};
}

static int64_t integer_at(const qn_shape *shape, reach side, uint64_t size) {
    const uint64_t within = QN_MIN(QN_MAX(size, side.least), side.most);
    return qn_wrapping_add(zero_of(shape), side.is_negative ? 0 - within : within);
}

qn_value qn_scalar_by_magnitude(qn_rng *rng, const qn_shape *shape) {
    if (shape->kind == QN_NODE_REAL) {
        const int64_t least = qn_ordinal_of(shape, shape->min.real);
        const uint64_t width = qn_distance(least, qn_ordinal_of(shape, shape->max.real));
        return qn_real(qn_real_at(shape, qn_wrapping_add(least, qn_rng_up_to(rng, width))));
    }
    const reach side = reach_of(shape, qn_rng_one_in(rng, 2));
    const double low = (double)side.least + 1;
    const double size = low * pow(((double)side.most + 2) / low, qn_rng_unit(rng)) - 1;
    /* A double has too few bits for the low ones of a large integer. */
    const uint64_t whole = size < 0x1p64 ? (uint64_t)size : UINT64_MAX;
    return qn_integer(
        integer_at(shape, side, whole ^ qn_rng_up_to(rng, whole >> (DBL_MANT_DIG - 3))));
}

int64_t qn_landmark(const qn_shape *shape, uint32_t index) {
    static const uint8_t word_bits[] = {7, 8, 15, 16, 24, 31, 32, 53, 63};
    const bool is_signed =
        shape->min.integer < zero_of(shape) && shape->max.integer > zero_of(shape);
    const bool is_lower = is_signed && index % 2 == 1;
    const reach side = reach_of(shape, is_lower);
    const uint32_t powers = qn_bit_width(side.most);
    uint32_t words = 0;
    while (words < QN_COUNT(word_bits) && word_bits[words] < powers) {
        words++;
    }
    const uint32_t near_bounds = is_signed ? NEAR_BOUND : 2 * NEAR_BOUND;
    uint32_t pick = (uint32_t)((uint64_t)(index >> is_signed) * LANDMARK_STRIDE %
                               (powers + 2 * words + near_bounds));
    if (pick < powers) {
        return integer_at(shape, side, UINT64_C(1) << pick);
    }
    pick -= powers;
    if (pick < 2 * words) {
        return integer_at(shape, side, (UINT64_C(1) << word_bits[pick / 2]) + pick % 2 * 2 - 1);
    }
    pick -= 2 * words;
    const bool up = is_lower || pick >= NEAR_BOUND;
    return qn_moved(shape, (up ? shape->min : shape->max).integer, 1 + pick % NEAR_BOUND, up);
}

qn_value qn_corner(qn_rng *rng, const qn_shape *shape) {
    const int pick = (int)qn_rng_below(rng, 5) - 1;
    return pick == 2   ? shape->min
           : pick == 3 ? shape->max
                       : qn_stepped(shape, qn_simplest(shape), pick);
}
