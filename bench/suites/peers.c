/* The classic problems beside libFuzzer and Hypothesis. */
#include "harness.h"
#include "peer.h"
#include "plot.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_STEPS = 10000,
    /* Hypothesis takes a thousand times as long as the others for each. */
    HYPOTHESIS_SEEDS = 3
};

typedef enum tool {
    QUENCH,
    LIBFUZZER_BY_LEVELS,
    LIBFUZZER_BY_RECORDS,
    HYPOTHESIS_TARGETED
} tool;

typedef struct race {
    const problem *posed;
    tool runner;
    size_t steps;
    size_t seeds;
    double results[CURVE_POINTS][SEEDS];
} race;

typedef struct history {
    const problem *posed;
    size_t len;
    double utilities[MOST_STEPS];
} history;

static void pose_and_record(void *user) {
    history *self = user;
    const double utility = give_utility(self->posed);
    if (self->len < MOST_STEPS) {
        self->utilities[self->len++] = utility;
    }
}

static void run_tool(const race *self, size_t seed, history *past) {
    const problem *posed = self->posed;
    if (self->runner == QUENCH) {
        const qn_options options = {
            .steps = (int64_t)self->steps, .seed = seed, .max_shrinks = QN_NONE};
        qn_result_free(run_passing(posed->name, pose_and_record, past, &options));
    } else if (self->runner == HYPOTHESIS_TARGETED) {
        read_peer(past->utilities, self->steps, HYPOTHESIS "search %s %zu %zu", posed->name,
                  self->steps, seed);
    } else {
        read_peer(past->utilities, self->steps, "./libfuzzer-search %s %g %s %zu %zu 2>/dev/null",
                  posed->name, posed->optimum,
                  self->runner == LIBFUZZER_BY_LEVELS ? "levels" : "records", self->steps, seed);
    }
}

static void run_seed(size_t index, void *shared) {
    race *self = shared;
    history past = {.posed = self->posed};
    run_tool(self, index + 1, &past);
    double best = past.utilities[0];
    size_t step = 0;
    for (size_t point = 0; point < CURVE_POINTS; point++) {
        for (; step < curve_step(point, self->steps); step++) {
            best = (is_minimized(self->posed) ? fmin : fmax)(best, past.utilities[step]);
        }
        self->results[point][index] = result_of(self->posed, best);
    }
}

static curve median_curve(const problem *posed, tool runner, size_t steps) {
    race self = {
        posed, runner, steps, runner == HYPOTHESIS_TARGETED ? HYPOTHESIS_SEEDS : SEEDS, {{0}}};
    in_parallel(self.seeds, run_seed, &self);
    curve medians;
    for (size_t point = 0; point < CURVE_POINTS; point++) {
        medians.at[point] = median_of(self.results[point], self.seeds);
    }
    return medians;
}

static double end_of(const curve *medians) {
    return medians->at[CURVE_POINTS - 1];
}

static panel compare(const problem *posed, size_t steps) {
    const curve levels = median_curve(posed, LIBFUZZER_BY_LEVELS, steps);
    const curve records = median_curve(posed, LIBFUZZER_BY_RECORDS, steps);
    const panel drawn = {
        posed,
        {median_curve(posed, QUENCH, steps),
         is_as_good(posed, end_of(&levels), end_of(&records)) ? levels : records,
         median_curve(posed, HYPOTHESIS_TARGETED, steps)},
    };
    const double ours = end_of(&drawn.curves[0]);
    const double libfuzzer = end_of(&drawn.curves[1]);
    const double hypothesis = end_of(&drawn.curves[2]);
    printf("%-12s %9.3g %10.3g %10.3g  %s\n", posed->name, ours, libfuzzer, hypothesis,
           judge(is_as_good(posed, ours, libfuzzer) && is_as_good(posed, ours, hypothesis)));
    return drawn;
}

static size_t compare_all(size_t steps, panel *panels) {
    print_peer_versions();
    printf("The median result after %zu steps, over %d seeds (Hypothesis: %d).\n\n"
           "                Quench  libFuzzer Hypothesis  level or ahead\n",
           steps, SEEDS, HYPOTHESIS_SEEDS);
    size_t count = 0;
    for (; classic_problems[count].name != NULL; count++) {
        panels[count] = compare(&classic_problems[count], steps);
    }
    return count;
}

void peers_suite(void) {
    panel panels[MOST_PANELS];
    compare_all(MOST_STEPS / 10, panels);
}

void curves_suite(void) {
    static const char path[] = BUILT_PEERS "/curves.svg";
    panel panels[MOST_PANELS];
    const size_t count = compare_all(MOST_STEPS, panels);
    printf("\n%s %s\n", plot_curves(path, panels, count, MOST_STEPS) ? "Wrote" : "Could not write",
           path);
}
