/* A cost exceeds its bound if it is an exponential, a clean law, steadily steep, a steep staircase,
 * or has an exact logarithm too many. Each of those looks at the last sizes, so a window or a
 * threshold before them needs no rule. */
#include "growth/judge.h"

#include "base/text.h"
#include "growth/limits.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>

/* Sizes count as apart from this ratio on. Closer ones would magnify any wiggle. */
static const double apart = 1.25;
/* A logarithm counts if it adds a quarter of the cost over a span of this ratio. */
static const double log_span = 1024;

double qn_exponent_of_bound(qn_growth bound) {
    return (const double[]){0, 0.1, 1, 1.1, 2, 3, INFINITY}[bound - QN_O_1];
}

double qn_bound_at(qn_growth bound, double size) {
    const double exponent = qn_exponent_of_bound(bound);
    const double whole = floor(exponent);
    return pow(size, whole) * (exponent > whole ? log2(fmax(size, 2)) : 1);
}

double qn_excess(qn_growth bound, double size, double cost, double later_size, double later_cost) {
    return log(later_cost / cost * qn_bound_at(bound, size) / qn_bound_at(bound, later_size)) /
           log(later_size / size);
}

double qn_cost_at_size(const qn_series *series, double size, double exponent) {
    size_t at = 0;
    while (at + 1 < series->count && series->sizes[at + 1] <= size) {
        at++;
    }
    if (at + 1 < series->count && size > series->sizes[at]) {
        const double share =
            log(size / series->sizes[at]) / log(series->sizes[at + 1] / series->sizes[at]);
        return pow(fmax(series->costs[at], 1), 1 - share) * pow(series->costs[at + 1], share);
    }
    return series->costs[at] * pow(fmax(size / series->sizes[at], 1), exponent);
}

/* The series from its greatest size down, with sizes at least this ratio apart. */
static qn_series tail_of(const qn_series *series, double least_ratio) {
    qn_series tail = {.precision = series->precision};
    for (size_t i = series->count; i-- > 0;) {
        if (!isnan(series->costs[i]) && series->sizes[i] > 0 &&
            (tail.count == 0 || series->sizes[i] * least_ratio <= tail.sizes[tail.count - 1])) {
            tail.sizes[tail.count] = series->sizes[i];
            tail.costs[tail.count++] = series->costs[i];
        }
    }
    return tail;
}

static double excess_in(const qn_series *tail, qn_growth bound, size_t later, size_t earlier) {
    return qn_excess(bound, tail->sizes[earlier], tail->costs[earlier], tail->sizes[later],
                     tail->costs[later]);
}

/* What the cost adds from one size to the next, over what the bound adds. No fixed cost is in it.
 */
static double margin(const qn_series *tail, qn_growth bound, size_t nth) {
    return bound == QN_O_1 ? tail->costs[nth]
                           : (tail->costs[nth] - tail->costs[nth + 1]) /
                                 (qn_bound_at(bound, tail->sizes[nth]) -
                                  qn_bound_at(bound, tail->sizes[nth + 1]));
}

/* The size at which a margin is the cost's slope, near enough. */
static double middle(const qn_series *tail, qn_growth bound, size_t nth) {
    return bound == QN_O_1 ? tail->sizes[nth] : (tail->sizes[nth] + tail->sizes[nth + 1]) / 2;
}

/* How fast the margin rises with the log of the size. No term of the bound's own class is in it. */
static double rise(const qn_series *tail, qn_growth bound, size_t nth) {
    return (margin(tail, bound, nth) - margin(tail, bound, nth + 1)) /
           log(middle(tail, bound, nth) / middle(tail, bound, nth + 1));
}

/* Such a cost multiplies by the same factor for each item more. It may have met a cap since. */
static bool is_exponential(const qn_series *series) {
    static const double least_harmful = 1e4;
    for (size_t first = 0; first + 1 < series->count; first++) {
        double least_rate = INFINITY;
        double most_rate = 0;
        for (size_t at = first + 1; at < series->count && series->costs[first] > 0; at++) {
            const double rate = log(series->costs[at] / series->costs[at - 1]) /
                                (series->sizes[at] - series->sizes[at - 1]);
            least_rate = fmin(least_rate, rate);
            most_rate = fmax(most_rate, rate);
            if (!(least_rate > most_rate / 2)) {
                break;
            }
            if (at - first >= 3 && series->costs[at] >= least_harmful &&
                series->costs[at] >= qn_least_exponential_rise * series->costs[first]) {
                return true;
            }
        }
    }
    return false;
}

/* If the rises of the margin follow one power of the size, that power: the excess of a term,
 * however faint it is beside the rest. A logarithm too many has 0. Otherwise NaN. */
