/* The study of growth: saved families, a hunt for more, the ladder, and the gate. */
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

/* A class that fits counts only if the cost still gains on the bound at the greatest sizes. */
static bool ladder_exceeds(const qn_series *worst, const qn_fit *fit, qn_growth bound) {
    return (worst->rigor != QN_NOISY && qn_series_exceeds(worst, bound)) ||
           (qn_fit_exceeds(fit, bound) && qn_series_gains(worst, bound));
}

typedef struct study {
    const qn_growth_request *request;
    qn_subject *subject;
    qn_causes causes;
    qn_saved_cases saved;
    const qn_saved_case *witness;
    uint64_t patterns; /* that were tried */

    qn_ladder *ladder; /* or NULL */
    qn_fit fit;
    size_t witness_rung;
    bool exceeds;
} study;

/* What the user has accepted holds even in a run that reads nothing else. */
static void revisit(study *self) {
    const qn_trial *trial = self->subject->trial;
    if (trial->store == NULL) {
        return;
    }
    qn_text ignored = {0};
    qn_store_load(trial->store, trial->property->name, &self->saved, &ignored);
    QN_RELEASE(&ignored);
    for (int accepted = 1; accepted >= !trial->reads_store; accepted--) {
        for (const qn_saved_case *saved = self->saved.items; saved < QN_END(&self->saved);
             saved++) {
            if (saved->kind == QN_SAVED_FAMILY && saved->is_accepted == accepted) {
                self->subject->findings.used_saved_cases |=
                    qn_consider_saved(&self->causes, saved) && !accepted;
            } else if (saved->kind == QN_SAVED_WITNESS && !accepted && saved->message.len > 0) {
                self->witness = saved;
            }
        }
    }
}

static void climb(study *self) {
    qn_subject *subject = self->subject;
    self->ladder = qn_ladder_climb(&self->causes, self->witness);
    const qn_series *worst = &self->ladder->worst;
    self->witness_rung = fit_worst(self->ladder, &self->causes, &self->fit);
    self->exceeds = ladder_exceeds(worst, &self->fit, subject->bound);
    if (self->causes.families.len == 0 && worst->count > 0 &&
        (self->exceeds || self->witness_rung + 1 < worst->count ||
         qn_series_ends_steeply(worst, subject->bound))) {
        qn_consider_case(&self->causes, &self->ladder->cases[self->witness_rung]);
    }
}

/* Patterns judge every label. Without them each has a ladder, and the first to exceed is shown. */
static void climb_for_labels(study *self) {
    qn_subject *subject = self->subject;
    climb(self);
    for (size_t i = 1;
         i < subject->labels.len && subject->space.sequences.len == 0 && !self->exceeds; i++) {
        qn_ladder *first = self->ladder;
        const qn_fit fit = self->fit;
        const size_t rung = self->witness_rung;
        subject->gauge.target = subject->labels.items[i];
        climb(self);
        if (!self->exceeds) {
            QN_SWAP(&first, &self->ladder);
            self->fit = fit;
            self->witness_rung = rung;
        }
        qn_ladder_free(first);
    }
}

static void consider_input(study *self, const qn_text *input) {
    qn_subject *subject = self->subject;
    qn_gauge *gauge = &subject->gauge;
    qn_tree tree = {0};
    if (qn_case_of_bytes(&gauge->executor, input, &tree)) {
        const qn_input replay = qn_replay_of(&tree, subject->space.max_size);
        qn_gauge_measure(gauge, &replay);
        qn_tree_copy(&tree, &gauge->record);
        if (qn_ends_trial(&subject->findings)) {
            qn_explain_failure(&self->causes, &tree);
        } else {
            qn_consider_case(&self->causes, &tree);
        }
    }
    qn_tree_release(&tree);
}

static void investigate(study *self) {
    qn_subject *subject = self->subject;
    const qn_saved_case *only = self->request->saved;
    if (self->request->input != NULL) {
        consider_input(self, self->request->input);
    } else if (only != NULL && only->kind == QN_SAVED_FAMILY) {
        qn_consider_saved(&self->causes, only);
    } else {
        if (only == NULL) {
            revisit(self);
            self->patterns = qn_hunt(&self->causes);
        }
        self->witness = only != NULL ? only : self->witness;
        if (!qn_ends_trial(&subject->failure)) {
            climb_for_labels(self);
        }
    }
}

static void add_ladder(qn_growth_figures *figures, const study *self) {
    const qn_ladder *ladder = self->ladder;
    const qn_fit typical_fit = qn_fit_growth(&ladder->typical);
    QN_EXTEND(&figures->sizes, ladder->worst.sizes, ladder->worst.count);
    figures->typical = qn_curve_of_fit(&typical_fit, &ladder->typical);
    figures->worst = qn_curve_of_fit(&self->fit, &ladder->worst);
    qn_text_add(&figures->ending, ladder->ending);
}

static void give_up(qn_result *result, const char *reason) {
    result->status = QN_GAVE_UP;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", reason);
}

/* Why too little was measured for a pass; NULL if there was enough. */
static const char *shortfall(const study *self) {
    const qn_series *worst = self->ladder != NULL ? &self->ladder->worst : NULL;
    if (self->causes.has_unfit_family) {
        return "a saved family could not be measured; mend its file, or delete it";
    }
    if (worst == NULL) {
        return self->request->input != NULL && self->causes.families.len == 0
                   ? "the input has no repeated part that makes the cost grow too fast"
                   : NULL;
    }
    if (worst->count >= QN_LEAST_JUDGED_SIZES || self->causes.families.len > 0) {
        return NULL;
    }
    return strcmp(self->ladder->ending, "max_size") != 0
               ? "too few sizes could be measured in the time"
           : self->subject->space.max_size >= LEAST_MAX_SIZE
               ? "too few sizes had a valid case with a cost"
               : "too few sizes could be measured; raise max_size to 64 or more";
}

