/* Misuse gives a message that names its cause, and never a crash or a hang. */
#include "support/support.h"

#include <pthread.h>

typedef struct point {
    int x;
    double y;
} point;

static void build_nothing(void *out, void *user) {
    (void)out;
    (void)user;
}

static void copy_int(void *out, const void *in, void *user) {
    (void)user;
    *(int *)out = *(const int *)in;
}

static void stay(void *value, const qn_step *at, void *user) {
    (void)value;
    (void)at;
    (void)user;
}

static bool keep_by_drawing(const void *value, void *user) {
    (void)value;
    (void)user;
    QN_DRAW(bool, kept, qn_bool());
    return kept;
}

static const qn_gen *only_the_subtree(const qn_gen *subtree, void *user) {
    (void)user;
    return subtree;
}

BODY(draws_an_int) {
    QN_DRAW(int, x, user);
    qn_maximize(x);
}

TEST(a_wrong_generator_is_named_when_it_is_drawn) {
    const qn_gen *digit = qn_int(0, 9);
    const struct {
        const qn_gen *gen;
        const char *message;
    } rows[] = {
        {qn_int(5, 1), "qn_int(5, 1): the lower bound is above the upper one"},
        {qn_u64(UINT64_MAX, 0), "qn_u64(18446744073709551615, 0): the lower bound"},
        {qn_double(2, 1), "qn_double(2, 1): the lower bound"},
        {qn_double(0, INFINITY), "must be finite"},
        {qn_double(NAN, 1), "must be finite"},
        {qn_list(digit, 3, 2), "qn_list: the least length, 3, is above the greatest, 2"},
        {qn_list(qn_list(qn_i8(1, 0), 0, 0), 0, 0), "qn_i8(1, 0)"},
        {qn_list(NULL, 0, 1), "qn_list: the generator is NULL"},
        {qn_bytes(0, SIZE_MAX), "past the limit"},
        {qn_string(9, 1), "qn_string: the least length"},
        {qn_string_of("", 0, 1), "the alphabet is empty"},
        {qn_tokens((const char *[]){"a", ""}, 2, 0, 1), "is empty"},
        {qn_enum(NULL, 0), "qn_enum"},
        {NULL, "the generator is NULL"},
        {qn_double(0, 1), "x is declared as int"},
        {qn_i64(0, 1), "int64_t"},
        {qn_u32(0, 1), "unsigned"},
        {qn_list(digit, 0, 1), "use QN_DRAW_LIST"},
        {QN_STRUCT(point, QN_FIELD(point, y, digit)), "has the member y"},
        {QN_ONE_OF(digit, qn_bool()), "must give one type"},
        {QN_WEIGHTED({-1, digit}), "a weight must be 0 or more"},
        {QN_WEIGHTED({0, digit}), "every weight is 0"},
        {qn_recursive(NULL, only_the_subtree, NULL, 5), "must contain its subtrees"},
        {qn_filter(digit, NULL, NULL), "the function is NULL"},
        {qn_filter(digit, keep_by_drawing, NULL), "must not draw"},
        {qn_with_neighbor(QN_COMPOSE(int, build_nothing, NULL), stay, NULL), "a QN_COMPOSE"},
        {qn_add_neighbor(QN_MAP(int, digit, copy_int, NULL, NULL), stay, NULL),
         "without an inverse"},
        {qn_starting_from(digit, (int[]){1, 13}, 2), "value 2 of x is not one"},
    };
    FOR_EACH (row, rows) {
        const qn_result *result = RUN(draws_an_int, (void *)row->gen, .seed = 1);
        assert_status(result, QN_ERROR);
        assert_contains(qn_result_message(result), row->message);
    }
}

BODY(draws_wrong_items) {
    QN_DRAW_LIST(char, xs, (qn_list(qn_int(0, 9), 0, 5)));
}

BODY(draws_a_scalar_as_a_list) {
    QN_DRAW_LIST(int, xs, (qn_int(0, 9)));
}

