/* The searches that new users wrote, and annealing beside its two plain rivals. */
#include "harness.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>

typedef struct goal {
    const problem *set;
    const char *name;
    int64_t steps;
    double target;
    double floor; /* of a target that has not been met */
} goal;

/* That of j0 is 0.9 of the known value's logarithm. */
static const goal goals[] = {
    {user_problems, "fragmentation", 100000, 0.9, 0.9},
    {user_problems, "thin-constraint", 10000, 0.9, 0.9},
    {user_problems, "knapsack-a", 10000, 0.98, 0.96},
    {user_problems, "knapsack-b", 10000, 0.98, 0.95},
    {user_problems, "knapsack-c", 10000, 0.98, 0.96},
    {user_problems, "inflation", 100000, 0.5, 0.15},
    {user_problems, "tgammaf", 20000, 0.9, 0.55},
    {user_problems, "j0", 20000, 0.036, 0.036},
    {user_problems, "maze-hook", 10000, 0, 0},
    {user_problems, "maze-spiral", 10000, 0, 0},
    {user_problems, "maze-rooms", 10000, 0, 2},
    {stall_problems, "spfa-200", 20000, 0.9, 0.9},
    {stall_problems, "chain-1000", 50000, 0.7, 0.7},
    {user_problems, "snappy", 20000, 18.0 / 22, 18.0 / 22},
    {stall_problems, "bits-mask", 20000, 0.9, 0.9},
    {stall_problems, "bits-checksum", 20000, 0.9, 0.6},
    {stall_problems, "band-sphere", 20000, 0.95, 0.95},
    {stall_problems, "band-bowl", 20000, 0.95, 0.95},
    {stall_problems, "euclid", 20000, 0.9, 0.9},
    {stall_problems, "kmp-delay", 20000, 0.9, 0.9},
    {stall_problems, "labyrinth", 10000, 0, 0},
    {stall_problems, "labyrinth-with", 10000, 0, 0},
    {stall_problems, "labyrinth-add", 10000, 0, 0},
};

void users_suite(void) {
    printf(
        "The median of %d seeds, as a share of the known value; for a maze, the distance left.\n\n"
        "%-16s %7s %9s %7s\n",
        SEEDS, "", "steps", "annealing", "target");
    for (const goal *each = goals; each < goals + COUNT(goals); each++) {
        const problem *posed = problem_named(each->set, each->name);
        const double median =
            run_experiment((experiment){.posed = posed, .steps = each->steps}).median;
        printf("%-16s %7d %9.3f %7.3g %s\n", each->name, (int)each->steps, median, each->target,
               judge_with_floor(is_as_good(posed, median, each->target),
                                is_as_good(posed, median, each->floor)));
    }
}

static bool is_level(const problem *posed, summary got, summary rival) {
    static const double least_gap = 0.002;
    const double lag = is_minimized(posed) ? got.mean - rival.mean : rival.mean - got.mean;
    return lag <= fmax(2 * hypot(got.error, rival.error), least_gap);
}

static void compare_with_rivals(const problem *const *sets) {
    int level = 0;
    int ahead = 0;
    int behind = 0;
    int count = 0;
    printf("Means of %d seeds at 10,000 steps. Annealing is level unless it trails a rival by two "
           "standard errors.\n\n"
           "%-16s %9s %9s %9s\n",
           SEEDS, "", "annealing", "climbing", "textbook");
    for (; *sets != NULL; sets++) {
        for (const problem *posed = *sets; posed->name != NULL; posed++, count++) {
            const summary got = run_experiment((experiment){.posed = posed, .steps = 10000});
            const summary climbing = run_experiment(
                (experiment){.posed = posed, .steps = 10000, .strategy = "hill_climbing"});
            const summary textbook =
                run_experiment((experiment){.posed = posed,
                                            .steps = 10000,
                                            .config = PEER_SOURCES "/../../configs/textbook.yaml"});
            const bool is = is_level(posed, got, climbing) && is_level(posed, got, textbook);
            level += is;
            ahead += !is_level(posed, climbing, got);
            behind += !is_level(posed, got, climbing);
            printf("%-16s %9.4g %9.4g %9.4g %s\n", posed->name, got.mean, climbing.mean,
                   textbook.mean, is ? "" : "trails");
        }
    }
    printf("\nIt is ahead of hill climbing on %d, and behind it on %d.", ahead, behind);
    printf("\nIt is level or better on %d of %d; target nine in ten: %s\n", level, count,
           judge_with_floor(10 * level >= 9 * count, 10 * level >= 8 * count));
}

void rivals_suite(void) {
    compare_with_rivals((const problem *const[]){
        classic_problems, awkward_problems, field_problems, held_out_problems, hostile_problems,
        needy_problems, user_problems, puzzle_problems, NULL});
}

void unseen_suite(void) {
    int solved = 0;
    printf("Medians of %d seeds at 10,000 steps: a share of the optimum, or the gap to it.\n\n"
           "%-16s %7s %9s %9s\n",
           SEEDS, "", "optimum", "annealing", "random");
    for (const problem *posed = unseen_problems; posed->name != NULL; posed++) {
        const double optimum = result_of(posed, posed->optimum);
        const double got = run_experiment((experiment){.posed = posed, .steps = 10000}).median;
        solved += is_as_good(posed, got, optimum);
        printf("%-16s %7g %9.4g %9.4g\n", posed->name, optimum, got,
               run_experiment((experiment){.posed = posed, .steps = 10000, .strategy = "random"})
                   .median);
    }
    printf("\nIt reaches the optimum of %d.\n\n", solved);
    compare_with_rivals((const problem *const[]){unseen_problems, NULL});
}
