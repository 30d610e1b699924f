/* Costs at rising sizes, and whether they grow faster than a class. docs/growth.md has the method.
 */
#ifndef QN_PATTERN_SERIES_H
#define QN_PATTERN_SERIES_H

#include <quench/options.h>

#include <stddef.h>

enum {
    QN_MOST_RUNGS = 128,
    /* A verdict rests on the three rises between the margins of this many sizes. */
    QN_LEAST_JUDGED_SIZES = 5
};

/* How far costs can be trusted. */
typedef enum qn_rigor {
    QN_EXACT,   /* any steady excess counts, even a logarithm */
    QN_COUNTED, /* they repeat, but may have a logarithm that is no fault of the code's */
    QN_NOISY
} qn_rigor;

typedef struct qn_series {
    size_t count;
    double sizes[QN_MOST_RUNGS]; /* rising */
    double costs[QN_MOST_RUNGS];
    double fixed_size; /* the part of each size that does not grow */
    qn_rigor rigor;
} qn_series;

/* Whether the last doubling of the size was steeper than the class allows. That is a hint. */
bool qn_series_ends_steeply(const qn_series *series, qn_growth bound);
/* Whether the last few all were, or the costs are exponential, even up to a cap. That is a verdict.
 */
bool qn_series_exceeds(const qn_series *series, qn_growth bound);
/* Whether they were clearly less steep in the last doubling than in the one before, as at the end
 * of a window. */
bool qn_series_wanes(const qn_series *series, qn_growth bound);
/* Whether they gained on the class over the last two doublings, if only a little. */
bool qn_series_gains(const qn_series *series, qn_growth bound);
/* The greatest size up to which they exceeded the class, or 0. */
double qn_series_exceeded_up_to(const qn_series *series, qn_growth bound);

/* A class of growth, which need not be one of qn_growth. */
typedef struct qn_growth_class {
    char name[16];
    double exponent; /* INFINITY for an exponential */
} qn_growth_class;

/* For costs that exceed some class. */
qn_growth_class qn_class_of_series(const qn_series *series);

/* From this exponent on, a step may be part of an exponential. */
#define QN_EXPONENTIAL_SLOPE 3.6

#endif