BODY(opens_a_backward_list) {
    QN_OPEN_LIST(calls, 2, 1);
    (void)qn_more(&calls);
}

BODY(keeps_a_stale_generator) {
    const qn_gen **kept = user;
    *kept = *kept != NULL ? *kept : qn_int(0, 9);
    QN_DRAW(int, x, *kept);
}

static bool keep_none(const void *value, void *user) {
    (void)value;
    (void)user;
    return false;
}

BODY(filters_everything) {
    QN_DRAW(int, x, qn_filter(qn_int(0, 9), keep_none, NULL));
}

BODY(assumes_the_impossible) {
    QN_DRAW(int, x, qn_int(0, 9));
    qn_assume(x > 9);
}

BODY(gives_nan) {
    QN_DRAW(int, x, qn_int(0, 9));
    qn_maximize(NAN);
}

BODY(pulls_both_ways) {
    qn_maximize(1);
    qn_minimize(1);
}

BODY(undefers_a_stranger) {
    qn_undefer(free, NULL);
}

static void *ask_the_size(void *unused) {
    qn_size();
    return unused;
}

BODY(calls_from_a_thread) {
    pthread_t thread;
    QN_ASSERT_EQ(pthread_create(&thread, NULL, ask_the_size, NULL), 0);
    QN_ASSERT_EQ(pthread_join(thread, NULL), 0);
}

TEST(a_wrong_body_is_named_in_random_cases_and_in_a_search) {
    static const struct {
        body_fn *body;
        qn_status status;
        const char *report;
    } rows[] = {
        {draws_wrong_items, QN_ERROR, "the items of xs are declared as char"},
        {draws_a_scalar_as_a_list, QN_ERROR, "xs is declared as a list"},
        {opens_a_backward_list, QN_ERROR, "calls: the least length"},
        {keeps_a_stale_generator, QN_ERROR, "use QN_GEN"},
        {filters_everything, QN_GAVE_UP, "the filter of x rejected 100 values in a row"},
        {assumes_the_impossible, QN_GAVE_UP, "the assumption x > 9 was false"},
        {pulls_both_ways, QN_ERROR, "both maximized and minimized"},
        {undefers_a_stranger, QN_ERROR, "has not deferred"},
        {calls_from_a_thread, QN_ERROR, "qn_size was called from another thread"},
        {NULL, QN_ERROR, "the body is NULL"},
    };
    static const int64_t steps[] = {0, 100};
    FOR_EACH (row, rows) {
        FOR_EACH (budget, steps) {
            const qn_gen *kept = NULL;
            const qn_result *result = RUN(row->body, &kept, .seed = 1, .steps = *budget);
            assert_status(result, row->status);
            assert_contains(qn_result_report(result), row->report);
        }
    }
}

BODY(gives_no_target) {
    QN_DRAW(int, x, qn_int(0, 9));
}

TEST(a_search_needs_a_number_to_follow) {
    const qn_result *result = RUN(gives_no_target, NULL, .seed = 1, .steps = 50);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_message(result), "no target");
    result = RUN(gives_nan, NULL, .seed = 1);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_message(result), "NaN");
}

TEST(a_wrong_option_is_named) {
    static const struct {
        qn_options options;
        const char *message;
    } rows[] = {
        {{.steps = -7}, "steps cannot be \"-7\""},
        {{.strategy = "anealing"}, "did you mean annealing?"},
        {{.steps = QN_NONE}, "needs time_limit_ms or stop_at"},
        {{.stop_at = {true, NAN}}, "stop_at"},
        {{.config = "absent.yaml"}, "absent.yaml"},
    };
    FOR_EACH (row, rows) {
        const qn_result *result =
            keep_result(qn_run("subject", draws_an_int, (void *)qn_int(0, 9), &row->options));
        assert_status(result, QN_ERROR);
        assert_contains(qn_result_message(result), row->message);
    }
}
