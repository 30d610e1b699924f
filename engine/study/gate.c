#include "study/gate.h"

#include "study/stretch.h"

#include <math.h>
#include <stdio.h>

enum {
    /* Up to this size, much code takes another method. */
    SMALL_SIZE = 32,
    /* Steep growth up to this size is no such method's. */
    LARGE_SIZE = 256,
    LEAST_RUNGS = 3,
    LEAST_MAX_SIZE = 64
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
    for (size_t end = first + LEAST_RUNGS; end + (worst->rigor == QN_NOISY) < worst->count; end++) {
        const double next = qn_series_slope(worst, end - 1, 2);
        const double rest = qn_series_slope(worst, end - 1, worst->count - end + 1);
        if (qn_series_slope(worst, first, end - first) - fmax(next, rest) > least_fall) {
            return end;
        }
    }
    return worst->count;
}

/* A larger size has room for all that a smaller one had, so a cost that falls was the search's
 * loss.
 */
static bool has_lost_pattern(const qn_series *worst, size_t steep) {
    bool has = false;
    for (size_t rung = steep; rung < worst->count; rung++) {
        has |= worst->costs[rung] < worst->costs[rung - 1];
    }
    return has;
}

/* Each cost is one that a case had, so a search that loses its pattern at a great size takes
 * nothing from what it showed below. Returns the rung of the witness. */
