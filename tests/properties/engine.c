/* Properties of the engine, checked by the engine. */
#include "base/text.h"
#include "choice/simplicity.h"

#include <quench/quench.h>

#include <float.h>
#include <inttypes.h>

QN_GEN(any_i64, qn_i64(INT64_MIN, INT64_MAX));

static qn_shape draw_range(void) {
    QN_DRAW(int64_t, min, any_i64());
    QN_DRAW(int64_t, max, qn_i64(min, INT64_MAX));
    return (qn_shape){.kind = QN_NODE_INTEGER, .min.integer = min, .max.integer = max};
}

QN_FORALL(moved_values_stay_in_bounds, .tests = 5000) {
    const qn_shape shape = draw_range();
    QN_DRAW(int64_t, value, qn_i64(shape.min.integer, shape.max.integer));
    QN_DRAW(uint64_t, amount, qn_u64(0, UINT64_MAX));
    QN_DRAW(bool, up, qn_bool());
    QN_ASSERT(qn_in_bounds(&shape, qn_moved(&shape, value, amount, up)));
    const int64_t wrapped = qn_wrapped(&shape, value, amount, up);
    QN_ASSERT(qn_in_bounds(&shape, wrapped));
    QN_ASSERT_EQ(qn_wrapped(&shape, wrapped, amount, !up), value);
}

QN_FORALL(a_rank_names_its_value, .tests = 5000) {
    const qn_shape shape = draw_range();
    QN_DRAW(int64_t, value, qn_i64(shape.min.integer, shape.max.integer));
    QN_ASSERT_EQ(qn_value_at(&shape, qn_rank_of(&shape, value)), value);
}

QN_FORALL(a_printed_real_reads_back, .tests = 5000) {
    QN_DRAW(double, fraction, qn_double(-1, 1));
    QN_DRAW(int, exponent, qn_int(DBL_MIN_EXP - DBL_MANT_DIG, DBL_MAX_EXP - 1));
    const double real = ldexp(fraction, exponent);
    double read = 0;
    QN_ASSERT(qn_parse_real(qn_real_numeral(real).text, &read));
    QN_ASSERT_EQ(read, real);
    QN_ASSERT_EQ(qn_decimal_value(qn_decimal_of(real, false)), fabs(real));
}

QN_FORALL(quoted_text_has_no_control_characters, .tests = 2000) {
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 20));
    qn_text text = {0};
    qn_text_add_quoted(&text, (const char *)bytes.items, bytes.len);
    qn_defer(free, text.items);
    for (size_t i = 0; i < text.len; i++) {
        QN_ASSERT((unsigned char)text.items[i] >= ' ' && text.items[i] != '\x7f');
    }
}

static void free_result(void *result) {
    qn_result_free(result);
}

typedef struct threshold {
    qn_shape range;
    int64_t least_failing;
    int runs;
} threshold;

static void stays_below(void *user) {
    threshold *limit = user;
    limit->runs++;
    const qn_shape *range = &limit->range;
    QN_DRAW(int64_t, x,
            qn_starting_from(qn_i64(range->min.integer, range->max.integer), &range->max, 1));
    QN_ASSERT_LT(x, limit->least_failing);
}

/* The search looks for the range and the threshold that are the hardest to shrink. */
QN_FORALL_TARGETED(any_threshold_is_found_exactly_and_soon, .steps = 300, .max_shrinks = 100) {
    threshold limit = {.range = draw_range()};
    QN_DRAW(int64_t, least_failing, qn_i64(limit.range.min.integer, limit.range.max.integer));
    limit.least_failing = least_failing;
    qn_result *result = qn_run("inner", stays_below, &limit, &(qn_options){.seed = 1});
    qn_defer(free_result, result);

    qn_text expected = {0};
    qn_text_format(&expected, "x = %" PRId64,
                   QN_MAX(least_failing, qn_simplest(&limit.range).integer));
    qn_defer(free, expected.items);
    QN_ASSERT_EQ(qn_result_values(result), expected.items);
    qn_maximize(limit.runs);
    QN_ASSERT_LT(limit.runs, 10000);
}
