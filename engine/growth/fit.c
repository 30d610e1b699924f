/* Errors are relative, and intercepts are not negative. With absolute errors the largest size alone
 * would decide, and with no intercept a fixed cost would make linear code look logarithmic. */
#include "growth/fit.h"

#include "base/memory.h"
#include "config/options.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <math.h>
#include <stdio.h>

enum {
    LEAST_POINTS = 4,
    /* Small sizes are left out, while that leaves so many points: their costs are mostly lower
     * terms. */
    ENOUGH_POINTS = 6,
    SMALL_SIZE = 32,
    LEAST_FLAT_SIZE = 4096
};

/* The errors that are taken for a class's own, and how many times worse the next class must be. */
static const double most_error = 0.25;
static const double least_lead = 1.5;
static const double least_noisy_lead = 2.2;
/* With this lead a class may be further off, as when a search finds other patterns at other sizes.
 */
static const double clear_lead = 3;
/* A cost dwarfs one that is this many times smaller. */
static const double dwarfing = 4;
/* Costs that stay this close to their mean are constant. */
static const double flat_error = 0.04;
static const double flat_noisy_error = 0.1;

typedef struct qn_fit {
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

static double shape_at(qn_growth growth, double size) {
    switch (growth) {
    case QN_O_LOG_N:
        return log2(size);
    case QN_O_N:
        return size;
    case QN_O_N_LOG_N:
        return size * log2(size);
    case QN_O_N_SQUARED:
        return size * size;
    case QN_O_N_CUBED:
        return size * size * size;
    default:
        return 1;
    }
}

static double fitted_cost(const qn_fit *fit, double size) {
    return fit->intercept + fit->factor * (fit->growth == QN_O_EXPONENTIAL
                                               ? pow(fit->base, size)
                                               : shape_at(fit->growth, size));
}

static qn_cost_curve curve_of_fit(const qn_fit *fit, const qn_series *series) {
    const bool is_sure = fit->doubt[0] == '\0';
    const bool has_slope = fit->from_size > 0;
    qn_cost_curve curve = {
        .exponent = has_slope ? fit->exponent : NAN,
        .interval = {has_slope ? fit->least_exponent : NAN, has_slope ? fit->most_exponent : NAN},
        .base = has_slope && is_sure && fit->growth == QN_O_EXPONENTIAL ? fit->base : NAN};
    qn_text_add(&curve.growth, is_sure ? qn_growth_name(fit->growth) : "inconclusive");
    qn_text_add(&curve.doubt, fit->doubt);
    QN_EXTEND(&curve.costs, series->costs, series->count);
    for (size_t i = 0; i < series->count; i++) {
        const double size = series->sizes[i];
        *QN_PUSH(&curve.fitted) =
            has_slope && size >= fit->from_size ? fitted_cost(fit, size) : NAN;
    }
    return curve;
}

typedef struct line {
    double intercept;
    double slope;
    double slope_variance;
} line;

/* Of log cost, against the size or its log. */
static line fit_logs(const double *sizes, const double *costs, size_t count, bool logs_sizes) {
    double x[QN_MOST_SIZES];
    double y[QN_MOST_SIZES];
    for (size_t i = 0; i < count; i++) {
        x[i] = logs_sizes ? log(sizes[i]) : sizes[i];
        y[i] = log(costs[i]);
    }
    line fitted;
    double unused = 0;
    gsl_fit_linear(x, 1, y, 1, count, &fitted.intercept, &fitted.slope, &unused, &unused,
                   &fitted.slope_variance, &unused);
    return fitted;
}

/* The first point from which costs dwarf a fixed one, if that leaves enough for a slope; or else 0.
 */
static size_t first_above(const qn_series *series, double fixed) {
    size_t first = 0;
    while (first < series->count && series->costs[first] < dwarfing * fixed) {
        first++;
    }
    return series->count - first >= LEAST_POINTS - 1 ? first : 0;
}

/* A time has a fixed part, which at the smallest size is nearly all of it. */
static void fit_exponential(const qn_series *series, qn_fit *fit) {
    const size_t first = series->precision == QN_TIMED ? first_above(series, series->costs[0]) : 0;
    const line fitted =
        fit_logs(series->sizes + first, series->costs + first, series->count - first, false);
    fit->factor = exp(fitted.intercept);
    fit->base = exp(fitted.slope);
    fit->intercept = first > 0 ? series->costs[0] : 0;
}

static void fit_curve(const qn_series *series, qn_fit *fit) {
    if (fit->growth == QN_O_EXPONENTIAL) {
        fit_exponential(series, fit);
        return;
    }
    double x[QN_MOST_SIZES];
    double weights[QN_MOST_SIZES];
    for (size_t i = 0; i < series->count; i++) {
        x[i] = shape_at(fit->growth, series->sizes[i]);
        weights[i] = 1 / (series->costs[i] * series->costs[i]);
    }
    double unused = 0;
    fit->intercept = -1;
    if (fit->growth != QN_O_1) {
        gsl_fit_wlinear(x, 1, weights, 1, series->costs, 1, series->count, &fit->intercept,
                        &fit->factor, &unused, &unused, &unused, &unused);
    }
    if (fit->intercept < 0 || fit->factor < 0) {
        fit->intercept = 0;
        gsl_fit_wmul(x, 1, weights, 1, series->costs, 1, series->count, &fit->factor, &unused,
                     &unused);
    }
}

/* The root mean square of the log of each cost over the curve's. */
static double error_of(const qn_series *series, const qn_fit *fit) {
    double sum = 0;
    for (size_t i = 0; i < series->count; i++) {
        const double miss = log(series->costs[i] / fitted_cost(fit, series->sizes[i]));
        sum += miss * miss;
    }
    return isfinite(sum) ? sqrt(sum / (double)series->count) : INFINITY;
}

static qn_series fitted_part(const qn_series *all) {
    qn_series part = {.precision = all->precision};
    for (size_t i = 0; i < all->count; i++) {
        const bool is_small = all->sizes[i] < SMALL_SIZE && all->count - i > ENOUGH_POINTS;
        if (all->costs[i] > 0 && isfinite(all->costs[i]) && !is_small) {
            part.sizes[part.count] = all->sizes[i];
            part.costs[part.count++] = all->costs[i];
        }
    }
    return part;
}

static void fit_exponent(const qn_series *series, qn_fit *fit) {
    const size_t first = first_above(series, fit->intercept);
    const size_t count = series->count - first;
    const line fitted = fit_logs(series->sizes + first, series->costs + first, count, true);
    const double margin =
        gsl_cdf_tdist_Pinv(0.975, (double)count - 2) * sqrt(fitted.slope_variance);
    fit->exponent = fitted.slope;
    fit->least_exponent = fitted.slope - margin;
    fit->most_exponent = fitted.slope + margin;
}

static bool is_all_zero(const qn_series *series) {
    bool is_zero = series->count >= LEAST_POINTS;
    for (size_t i = 0; i < series->count; i++) {
        is_zero &= series->costs[i] == 0;
    }
    return is_zero;
}

static qn_fit fit_growth(const qn_series *all) {
    const qn_series series = fitted_part(all);
    qn_fit best = {.growth = QN_O_1};
    if (series.count < LEAST_POINTS) {
        (void)snprintf(best.doubt, sizeof best.doubt, "%s",
                       is_all_zero(all) ? "" : "fewer than 4 sizes had a cost above 0");
        return best;
    }
    qn_growth second = QN_O_1;
    double errors[QN_O_EXPONENTIAL + 1] = {0};
    for (qn_growth growth = QN_O_1; growth <= QN_O_EXPONENTIAL; growth++) {
        qn_fit fit = {.growth = growth, .from_size = series.sizes[0]};
        fit_curve(&series, &fit);
        errors[growth] = error_of(&series, &fit);
        const bool is_flat =
            growth > QN_O_1 &&
            errors[QN_O_1] < (series.precision == QN_TIMED ? flat_noisy_error : flat_error);
        if (growth == QN_O_1 || (!is_flat && errors[growth] < errors[best.growth])) {
            second = best.growth;
            best = fit;
        } else if (!is_flat && (second == best.growth || errors[growth] < errors[second])) {
            second = growth;
        }
    }
    fit_exponent(&series, &best);
    const double lead = series.precision == QN_TIMED ? least_noisy_lead : least_lead;
    /* A small error in an exponential's base is a large one in its costs. */
    const bool has_leeway =
        best.growth == QN_O_EXPONENTIAL || errors[second] > clear_lead * errors[best.growth];
    if (errors[best.growth] > most_error * (has_leeway ? 2 : 1)) {
        (void)snprintf(best.doubt, sizeof best.doubt,
                       "no class fits; %s comes nearest, and is off by %.0f%%",
                       qn_growth_name(best.growth), 100 * expm1(errors[best.growth]));
    } else if (best.growth == QN_O_1 && series.precision == QN_TIMED &&
               series.sizes[series.count - 1] < LEAST_FLAT_SIZE) {
        (void)snprintf(best.doubt, sizeof best.doubt,
                       "at these sizes, a fixed cost hides any growth");
    } else if (best.growth >= QN_O_N_SQUARED && best.most_exponent < 1) {
        (void)snprintf(best.doubt, sizeof best.doubt, "a fixed cost hides most of the growth");
    } else if (second != best.growth && errors[second] < lead * errors[best.growth]) {
        (void)snprintf(best.doubt, sizeof best.doubt, "%s and %s fit about as well%s",
                       qn_growth_name(QN_MIN(best.growth, second)),
                       qn_growth_name(QN_MAX(best.growth, second)),
                       series.precision == QN_TIMED ? "; a counted cost would be less noisy" : "");
    }
    return best;
}

/* If a time leaves that in doubt, it goes by the last sizes alone: the first are mostly cold
 * caches. */
static qn_fit fit_larger_sizes(const qn_series *all) {
    const qn_fit whole = fit_growth(all);
    if (all->precision != QN_TIMED || whole.doubt[0] == '\0' || all->count <= ENOUGH_POINTS) {
        return whole;
    }
    qn_series last = {.precision = all->precision, .count = ENOUGH_POINTS};
    memcpy(last.sizes, all->sizes + all->count - last.count, last.count * sizeof *last.sizes);
    memcpy(last.costs, all->costs + all->count - last.count, last.count * sizeof *last.costs);
    const qn_fit part = fit_growth(&last);
    return part.doubt[0] == '\0' && last.costs[last.count - 1] > dwarfing * last.costs[0] ? part
                                                                                          : whole;
}

qn_cost_curve qn_curve_of_series(const qn_series *series, qn_growth most) {
    qn_fit fit = fit_larger_sizes(series);
    if (fit.growth > most && fit.doubt[0] == '\0') {
        (void)snprintf(fit.doubt, sizeof fit.doubt,
                       "%s fits best, but the largest sizes do not show more than %s",
                       qn_growth_name(fit.growth), qn_growth_name(most));
    }
    return curve_of_fit(&fit, series);
}
