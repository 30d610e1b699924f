/* A cost is within a class f if what it adds from one size to the next, over what f adds, does not
 * keep rising. That *margin* has no fixed cost in it, and a lower term fades from it. */
#include "pattern/series.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

enum {
    TAIL = QN_LEAST_JUDGED_SIZES,
    LEAST_EXPONENTIAL_STEPS = 3
};

/* Sizes count as doubled from this ratio on. */
static const double least_doubling = 1.7;
/* As exponents beyond the class's own: a hint, a verdict, and a verdict from noisy costs. */
static const double hinting_excess = 0.45;
static const double least_excess = 0.25;
static const double least_noisy_excess = 0.5;
/* An exact margin must rise by this share, and by this much of its last rise, each time. */
static const double least_exact_rise = 0.012;
static const double least_steadiness = 0.9;
/* An exponential rises this many times in all, and its slope this many times. */
static const double least_exponential_rise = 100;
static const double least_steepening = 1.3;
/* No polynomial in real code is this steep, so then less is enough. */
static const double sheer_slope = 8;
static const double least_sheer_rise = 20;

typedef struct tail {
    size_t count;
    double sizes[TAIL]; /* the greatest first */
    double costs[TAIL];
} tail;

static tail tail_of(const qn_series *series, size_t end) {
    tail last = {0};
    for (size_t i = end; i-- > 0 && last.count < TAIL;) {
        if (!isnan(series->costs[i]) &&
            (last.count == 0 || series->sizes[i] * least_doubling <= last.sizes[last.count - 1])) {
            last.sizes[last.count] = series->sizes[i];
            last.costs[last.count++] = series->costs[i];
        }
    }
    return last;
}

static double bound_at(qn_growth bound, double size) {
    const double values[] = {log2(size), size, size * log2(size), size * size, size * size * size};
    return values[bound - QN_O_LOG_N];
}

/* The nth from the end. */
static double margin(const tail *last, qn_growth bound, size_t nth) {
    return bound == QN_O_1
               ? last->costs[nth]
               : (last->costs[nth] - last->costs[nth + 1]) /
                     (bound_at(bound, last->sizes[nth]) - bound_at(bound, last->sizes[nth + 1]));
}

static double doublings(const tail *last, size_t nth) {
    return log2(last->sizes[nth] / last->sizes[nth + 2]) / 2;
}

/* By how much the exponent was past the class's own; -INFINITY if the costs did not rise. */
static double excess(const tail *last, qn_growth bound, size_t nth) {
    const double before = margin(last, bound, nth + 1);
    const double after = margin(last, bound, nth);
    return before > 0 && after > 0 ? log2(after / before) / doublings(last, nth) : -INFINITY;
}

static double rise(const tail *last, qn_growth bound, size_t nth) {
    return (margin(last, bound, nth) - margin(last, bound, nth + 1)) / doublings(last, nth);
}

static bool rises_exactly(const tail *last, qn_growth bound, size_t nth) {
    const double least = bound == QN_O_1 ? 0 : least_exact_rise * margin(last, bound, nth);
    return margin(last, bound, nth + 1) > 0 && rise(last, bound, nth) > least;
}

static double slope_between(const qn_series *series, size_t first) {
    return log(series->costs[first + 1] / series->costs[first]) /
           log((series->sizes[first + 1] - series->fixed_size) /
               (series->sizes[first] - series->fixed_size));
}

/* Whether there is a run of steep steps that get steeper, which those of no polynomial do. */
static bool is_exponential(const qn_series *series) {
    double steepest = 0;
    for (size_t first = 0, at = 0; at + 1 < series->count; at++) {
        const double slope = series->costs[at] > 0 ? slope_between(series, at) : 0;
        if (!(slope >= QN_EXPONENTIAL_SLOPE)) {
            first = at + 1;
            steepest = 0;
            continue;
        }
        steepest = fmax(steepest, slope);
        const double rise = series->costs[at + 1] / series->costs[first];
        if (at + 1 - first >= LEAST_EXPONENTIAL_STEPS &&
            (slope >= sheer_slope ? rise >= least_sheer_rise
                                  : steepest >= least_steepening * slope_between(series, first) &&
                                        rise >= least_exponential_rise)) {
            return true;
        }
    }
    return false;
}

static bool is_infinite(const qn_series *series) {
    bool is = false;
    for (size_t i = 0; i < series->count; i++) {
        is |= series->costs[i] == INFINITY;
    }
    return is;
}

bool qn_series_ends_steeply(const qn_series *series, qn_growth bound) {
    const tail last = tail_of(series, series->count);
    if (bound == QN_O_EXPONENTIAL || last.count < 3) {
        return is_infinite(series);
    }
    return excess(&last, bound, 0) > hinting_excess ||
           (series->rigor == QN_EXACT && rises_exactly(&last, bound, 0)) || is_infinite(series) ||
           is_exponential(series);
}

