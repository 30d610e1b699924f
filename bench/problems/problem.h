/* The problems that searches are measured on. Each has the generator that a user would write first.
 */
#ifndef BENCH_PROBLEMS_PROBLEM_H
#define BENCH_PROBLEMS_PROBLEM_H

#include <quench/quench.h>

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum {
    /* Searches of 1,000, 10,000 and 100,000 steps. */
    BUDGETS = 3
};

typedef struct problem {
    const char *name;
    double (*utility)(void); /* draws an input and rates it */
    /* Results are shares of the optimum. An optimum of 0 is a minimum, and has raw results. */
    double optimum;
    double targets[BUDGETS]; /* for annealing's median; all 0 if there are none */
} problem;

static inline bool is_minimized(const problem *posed) {
    return posed->optimum == 0;
}

static inline double result_of(const problem *posed, double utility) {
    return is_minimized(posed) ? utility : utility / posed->optimum;
}

static inline bool is_as_good(const problem *posed, double result, double other) {
    return is_minimized(posed) ? result <= other : result >= other;
}

/* The body of the problem's property. Returns the utility. */
static inline double give_utility(const problem *posed) {
    const double utility = posed->utility();
    if (is_minimized(posed)) {
        qn_minimize(utility);
    } else {
        qn_maximize(utility);
    }
    return utility;
}

/* The problem of that name, which must be in the set. */
static inline const problem *problem_named(const problem *set, const char *name) {
    while (strcmp(set->name, name) != 0) {
        set++;
    }
    return set;
}

/* Each set ends with a problem that has no name. */
extern const problem classic_problems[];
extern const problem awkward_problems[];
extern const problem field_problems[];
extern const problem held_out_problems[];
extern const problem hostile_problems[];
extern const problem needy_problems[];
extern const problem user_problems[];
extern const problem stall_problems[];
extern const problem graph_problems[];
extern const problem puzzle_problems[];
extern const problem unseen_problems[];

/* Sets `*state` to the next of a fixed sequence, and returns a number below `bound`. It makes the
 * instances of puzzles. */
static inline int instance_number(uint64_t *state, int bound) {
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((*state >> 33) % (uint64_t)bound);
}

#endif
