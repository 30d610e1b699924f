/* Targets and labels, and what ends a search. */
#include "support/support.h"

BODY(minimizes_a_difference) {
    QN_DRAW(int, a, qn_int(0, 100));
    QN_DRAW(int, b, qn_int(0, 100));
    qn_minimize(a - b);
}

BODY(gives_its_target_thrice) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_maximize(-1);
    qn_maximize(x);
    qn_maximize(-2);
}

BODY(gives_its_target_sometimes) {
    QN_DRAW(int, x, qn_int(0, 100));
    if (x >= 40) {
        qn_maximize(-x);
    }
}

BODY(gives_nan_sometimes) {
    QN_DRAW(int, x, qn_int(0, 100));
    qn_minimize(x >= 40 ? (double)x : NAN);
}

static bool is_outside_the_top(const void *value, void *user) {
    (void)user;
    return *(const double *)value <= 0.5;
}

BODY(climbs_against_a_filter) {
    QN_DRAW(double, x, qn_filter(qn_double(0, 1), is_outside_the_top, NULL));
    qn_maximize(x > 0.45 && x <= 0.5 ? 0.5 : x);
}

TEST(a_search_finds_the_best_case) {
    static const struct {
        body_fn *body;
        double best;
        const char *values;
        const char *report;
    } rows[] = {
        {minimizes_a_difference, -100, "a = 0, b = 100", "passed 1000 steps of annealing"},
        {gives_its_target_thrice, 100, "x = 100", "best utility: 100"},
        {gives_its_target_sometimes, -40, "x = 40", "best utility: -40"},
        {gives_nan_sometimes, 40, "x = 40", "the utility was NaN in"},
        {climbs_against_a_filter, 0.5, NULL, "the filter of x"},
    };
    FOR_EACH (row, rows) {
        FOR_SEEDS (seed) {
            const qn_result *result = RUN(row->body, NULL, .seed = seed);
            assert_values(result, QN_PASSED, row->values);
            assert_exactly(qn_result_best(result, NULL), row->best);
            assert_contains(qn_result_report(result), row->report);
        }
    }
}

BODY(has_rival_labels) {
    QN_DRAW(int, x, qn_int(0, 100000));
    qn_minimize_as("near", abs(x - 1234));
    qn_maximize_as("far", -abs(x - 98765));
}

TEST(each_label_gets_its_own_best_from_the_shared_steps) {
    FOR_SEEDS (seed) {
        const qn_result *result = RUN(has_rival_labels, NULL, .seed = seed, .steps = 5000);
        assert_int_equal(qn_result_cases(result), 5000);
        assert_contains(qn_result_report(result), "x = 1234\n");
        assert_contains(qn_result_report(result), "x = 98765\n");
        assert_exactly(qn_result_best(result, "near"), 0);
        assert_exactly(qn_result_best(result, "far"), 0);
        assert_true(isnan(qn_result_best(result, "other")) && isnan(qn_result_best(result, NULL)));
    }
}

BODY(has_a_thousand_labels) {
    QN_DRAW(int, x, qn_int(0, 9));
    for (int i = 0; i < 1000; i++) {
        char label[16];
        (void)snprintf(label, sizeof label, "label %d", i);
        qn_maximize_as(label, i - abs(x - i % 10));
    }
    ++*(int *)user;
}

TEST(a_thousand_labels_share_the_budgets) {
    int runs = 0;
    const qn_result *result =
        RUN(has_a_thousand_labels, &runs, .seed = 1, .steps = 300, .max_shrinks = 100);
    assert_exactly(qn_result_best(result, "label 0"), 0);
    assert_exactly(qn_result_best(result, "label 997"), 997);
    assert_contains(qn_result_report(result), "and 980 more labels");
    /* One more run shows each best case. */
    assert_between(runs, 300, 300 + 100 + 1000);
}

typedef struct tally {
    uint64_t runs;
    uint64_t first_hit;
    int best;
    bool fails;
} tally;

BODY(approaches_zero) {
    tally *seen = user;
    QN_DRAW(int, x, qn_int(0, 100000));
    const int distance = abs(x - 4321);
    seen->best = seen->runs++ == 0 || distance < seen->best ? distance : seen->best;
    seen->first_hit = seen->first_hit == 0 && distance == 0 ? seen->runs : seen->first_hit;
    qn_minimize(distance);
    QN_ASSERT(!seen->fails || distance != 0);
}

TEST(stop_at_ends_the_search_and_the_restarts) {
    FOR_SEEDS (seed) {
        tally seen = {0};
        const qn_result *result = RUN(approaches_zero, &seen, .seed = seed, .steps = QN_NONE,
                                      .restarts = 3, .stop_at = QN_AT(0.0));
        assert_values(result, QN_PASSED, "x = 4321");
        /* A record may be replayed once, to look for noise. */
        assert_between(qn_result_cases(result), seen.first_hit, seen.first_hit + 1);
        assert_contains(qn_result_report(result), "stop_at was reached");
    }
}

TEST(stop_at_waits_for_every_label) {
    const qn_result *result =
        RUN(has_rival_labels, NULL, .seed = 1, .steps = 100000, .stop_at = QN_AT(0));
    assert_exactly(qn_result_best(result, "near"), 0);
    assert_exactly(qn_result_best(result, "far"), 0);
    assert_between(qn_result_cases(result), 2, 99999);
}

TEST(a_failure_ends_the_search_and_the_restarts) {
    FOR_SEEDS (seed) {
        tally seen = {.fails = true};
        const qn_result *result =
            RUN(approaches_zero, &seen, .seed = seed, .steps = 100000, .restarts = 3);
        assert_values(result, QN_FAILED, "x = 4321");
        assert_int_equal(qn_result_cases(result), seen.first_hit);
    }
}

TEST(restarts_have_their_own_steps_and_the_best_of_all_counts) {
    FOR_SEEDS (seed) {
        tally seen = {0};
        const qn_result *result = RUN(approaches_zero, &seen, .seed = seed, .steps = 5,
                                      .restarts = 6, .max_shrinks = QN_NONE);
        assert_int_equal(qn_result_cases(result), 35);
        assert_exactly(qn_result_best(result, NULL), seen.best);
    }
}

BODY(does_nothing) {
}

TEST(a_time_limit_ends_a_run_that_has_no_other_end) {
    const qn_result *result =
        RUN(minimizes_a_difference, NULL, .seed = 1, .steps = QN_NONE, .time_limit_ms = 20);
    assert_status(result, QN_PASSED);
    assert_contains(qn_result_report(result), "the time limit was reached");
    result = RUN(does_nothing, NULL, .seed = 1, .tests = INT64_C(1) << 40, .time_limit_ms = 20);
    assert_status(result, QN_PASSED);
    assert_contains(qn_result_report(result), "the time limit was reached");
}

BODY(finds_a_pair) {
    QN_DRAW(int, a, qn_int(0, 100000));
    QN_DRAW(int, b, qn_int(0, 100000));
    qn_minimize(abs(a + b - 150000));
    if (a + b == 150000) {
        qn_found();
    }
}

TEST(what_is_found_passes_and_is_shrunk) {
    FOR_SEEDS (seed) {
        assert_values(RUN(finds_a_pair, NULL, .seed = seed, .steps = 20000), QN_PASSED,
                      "a = 50000, b = 100000");
    }
}
