/* What the studies `growth` and `bench` find, for a result to hold. */
#ifndef QN_RUN_FIGURES_H
#define QN_RUN_FIGURES_H

#include "base/text.h"
#include "run/fit.h"

typedef struct qn_growth_figures {
    /* At the same sizes. */
    qn_series typical;
    qn_series worst;
    qn_fit typical_fit;
    qn_fit worst_fit;
    const char *ending; /* why the ladder ends where it does */
} qn_growth_figures;

typedef struct qn_costed_case {
    uint64_t size;
    uint64_t choices;
    double cost;
} qn_costed_case;

/* One figure beside an earlier run's. */
typedef struct qn_comparison {
    const char *what;
    double before;
    double now;
    bool is_regression;
} qn_comparison;

typedef struct qn_bench_figures {
    QN_VEC(qn_costed_case) cases; /* the random ones */
    /* Of those. The best is the one furthest from the search's goal. */
    double best;
    double median;
    double mean;
    double worst;
    qn_text worst_case; /* that the search found, as its file would be */
    QN_VEC(qn_comparison) comparisons;
} qn_bench_figures;

#endif
