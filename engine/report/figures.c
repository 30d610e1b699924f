#include "report/figures.h"

#include "report/json.h"

#include <math.h>

static void add_fit(qn_text *text, const char *which, const qn_fit *fit) {
    qn_text_format(text, "    %-8s %s", which,
                   fit->doubt[0] == '\0' ? qn_growth_name(fit->growth) : "inconclusive");
    if (fit->from_size > 0 && fit->growth == QN_O_EXPONENTIAL && fit->doubt[0] == '\0') {
        qn_text_format(text, ", about %.2f^n", fit->base);
    } else if (fit->from_size > 0) {
        qn_text_format(text, ", exponent %.2f (%.2f to %.2f)", fit->exponent + 0.0,
                       fit->least_exponent, fit->most_exponent);
    }
    qn_text_format(text, fit->doubt[0] != '\0' ? "\n             %s\n" : "\n", fit->doubt);
}

void qn_text_add_growth(qn_text *text, const qn_result *result) {
    const qn_growth_figures *figures = result->growth;
    if (figures == NULL) {
        return;
    }
    add_fit(text, "typical:", &figures->typical_fit);
    add_fit(text, "worst:", &figures->worst_fit);
    qn_text_format(text, "    %10s %14s %14s\n", "n", "typical", "worst");
    for (size_t i = 0; i < figures->worst.count; i++) {
        qn_text_format(text, "    %10.0f %14.10g %14.10g\n", figures->worst.sizes[i],
                       figures->typical.costs[i], figures->worst.costs[i]);
    }
    qn_text_format(text, "    the ladder ends %s%s\n",
                   strchr(figures->ending, ' ') != NULL ? "" : "at ", figures->ending);
    if (result->final.is_set) {
        qn_text_format(text, "    the witness, at n = %.0f:\n", (double)result->final.size);
    }
}

static double ratio_of(const qn_result *result, double other) {
    return qn_utility_of(&result->targets.items[0].record.rating) / other;
}

void qn_text_add_bench(qn_text *text, const qn_result *result) {
    const qn_bench_figures *figures = result->bench;
    if (figures == NULL) {
        return;
    }
    qn_text_add(text, "    ");
    qn_text_add_count(text, figures->cases.len, "random case");
    qn_text_format(text, ": best %.6g, median %.6g, mean %.6g, worst %.6g\n", figures->best,
                   figures->median, figures->mean, figures->worst);
    qn_text_format(text, "    the search's worst: %.6g", ratio_of(result, 1));
    if (isfinite(ratio_of(result, figures->worst)) && isfinite(ratio_of(result, figures->median))) {
        qn_text_format(text, ", which is %.3g times their worst and %.3g times their median",
                       ratio_of(result, figures->worst), ratio_of(result, figures->median));
    }
    qn_text_add(text, "\n");
    for (size_t i = 0; i < figures->comparisons.len; i++) {
        const qn_comparison *each = &figures->comparisons.items[i];
        qn_text_format(text, "    against the baseline, %s: from %.6g to %.6g", each->what,
                       each->before, each->now);
        if (each->before != 0 && !isnan(each->now)) {
            qn_text_format(text, " (%+.1f%%)",
                           100 * (each->now - each->before) / fabs(each->before));
        }
        qn_text_add(text, each->is_regression ? ", a REGRESSION\n" : "\n");
    }
}

static json_t *json_of_fit(const qn_fit *fit, const qn_series *series) {
    const bool is_sure = fit->doubt[0] == '\0';
    const bool has_slope = fit->from_size > 0;
    json_t *costs = json_array();
    json_t *fitted = json_array();
    for (size_t i = 0; i < series->count; i++) {
        json_array_append_new(costs, qn_json_of_number(series->costs[i]));
        json_array_append_new(fitted,
                              qn_json_of_number(has_slope && series->sizes[i] >= fit->from_size
                                                    ? qn_fit_cost(fit, series->sizes[i])
                                                    : NAN));
    }
    return json_pack(
        "{ssss?sos[oo]soso}", "class", is_sure ? qn_growth_name(fit->growth) : "inconclusive",
        "why", is_sure ? NULL : fit->doubt, "exponent",
        qn_json_of_number(has_slope ? fit->exponent : NAN), "interval",
        qn_json_of_number(has_slope ? fit->least_exponent : NAN),
        qn_json_of_number(has_slope ? fit->most_exponent : NAN), "costs", costs, "fitted", fitted);
}

json_t *qn_json_of_growth(const qn_result *result) {
    const qn_growth_figures *figures = result->growth;
    if (figures == NULL) {
        return json_null();
    }
    json_t *sizes = json_array();
    for (size_t i = 0; i < figures->worst.count; i++) {
        json_array_append_new(sizes, qn_json_of_utility(figures->worst.sizes[i]));
    }
    return json_pack("{sosososssosI}", "sizes", sizes, "typical",
                     json_of_fit(&figures->typical_fit, &figures->typical), "worst",
                     json_of_fit(&figures->worst_fit, &figures->worst), "ending", figures->ending,
                     "witness", qn_json_of_values(&result->final), "witness_size",
                     (json_int_t)result->final.size);
}

json_t *qn_json_of_bench(const qn_result *result) {
    const qn_bench_figures *figures = result->bench;
    if (figures == NULL) {
        return json_null();
    }
    json_t *cases = json_array();
    for (size_t i = 0; i < figures->cases.len; i++) {
        const qn_costed_case *each = &figures->cases.items[i];
        json_array_append_new(cases, json_pack("{sIsIso}", "size", (json_int_t)each->size,
                                               "choices", (json_int_t)each->choices, "cost",
                                               qn_json_of_utility(each->cost)));
    }
    json_t *comparisons = json_array();
    for (size_t i = 0; i < figures->comparisons.len; i++) {
        const qn_comparison *each = &figures->comparisons.items[i];
        json_array_append_new(comparisons, json_pack("{sssososb}", "what", each->what, "before",
                                                     qn_json_of_number(each->before), "now",
                                                     qn_json_of_number(each->now), "regression",
                                                     each->is_regression));
    }
    return json_pack("{sososososososssoso}", "best", qn_json_of_number(figures->best), "median",
                     qn_json_of_number(figures->median), "mean", qn_json_of_number(figures->mean),
                     "worst", qn_json_of_number(figures->worst), "found",
                     qn_json_of_number(ratio_of(result, 1)), "ratio",
                     qn_json_of_number(ratio_of(result, figures->worst)), "worst_case",
                     figures->worst_case.items, "baseline", comparisons, "cases", cases);
}
