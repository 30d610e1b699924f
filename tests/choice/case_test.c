/* What a body can do in a case: verdicts, notes, memory and its size. */
#include "support/support.h"

/* Defines a body that makes one assertion. */
#define ASSERTING(name, ...) \
    BODY(name) {             \
        __VA_ARGS__;         \
    }

ASSERTING(plain, QN_ASSERT(1 + 1 == 3))
ASSERTING(formatted, QN_ASSERTF(false, "%d of %s", 3, "these"))
ASSERTING(equal, QN_ASSERT_EQ(1 + 1, 3))
ASSERTING(unequal, QN_ASSERT_NE(2U, 2))
ASSERTING(less, QN_ASSERT_LT(0.5, 0.5))
ASSERTING(at_most, QN_ASSERT_LE(UINT64_MAX, -1))
ASSERTING(greater, QN_ASSERT_GT(-1, 0U))
ASSERTING(at_least, QN_ASSERT_GE((double)NAN, 0))
ASSERTING(same_text, QN_ASSERT_EQ("a\n", "b"))
ASSERTING(null_text, QN_ASSERT_EQ((const char *)NULL, "b"))

TEST(a_failed_assertion_shows_both_sides_and_its_place) {
    static const struct {
        body_fn *body;
        const char *message;
    } rows[] = {
        {plain, "1 + 1 == 3 is false"},
        {formatted, "3 of these"},
        {equal, "1 + 1 == 3 is false: 2 == 3"},
        {unequal, "2 != 2"},
        {less, "is false: 0.5 < 0.5"},
        {at_most, "18446744073709551615 <= -1"},
        {greater, "is false: -1 > 0"},
        {at_least, "nan >= 0"},
        {same_text, "is false: \"a\\n\" == \"b\""},
        {null_text, "is false: NULL == \"b\""},
    };
    FOR_EACH (row, rows) {
        const qn_result *result = RUN(row->body, NULL, .seed = 1);
        assert_status(result, QN_FAILED);
        assert_contains(qn_result_message(result), row->message);
        assert_contains(qn_result_report(result), "case_test.c:");
    }
}

BODY(asserts_truths) {
    char text[] = "same";
    int evaluations = 0;
    QN_ASSERT_EQ(text, "same");
    QN_ASSERT_LT("a", "b");
    QN_ASSERT_LT(-1, 0U);
    QN_ASSERT_LE(2, 2.0);
    QN_ASSERT_GE(2, 2);
    QN_ASSERT_GT(INT64_C(9007199254740993), 9007199254740992.0);
    QN_ASSERT_NE((double)NAN, (double)NAN);
    QN_ASSERT_NE((void *)text, NULL);
    QN_ASSERT_EQ(++evaluations, 1);
    QN_ASSERT(evaluations == 1);
}

TEST(comparisons_go_by_value_and_evaluate_once) {
    const qn_result *result = RUN(asserts_truths, NULL, .seed = 1);
    assert_status(result, QN_PASSED);
    assert_string_equal(qn_result_message(result), "");
}

BODY(counts_even_cases) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_assume(x % 2 == 0);
    ++*(int *)user;
}

TEST(discarded_cases_are_not_tests) {
    int even = 0;
    const qn_result *result = RUN(counts_even_cases, &even, .seed = 1, .tests = 300);
    assert_status(result, QN_PASSED);
    assert_int_equal(even, 300);
    assert_between(qn_result_cases(result), 301, 1000);
}

BODY(fails_only_once) {
    QN_DRAW(int, x, qn_int(7, 7));
    QN_ASSERT_NE(++*(int *)user, 5);
}

TEST(a_failure_that_does_not_repeat_is_flaky) {
    const qn_result *result = RUN(fails_only_once, &(int){0}, .seed = 1);
    assert_values(result, QN_FLAKY, "x = 7");
    assert_contains(qn_result_report(result), "FLAKY");
}

BODY(notes_and_overwrites) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 1, 1));
    const int x = xs.items[0];
    xs.items[0] = -1;
    qn_note("twice that is %d", 2 * x);
    QN_ASSERT_LT(x, 21);
}

