/* What each move earns: the problem that loses most when that move alone is left out. */
#include "harness.h"
#include "moves.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

enum {
    STEPS = 3000,
    ABLATION_SEEDS = 60,
    MOST_PROBLEMS = 96
};

static double merit(const problem *posed, const char *config) {
    const summary got = run_experiment(
        (experiment){.posed = posed, .steps = STEPS, .config = config, .seeds = ABLATION_SEEDS});
    return merit_of(posed, got.mean, got.mean_steps);
}

typedef struct baseline {
    size_t count;
    const problem *problems[MOST_PROBLEMS];
    double merits[MOST_PROBLEMS];
} baseline;

static void leave_out(const char *move, const baseline *with_all) {
    const char *config = written(BUILT_PEERS "/ablation.yaml", "moves: {%s: 0}\n", move);
    double total = 0;
    double worst = -INFINITY;
    const char *worst_name = "";
    for (size_t i = 0; i < with_all->count; i++) {
        const double loss = with_all->merits[i] - merit(with_all->problems[i], config);
        total += loss;
        worst_name = loss > worst ? with_all->problems[i]->name : worst_name;
        worst = fmax(worst, loss);
    }
    printf("%-8s %12.2f  %5.2f %s\n", move, exp2(total / (double)with_all->count), exp2(worst),
           worst_name);
}

void ablation_suite(void) {
    const problem *const sets[] = {classic_problems,  awkward_problems, field_problems,
                                   held_out_problems, needy_problems,   stall_problems,
                                   graph_problems,    user_problems};
    baseline with_all = {0};
    for (size_t set = 0; set < COUNT(sets); set++) {
        for (const problem *posed = sets[set]; posed->name != NULL; posed++) {
            with_all.merits[with_all.count] = merit(posed, NULL);
            with_all.problems[with_all.count++] = posed;
        }
    }
    printf("How many times worse or slower a search of %d steps is without each move.\n"
           "Means of %d seeds; chance alone gives the worst of %zu problems about 1.3.\n\n"
           "move     all problems  worst problem\n",
           STEPS, ABLATION_SEEDS, with_all.count);
    for (size_t family = 0; family < COUNT(move_families); family++) {
        for (const char *const *move = move_families[family].moves; *move != NULL; move++) {
            leave_out(*move, &with_all);
        }
    }
}
