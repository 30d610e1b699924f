/* Whether `tune` finds the best of a grid from a bad start, and claims no gain on pure noise. */
#include "harness.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>
#include <sys/random.h>

#define GRID BUILT_PEERS "/grid.yaml"
#define START BUILT_PEERS "/start.yaml"
#define TUNED BUILT_PEERS "/tuned.yaml"

enum {
    STEPS = 1500,
    FRESH_SEEDS = 200,
    NOISY_RUNS = 20
};

static const problem *tuned_problem;
static const char *const schedules[] = {"geometric", "constant"};
static const char *const temperatures[] = {"0.01", "0.1", "1", "10", "100"};

QN_FORALL_TARGETED(tuned, .steps = STEPS) {
    give_utility(tuned_problem);
}

QN_FORALL_TARGETED(pure_noise, .steps = 200) {
    QN_DRAW(int, x, qn_int(0, 1000));
    uint32_t noise = 0;
    qn_maximize(getrandom(&noise, sizeof noise, 0) > 0 ? noise : 0);
}

/* Returns whether it claims a gain. */
static bool tune(const char *property, const char *config, int seed) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", seed);
    run_quietly("tune", "--filter", property, "--config", config, "--grid", GRID, "--write", TUNED,
                "--jobs", "auto", "--seed", digits, NULL);
    char line[256] = "";
    FILE *file = fopen(TUNED, "re");
    bool claims = false;
    while (file != NULL && fgets(line, sizeof line, file) != NULL) {
        claims |= strstr(line, "it beats the default") != NULL;
    }
    return file != NULL && fclose(file) == 0 && claims;
}

/* The higher the better. The harness names each run after its problem, so this one is called
 * `tuned`. */
static summary summary_of(const char *config) {
    problem named = *tuned_problem;
    named.name = "tuned";
    summary got = run_experiment(
        (experiment){.posed = &named, .steps = STEPS, .config = config, .seeds = FRESH_SEEDS});
    got.mean *= is_minimized(&named) ? -1 : 1;
    return got;
}

static bool is_within_noise(summary got, summary other) {
    return got.mean >= other.mean - 3 * hypot(got.error, other.error);
}

static void tune_problem(void) {
    summary best = {.mean = -INFINITY};
    for (size_t i = 0; i < COUNT(schedules) * COUNT(temperatures); i++) {
        const summary got = summary_of(
            written(START, "annealing: {schedule: %s, initial_temperature: %s}\n",
                    schedules[i % COUNT(schedules)], temperatures[i / COUNT(schedules)]));
        best = got.mean > best.mean ? got : best;
    }
    const summary usual = summary_of(NULL);
    for (int is_hot = 1; is_hot >= 0; is_hot--) {
        written(START, "annealing: {schedule: constant, initial_temperature: %s}\n",
                is_hot ? "1e6" : "1e-9");
        const summary start = summary_of(START);
        const bool claims = tune("tuned", START, 1000 + is_hot);
        const summary got = summary_of(TUNED);
        printf("%-12s %-5s %8.3f %8.3f %8.3f %8.3f  %-7s %s\n", tuned_problem->name,
               is_hot ? "hot" : "cold", fabs(start.mean), fabs(got.mean), fabs(best.mean),
               fabs(usual.mean), claims ? "yes" : "no", judge(is_within_noise(got, best)));
    }
}

void tuning_suite(void) {
    written(GRID, "annealing: {schedule: [%s, %s], initial_temperature: [%s, %s, %s, %s, %s]}\n",
            schedules[0], schedules[1], temperatures[0], temperatures[1], temperatures[2],
            temperatures[3], temperatures[4]);
    printf("Mean results of %d steps on %d fresh seeds. The tuned one must be within 3 standard "
           "errors of the\n"
           "grid's best.\n\n%-18s    start    tuned    grid  default  claims a gain\n",
           STEPS, FRESH_SEEDS, "");
    const problem *const posed[] = {problem_named(classic_problems, "graph-42"),
                                    problem_named(classic_problems, "hash-64"),
                                    problem_named(field_problems, "queens-32")};
    for (size_t i = 0; i < COUNT(posed); i++) {
        tuned_problem = posed[i];
        tune_problem();
    }
    int claims = 0;
    for (int run = 1; run <= NOISY_RUNS; run++) {
        claims += tune("pure_noise", written(START, "format: 1\n"), run);
    }
    printf("\nOn pure noise it claims a gain in %d of %d runs; target at most 1: %s\n", claims,
           NOISY_RUNS, judge(claims <= 1));
}