TEST(the_report_has_the_final_case_alone_as_it_was_drawn) {
    const qn_result *result = RUN(notes_and_overwrites, NULL, .seed = 1);
    assert_values(result, QN_FAILED, "xs = [21]");
    const char *note = strstr(qn_result_report(result), "twice that");
    assert_contains(note, "twice that is 42\n");
    assert_lacks(note + 1, "twice that");
}

typedef struct ledger {
    qn_status ending;
    int runs;
    int released;
    bool is_out_of_order;
} ledger;

static void release_first(void *user) {
    ledger *self = user;
    self->is_out_of_order |= ++self->released % 2 != 1;
}

static void release_second(void *user) {
    ledger *self = user;
    self->is_out_of_order |= ++self->released % 2 != 0;
}

BODY(defers) {
    ledger *self = user;
    self->runs++;
    qn_defer(release_second, self);
    qn_defer(release_first, self);
    qn_defer(release_second, self);
    qn_undefer(release_second, self);
    QN_DRAW(int, x, qn_int(0, self->ending == QN_ERROR ? -1 : 9));
    qn_assume(self->ending != QN_GAVE_UP);
    QN_ASSERT(self->ending != QN_FAILED);
}

TEST(deferred_calls_run_last_first_however_the_case_ends) {
    static const qn_status endings[] = {QN_PASSED, QN_FAILED, QN_GAVE_UP, QN_ERROR};
    FOR_EACH (ending, endings) {
        ledger seen = {.ending = *ending};
        assert_status(RUN(defers, &seen, .seed = 1), *ending);
        assert_int_equal(seen.released, 2 * seen.runs);
        assert_false(seen.is_out_of_order);
    }
}

BODY(dirties_its_memory) {
    QN_OPEN_LIST(blocks, 1, 5);
    while (qn_more(&blocks)) {
        QN_DRAW(uint32_t, bytes, qn_u32(1, 100000));
        unsigned char *block = qn_alloc(bytes);
        QN_ASSERT_EQ((uintptr_t)block % _Alignof(max_align_t), 0);
        QN_ASSERT(block[0] == 0 && memcmp(block, block + 1, bytes - 1) == 0);
        memset(block, 0xff, bytes);
    }
}

TEST(allocated_memory_is_zeroed_and_aligned) {
    assert_status(RUN(dirties_its_memory, NULL, .seed = 1), QN_PASSED);
}

typedef struct sizes {
    size_t least;
    size_t latest;
} sizes;

BODY(watches_the_size) {
    sizes *seen = user;
    QN_ASSERT_GE(qn_size(), seen->latest);
    seen->latest = qn_size();
    seen->least = seen->latest < seen->least ? seen->latest : seen->least;
}

BODY(searches_at_size_40) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    QN_ASSERT_EQ(qn_size(), 40);
}

TEST(the_size_grows_over_random_cases_and_is_full_in_a_search) {
    sizes seen = {.least = SIZE_MAX};
    assert_status(RUN(watches_the_size, &seen, .seed = 1, .max_size = 40), QN_PASSED);
    assert_int_equal(seen.least, 0);
    assert_int_equal(seen.latest, 40);
    assert_status(RUN(searches_at_size_40, NULL, .seed = 1, .steps = 100, .max_size = 40),
                  QN_PASSED);
}

static int compare_distinct(const void *left, const void *right) {
    QN_ASSERT_NE(*(const int *)left, *(const int *)right);
    return *(const int *)left - *(const int *)right;
}

BODY(sorts_distinct_items) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 9), 0, 20));
    qsort(xs.items, xs.len, sizeof(int), compare_distinct);
}

TEST(a_comparator_can_give_the_verdict) {
    assert_values(RUN(sorts_distinct_items, NULL, .seed = 1), QN_FAILED, "xs = [0, 0]");
}

BODY(compares_long_doubles) {
    QN_ASSERT_EQ(1.0L, 1 + __LDBL_EPSILON__);
}

TEST(long_doubles_compare_whole) {
    assert_contains(qn_result_message(RUN(compares_long_doubles, NULL, .seed = 1)),
                    "is false: 1 == 1.0000000000000");
}
