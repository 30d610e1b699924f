/* The study of growth: saved families, a hunt for more, the ladder, and the gate. */
#include "study/study.h"

#include "run/conclusion.h"
#include "study/gate.h"

typedef struct study {
    const qn_growth_request *request;
    qn_subject *subject;
    qn_causes causes;
    qn_saved_cases saved;
    const qn_saved_case *witness;
    qn_gate gate;
} study;

/* The accepted families go first, so that they explain what they can. */
static void revisit(study *self) {
    const qn_trial *trial = self->subject->trial;
    if (trial->store == NULL) {
        return;
    }
    qn_text ignored = {0};
    qn_store_load_findings(trial->store, trial->property->name, &self->saved, &ignored);
    QN_RELEASE(&ignored);
    for (int accepted = 1; accepted >= 0; accepted--) {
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
    qn_gate *gate = &self->gate;
    qn_gate_take_ladder(gate, qn_ladder_climb(&self->causes, self->witness));
    const qn_series *worst = &gate->ladder->worst;
    if (self->causes.families.len == 0 && worst->count > 0 &&
        (gate->exceeds || gate->witness_rung + 1 < worst->count ||
         qn_series_ends_steeply(worst, self->subject->bound))) {
        qn_consider_case(&self->causes, &gate->ladder->cases[gate->witness_rung]);
    }
}

/* Patterns judge every label. Without them each has a ladder, and the first to exceed is shown. */
static void climb_for_labels(study *self) {
    qn_subject *subject = self->subject;
    climb(self);
    for (size_t i = 1;
         i < subject->labels.len && subject->space.sequences.len == 0 && !self->gate.exceeds; i++) {
        qn_gate other = self->gate;
        subject->gauge.target = subject->labels.items[i];
        climb(self);
        if (!self->gate.exceeds) {
            QN_SWAP(&other, &self->gate);
        }
        qn_ladder_free(other.ladder);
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
    } else if (only != NULL && only->kind >= QN_SAVED_FAMILY) {
        qn_consider_saved(&self->causes, only);
    } else {
        if (only == NULL) {
            revisit(self);
            self->gate.patterns = qn_hunt(&self->causes);
        }
        self->witness = only != NULL ? only : self->witness;
        if (subject->failures.len == 0) {
            climb_for_labels(self);
        }
    }
}

static void add_ladder(qn_growth_figures *figures, const study *self) {
    const qn_ladder *ladder = self->gate.ladder;
    const qn_fit typical_fit = qn_fit_larger_sizes(&ladder->typical);
    QN_EXTEND(&figures->sizes, ladder->worst.sizes, ladder->worst.count);
    figures->typical = qn_curve_of_fit(&typical_fit, &ladder->typical);
    figures->worst = qn_curve_of_fit(&self->gate.fit, &ladder->worst);
    qn_text_add(&figures->ending, ladder->ending);
}

static void add_other_failures(qn_result *result, qn_subject *subject) {
    for (size_t i = 1; i < subject->failures.len; i++) {
        qn_result *other = qn_trial_conclude(subject->trial, &subject->failures.items[i], 1);
        qn_result_absorb(result, other);
        qn_result_free(other);
    }
}

static qn_result *conclude(study *self) {
    qn_subject *subject = self->subject;
    const qn_trial *trial = subject->trial;
    qn_findings *findings = &subject->findings;
    const bool has_valid_case = findings->tally.discards < findings->tally.cases;
    if (subject->failures.len > 0) {
        qn_findings_merge(findings, &subject->failures.items[0]);
    } else if (!qn_ends_trial(findings) && !subject->gauge.has_target && has_valid_case) {
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&findings->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "to measure growth, the property must give its cost to qn_maximize");
    }
    if (subject->was_cut_short) {
        qn_text_add(&findings->remarks, QN_WARNING
                    "the search was cut short by the clock, so another run may see more; "
                    "time_limit_ms allows it longer\n");
    }
    const bool has_ended = qn_ends_trial(findings) || !has_valid_case;
    qn_result *result =
        has_ended ? qn_trial_conclude(trial, findings, 1) : qn_result_of(trial, findings);
    add_other_failures(result, subject);
    result->blocks_reached = subject->blocks_reached;
    if (has_ended && self->causes.families.len == 0) {
        return result;
    }
    result->growth = QN_NEW(qn_growth_figures);
    QN_SWAP(&result->growth->families, &self->causes.families);
    qn_sort_families(&result->growth->families);
    if (has_ended) {
        return result;
    }
    if (self->gate.ladder != NULL) {
        add_ladder(result->growth, self);
    }
    if (self->gate.ladder != NULL && self->gate.ladder->worst.count > 0) {
        qn_trial_show(trial, &self->gate.ladder->cases[self->gate.witness_rung],
                      (uint64_t)self->gate.ladder->worst.sizes[self->gate.witness_rung],
                      &result->final);
    }
    qn_gate_judge(&self->gate, result);
    qn_result_place(result, trial->property);
    return result;
}

/* Returns NULL unless a saved failure fails still. */
static qn_result *revisit_failures(const qn_trial *trial, qn_findings *findings) {
    const qn_setup setup = qn_trial_setup(trial);
    qn_revisit_failures(trial->store, trial->property->name, &setup, true, findings);
    return qn_ends_trial(findings) ? qn_trial_conclude(trial, findings, 1) : NULL;
}

qn_result *qn_study_growth(const qn_trial *trial) {
    static const qn_growth_request whole = {0};
    study self = {.request = trial->study_context != NULL ? trial->study_context : &whole};
    qn_findings saved = {0};
    qn_result *result =
        self.request == &whole && trial->store != NULL ? revisit_failures(trial, &saved) : NULL;
    if (result != NULL) {
        return result;
    }
    self.subject =
        qn_subject_new(trial, self.request->input != NULL ? self.request->input->len : 0);
    qn_text_add(&self.subject->findings.remarks, qn_text_string(&saved.remarks));
    qn_findings_release(&saved);
    qn_causes_init(&self.causes, self.subject);
    self.gate = (qn_gate){.causes = &self.causes, .is_of_input = self.request->input != NULL};
    if (qn_gauge_goes_on(&self.subject->gauge)) {
        investigate(&self);
    }
    result = conclude(&self);
    if (self.gate.ladder != NULL) {
        qn_ladder_free(self.gate.ladder);
    }
    qn_saved_cases_release(&self.saved);
    qn_causes_release(&self.causes);
    qn_subject_free(self.subject);
    return result;
}