static double clean_excess(const qn_series *tail, qn_growth bound) {
    enum {
        SLOPES = 2
    };
    if (tail->precision == QN_TIMED || tail->count < SLOPES + 4 || !(rise(tail, bound, 0) > 0)) {
        return NAN;
    }
    /* Over two steps, since uneven ones bend a single slope. */
    double slopes[SLOPES + 1];
    for (size_t nth = 0; nth <= SLOPES && nth + 4 < tail->count; nth++) {
        slopes[nth] = log(rise(tail, bound, nth) / rise(tail, bound, nth + 2)) /
                      log(middle(tail, bound, nth) * middle(tail, bound, nth + 1) /
                          middle(tail, bound, nth + 2) / middle(tail, bound, nth + 3)) *
                      2;
        if (!(fabs(slopes[nth] - slopes[0]) < qn_clean_spread) || !(rise(tail, bound, nth) > 0)) {
            return NAN;
        }
    }
    /* Rounding alone can bend a count by one. */
    const double bend = rise(tail, bound, 0) * qn_bound_at(bound, tail->sizes[0]);
    return bend > qn_least_count || bound == QN_O_1 ? (slopes[0] + slopes[1]) / 2 : NAN;
}

/* Steep in both halves of the last four steps, and not by one jump alone. */
static bool is_steep(const qn_series *tail, qn_growth bound, double least) {
    double steps[4];
    size_t steepest = 0;
    for (size_t nth = 0; nth < QN_COUNT(steps); nth++) {
        steps[nth] = excess_in(tail, bound, nth, nth + 1);
        steepest = !(steps[nth] <= steps[steepest]) ? nth : steepest;
    }
    double rest = 0;
    for (size_t nth = 0; nth < QN_COUNT(steps); nth++) {
        rest += nth != steepest ? steps[nth] / 3 : 0;
    }
    /* A window's cost gains on the bound long after its margin has stopped. */
    const bool goes_on = tail->precision == QN_TIMED ||
                         (margin(tail, bound, 0) > (1 + least / 4) * margin(tail, bound, 1) &&
                          margin(tail, bound, 1) > margin(tail, bound, 2) &&
                          margin(tail, bound, 2) > margin(tail, bound, 3));
    return goes_on && excess_in(tail, bound, 0, 2) > least &&
           excess_in(tail, bound, 2, 4) > least && rest > 0.75 * least;
}

/* The greatest share of the bound that the cost had in the two spans up to a size, beyond what the
 * least size has. A time's start-up may swing by as much again, which hides any less than that. */
static double peak_up_to(const qn_series *tail, qn_growth bound, double size) {
    const double fixed = fmax(tail->costs[tail->count - 1], 0);
    const double swing = tail->precision == QN_TIMED ? fixed : 0;
    double peak = swing / qn_bound_at(bound, size);
    for (size_t i = 0; i < tail->count; i++) {
        const double added = tail->costs[i] - fixed;
        if (added > swing && tail->sizes[i] <= size &&
            tail->sizes[i] * qn_stair_span * qn_stair_span >= size) {
            peak = fmax(peak, added / qn_bound_at(bound, tail->sizes[i]));
        }
    }
    return peak;
}

/* How many times that peak rose in the nth span from the end. */
static double peak_rise(const qn_series *tail, qn_growth bound, int nth) {
    const double end = tail->sizes[0] / pow(qn_stair_span, nth);
    const double peak = peak_up_to(tail, bound, end);
    return peak > 0 ? peak / peak_up_to(tail, bound, end / qn_stair_span) : 1;
}

static bool is_level(const qn_series *tail, qn_growth bound) {
    if (tail->precision == QN_TIMED) {
        return fabs(excess_in(tail, bound, 0, 2)) < qn_least_excess;
    }
    const double last = margin(tail, bound, 0);
    return last <= (1 + qn_suspect_exact_excess / 4) * margin(tail, bound, 1) &&
           margin(tail, bound, 1) < apart * last &&
           last > peak_up_to(tail, bound, tail->sizes[0]) / qn_least_peak_rise;
}

/* With one logarithm too many, the cost's share of the bound is a line in the log of the size, over
 * ten doublings. One that is tending to a limit has bent by then. */
static bool has_extra_logarithm(const qn_series *tail, qn_growth bound) {
    double logs[QN_MOST_SIZES];
    double shares[QN_MOST_SIZES];
    size_t count = 0;
    for (; count < tail->count && tail->sizes[count] >= fmax(tail->sizes[0] / log_span, 8);
         count++) {
        logs[count] = log(tail->sizes[count]);
        shares[count] = tail->costs[count] / qn_bound_at(bound, tail->sizes[count]);
    }
    if (tail->precision != QN_EXACT || count <= QN_LEAST_SIZES) {
        return false;
    }
    double slope = 0;
    double late_slope = 0;
    double squares = 0;
    double unused = 0;
    gsl_fit_linear(logs, 1, shares, 1, count / 2 + 1, &unused, &late_slope, &unused, &unused,
                   &unused, &unused);
    gsl_fit_linear(logs, 1, shares, 1, count, &unused, &slope, &unused, &unused, &unused, &squares);
    const double gain = slope * (logs[0] - logs[count - 1]);
    return gain > shares[0] / 4 && late_slope > 0.85 * slope &&
           sqrt(squares / (double)count) < 0.06 * gain;
}

