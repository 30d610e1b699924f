/* Every starting value and sequence runs, whatever the budget. */
#include "support/support.h"

#include <time.h>

enum {
    STARTS = 150,
    FIRST = 1000000
};

static const qn_gen *with_starts(void) {
    static int starts[STARTS];
    for (int i = 0; i < STARTS; i++) {
        starts[i] = FIRST + i;
    }
    return qn_starting_from(qn_int(0, INT32_MAX), starts, STARTS);
}

/* `user` says whether it gives a target. */
BODY(fails_on_the_last_start) {
    QN_DRAW(int, x, with_starts());
    QN_ASSERT_NE(x, FIRST + STARTS - 1);
    if (user != NULL) {
        qn_maximize(x);
    }
}

TEST(starts_run_past_every_limit) {
    const char *last = "x = 1000149";
    assert_values(RUN(fails_on_the_last_start, NULL, .seed = 1, .tests = 100), QN_FAILED, last);
    assert_values(RUN(fails_on_the_last_start, "target", .seed = 1, .stop_at = QN_AT(5)), QN_FAILED,
                  last);
    FOR_EACH (strategy, built_in_strategies) {
        assert_values(
            RUN(fails_on_the_last_start, "target", .seed = 1, .steps = 1, .strategy = *strategy),
            QN_FAILED, last);
    }
}

BODY(is_slow) {
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    fails_on_the_last_start(user);
}

TEST(starts_run_past_the_time_limit) {
    assert_status(RUN(is_slow, NULL, .seed = 1, .time_limit_ms = 1), QN_FAILED);
    assert_status(RUN(is_slow, "target", .seed = 1, .time_limit_ms = 1), QN_FAILED);
}

BODY(fails_on_all_but_starts) {
    QN_DRAW(int, x, with_starts());
    QN_ASSERT(x >= FIRST && x < FIRST + STARTS);
}

TEST(many_starts_leave_room_for_other_cases) {
    assert_status(RUN(fails_on_all_but_starts, NULL, .seed = 1, .tests = 100), QN_FAILED);
    assert_status(RUN(fails_on_all_but_starts, NULL, .seed = 1, .steps = 100), QN_FAILED);
}

BODY(seldom_draws_them) {
    QN_DRAW(int, kind, qn_int(0, 9));
    if (kind == 7) {
        fails_on_the_last_start(NULL);
    }
}

BODY(often_discards_them) {
    QN_DRAW(int, x, with_starts());
    QN_DRAW(int, kind, qn_int(0, 9));
    qn_assume(kind == 7);
    QN_ASSERT_NE(x, FIRST);
}

TEST(starts_that_the_first_cases_miss_run_later) {
    FOR_SEEDS (seed) {
        assert_status(RUN(seldom_draws_them, NULL, .seed = seed, .tests = 300), QN_FAILED);
        assert_status(RUN(seldom_draws_them, NULL, .seed = seed, .steps = 1000), QN_FAILED);
        assert_status(RUN(often_discards_them, NULL, .seed = seed), QN_FAILED);
    }
}

enum {
    CALLS = 60
};

static void tick(void *state) {
    QN_ASSERT_LT(++*(int *)state, CALLS);
}

/* `user` is the limit on its commands. */
BODY(has_a_long_start) {
    qn_command_call calls[CALLS];
    for (size_t i = 0; i < CALLS; i++) {
        calls[i] = (qn_command_call){.command = "tick"};
    }
    qn_run_machine(&(qn_machine){QN_COMMANDS(QN_COMMAND(tick)), .state_size = sizeof(int),
                                 .max_commands = *(size_t *)user,
                                 .starts = &(qn_sequence){calls, CALLS}, .start_count = 1});
}

TEST(a_long_sequence_runs_whole_or_is_an_error) {
    const qn_result *result = RUN(has_a_long_start, &(size_t){0}, .seed = 1, .tests = 1);
    assert_status(result, QN_FAILED);
    assert_lacks(qn_result_report(result), "flaky");
    result = RUN(has_a_long_start, &(size_t){10}, .seed = 1);
    assert_status(result, QN_ERROR);
    assert_contains(qn_result_report(result),
                    "start 1 has 60 calls, but .max_commands allows only 10");
}
