/* How much sooner a property with several restarts ends with --jobs 2. */
#include "harness.h"
#include "suites.h"

#include <stdio.h>

enum {
    ROUNDS = 5
};

QN_FORALL_TARGETED(restarted, .steps = 50000, .restarts = 7, .seed = 1) {
    give_utility(problem_named(classic_problems, "graph-42"));
}

static double time_jobs(const char *jobs) {
    const double start = seconds_now();
    run_quietly("--filter", "restarted", "--jobs", jobs, NULL);
    return seconds_now() - start;
}

void jobs_suite(void) {
    static const double least_gain = 1.8;
    double one[ROUNDS];
    double two[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        one[round] = time_jobs("1");
        two[round] = time_jobs("2");
    }
    const double gain = median_of(one, ROUNDS) / median_of(two, ROUNDS);
    printf("8 searches of graph-42 take %.2f s with one job and %.2f s with two.\n"
           "That is %.2f times as fast; target %g: %s\n",
           median_of(one, ROUNDS), median_of(two, ROUNDS), gain, least_gain,
           judge_speed_ratio(gain, least_gain));
}