/* The same from the last sizes alone, where they are clean. Doublings that keep time with a
 * vector's growth look like a faint one. */
static bool has_clean_logarithm(const qn_series *tail, qn_growth bound) {
    return tail->precision == QN_EXACT && clean_excess(tail, bound) > -qn_clean_spread / 2 &&
           rise(tail, bound, 0) * log(log_span) >
               tail->costs[0] / qn_bound_at(bound, tail->sizes[0]) / 4;
}

static qn_judgment exceeding(double exponent, qn_precision precision) {
    const double whole = round(exponent);
    const bool is_whole = fabs(exponent - whole) < (precision == QN_TIMED ? 0.45 : 0.2);
    const long tenths = lround(10 * fmin(is_whole && whole > 1 ? whole : exponent, 99));
    qn_judgment judgment = {QN_EXCEEDS, .growth = {.exponent = (double)tenths / 10}};
    (void)snprintf(judgment.growth.name, sizeof judgment.growth.name,
                   tenths == 1        ? "log n"
                   : tenths == 10     ? "n"
                   : tenths == 11     ? "n log n"
                   : tenths == 12     ? "n log^2 n"
                   : tenths % 10 == 0 ? "n^%ld"
                                      : "n^%ld.%ld",
                   tenths / 10, tenths % 10);
    return judgment;
}

double qn_exponent_named(const char *name) {
    static const qn_growth_class named[] = {{"log n", 0.1},
                                            {"n", 1},
                                            {"n log n", 1.1},
                                            {"n log^2 n", 1.2},
                                            {"exponential", INFINITY},
                                            {"infinity", INFINITY}};
    for (size_t i = 0; i < QN_COUNT(named); i++) {
        if (strcmp(name, named[i].name) == 0) {
            return named[i].exponent;
        }
    }
    double exponent = NAN;
    return strncmp(name, "n^", 2) == 0 && qn_parse_real(name + 2, &exponent) ? exponent : NAN;
}

/* The median of three estimates, so that one jump among the last steps names no class. Counts go by
 * their margins over n, which have no linear term in them. */
static qn_judgment steep_class(const qn_series *tail, double least, qn_precision precision) {
    double powers[3];
    for (size_t nth = 0; nth < QN_COUNT(powers); nth++) {
        const double of_margins =
            1 + log(margin(tail, QN_O_N, nth) / margin(tail, QN_O_N, nth + 1)) /
                    log(middle(tail, QN_O_N, nth) / middle(tail, QN_O_N, nth + 1));
        powers[nth] = tail->precision == QN_TIMED ? excess_in(tail, QN_O_1, nth, nth + 2)
                      : of_margins > 1            ? of_margins
                                                  : excess_in(tail, QN_O_1, nth, nth + 1);
    }
    const double median = gsl_stats_median(powers, 1, QN_COUNT(powers));
    qn_judgment judgment = exceeding(fmax(median, least), precision);
    judgment.is_steady =
        gsl_stats_max(powers, 1, QN_COUNT(powers)) - gsl_stats_min(powers, 1, QN_COUNT(powers)) <
        2 * qn_same_class;
    return judgment;
}

/* QN_WITHIN here means only that no law shows. */
static qn_judgment judge_by_law(const qn_series *tail, qn_growth bound) {
    const double allowed = qn_exponent_of_bound(bound);
    /* Against the power alone, since a linear term is no constant share of n log n. */
    const qn_growth power = bound == QN_O_N_LOG_N ? QN_O_N : bound;
    const double excess = clean_excess(tail, power);
    if (excess > qn_least_excess + allowed - qn_exponent_of_bound(power)) {
        qn_judgment judgment = exceeding(floor(allowed) + excess, tail->precision);
        judgment.is_clean = judgment.is_steady = true;
        return judgment;
    }
    const double least = tail->precision == QN_TIMED ? qn_least_timed_excess : qn_least_excess;
    if (is_steep(tail, bound, least)) {
        return steep_class(tail, allowed + least, tail->precision);
    }
    if (has_clean_logarithm(tail, bound) || has_extra_logarithm(tail, bound)) {
        /* Two logarithms rise by a tenth more for each doubling, and one does not. */
        return exceeding(excess > qn_clean_spread / 2 && power == QN_O_N ? 1.2 : allowed + 0.1,
                         QN_EXACT);
    }
    return (qn_judgment){.answer = QN_WITHIN};
}