static void remark_on_pass(qn_text *remarks, const study *self) {
    const qn_series *worst = &self->ladder->worst;
    const char *bound = qn_growth_name(self->subject->bound);
    const double bend =
        worst->rigor != QN_NOISY ? qn_series_exceeded_up_to(worst, self->subject->bound) : 0;
    if (fmax(self->causes.levelled_at, bend) > 0) {
        qn_text_add_line(remarks,
                         "some costs grow faster than %s up to a size of %.0f, and then level off",
                         bound, fmax(self->causes.levelled_at, bend));
    }
    qn_text_format(remarks, "no %sgrowth beyond %s was found, in ",
                   self->causes.families.len > 0 ? "new " : "", bound);
    qn_text_add_count(remarks, self->patterns, "pattern");
    qn_text_format(remarks, " and in searches at %zu sizes up to %.0f\n", worst->count,
                   worst->sizes[worst->count - 1]);
}

static void judge(qn_result *result, const study *self) {
    const qn_slow_families *families = &result->growth->families;
    const qn_slow_family *first =
        families->len > 0 && !families->items[0].is_accepted ? families->items : NULL;
    const bool exceeds = first != NULL || (self->exceeds && families->len == 0);
    const bool has_gate = self->subject->trial->settings.of[QN_OPTION_GROWTH].is_set;
    if (exceeds && has_gate) {
        char power[32];
        (void)snprintf(power, sizeof power, "n^%.1f", self->fit.exponent);
        const bool is_named = self->fit.doubt[0] == '\0' && self->fit.growth > self->subject->bound;
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_GROWTH, 0,
                        "the worst case grows as %s, but may grow only as %s",
                        first != NULL ? first->growth.items
                        : is_named    ? qn_growth_name(self->fit.growth)
                        : self->ladder->worst.rigor != QN_NOISY &&
                                qn_series_exceeds(&self->ladder->worst, self->subject->bound)
                            ? qn_class_of_series(&self->ladder->worst).name
                            : power,
                        qn_growth_name(self->subject->bound));
    } else if (shortfall(self) != NULL && (has_gate || self->ladder == NULL)) {
        give_up(result, shortfall(self));
    } else if (!exceeds && self->ladder != NULL && self->ladder->worst.count > 0) {
        remark_on_pass(&result->findings.remarks, self);
    }
}

static qn_result *conclude(study *self) {
    qn_subject *subject = self->subject;
    const qn_trial *trial = subject->trial;
    qn_findings *findings = &subject->findings;
    const bool has_valid_case = findings->tally.discards < findings->tally.cases;
    if (qn_ends_trial(&subject->failure)) {
        qn_findings_merge(findings, &subject->failure);
    } else if (!qn_ends_trial(findings) && !subject->gauge.has_target && has_valid_case) {
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&findings->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "to measure growth, the property must give its cost to qn_maximize");
    }
    if (subject->was_cut_short) {
        qn_text_add(&findings->remarks,
                    "the search was cut short by the clock, so another run may see more; "
                    "time_limit_ms allows it longer\n");
    }
    const bool has_ended = qn_ends_trial(findings) || !has_valid_case;
    qn_result *result =
        has_ended ? qn_trial_conclude(trial, findings, 1) : qn_result_of(trial, findings);
    if (has_ended && self->causes.families.len == 0) {
        return result;
    }
    result->growth = QN_NEW(qn_growth_figures);
    QN_SWAP(&result->growth->families, &self->causes.families);
    qn_sort_families(&result->growth->families);
    if (has_ended) {
        return result;
    }
    if (self->ladder != NULL) {
        add_ladder(result->growth, self);
    }
    if (self->ladder != NULL && self->ladder->worst.count > 0) {
        qn_trial_show(trial, &self->ladder->cases[self->witness_rung],
                      (uint64_t)self->ladder->worst.sizes[self->witness_rung], &result->final);
    }
    judge(result, self);
    qn_result_place(result, trial->property);
    return result;
}

/* Returns NULL unless a saved failure fails still. */
static qn_result *revisit_failures(const qn_trial *trial, qn_findings *findings) {
    const qn_setup setup = qn_trial_setup(trial);
    qn_revisit_failures(trial->store, trial->property->name, &setup, findings);
    return qn_ends_trial(findings) ? qn_trial_conclude(trial, findings, 1) : NULL;
}

qn_result *qn_study_growth(const qn_trial *trial) {
    static const qn_growth_request whole = {0};
    study self = {.request = trial->study_context != NULL ? trial->study_context : &whole};
    qn_findings saved = {0};
    qn_result *result = self.request == &whole && trial->store != NULL && trial->reads_store
                            ? revisit_failures(trial, &saved)
                            : NULL;
    if (result != NULL) {
        return result;
    }
    self.subject =
        qn_subject_new(trial, self.request->input != NULL ? self.request->input->len : 0);
    qn_text_add(&self.subject->findings.remarks, qn_text_string(&saved.remarks));
    qn_findings_release(&saved);
    qn_causes_init(&self.causes, self.subject);
    if (qn_gauge_goes_on(&self.subject->gauge)) {
        investigate(&self);
    }
    result = conclude(&self);
    if (self.ladder != NULL) {
        qn_ladder_free(self.ladder);
    }
    qn_saved_cases_release(&self.saved);
    qn_causes_release(&self.causes);
    qn_subject_free(self.subject);
    return result;
}
