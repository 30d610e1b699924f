/* Runs seeded searches of a problem on every core, and sums them up. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "problems/problem.h"
#include "targets.h"

enum {
    /* Figures are medians over the seeds from 1 to this. */
    SEEDS = 21,
    MOST_SEEDS = 1000
};

typedef struct experiment {
    const problem *posed;
    const char *strategy;
    int64_t steps;
    const char *config; /* may be NULL */
    double enough;      /* a utility that ends the search; 0 for the optimum */
    size_t seeds;       /* 0 for SEEDS */
} experiment;

typedef struct summary {
    double median; /* of the best utilities, as the problem's results are given */
    double mean;
    double mean_steps;
    double error; /* of the mean */
} summary;

summary run_experiment(experiment plan);

typedef struct run_summary {
    double result;
    double steps;
} run_summary;

run_summary run_one_seed(const experiment *plan, uint64_t seed);

/* One number that grows with both a result and the speed of reaching the optimum. A factor of two
 * in either is worth about 1. */
double merit_of(const problem *posed, double result, double steps);

/* Calls `work` with each index below `count`, on every core. */
void in_parallel(size_t count, void (*work)(size_t index, void *shared), void *shared);

/* Runs a property that must pass. The caller frees the result. */
qn_result *run_passing(const char *name, void (*body)(void *user), void *user,
                       const qn_options *options);

/* Runs the properties that the suites declare, as a test program would with these arguments, which
 * end with NULL. It must pass. */
void run_quietly(const char *first, ...);

/* Writes a file, and returns its path. */
const char *written(const char *path, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The number that follows these words in a report; NaN if it does not have them. */
double number_after(const char *report, const char *words);

/* Sorts the values. */
double median_of(double *values, size_t count);

/* Seconds since some fixed moment. */
double seconds_now(void);

#endif
