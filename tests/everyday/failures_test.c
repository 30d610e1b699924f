/* Fixtures, failing allocations, all the failures of a run, what matters in one, and threads. */
#include "support/support.h"

#include <pthread.h>

#define PROGRAM "LOG=$PWD/log '" SUBJECT "' "

TEST(a_fixture_runs_once_and_no_other_undoes_it) {
    static const char *const flags[] = {"", "--jobs 3", "--isolation case"};
    FOR_EACH (flag, flags) {
        const shell_result *run =
            shell("rm -rf log .quench; " PROGRAM "--filter 'fixture_*' --seed 1 %s", *flag);
        assert_contains(run->out, " x = 500\n");
        assert_contains(run->out, "1 passed, 1 failed");
        assert_string_equal(file_text("log"), "up\ndown\n");
    }
    assert_contains(shell(PROGRAM "replay .quench/*/failure-* --isolation worker")->out, "SIGABRT");
    assert_contains(
        shell(PROGRAM "tune --filter fixture_one --steps 20 --budget 300 --no-store")->out,
        " x = 500\n");
}

TEST(a_fixture_that_fails_is_an_error) {
    const shell_result *run = shell(PROGRAM "--filter set_up_exits");
    assert_contains(run->out, "set_up failed: called exit(0)");
    assert_int_equal(run->status, 2);
    run = shell("BREAKS=1 " PROGRAM "--filter fixture_one --isolation none");
    assert_contains(run->err, "tear_down failed at ");
    assert_int_equal(run->status, 2);
}

TEST(failing_allocations_shrink_to_the_fewest) {
    for (uint64_t seed = 1; seed <= 100; seed++) {
        assert_contains(shell("'" VECTOR_EXAMPLE "' --no-store --seed %d", (int)seed)->out,
                        " xs = [0, 0, 0, 0, 0]\n        failing_allocations = [3]\n        the 3rd "
                        "allocation, in grow at");
    }
    FOR_SEEDS (seed) {
        assert_contains(shell(PROGRAM "--filter copies_words --seed %d", (int)seed)->out,
                        "words = [\"aaa\"]\n        failing_allocations = [2]\n");
    }
    assert_int_equal(shell(PROGRAM "replay .quench/copies_words/failure-*")->status, 1);
}

TEST(they_can_be_limited_to_a_library) {
    const shell_result *run = shell(PROGRAM "--filter spares_others --seed 1");
    assert_contains(
        run->out,
        "size == (size_t)count is false\n        count = 1\n        failing_allocations = [3]\n");
    assert_contains(shell(PROGRAM "--filter names_no_library")->out,
                    "no shared library with \"libabsent\"");
}

TEST(keep_going_reports_and_saves_each_distinct_failure) {
    static const char *const cases[] = {" x = 0\n", " x = 200\n", " x = 500\n", " x = 991\n"};
    assert_lacks(shell(PROGRAM "--filter four_bugs --no-store")->out, "also:");
    const shell_result *run = shell(PROGRAM "--filter four_bugs --keep-going --seed 1");
    FOR_EACH (each, cases) {
        assert_contains(run->out, *each);
    }
    assert_string_equal(shell("ls .quench/four_bugs | wc -l; cat .quench/*/* | grep -c draft")->out,
                        "4\n0\n");
    assert_string_equal(
        shell(PROGRAM "--filter four_bugs --keep-going --tests 1 | grep -c also:")->out, "3\n");
}

TEST(keep_going_tells_a_slow_failure_from_a_hang) {
    const shell_result *run = shell(PROGRAM "--filter hangs_or_fails_slowly --keep-going --seed 1");
    assert_contains(run->out, "hung: ");
    assert_contains(run->out, "x != 2 is false");
}

TEST(a_propertys_fortieth_option_takes_effect) {
    assert_contains(shell(PROGRAM "--filter has_many_options")->out, "passed 7 tests");
}

typedef struct point {
    int x;
    int y;
} point;

BODY(ignores_some_values) {
    QN_DRAW(int, unused, qn_int(0, 100));
    QN_DRAW(
        point, at,
        QN_STRUCT(point, QN_FIELD(point, x, qn_int(0, 100)), QN_FIELD(point, y, qn_int(0, 100))));
    QN_DRAW(int, nearly_unused, qn_int(0, 100));
    QN_ASSERT(at.x < 50 || nearly_unused == 100);
}

TEST(a_report_says_what_could_be_anything_and_what_passes) {
    const char *report = qn_result_report(RUN(ignores_some_values, NULL, .seed = 1));
    assert_contains(
        report,
        "\n    could be anything: unused, at.y\n    it passes with: at = {x = 49, y = 0}\n");
    assert_lacks(
        qn_result_report(RUN(ignores_some_values, NULL, .seed = 1, .max_shrinks = QN_NONE)),
        "passes with");
}

static void *checks(void *value) {
    const int x = *(const int *)value;
    qn_maximize(x);
    qn_note("the thread saw %d", x);
    qn_assume(x % 2 == 0);
    QN_ASSERT(x < 990 || x % 2 == 1);
    return NULL;
}

BODY(works_in_a_thread) {
    QN_DRAW(int, x, qn_int(0, 1000));
    pthread_t thread;
    pthread_create(&thread, NULL, checks, &x);
    pthread_join(thread, NULL);
}

TEST(other_threads_assert_note_and_give_targets) {
    const qn_result *result = RUN(works_in_a_thread, NULL, .seed = 1, .steps = 1000);
    assert_values(result, QN_FAILED, "x = 990");
    assert_contains(qn_result_report(result), "the thread saw 990\n");
    assert_between(qn_result_best(result, NULL), 990, 1000);
}

/* As a race does, but by a seeded chance. */
BODY(fails_sometimes) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000), 0, 30));
    QN_ASSERT(xs.len < 2 || xs.items[1] < 10 || erand48(user) > 0.2);
}

TEST(a_failure_that_comes_only_sometimes_is_shrunk_and_rated) {
    FOR_SEEDS (seed) {
        unsigned short chance[3] = {(unsigned short)seed};
        const qn_result *result = RUN(fails_sometimes, chance, .seed = seed);
        assert_values(result, QN_FLAKY, "xs = [0, 10]");
        assert_contains(qn_result_report(result), "fails only sometimes: in 20 of ");
    }
}
