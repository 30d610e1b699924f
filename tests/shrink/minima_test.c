/* Failures whose simplest form is known exactly. */
#include "support/support.h"

BODY(sum_is_inside) {
    QN_DRAW(int, x, qn_int(10, 30));
    QN_DRAW(int, y, qn_int(10, 30));
    qn_minimize(x + y);
    QN_ASSERT(20 < x + y && x + y < 60);
}

BODY(sum_is_inside_from_the_top) {
    const qn_gen *from_thirty = qn_starting_from(qn_int(10, 30), &(int){30}, 1);
    QN_DRAW(int, x, from_thirty);
    QN_DRAW(int, y, from_thirty);
    qn_maximize(x + y);
    QN_ASSERT(20 < x + y && x + y < 60);
}

BODY(is_its_own_reverse) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), 0, 100));
    qn_maximize(xs.len);
    for (size_t i = 0; i < xs.len; i++) {
        QN_ASSERT_EQ(xs.items[i], xs.items[xs.len - 1 - i]);
    }
}

BODY(is_near_zero) {
    QN_DRAW(int, x, qn_int(-1000, 1000));
    qn_minimize(x);
    QN_ASSERT_LT(abs(x), 500);
}

BODY(is_above_a_negative_bound) {
    QN_DRAW(int64_t, x, qn_i64(INT64_MIN, -5));
    qn_minimize(x);
    QN_ASSERT_GT(x, -123456789012);
}

BODY(fits_63_bits) {
    QN_DRAW(uint64_t, x, qn_u64(0, UINT64_MAX));
    qn_maximize(x);
    QN_ASSERT_LE(x, INT64_MAX);
}

BODY(is_a_small_real) {
    QN_DRAW(double, x, qn_double(-1e6, 1e6));
    qn_maximize(x);
    QN_ASSERT_LT(x, 99.5);
}

BODY(has_a_small_sum) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100), 0, 50));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i];
    }
    qn_maximize(sum);
    QN_ASSERT_LT(sum, 250);
}

BODY(has_few_distinct_items) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000, 1000), 0, 50));
    size_t distinct = 0;
    for (size_t i = 0; i < xs.len; i++) {
        size_t first = 0;
        while (xs.items[first] != xs.items[i]) {
            first++;
        }
        distinct += first == i;
    }
    qn_maximize(distinct);
    QN_ASSERT_LT(distinct, 3);
}

BODY(has_few_items_in_all) {
    QN_DRAW_LIST(int_list, rows, qn_list(qn_list(qn_int(0, 9), 0, 20), 0, 20));
    size_t total = 0;
    for (size_t i = 0; i < rows.len; i++) {
        total += rows.items[i].len;
    }
    qn_maximize(total);
    QN_ASSERT_LT(total, 5);
}

BODY(has_small_items_after_its_length) {
    QN_DRAW(int, len, qn_int(1, 100));
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), (size_t)len, (size_t)len));
    for (size_t i = 0; i < xs.len; i++) {
        qn_maximize(xs.items[i]);
        QN_ASSERT_LT(xs.items[i], 900);
    }
}

BODY(large_values_differ) {
    QN_DRAW(int, x, qn_int(0, 1000));
    QN_DRAW(int, y, qn_int(0, 1000));
    qn_minimize(abs(x - y) + (x < 10));
    QN_ASSERT(x < 10 || x != y);
}

BODY(has_no_semicolon) {
    QN_DRAW(char *, text, qn_string(2, 60));
    qn_maximize(strlen(text));
    QN_ASSERT(strchr(text, ';') == NULL);
}

static bool is_odd(const void *value, void *user) {
    (void)user;
    return *(const int *)value % 2 != 0;
}

BODY(is_a_small_odd_number) {
    QN_DRAW(int, x, qn_filter(qn_int(0, 100000), is_odd, NULL));
    qn_maximize(x);
    QN_ASSERT_LT(x, 1000);
}

BODY(is_a_small_multiple_of_three) {
    QN_DRAW(int, x, qn_int(0, 100000));
    qn_assume(x % 3 == 0);
    qn_maximize(x);
    QN_ASSERT_LT(x, 1000);
}

BODY(stack_stays_shallow) {
    int depth = 0;
    QN_OPEN_LIST(calls, 0, 100);
    while (qn_more(&calls)) {
        QN_DRAW(int, call, QN_ENUM("pop", "push"));
        depth += call == 1 ? 1 : -(depth > 0);
        qn_maximize(depth);
        QN_ASSERT_LT(depth, 2);
    }
}

typedef struct minimum {
    body_fn *body;
    const char *values;
} minimum;

BODY(is_a_number) {
    QN_DRAW(double, x, qn_any_double());
    qn_maximize(0);
    QN_ASSERT(x == x);
}

BODY(has_an_inverse) {
    QN_DRAW(double, x, qn_any_double());
    qn_maximize(0);
    QN_ASSERT(x != 0 || 1 / x > 0);
}

BODY(can_be_increased) {
    QN_DRAW(double, x, qn_any_double());
    qn_maximize(0);
    QN_ASSERT(isnan(x) || x + 1 > x);
}

BODY(is_one_byte_each) {
    QN_DRAW(char *, text, qn_utf8(0, 20));
    qn_maximize(strlen(text));
    for (; *text != '\0'; text++) {
        QN_ASSERT((uint8_t)*text < 0xE0);
    }
}

BODY(keeps_its_last) {
    QN_DRAW_LIST(int, order, qn_permutation(6));
    qn_minimize(order.items[5]);
    QN_ASSERT_EQ(order.items[5], 5);
}

