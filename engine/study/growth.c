/* From a ladder's costs to their classes, and the gate. */
#include "study/study.h"

#include "run/conclusion.h"
#include "study/ladder.h"
#include "study/stretch.h"

#include <math.h>
#include <stdio.h>

enum {
    /* Up to this size, much code takes another method. */
    SMALL_SIZE = 32,
    /* Steep growth up to this size is no such method's. */
    LARGE_SIZE = 256,
    LEAST_RUNGS = 3
};

/* A slope that falls by this much has ended. */
static const double least_fall = 0.35;

/* How many rungs there are up to where the worst cost stops growing as it did; all, if it does not.
 */
static size_t steep_rungs(const qn_series *worst) {
    size_t first = 0;
    while (first < worst->count &&
           (worst->sizes[first] < SMALL_SIZE || !(worst->costs[first] > 0))) {
        first++;
    }
    /* With noise, it takes two steps to tell. */
    for (size_t end = first + LEAST_RUNGS; end + worst->is_noisy < worst->count; end++) {
        const double next = qn_series_slope(worst, end - 1, 2);
        const double rest = qn_series_slope(worst, end - 1, worst->count - end + 1);
        if (qn_series_slope(worst, first, end - first) - fmax(next, rest) > least_fall) {
            return end;
        }
    }
    return worst->count;
}

/* Each cost is one that a case had, so a search that loses its pattern at a great size takes
 * nothing from what it showed below. Returns the rung of the witness. */
static size_t fit_worst(qn_ladder *ladder, qn_fit *fit) {
    const qn_tree *cases = ladder->cases;
    const qn_series *all = &ladder->worst;
    *fit = qn_fit_growth(all);
    qn_series steep = *all;
    steep.count = steep_rungs(all);
    if (steep.count == all->count) {
        return all->count - 1;
    }
    const double bend = steep.sizes[steep.count - 1];
    if (qn_has_run_out_of_values(&cases[all->count - 1])) {
        (void)snprintf(
            fit->doubt, sizeof fit->doubt,
            "it grows as n^%.1f up to n = %.0f, where its pattern runs into the bounds of the "
            "items; widen them",
            qn_fit_growth(&steep).exponent, bend);
        fit->least_exponent =
            fmin(fit->least_exponent,
                 qn_series_slope(all, steep.count - 1, all->count - steep.count + 1));
    } else if (bend >= LARGE_SIZE && !all->is_noisy) {
        *fit = qn_fit_growth(&steep);
        ladder->ending = "where the search loses its pattern";
        ladder->worst.count = ladder->typical.count = steep.count;
    } else {
        (void)snprintf(
            fit->doubt, sizeof fit->doubt,
            "it grows as n^%.1f up to n = %.0f, and then more slowly: the code changes its "
            "method, or the search needs more steps",
            qn_fit_growth(&steep).exponent, bend);
    }
    return steep.count - 1;
}

static void judge(qn_result *result, const qn_trial *trial, const qn_fit *fit) {
    const qn_setting *bound = &trial->settings.of[QN_OPTION_GROWTH];
    if (!bound->is_set) {
        return;
    }
    const qn_growth allowed = (qn_growth)bound->count;
    if (qn_fit_exceeds(fit, allowed)) {
        char power[32];
        (void)snprintf(power, sizeof power, "n^%.1f", fit->exponent);
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_GROWTH, 0,
                        "the worst case grows as %s, but may grow only as %s",
                        fit->doubt[0] == '\0' ? qn_growth_name(fit->growth) : power,
                        qn_growth_name(allowed));
    } else if (fit->doubt[0] != '\0') {
        qn_text_add_line(&result->findings.remarks,
                         "the gate passes, since growth beyond %s was not shown",
                         qn_growth_name(allowed));
    }
}

qn_result *qn_study_growth(const qn_trial *trial) {
    qn_ladder *ladder = QN_NEW(qn_ladder);
    qn_ladder_climb(ladder, trial);
    qn_findings *findings = &ladder->findings;
    qn_result *result = NULL;
    if (qn_ends_trial(findings) || findings->tally.discards == findings->tally.cases) {
        result = qn_trial_conclude(trial, findings, 1);
    } else {
        result = qn_result_of(trial, findings);
        qn_fit worst_fit;
        const size_t rung = fit_worst(ladder, &worst_fit);
        const qn_fit typical_fit = qn_fit_growth(&ladder->typical);
        qn_growth_figures *figures = result->growth = QN_NEW(qn_growth_figures);
        QN_EXTEND(&figures->sizes, ladder->worst.sizes, ladder->worst.count);
        figures->typical = qn_curve_of_fit(&typical_fit, &ladder->typical);
        figures->worst = qn_curve_of_fit(&worst_fit, &ladder->worst);
        qn_text_add(&figures->ending, ladder->ending);
        if (ladder->worst.count > 0) {
            qn_trial_show(trial, &ladder->cases[rung], (uint64_t)ladder->worst.sizes[rung],
                          &result->final);
        }
        judge(result, trial, &worst_fit);
        qn_result_place(result, trial->property);
    }
    qn_ladder_release(ladder);
    free(ladder);
    return result;
}
