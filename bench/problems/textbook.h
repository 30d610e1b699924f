/* Algorithms whose typical and worst classes are known. */
#ifndef BENCH_PROBLEMS_TEXTBOOK_H
#define BENCH_PROBLEMS_TEXTBOOK_H

#include "problem.h"

typedef struct algorithm {
    const char *name;
    /* Draws an input of qn_size(), runs between qn_meter_start and its end, and returns its steps.
     */
    double (*run)(void);
    const char *typical;
    const char *worst;
} algorithm;

/* Ends with one that has no name. */
extern const algorithm textbook[];

#endif
