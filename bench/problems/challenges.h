/* The cases of the public shrinking challenge, github.com/jlink/shrinking-challenge. */
#ifndef BENCH_PROBLEMS_CHALLENGES_H
#define BENCH_PROBLEMS_CHALLENGES_H

#include "problem.h"

typedef enum attempt {
    HOLDS,
    FAILS,
    FAILS_AT_THE_MINIMUM
} attempt;

typedef struct challenge {
    const char *name;
    attempt (*run)(void); /* draws an input and tries it */
    int least_share;      /* of the seeds, in percent, on which the minimum must be reached */
    /* The mean runs that Quench has needed, from the first failure. */
    int runs_to_minimum;
    int runs_in_all;
} challenge;

/* Ends with one that has no name. */
extern const challenge challenges[];

#endif
