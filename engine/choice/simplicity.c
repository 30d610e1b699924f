#include "choice/simplicity.h"

#include "base/text.h"
#include "choice/spelled.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static const char printable[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

enum {
    PRINTABLE_COUNT = sizeof printable - 1
};

static bool is_character(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_CHARACTER) != 0;
}

/* After the printable characters come those below them, if the range has any, then those above. */
static qn_rank rank_of_character(const qn_shape *shape, int64_t code) {
    if (code >= ' ' && code <= '~') {
        return (qn_rank){.distance = (uint64_t)(strchr(printable, (int)code) - printable)};
    }
    return (qn_rank){.distance = (uint64_t)(code - shape->min.integer) +
                                 (code < ' ' ? PRINTABLE_COUNT : 0)};
}

static int64_t character_at(const qn_shape *shape, uint64_t distance) {
    if (distance < PRINTABLE_COUNT) {
        return printable[distance];
    }
    const int64_t code = qn_moved(shape, shape->min.integer, distance, true);
    return code - PRINTABLE_COUNT < ' ' && distance <= qn_width(shape) ? code - PRINTABLE_COUNT
                                                                       : code;
}

qn_rank qn_rank_of(const qn_shape *shape, int64_t value) {
    if (is_character(shape)) {
        return rank_of_character(shape, value);
    }
    const int64_t simplest = qn_simplest(shape).integer;
    return (qn_rank){.distance = qn_distance(value, simplest), .below = value < simplest};
}

int64_t qn_value_at(const qn_shape *shape, qn_rank rank) {
    return is_character(shape)
               ? character_at(shape, rank.distance)
               : qn_moved(shape, qn_simplest(shape).integer, rank.distance, !rank.below);
}

int64_t qn_nth_simplest(const qn_shape *shape, uint64_t n) {
    const int64_t simplest = qn_simplest(shape).integer;
    const uint64_t below = is_character(shape) ? 0 : qn_distance(simplest, shape->min.integer);
    const uint64_t above = qn_distance(simplest, shape->max.integer);
    const uint64_t on_both_sides = QN_MIN(below, above);
    if ((n + 1) / 2 <= on_both_sides) {
        return qn_value_at(shape, (qn_rank){.distance = (n + 1) / 2, .below = n % 2 == 0});
    }
    return qn_value_at(shape, (qn_rank){.distance = n - on_both_sides, .below = below > above});
}

/* 0 for a whole number; otherwise how many decimals it has, or for a huge one how many digits. */
static int complexity_of(double real, bool is_single) {
    enum {
        INFINITE = 1000
    };
    if (!isfinite(real)) {
        return INFINITE + (isnan(real) != 0);
    }
    if (fabs(real) < QN_LARGEST_WHOLE && real == trunc(real)) {
        return 0;
    }
    const qn_decimal decimal = qn_decimal_of(real, is_single);
    return fabs(real) < QN_LARGEST_WHOLE ? -decimal.exponent : decimal.digit_count;
}

static int compare_reals(double a, double b, bool is_single) {
    const int a_complexity = complexity_of(a, is_single);
    const int b_complexity = complexity_of(b, is_single);
    if (a_complexity != b_complexity) {
        return COMPARE(a_complexity, b_complexity);
    }
    const int by_size = COMPARE(fabs(a), fabs(b));
    return by_size != 0 ? by_size : COMPARE(signbit(a) != 0, signbit(b) != 0);
}

int qn_compare_values(const qn_shape *a_shape, qn_value a, const qn_shape *b_shape, qn_value b) {
    if (a_shape->kind != b_shape->kind) {
        return COMPARE(a_shape->kind, b_shape->kind);
    }
    if (a_shape->kind == QN_NODE_REAL) {
        return a.integer != b.integer
                   ? compare_reals(a.real, b.real, qn_is_single(a_shape) && qn_is_single(b_shape))
                   : 0;
    }
    const qn_rank a_rank = qn_rank_of(a_shape, a.integer);
    const qn_rank b_rank = qn_rank_of(b_shape, b.integer);
    return a_rank.distance != b_rank.distance ? COMPARE(a_rank.distance, b_rank.distance)
                                              : COMPARE(a_rank.below, b_rank.below);
}

/* A spelled span counts as its text. */
static uint32_t counted_node(const qn_tree *tree, uint32_t node) {
    const uint32_t spelling = qn_spelling_at(tree, node);
    return spelling != 0 ? spelling : node;
}

static uint64_t counted_choices(const qn_tree *tree, uint32_t span) {
    uint64_t choices = 0;
    for (uint32_t node = span; node < qn_span_end(tree, span); node++) {
        node = counted_node(tree, node);
        choices += qn_choices_at(tree, node);
    }
    return choices;
}

bool qn_is_extreme(double real) {
    return fpclassify(real) == FP_SUBNORMAL || (isfinite(real) && fabs(real) > 1e300);
}

/* What extreme reals add to a span's count of choices. Three everyday ones are easier to think
 * about than two at the ends of the range. */
static uint64_t surcharge(const qn_tree *tree, uint32_t span) {
    uint64_t extremes = 0;
    for (uint32_t node = span; node < qn_span_end(tree, span); node++) {
        const qn_column values = qn_values_at(tree, node);
        for (uint32_t i = 0; qn_shape_at(tree, node)->kind == QN_NODE_REAL && i < values.count;
             i++) {
            extremes += qn_is_extreme(qn_column_get(values, i).real);
        }
    }
    return extremes > 1 ? extremes : 0;
}

int qn_compare_spans(const qn_tree *a_tree, uint32_t a, const qn_tree *b_tree, uint32_t b) {
    uint64_t left = counted_choices(a_tree, a);
    const uint64_t b_choices = counted_choices(b_tree, b);
    const uint64_t a_weight = left + surcharge(a_tree, a);
    const uint64_t b_weight = b_choices + surcharge(b_tree, b);
    int order = a_weight != b_weight ? COMPARE(a_weight, b_weight) : COMPARE(left, b_choices);
    qn_column a_values = {0};
    qn_column b_values = {0};
    while (left > 0 && order == 0) {
        while (a_values.count == 0) {
            a = counted_node(a_tree, a);
            a_values = qn_values_at(a_tree, a++);
        }
        while (b_values.count == 0) {
            b = counted_node(b_tree, b);
            b_values = qn_values_at(b_tree, b++);
        }
        const qn_shape *a_shape = qn_shape_at(a_tree, a - 1);
        const qn_shape *b_shape = qn_shape_at(b_tree, b - 1);
        const bool are_alike = qn_pack_alike(a_shape, b_shape);
        const uint32_t count = QN_MIN(a_values.count, b_values.count);
        for (uint32_t i = 0; i < count && order == 0; i++) {
            const qn_value a_value = qn_column_get(a_values, i);
            const qn_value b_value = qn_column_get(b_values, i);
            if (!are_alike || a_value.integer != b_value.integer) {
                order = qn_compare_values(a_shape, a_value, b_shape, b_value);
            }
        }
        a_values = qn_column_part(a_values, count, a_values.count - count);
        b_values = qn_column_part(b_values, count, b_values.count - count);
        left -= count;
    }
    return order;
}
