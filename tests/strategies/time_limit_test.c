/* Cooling under a time limit. The cases move a clock of this file's own, so no real time counts. */
#include "support/support.h"

#include <time.h>

static int64_t now_ns;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    *now = (struct timespec){.tv_sec = 1 + now_ns / 1000000000, .tv_nsec = now_ns % 1000000000};
    return 0;
}

typedef struct course {
    int64_t case_ns;
    int64_t first_case_ns; /* besides */
    bool has_two_labels;
    size_t len;
    double warmths[5000]; /* that the neighbor was given */
} course;

static void step_up(void *value, const qn_step *at, void *user) {
    course *self = user;
    if (self->len < COUNT(self->warmths)) {
        self->warmths[self->len++] = at->temperature;
    }
    *(int *)value += 1;
}

/* Every step gains, so there is one spell of cooling. */
BODY(climbs) {
    course *self = user;
    QN_DRAW(int, x,
            qn_with_neighbor(qn_starting_from(qn_int(0, 1 << 30), &(int){0}, 1), step_up, self));
    now_ns += self->case_ns + self->first_case_ns;
    self->first_case_ns = 0;
    qn_maximize_as("first", x);
    if (self->has_two_labels) {
        qn_maximize_as("second", x);
    }
}

static course followed(course self, const char *schedule, int64_t steps, int64_t limit_ms) {
    char config[200];
    (void)snprintf(config, sizeof config,
                   "annealing: {schedule: %s, initial_temperature: 100, final_temperature: 0.1}",
                   schedule);
    assert_status(RUN(climbs, &self, .seed = 1, .steps = steps, .time_limit_ms = limit_ms,
                      .max_shrinks = QN_NONE, .config = written_file("c.yaml", config)),
                  QN_PASSED);
    return self;
}

TEST(a_schedule_follows_whichever_limit_comes_first) {
    static const struct {
        const char *name;
        double halfway;
    } schedules[] = {{"geometric", 0.0316}, {"linear", 0.5}, {"adaptive", 0.5}};
    /* Each comes to 4,000 steps. */
    static const struct {
        int64_t case_ns;
        int64_t steps;
        int64_t limit_ms;
    } limits[] = {{1000000, QN_NONE, 4000},
                  {1000, QN_NONE, 4},
                  {1000000, 100000, 4000},
                  {1000000, 4000, 8000}};
    FOR_EACH (schedule, schedules) {
        FOR_EACH (limit, limits) {
            const course got = followed((course){.case_ns = limit->case_ns}, schedule->name,
                                        limit->steps, limit->limit_ms);
            assert_between(got.len, 3900, 4000);
            assert_between(got.warmths[got.len / 2], 0.9 * schedule->halfway,
                           1.1 * schedule->halfway);
            assert_between(got.warmths[got.len - 1], 0, schedule->halfway / 20);
        }
    }
}

TEST(each_label_cools_within_its_share_of_the_steps) {
    const course got = followed((course){.has_two_labels = true}, "linear", 4000, QN_NONE);
    for (size_t i = got.len - 20; i < got.len; i++) {
        assert_between(got.warmths[i], 0, 0.02);
    }
}

TEST(a_limit_that_is_far_off_changes_nothing_though_a_case_is_slow) {
    static const char *const strategies[] = {"annealing", "hill_climbing"};
    FOR_EACH (strategy, strategies) {
        static course runs[2];
        for (size_t i = 0; i < COUNT(runs); i++) {
            runs[i] = (course){.case_ns = 1000, .first_case_ns = 300000000};
            RUN(climbs, &runs[i], .seed = 1, .strategy = *strategy,
                .time_limit_ms = i == 0 ? QN_NONE : 10000);
        }
        assert_between(runs[0].len, 900, 1000);
        assert_memory_equal(runs[0].warmths, runs[1].warmths, sizeof runs[0].warmths);
    }
}