/* What is left when no law shows, and no larger size can be had. */
static qn_judgment judge_at_the_end(const qn_series *series, const qn_series *tail,
                                    qn_growth bound) {
    /* Past a late jump, the few sizes that could be afforded lie close together. */
    const qn_series close = tail_of(series, 1.1);
    const bool is_timed = tail->precision == QN_TIMED;
    /* A cost that starts within a step adds less in that one than in the next, even if it is
     * linear from there on. */
    const bool gains = close.costs[2] > 0 &&
                       excess_in(&close, bound, 0, 1) > qn_least_timed_excess &&
                       excess_in(&close, bound, 1, 2) > qn_least_timed_excess &&
                       (is_timed || margin(&close, bound, 0) > 1.02 * margin(&close, bound, 1));
    const double rises[] = {peak_rise(tail, bound, 0), peak_rise(tail, bound, 1)};
    const bool has_fallen = tail->costs[0] < tail->costs[1] / 2;
    if (has_fallen || is_level(is_timed ? tail : &close, bound) ||
        !(rises[0] > qn_least_peak_rise)) {
        return (qn_judgment){.answer = is_timed && gains ? QN_UNSURE : QN_WITHIN};
    }
    if (rises[1] > qn_least_peak_rise && isfinite(rises[1])) {
        const double excess = log(fmin(rises[0], rises[1])) / log(qn_stair_span);
        return exceeding(qn_exponent_of_bound(bound) + excess, QN_TIMED);
    }
    return gains ? steep_class(&close, 0, QN_TIMED) : (qn_judgment){.answer = QN_UNSURE};
}

/* As the data outgrows one cache after another, each item takes longer, much as in a quadratic. But
 * that ends at the speed of main memory. */
static bool may_be_caches(const qn_series *series, qn_growth bound) {
    const qn_growth power = bound == QN_O_N_LOG_N ? QN_O_N : bound;
    double least = INFINITY;
    double most = 0;
    for (size_t i = 0; i < series->count; i++) {
        const double added = series->costs[i] - series->costs[0];
        const double share = added / qn_bound_at(power, series->sizes[i]);
        least = added > series->costs[0] ? fmin(least, share) : least;
        most = fmax(most, series->costs[i] > qn_heavy_work ? INFINITY : share / least);
    }
    return series->precision == QN_TIMED && most < qn_most_cache_factor;
}

static qn_judgment judge_any_cost(const qn_series *series, qn_growth bound, bool is_final) {
    for (size_t i = 0; i < series->count; i++) {
        if (series->costs[i] == INFINITY) {
            return (qn_judgment){QN_EXCEEDS, .growth = {"infinity", INFINITY}};
        }
    }
    if (bound == QN_O_EXPONENTIAL) {
        return (qn_judgment){.answer = QN_WITHIN, .is_level = true};
    }
    if (is_exponential(series)) {
        return (qn_judgment){QN_EXCEEDS, .growth = {"exponential", INFINITY}};
    }
    const qn_series tail = tail_of(series, apart);
    if (tail.count < QN_LEAST_SIZES) {
        return (qn_judgment){.answer = QN_UNSURE};
    }
    const qn_judgment by_law = judge_by_law(&tail, bound);
    if (by_law.answer == QN_EXCEEDS) {
        return by_law;
    }
    if (is_final) {
        return judge_at_the_end(series, &tail, bound);
    }
    const double least_rise = tail.precision == QN_EXACT     ? 1 + qn_suspect_exact_excess
                              : tail.precision == QN_COUNTED ? 1 + 2 * qn_suspect_excess
                                                             : 1 + qn_least_timed_excess;
    const bool level = is_level(&tail, bound);
    const double last_excess = excess_in(&tail, bound, 0, 2);
    const bool may_rise = (tail.precision == QN_TIMED && last_excess > qn_least_excess / 2) ||
                          (!level && (peak_rise(&tail, bound, 0) > least_rise ||
                                      last_excess > qn_least_timed_excess));
    return (qn_judgment){.answer = may_rise ? QN_UNSURE : QN_WITHIN,
                         .is_level = level && !may_rise};
}

qn_judgment qn_judge_series(const qn_series *series, qn_growth bound, bool is_final) {
    const qn_judgment judgment = judge_any_cost(series, bound, is_final);
    return judgment.answer != QN_WITHIN && series->count >= QN_LEAST_SIZES &&
                   may_be_caches(series, bound)
               ? (qn_judgment){.answer = is_final ? QN_WITHIN : QN_UNSURE}
               : judgment;
}
