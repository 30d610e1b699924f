/* Runs seeded searches of a problem on every core, and sums them up. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "problems/problem.h"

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
} summary;

summary run_experiment(experiment plan);

/* Sorts the values. */
double median_of(double *values, size_t count);

/* Seconds since some fixed moment. */
double seconds_now(void);

/* Counts a target as met or missed, and returns the word for that. */
const char *judge(bool is_met);
/* Prints how many were met. Returns whether all were. */
bool print_verdict(void);

#endif
