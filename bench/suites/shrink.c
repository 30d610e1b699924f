/* How often, and how soon, each tool shrinks a failure to its minimum. */
#include "harness.h"
#include "peer.h"
#include "problems/challenges.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

enum {
    QUENCH_SEEDS = 100,
    HYPOTHESIS_SEEDS = 20,
    TESTS = 10000,
    LEAST_WINS = 12
};

/* What one seed came to, or the sum of several. Runs count from the first failure. */
enum {
    HAS_FAILED,
    IS_MINIMAL,
    RUNS_TO_MINIMUM,
    RUNS,
    /* A peer gives the figures above. */
    SHRINKING_RUNS,
    FIGURES
};

#define MINIMAL "this is the minimum"

typedef struct trial {
    const challenge *posed;
    double *figures;
    bool has_reached;
} trial;

typedef struct batch {
    const challenge *posed;
    double figures[QUENCH_SEEDS][FIGURES];
} batch;

static void pose(void *user) {
    trial *self = user;
    double *figures = self->figures;
    figures[RUNS] += figures[HAS_FAILED];
    const attempt outcome = self->posed->run();
    if (outcome == FAILS_AT_THE_MINIMUM && !self->has_reached) {
        self->has_reached = true;
        figures[RUNS_TO_MINIMUM] = figures[RUNS];
    }
    figures[HAS_FAILED] = MAX(figures[HAS_FAILED], outcome != HOLDS);
    qn_note("%s", outcome == FAILS_AT_THE_MINIMUM ? MINIMAL : "");
    QN_ASSERT(outcome == HOLDS);
}

static double reported_shrinking_runs(const char *report) {
    return fmax(number_after(report, "shrunk in "),
                number_after(report, "found nothing simpler in "));
}

static void run_quench(size_t index, void *shared) {
    batch *self = shared;
    trial one = {self->posed, self->figures[index], false};
    qn_result *result =
        qn_run(self->posed->name, pose, &one, &(qn_options){.tests = TESTS, .seed = index + 1});
    one.figures[IS_MINIMAL] = strstr(qn_result_report(result), MINIMAL) != NULL;
    one.figures[SHRINKING_RUNS] = reported_shrinking_runs(qn_result_report(result));
    qn_result_free(result);
}

static void run_hypothesis(size_t index, void *shared) {
    batch *self = shared;
    read_peer(self->figures[index], SHRINKING_RUNS, PYTHON("shrink_with_hypothesis.py") "%s %zu",
              self->posed->name, index + 1);
}

typedef struct score {
    double minima; /* seeds that ended there */
    double runs_to_minimum;
    double runs_in_all;
    double shrinking_runs;
} score;

/* Prints a tool's columns. */
static score measure(const challenge *posed, void (*run)(size_t index, void *shared),
                     size_t seeds) {
    batch self = {.posed = posed};
    in_parallel(seeds, run, &self);
    double sums[FIGURES] = {0};
    for (size_t seed = 0; seed < seeds; seed++) {
        self.figures[seed][RUNS_TO_MINIMUM] *= self.figures[seed][IS_MINIMAL];
        for (size_t figure = 0; figure < FIGURES; figure++) {
            sums[figure] += self.figures[seed][figure];
        }
    }
    const score got = {
        .minima = sums[IS_MINIMAL],
        .runs_to_minimum =
            sums[IS_MINIMAL] > 0 ? sums[RUNS_TO_MINIMUM] / sums[IS_MINIMAL] : INFINITY,
        .runs_in_all = sums[RUNS] / sums[HAS_FAILED],
        .shrinking_runs = sums[SHRINKING_RUNS] / sums[HAS_FAILED],
    };
    printf(" | %5.0f %7.0f %8.1f %6.0f", sums[HAS_FAILED], got.minima, got.runs_to_minimum,
           got.runs_in_all);
    return got;
}

/* The slack is for other random numbers, and for the rounding of a small figure. */
static bool is_about_as_few(double runs, int needed_before) {
    return runs <= 1.25 * needed_before + 1;
}

static void rises_too_long(void *user) {
    (void)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), 0, 100000));
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < xs.len; i++) {
        run = i > 0 && xs.items[i - 1] < xs.items[i] ? run + 1 : 1;
        longest = MAX(longest, run);
    }
    qn_maximize(longest * xs.len);
    QN_ASSERT_LT(longest, 1000);
}

static void shrink_a_large_case(void) {
    static const double most_seconds = 1;
    double slowest = 0;
    bool are_minimal = true;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const double start = seconds_now();
        qn_result *result =
            qn_run("large", rises_too_long, NULL, &(qn_options){.steps = 1000, .seed = seed});
        slowest = MAX(slowest, seconds_now() - start);
        are_minimal &= strstr(qn_result_report(result), "(1000 items)") != NULL;
        qn_result_free(result);
    }
    printf(
        "\n1,000 rising items out of up to 100,000 are found and shrunk in at most %.1f s, over %d "
        "seeds;\ntarget %g s: %s. No item more is left: %s\n",
        slowest, SEEDS, most_seconds, judge_time(slowest, most_seconds), judge(are_minimal));
}

void shrink_suite(void) {
    const char *const columns = "found minimum  to reach in all";
    print_peer_versions();
    printf(
        "Of so many seeds: how many found a failure, and ended at its minimum. Then the mean runs\n"
        "from the first failure until the minimum was first reached, and until the end. Of "
        "Quench's,\n"
        "those that are not shrinking's go to repeating the failure and explaining it.\n\n"
        "%-16s | Quench, %-3d seeds %21s | Hypothesis, %d seeds\n%-16s | %s shrinking | %s\n",
        "", QUENCH_SEEDS, "", HYPOTHESIS_SEEDS, "", columns, columns);
    int wins = 0;
    for (const challenge *posed = challenges; posed->name != NULL; posed++) {
        printf("%-16s", posed->name);
        const score ours = measure(posed, run_quench, QUENCH_SEEDS);
        printf(" %9.0f", ours.shrinking_runs);
        const score theirs = measure(posed, run_hypothesis, HYPOTHESIS_SEEDS);
        wins += ours.runs_to_minimum < theirs.runs_to_minimum;
        printf("  %s\n", judge(ours.minima >= posed->least_share &&
                               is_about_as_few(ours.runs_to_minimum, posed->runs_to_minimum) &&
                               is_about_as_few(ours.runs_in_all, posed->runs_in_all)));
    }
    printf("\nQuench gets there sooner on %d; target %d: %s\n", wins, LEAST_WINS,
           judge(wins >= LEAST_WINS));
    shrink_a_large_case();
}
