/* The classic problems beside libFuzzer and Hypothesis. */
#include "harness.h"
#include "peer.h"
#include "plot.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_STEPS = 10000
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

static void run_seed(race *self, size_t seed) {
    history past = {.posed = self->posed};
    run_tool(self, seed, &past);
    double best = past.utilities[0];
    size_t step = 0;
    for (size_t point = 0; point < CURVE_POINTS; point++) {
        for (; step < curve_step(point, self->steps); step++) {
            best = (is_minimized(self->posed) ? fmin : fmax)(best, past.utilities[step]);
        }
        self->results[point][seed - 1] = result_of(self->posed, best);
    }
}

static curve median_curve(const problem *posed, tool runner, size_t steps, size_t seeds) {
    race self = {posed, runner, steps, seeds, {{0}}};
    for (size_t seed = 1; seed <= seeds; seed++) {
        run_seed(&self, seed);
    }
    curve medians;
    for (size_t point = 0; point < CURVE_POINTS; point++) {
        medians.at[point] = median_of(self.results[point], self.seeds);
    }
    return medians;
}

static double end_of(const curve *medians) {
    return medians->at[CURVE_POINTS - 1];
}

typedef struct contest {
    size_t steps;
    size_t hypothesis_seeds; /* each takes a thousand times as long as another tool's */
    size_t count;
    panel panels[MOST_PANELS];
} contest;

static void compare(size_t index, void *shared) {
    contest *self = shared;
    const problem *posed = &classic_problems[index];
    const curve levels = median_curve(posed, LIBFUZZER_BY_LEVELS, self->steps, SEEDS);
    const curve records = median_curve(posed, LIBFUZZER_BY_RECORDS, self->steps, SEEDS);
    self->panels[index] = (panel){
        posed,
        {median_curve(posed, QUENCH, self->steps, SEEDS),
         is_as_good(posed, end_of(&levels), end_of(&records)) ? levels : records,
         median_curve(posed, HYPOTHESIS_TARGETED, self->steps, self->hypothesis_seeds)},
    };
}

static const char *judge_panel(const problem *posed, size_t steps, double ours, double libfuzzer,
                               double hypothesis) {
    /* Here libFuzzer has always been ahead. */
    const bool is_known_miss = steps < MOST_STEPS && strcmp(posed->name, "tree-50") == 0;
    const bool beats_hypothesis = is_as_good(posed, ours, hypothesis);
    return judge_with_floor(beats_hypothesis && is_as_good(posed, ours, libfuzzer),
                            is_known_miss && beats_hypothesis &&
                                is_as_good(posed, ours, posed->targets[0]));
}

static void compare_all(contest *self) {
    print_peer_versions();
    printf("The median result after %zu steps, over %d seeds (Hypothesis: %zu).\n\n"
           "                Quench  libFuzzer Hypothesis  level or ahead\n",
           self->steps, SEEDS, self->hypothesis_seeds);
    while (classic_problems[self->count].name != NULL) {
        self->count++;
    }
    in_parallel(self->count, compare, self);
    for (size_t i = 0; i < self->count; i++) {
        const problem *posed = &classic_problems[i];
        const double ours = end_of(&self->panels[i].curves[0]);
        const double libfuzzer = end_of(&self->panels[i].curves[1]);
        const double hypothesis = end_of(&self->panels[i].curves[2]);
        printf("%-12s %9.3g %10.3g %10.3g  %s\n", posed->name, ours, libfuzzer, hypothesis,
               judge_panel(posed, self->steps, ours, libfuzzer, hypothesis));
    }
}

void peers_suite(void) {
    compare_all(&(contest){.steps = MOST_STEPS / 10, .hypothesis_seeds = 1});
}

void curves_suite(void) {
    static const char path[] = BUILT_PEERS "/curves.svg";
    contest self = {.steps = MOST_STEPS, .hypothesis_seeds = 3};
    compare_all(&self);
    printf("\n%s %s\n",
           plot_curves(path, self.panels, self.count, MOST_STEPS) ? "Wrote" : "Could not write",
           path);
}
