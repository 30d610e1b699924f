/* The one judge of whether a cost has got worse, for `compare` and for baselines. */
#ifndef QN_COMPARE_ESTIMATE_H
#define QN_COMPARE_ESTIMATE_H

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    /* In percent: a cost that is twice what it was. */
    QN_COMPARE_THRESHOLD = 100,
    QN_MOST_READINGS = 31
};

typedef struct qn_estimate {
    double value;
    double error; /* one standard deviation; 0 for a count */
} qn_estimate;

/* The median, and the spread of a single reading. A clock's rare spikes move neither. It reorders
 * the readings. */
static inline qn_estimate qn_estimate_of(double *readings, size_t count) {
    double work[QN_MOST_READINGS];
    const double spread = gsl_stats_mad(readings, 1, count, work);
    return (qn_estimate){gsl_stats_median(readings, 1, count), spread};
}

/* Half the width of the confidence interval of a difference: three standard deviations. */
static inline double qn_margin_between(qn_estimate a, qn_estimate b) {
    return 3 * hypot(a.error, b.error);
}

/* By how much a cost has risen for sure. */
static inline double qn_least_rise(qn_estimate before, qn_estimate now) {
    return now.value - before.value - qn_margin_between(before, now);
}

#endif
