/* How good a case each strategy finds in so many steps. */
#include "harness.h"
#include "suites.h"

#include <stdio.h>

static const int64_t budgets[BUDGETS] = {1000, 10000, 100000};

typedef struct contest {
    summary random;
    summary climbing;
    summary annealing;
} contest;

static contest hold_contest(const problem *posed, int64_t steps, size_t seeds) {
    experiment plan = {.posed = posed, .strategy = "random", .steps = steps, .seeds = seeds};
    contest held = {.random = run_experiment(plan)};
    plan.strategy = "hill_climbing";
    held.climbing = run_experiment(plan);
    plan.strategy = "annealing";
    held.annealing = run_experiment(plan);
    return held;
}

static contest show_contest(const problem *posed, int64_t steps) {
    const contest held = hold_contest(posed, steps, SEEDS);
    printf(" | %8.3g %8.3g %9.3g", held.random.median, held.climbing.median, held.annealing.median);
    return held;
}

/* Chance alone may sink a median of few seeds. So a miss is run again on more, and that decides. */
static void print_target(const problem *posed, size_t budget, double median) {
    const double target = posed->targets[budget];
    if (!is_as_good(posed, median, target)) {
        median = run_experiment(
                     (experiment){.posed = posed, .steps = budgets[budget], .seeds = 10 * SEEDS})
                     .median;
        printf(" (%.3g on %d seeds)", median, 10 * SEEDS);
    }
    printf(" %6.3g %-6s", target, judge(is_as_good(posed, median, target)));
}

static void print_method(void) {
    printf("The median of the best utility over %d seeds, as a share of the optimum.\n"
           "Where the optimum is a minimum of 0, the utility itself.\n\n",
           SEEDS);
}

static void race_across_graph(void) {
    enum {
        DISTANCE = 21,
        MOST_MEAN_STEPS = 800,
        GRAPH_SEEDS = 100
    };
    const summary reached = run_experiment((experiment){
        .posed = problem_named(classic_problems, "graph-42"),
        .steps = 1000000,
        .enough = DISTANCE,
        .seeds = GRAPH_SEEDS,
    });
    printf("\ngraph-42 reaches a distance of %d in %.0f steps, the mean of %d seeds; "
           "target under %d: %s\n",
           DISTANCE, reached.mean_steps, GRAPH_SEEDS, MOST_MEAN_STEPS,
           judge(reached.mean_steps < MOST_MEAN_STEPS));
}

void search_suite(void) {
    const char *const columns = "  random climbing annealing target       ";
    print_method();
    printf("%-12s | %-41s | %-41s | %s\n", "", "1,000 steps", "10,000 steps", "100,000 steps");
    printf("%-12s | %s | %s | annealing target\n", "", columns, columns);
    for (const problem *posed = classic_problems; posed->name != NULL; posed++) {
        printf("%-12s", posed->name);
        for (size_t budget = 0; budget + 1 < BUDGETS; budget++) {
            print_target(posed, budget, show_contest(posed, budgets[budget]).annealing.median);
        }
        const summary longest =
            run_experiment((experiment){.posed = posed, .steps = budgets[BUDGETS - 1]});
        printf(" | %9.3g", longest.median);
        print_target(posed, BUDGETS - 1, longest.median);
        printf("\n");
    }
    race_across_graph();
}

/* By means, since a median jumps where a search either finds a peak or does not. */
static bool keeps_up(const problem *posed, const contest *held) {
    static const double share = 0.8;
    return is_minimized(posed)
               ? held->annealing.mean * share <= MIN(held->random.mean, held->climbing.mean) + 1
               : held->annealing.mean >= share * MAX(held->random.mean, held->climbing.mean) - 0.01;
}

/* Among so many contests, chance alone loses one or two on few seeds. So a lost one is held again,
 * and that decides. */
static const char *judge_contest(const problem *posed, int64_t steps, const contest *first) {
    const contest held = keeps_up(posed, first) ? *first : hold_contest(posed, steps, 10 * SEEDS);
    return judge(keeps_up(posed, &held));
}

static void compare_strategies(const char *title, const problem *set) {
    const char *const columns = "  random climbing annealing keeps up";
    printf("\n%-14s | %s | %s\n", title, columns, columns);
    for (const problem *posed = set; posed->name != NULL; posed++) {
        printf("%-14s", posed->name);
        for (size_t budget = 0; budget + 1 < BUDGETS; budget++) {
            const contest held = show_contest(posed, budgets[budget]);
            printf(" %-8s", judge_contest(posed, budgets[budget], &held));
        }
        printf("\n");
    }
}

void general_suite(void) {
    print_method();
    printf("Annealing keeps up if its mean is at least 0.8 of the better other's, less 0.01;\n"
           "for a minimum, if 0.8 of its mean is at most the better other's, plus 1.\n"
           "A contest that it loses is decided on ten times the seeds.\n\n");
    printf("%-14s | %-36s | %s\n", "", "1,000 steps", "10,000 steps");
    compare_strategies("awkward", awkward_problems);
    compare_strategies("other fields", field_problems);
    compare_strategies("held out", held_out_problems);
    compare_strategies("hostile", hostile_problems);
}