BODY(is_low_in_any_branch) {
    QN_DRAW(int, x,
            QN_WEIGHTED({1, qn_int(0, 9)}, {9, QN_ONE_OF(qn_int(100, 109), qn_int(50, 59))}));
    qn_maximize(x);
    QN_ASSERT_LT(x, 8);
}

BODY(is_low_among_rare_values) {
    QN_DRAW(int, x, qn_int(0, 99999));
    qn_assume(x % 17 == 3);
    qn_maximize(x);
    QN_ASSERT_LT(x, 1000);
}

static const minimum minima[] = {
    {is_low_in_any_branch, "x = 8"},
    {is_low_among_rare_values, "x = 1006"},
    {is_a_number, "x = nan"},
    {has_an_inverse, "x = -0"},
    {can_be_increased, "x = 1e+16"},
    {is_one_byte_each, "text = \"\u0800\""},
    {keeps_its_last, "order = [0, 1, 2, 3, 5, 4]"},
    {sum_is_inside, "x = 10, y = 10"},
    {sum_is_inside_from_the_top, "x = 10, y = 10"},
    {is_its_own_reverse, "xs = [0, 1]"},
    {is_near_zero, "x = 500"},
    {is_above_a_negative_bound, "x = -123456789012"},
    {fits_63_bits, "x = 9223372036854775808"},
    {is_a_small_real, "x = 100"},
    {has_a_small_sum, "xs = [50, 100, 100]"},
    {has_few_distinct_items, "xs = [0, 1, -1]"},
    {has_few_items_in_all, "rows = [[0, 0, 0, 0, 0]]"},
    {has_small_items_after_its_length, "len = 1, xs = [900]"},
    {large_values_differ, "x = 10, y = 10"},
    {has_no_semicolon, "text = \"a;\""},
    {is_a_small_odd_number, "x = 1001"},
    {is_a_small_multiple_of_three, "x = 1002"},
    {stack_stays_shallow, "calls = [{call = push}, {call = push}]"},
};

TEST(failures_shrink_to_their_minima_however_they_are_found) {
    FOR_EACH (strategy, built_in_strategies) {
        FOR_EACH (row, minima) {
            FOR_SEEDS (seed) {
                assert_values(
                    RUN(row->body, NULL, .seed = seed, .strategy = *strategy, .steps = 20000),
                    QN_FAILED, row->values);
            }
        }
    }
}

BODY(sum_is_inside_with_no_target) {
    QN_DRAW(int, x, qn_int(10, 30));
    QN_DRAW(int, y, qn_int(10, 30));
    QN_ASSERT(20 < x + y && x + y < 60);
}

TEST(a_corner_is_found_within_the_default_tests) {
    FOR_SEEDS (seed) {
        assert_values(RUN(sum_is_inside_with_no_target, NULL, .seed = seed), QN_FAILED,
                      "x = 10, y = 10");
    }
}

BODY(has_two_faults) {
    QN_DRAW(int, x, qn_starting_from(qn_int(0, 1000), &(int){900}, 1));
    QN_ASSERT_LT(x, 700);
    QN_ASSERT_LT(x, 5);
}

TEST(shrinking_keeps_to_the_assertion_that_failed) {
    assert_values(RUN(has_two_faults, NULL, .seed = 1), QN_FAILED, "x = 700");
}

BODY(fails_from_the_top) {
    ++*(uint64_t *)user;
    QN_DRAW(int64_t, x, qn_starting_from(qn_i64(0, INT64_MAX), &(int64_t){INT64_MAX}, 1));
    qn_maximize(x);
    QN_ASSERT_LT(x, 1234567890123456789);
}

TEST(max_shrinks_bounds_the_runs) {
    /* The failure itself, and the replays that confirm it before and after shrinking. */
    const uint64_t other_runs = 4;
    uint64_t runs = 0;
    const qn_result *result = RUN(fails_from_the_top, &runs, .seed = 1, .max_shrinks = 20);
    assert_contains(qn_result_report(result), "cut short by max_shrinks");
    assert_between(runs, 20, 20 + other_runs);

    runs = 0;
    result = RUN(fails_from_the_top, &runs, .seed = 1, .max_shrinks = QN_NONE);
    assert_values(result, QN_FAILED, "x = 9223372036854775807");
    assert_between(runs, 1, other_runs);
}

TEST(one_wide_integer_takes_few_runs) {
    uint64_t runs = 0;
    assert_values(RUN(fails_from_the_top, &runs, .seed = 1), QN_FAILED, "x = 1234567890123456789");
    assert_between(runs, 1, 2000);
}

TEST(the_best_utility_is_shown_beside_the_minimum) {
    const qn_result *result = RUN(fails_from_the_top, &(uint64_t){0}, .seed = 1);
    assert_exactly(qn_result_best(result, NULL), INT64_MAX);
    assert_contains(qn_result_report(result), "best utility before shrinking");
}

BODY(counts_large_items) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 0, 20));
    int large = 0;
    for (size_t i = 0; i < xs.len; i++) {
        large += xs.items[i] >= 600;
    }
    qn_maximize(large < 3 ? large : 3);
}

TEST(a_best_case_is_simplified_as_far_as_its_utility_holds) {
    FOR_SEEDS (seed) {
        assert_values(RUN(counts_large_items, NULL, .seed = seed), QN_PASSED,
                      "xs = [600, 600, 600]");
    }
}