static bool tail_exceeds(const tail *last, qn_growth bound, qn_rigor rigor) {
    if (last->count < TAIL) {
        return false;
    }
    const double excesses[] = {excess(last, bound, 0), excess(last, bound, 1),
                               excess(last, bound, 2)};
    if (rigor == QN_NOISY) {
        /* The cost itself must be steep too, since a cache that overflows raises margins alone. */
        const double overall =
            (last->costs[0] / last->costs[1]) /
            (bound == QN_O_1 ? 1
                             : bound_at(bound, last->sizes[0]) / bound_at(bound, last->sizes[1]));
        return fmin(excesses[0], excesses[1]) > least_excess && excesses[2] > 0 &&
               excesses[0] + excesses[1] > 2 * least_noisy_excess &&
               log2(overall) > hinting_excess * log2(last->sizes[0] / last->sizes[1]);
    }
    bool is_steady = rigor == QN_EXACT;
    for (size_t nth = 0; nth < QN_COUNT(excesses); nth++) {
        is_steady &=
            rises_exactly(last, bound, nth) &&
            (nth == 0 || rise(last, bound, nth - 1) >= least_steadiness * rise(last, bound, nth));
    }
    /* Margins that rise less than they did are about to level off. */
    return is_steady || (fmin(fmin(excesses[0], excesses[1]), excesses[2]) > least_excess &&
                         rise(last, bound, 0) >= least_steadiness * rise(last, bound, 1));
}

bool qn_series_exceeds(const qn_series *series, qn_growth bound) {
    const tail last = tail_of(series, series->count);
    return is_infinite(series) ||
           (bound != QN_O_EXPONENTIAL &&
            (is_exponential(series) || tail_exceeds(&last, bound, series->rigor)));
}

bool qn_series_wanes(const qn_series *series, qn_growth bound) {
    static const double least_fall = 0.12;
    const tail last = tail_of(series, series->count);
    return series->rigor != QN_NOISY && last.count == TAIL && !is_exponential(series) &&
           excess(&last, bound, 1) - excess(&last, bound, 0) > least_fall &&
           excess(&last, bound, 0) < 1 - 2 * least_fall;
}

bool qn_series_gains(const qn_series *series, qn_growth bound) {
    const double least_gain = series->rigor == QN_NOISY ? 1.6 : 1.05;
    const tail last = tail_of(series, series->count);
    return last.count < 3 || is_exponential(series) ||
           last.costs[0] / last.costs[2] >
               least_gain * (bound == QN_O_1
                                 ? 1
                                 : bound_at(bound, last.sizes[0]) / bound_at(bound, last.sizes[2]));
}

double qn_series_exceeded_up_to(const qn_series *series, qn_growth bound) {
    for (size_t end = series->count; end >= TAIL && bound != QN_O_EXPONENTIAL; end--) {
        const tail last = tail_of(series, end);
        if (tail_exceeds(&last, bound, QN_MAX(series->rigor, QN_COUNTED))) {
            return series->sizes[end - 1];
        }
    }
    return 0;
}

/* The rises of the margins over n are free of a linear term too, which shows a faint quadratic. */
static double exponent_of(const tail *last, qn_rigor rigor) {
    if (last->count < TAIL) {
        return log(last->costs[0] / last->costs[1]) / log(last->sizes[0] / last->sizes[1]);
    }
    const double ratio = rise(last, QN_O_N, 0) / rise(last, QN_O_N, 1);
    if (rigor != QN_NOISY && ratio > 0 && rises_exactly(last, QN_O_N, 0)) {
        return 1 + log2(ratio) / doublings(last, 0);
    }
    return 1 + (excess(last, QN_O_N, 0) + excess(last, QN_O_N, 1)) / 2;
}

qn_growth_class qn_class_of_series(const qn_series *series) {
    if (is_infinite(series) || is_exponential(series)) {
        return is_infinite(series) ? (qn_growth_class){"infinity", INFINITY}
                                   : (qn_growth_class){"exponential", INFINITY};
    }
    const tail last = tail_of(series, series->count);
    const double exponent = exponent_of(&last, series->rigor);
    const double whole = round(exponent);
    const double tolerance = series->rigor == QN_NOISY ? 0.45 : 0.2;
    qn_growth_class named = {.exponent = fabs(exponent - whole) < tolerance ? whole : exponent};
    if (named.exponent == 1 && last.count == TAIL && series->rigor == QN_EXACT &&
        rises_exactly(&last, QN_O_N, 0)) {
        return exponent < 1.04 ? (qn_growth_class){"n log n", 1.1}
                               : (qn_growth_class){"n log^2 n", 1.2};
    }
    if (!(named.exponent > 0)) {
        return (qn_growth_class){"log n", 0.1};
    }
    const long tenths = lround(10 * fmin(named.exponent, 99));
    (void)snprintf(named.name, sizeof named.name,
                   tenths == 10       ? "n"
                   : tenths % 10 == 0 ? "n^%ld"
                                      : "n^%ld.%ld",
                   tenths / 10, tenths % 10);
    return named;
}
