/* Which class of growth some costs are in. docs/worst-cases.md has the method. */
#ifndef QN_STUDY_FIT_H
#define QN_STUDY_FIT_H

#include "config/options.h"
#include "pattern/series.h"
#include "run/figures.h"

typedef struct qn_fit {
    bool has_curve;
    qn_growth growth; /* that fits best */
    char doubt[256];  /* why that is inconclusive; empty if it is not */

    /* The cost is intercept + factor f(n), where an exponential f is base^n. */
    double intercept;
    double factor;
    double base;
    double from_size; /* the least that was fitted */

    /* The slope of log cost against log size, where fixed costs do not hide it, and its 95%
     * interval. */
    double exponent;
    double least_exponent;
    double most_exponent;
} qn_fit;

qn_fit qn_fit_growth(const qn_series *all);
/* The same, but if a time leaves that in doubt, by the last sizes alone: the first are mostly cold
 * caches. It is too bold for a verdict. */
qn_fit qn_fit_larger_sizes(const qn_series *all);
double qn_fit_cost(const qn_fit *fit, double size);
/* The costs and their fit, as the reports show them. */
qn_cost_curve qn_curve_of_fit(const qn_fit *fit, const qn_series *series);

/* Whether the costs are shown to grow faster than a class, even if their own is in doubt. */
bool qn_fit_exceeds(const qn_fit *fit, qn_growth bound);

/* The slope of log cost against log size, over `count` points from `first` on. */
double qn_series_slope(const qn_series *series, size_t first, size_t count);

#endif