static size_t fit_worst(qn_ladder *ladder, const qn_causes *causes, qn_fit *fit) {
    const qn_tree *cases = ladder->cases;
    const qn_series *all = &ladder->worst;
    *fit = qn_fit_growth(all);
    qn_series steep = *all;
    steep.count = steep_rungs(all);
    if (steep.count == all->count) {
        return all->count - 1;
    }
    const double bend = steep.sizes[steep.count - 1];
    if (!qn_space_is_text(&causes->subject->space) && all->rigor != QN_EXACT &&
        qn_has_run_out_of_values(&cases[all->count - 1])) {
        (void)snprintf(
            fit->doubt, sizeof fit->doubt,
            "it grows as n^%.1f up to n = %.0f, where its pattern runs into the bounds of the "
            "items; widen them",
            qn_fit_growth(&steep).exponent, bend);
        fit->least_exponent =
            fmin(fit->least_exponent,
                 qn_series_slope(all, steep.count - 1, all->count - steep.count + 1));
    } else if (bend >= LARGE_SIZE && all->rigor == QN_COUNTED &&
               (causes->families.len > 0 || has_lost_pattern(all, steep.count))) {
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

/* The costs whose last sizes exceed the bound, or NULL. Among times, an unsteady start-up can spoil
 * the fit of all sizes, and a search's luck the worst costs, which typical ones bound from below.
 */
static const qn_series *excessive_costs(const qn_ladder *ladder, qn_growth bound) {
    if (ladder->worst.rigor != QN_NOISY) {
        return qn_series_exceeds(&ladder->worst, bound) ? &ladder->worst : NULL;
    }
    const qn_series *const times[] = {&ladder->worst, &ladder->typical};
    for (size_t i = 0; i < QN_COUNT(times); i++) {
        if (qn_series_exceeds(times[i], bound) && qn_series_gains(times[i], bound)) {
            return times[i];
        }
    }
    return NULL;
}

/* A class that fits counts only if the cost still gains on the bound at the greatest sizes. */
static bool ladder_exceeds(const qn_ladder *ladder, const qn_fit *fit, qn_growth bound) {
    return excessive_costs(ladder, bound) != NULL ||
           (qn_fit_exceeds(fit, bound) && qn_series_gains(&ladder->worst, bound));
}

void qn_gate_take_ladder(qn_gate *self, qn_ladder *ladder) {
    self->ladder = ladder;
    self->witness_rung = fit_worst(ladder, self->causes, &self->fit);
    self->exceeds = ladder_exceeds(ladder, &self->fit, self->causes->subject->bound);
}

static void give_up(qn_result *result, const char *reason) {
    result->status = QN_GAVE_UP;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", reason);
}

/* Why too little was measured for a pass; NULL if there was enough. */
static const char *shortfall(const qn_gate *self) {
    const qn_series *worst = self->ladder != NULL ? &self->ladder->worst : NULL;
    if (self->causes->has_unfit_family) {
        return "a saved family could not be measured; fix its file, or delete it";
    }
    if (worst == NULL) {
        return self->is_of_input && self->causes->families.len == 0
                   ? "the input has no repeated part that makes the cost grow too fast"
                   : NULL;
    }
    if (worst->count >= QN_LEAST_JUDGED_SIZES || self->causes->families.len > 0) {
        return NULL;
    }
    return strcmp(self->ladder->ending, "max_size") != 0
               ? "too few sizes could be measured in the time"
           : self->causes->subject->space.max_size >= LEAST_MAX_SIZE
               ? "too few sizes had a valid case with a cost"
               : "too few sizes could be measured; raise max_size to 64 or more";
}

static void remark_on_pass(qn_text *remarks, const qn_gate *self) {
    const qn_series *worst = &self->ladder->worst;
    const char *bound = qn_growth_name(self->causes->subject->bound);
    const double bend = worst->rigor != QN_NOISY
                            ? qn_series_exceeded_up_to(worst, self->causes->subject->bound)
                            : 0;
    if (fmax(self->causes->levelled_at, bend) > 0) {
        qn_text_add_line(remarks,
                         "some costs grow faster than %s up to a size of %.0f, and then level off",
                         bound, fmax(self->causes->levelled_at, bend));
    }
    qn_text_format(remarks, "no %sgrowth beyond %s was found, in ",
                   self->causes->families.len > 0 ? "new " : "", bound);
    qn_text_add_count(remarks, self->patterns, "pattern");
    qn_text_format(remarks, " and in searches at %zu sizes up to %.0f\n", worst->count,
                   worst->sizes[worst->count - 1]);
    if (worst->rigor == QN_NOISY) {
        qn_text_add(
            remarks,
            "by time, few patterns can be tried; for more, raise time_limit_ms or count blocks\n");
    }
}

/* For a ladder that exceeds the bound. */
static qn_growth_class class_of_ladder(const qn_gate *self) {
    const qn_growth bound = self->causes->subject->bound;
    const qn_series *excessive = excessive_costs(self->ladder, bound);
    qn_growth_class fitted = {.exponent = self->fit.exponent};
    if (self->fit.doubt[0] == '\0' && self->fit.growth > bound) {
        (void)snprintf(fitted.name, sizeof fitted.name, "%s", qn_growth_name(self->fit.growth));
    } else if (excessive != NULL) {
        return qn_class_of_series(excessive);
    } else {
        (void)snprintf(fitted.name, sizeof fitted.name, "n^%.1f", fitted.exponent);
    }
    return fitted;
}

void qn_gate_judge(const qn_gate *self, qn_result *result) {
    const qn_slow_families *families = &result->growth->families;
    const qn_slow_family *first =
        families->len > 0 && !families->items[0].is_accepted ? families->items : NULL;
    const bool exceeds = first != NULL || (self->exceeds && families->len == 0);
    const bool has_gate = self->causes->subject->trial->settings.of[QN_OPTION_GROWTH].is_set;
    if (exceeds && has_gate) {
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_GROWTH, 0,
                        "the worst case grows as %s, but may grow only as %s",
                        first != NULL ? first->growth.items : class_of_ladder(self).name,
                        qn_growth_name(self->causes->subject->bound));
    } else if (shortfall(self) != NULL && (has_gate || self->ladder == NULL)) {
        give_up(result, shortfall(self));
    } else if (!exceeds && self->ladder != NULL && self->ladder->worst.count > 0) {
        remark_on_pass(&result->findings.remarks, self);
    }
}
