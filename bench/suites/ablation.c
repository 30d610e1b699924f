/* What each move earns: the problem that loses most when that move alone is left out. */
#include "harness.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

enum {
    STEPS = 3000,
    ABLATION_SEEDS = 60,
    MOST_PROBLEMS = 64
};

/* All but `neighbor`, which calls a user's. */
static const char *const moves[] = {
    "step",    "redraw",  "bound",  "copy",   "pair",   "rename", "scatter", "drift", "swap",
    "rotate",  "reverse", "sort",   "deal",   "insert", "delete", "shift",   "clone", "twin",
    "analogy", "link",    "borrow", "repeat", "ramp",   "line",   "mirror",  "pump",  "stretch",
    "refill",  "branch",  "graft",  "nest",   "widen",  "sift",
};

/* One number that grows with both the result and the speed of reaching the optimum. A factor of two
 * in either is worth about 1. */
static double merit(const problem *posed, const char *config) {
    const summary got = run_experiment(
        (experiment){.posed = posed, .steps = STEPS, .config = config, .seeds = ABLATION_SEEDS});
    return (is_minimized(posed) ? -log2(got.mean + 0.5) : log2(fmax(got.mean, 0) + 0.05)) -
           log2(got.mean_steps);
}

void ablation_suite(void) {
    const problem *const sets[] = {classic_problems, awkward_problems, field_problems,
                                   held_out_problems};
    const problem *problems[MOST_PROBLEMS];
    double merits[MOST_PROBLEMS];
    size_t count = 0;
    for (size_t set = 0; set < COUNT(sets); set++) {
        for (const problem *posed = sets[set]; posed->name != NULL; posed++) {
            merits[count] = merit(posed, NULL);
            problems[count++] = posed;
        }
    }
    printf("How many times worse or slower a search of %d steps is without each move.\n"
           "Means of %d seeds; chance alone gives the worst of %zu problems about 1.3.\n\n"
           "move     all problems  worst problem\n",
           STEPS, ABLATION_SEEDS, count);
    for (size_t move = 0; move < COUNT(moves); move++) {
        const char *config = written(BUILT_PEERS "/ablation.yaml", "moves: {%s: 0}\n", moves[move]);
        double total = 0;
        double worst = -INFINITY;
        const char *worst_name = "";
        for (size_t i = 0; i < count; i++) {
            const double loss = merits[i] - merit(problems[i], config);
            total += loss;
            worst_name = loss > worst ? problems[i]->name : worst_name;
            worst = fmax(worst, loss);
        }
        printf("%-8s %12.2f  %5.2f %s\n", moves[move], exp2(total / (double)count), exp2(worst),
               worst_name);
    }
}
