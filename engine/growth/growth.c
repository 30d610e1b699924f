/* The study of growth: saved families, a hunt for more, the ladder, and the verdict. */
#include "growth/growth.h"

#include "base/file.h"
#include "growth/fit.h"
#include "growth/hunt.h"
#include "growth/ladder.h"
#include "growth/limits.h"
#include "growth/triage.h"
#include "run/conclusion.h"

#include <math.h>

typedef struct study {
    const qn_growth_request *request;
    qn_subject *subject;
    qn_causes *causes;
    qn_saved_cases saved;
    const qn_saved_case *witness;
    bool has_hunted;
    qn_trees kept;
    qn_texts piles[QN_PILES];
    qn_ladder *ladder; /* or NULL */
} study;

/* Each file gets its own cause before any pattern is searched for others. The accepted go first. */
static void revisit(study *self, const qn_saved_case *only) {
    for (int accepted = 1; accepted >= 0; accepted--) {
        for (const qn_saved_case *saved = self->saved.items; saved < QN_END(&self->saved);
             saved++) {
            const bool is_wanted =
                only == NULL || (accepted && !qn_is_same_file(saved->path.items, only->path.items));
            if (saved->kind == QN_SAVED_FAMILY && saved->is_accepted == accepted && is_wanted) {
                const size_t before = self->causes->families.len;
                qn_consider_saved(self->causes, saved);
                self->subject->findings.used_saved_cases |=
                    !accepted && self->causes->families.len > before;
            } else if (saved->kind == QN_SAVED_WITNESS && saved->message.len > 0) {
                self->witness = saved;
            }
        }
    }
    if (only != NULL) {
        /* The others were only for their acceptances. */
        self->causes->leftovers.len = 0;
        qn_text_truncate(&self->causes->doubt, 0);
        qn_consider_saved(self->causes, only);
    }
    qn_consider_leftovers(self->causes);
}

/* Patterns judge every label. Without them each has a ladder, and the first to exceed is shown. */
static void climb(study *self) {
    const qn_subject *subject = self->subject;
    const size_t count = subject->space.sequences.len == 0 ? subject->labels.len : 1;
    for (size_t i = 0; i < QN_MAX(count, (size_t)1) && (i == 0 || !self->subject->has_new_family);
         i++) {
        qn_ladder *ladder = qn_ladder_climb(
            self->causes, i < subject->labels.len ? subject->labels.items[i].id : QN_TOP_FEATURE,
            self->witness, &self->kept);
        if (i == 0 || self->subject->has_new_family) {
            QN_SWAP(&ladder, &self->ladder);
        }
        qn_ladder_free(ladder);
    }
}

/* A limit may have been passed before the family that explains it was known. */
static void drop_explained_failures(study *self) {
    qn_subject *subject = self->subject;
    for (size_t i = subject->failures.len; i-- > 0 && qn_subject_goes_on(subject);) {
        const qn_findings failure = subject->failures.items[i]; /* more may be added meanwhile */
        if (qn_is_explained(self->causes, &failure)) {
            qn_forget_failure(subject, i);
        }
    }
}

/* A stack overflow comes of something repeated, so show its pattern even if a plain case found
 * it. */
static void show_patterns_of_overflows(study *self) {
    qn_subject *subject = self->subject;
    for (size_t i = 0; i < subject->failures.len; i++) {
        qn_findings *failure = &subject->failures.items[i];
        qn_tree pattern = {0};
        if (failure->verdict.cause == QN_CAUSE_STACK_OVERFLOW &&
            qn_index_find(&subject->patterned, failure->verdict.identity) == QN_ABSENT &&
            qn_pattern_infer(&subject->space, &failure->tree, &pattern) > 0) {
            qn_shrink_failing_member(&self->causes->shrunk, &pattern, failure);
        }
        qn_tree_release(&pattern);
    }
}

static void investigate(study *self) {
    const qn_trial *trial = self->subject->trial;
    const qn_saved_case *only = self->request->saved;
    qn_text ignored = {0};
    if (only != NULL) {
        qn_load_cases_beside(only->path.items, "family", &self->saved);
    } else if (trial->store != NULL && self->request->files == NULL) {
        qn_store_load_findings(trial->store, trial->property->name, &self->saved, &ignored);
    }
    QN_RELEASE(&ignored);
    if (self->request->files != NULL) {
        qn_triage(self->causes, self->request->files, self->piles);
    } else if (only != NULL && only->kind >= QN_SAVED_FAMILY) {
        revisit(self, only);
    } else {
        revisit(self, NULL);
        self->witness = only != NULL ? only : self->witness;
        self->has_hunted = only == NULL && self->subject->space.sequences.len > 0 &&
                           self->subject->bound != QN_O_EXPONENTIAL;
        drop_explained_failures(self);
        if (self->has_hunted) {
            qn_hunt(self->causes, &self->kept);
            drop_explained_failures(self);
        }
        if (self->subject->failures.len == 0 &&
            self->subject->explained.kind == QN_VERDICT_PASSED &&
            qn_subject_goes_on(self->subject)) {
            climb(self);
        }
        if (self->has_hunted) {
            qn_check_counts(self->causes, &self->kept);
        }
    }
}

/* Adds why too little was measured for a pass, if that is so. */
static void add_shortfall(qn_text *doubt, const study *self) {
    static const uint64_t least_max_size = 64;
    const qn_subject *subject = self->subject;
    const double least_patterns =
        fmax(qn_least_patterns,
             isfinite(subject->limit_ms) ? 0 : qn_enough_patterns / 10 * fmin(subject->effort, 1));
    if (self->ladder != NULL && self->ladder->worst.count < QN_LEAST_SIZES &&
        self->causes->families.len == 0) {
        qn_text_add(doubt, strcmp(self->ladder->ending, "max_size") != 0
                               ? "too few sizes could be measured in the time"
                           : subject->space.max_size >= least_max_size
                               ? "too few sizes had a valid case with a cost"
                               : "too few sizes could be measured; raise max_size to 64 or more");
    } else if (self->has_hunted && (double)*subject->patterns < least_patterns) {
        qn_text_add(doubt, "only ");
        qn_text_add_count(doubt, *subject->patterns, "valid pattern");
        qn_text_format(
            doubt,
            " could be tried, and a pass takes %.0f; give it a longer time_limit_ms, or samples",
            least_patterns);
    }
}

static void remark_on_pass(qn_text *remarks, const study *self) {
    const qn_subject *subject = self->subject;
    const qn_series *worst = &self->ladder->worst;
    const char *bound = qn_growth_name(subject->bound);
    if (self->causes->levelled_at > 0) {
        qn_text_add_line(
            remarks,
            "some costs grow faster than %s up to a size of %.0f, and then level off, as for %s",
            bound, self->causes->levelled_at, self->causes->levelled.items);
    }
    qn_text_format(remarks, "no %sgrowth beyond %s was found, in ",
                   subject->family_count > 0 ? "new " : "", bound);
    qn_text_add_count(remarks, *subject->patterns, "pattern");
    qn_text_format(remarks, " and in searches at %zu sizes up to %.0f\n", worst->count,
                   worst->sizes[worst->count - 1]);
    if (subject->signs.is_noisy && !subject->signs.has_blocks) {
        qn_text_add(
            remarks,
            "by time, few patterns can be tried; for more, raise time_limit_ms or count blocks\n");
    }
}

static void give_verdict(study *self, qn_result *result) {
    const qn_slow_families *families = &result->growth->families;
    const qn_slow_family *first =
        families->len > 0 && !families->items[0].is_accepted ? families->items : NULL;
    const bool has_gate = self->subject->trial->settings.of[QN_OPTION_GROWTH].is_set;
    const qn_text *doubt = &self->causes->doubt;
    if (first != NULL && has_gate) {
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_GROWTH, 0,
                        "the worst case grows as %s, but may grow only as %s", first->growth.items,
                        qn_growth_name(self->subject->bound));
    } else if (doubt->len > 0 && (has_gate || self->ladder == NULL)) {
        result->status = QN_GAVE_UP;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", doubt->items);
    } else if (first == NULL && self->ladder != NULL && self->ladder->worst.count > 0) {
        remark_on_pass(&result->findings.remarks, self);
    }
}

static void add_ladder(qn_result *result, const study *self) {
    const qn_ladder *ladder = self->ladder;
    qn_growth_figures *figures = result->growth;
    const qn_series *worst = &ladder->worst;
    const qn_growth most = figures->families.len > 0 ? QN_O_EXPONENTIAL : self->subject->bound;
    QN_EXTEND(&figures->sizes, worst->sizes, worst->count);
    figures->typical = qn_curve_of_series(&ladder->typical, most);
    figures->worst = qn_curve_of_series(worst, most);
    qn_text_add(&figures->ending, ladder->ending);
    if (worst->count > 0) {
        qn_trial_show(self->subject->trial, &ladder->cases[worst->count - 1],
                      (uint64_t)worst->sizes[worst->count - 1], &result->final);
    }
}

/* Failures get little time to shrink: a hunt may meet many, and the large ones were shrunk as
 * patterns. */
static qn_trial with_brief_shrinking(const qn_trial *trial) {
    qn_trial brief = *trial;
    if (!trial->settings.is_given[QN_OPTION_SHRINK_LIMIT_MS]) {
        brief.settings.of[QN_OPTION_SHRINK_LIMIT_MS].count = (uint64_t)(2 * qn_cutoff_ms);
    }
    return brief;
}

static qn_result *conclude(study *self) {
    qn_subject *subject = self->subject;
    const qn_trial brief = with_brief_shrinking(subject->trial);
    const qn_trial *trial = &brief;
    qn_findings *findings = &subject->findings;
    qn_causes *causes = self->causes;
    const bool has_valid_case = findings->tally.discards < findings->tally.cases;
    if (causes->doubt.len == 0) {
        add_shortfall(&causes->doubt, self);
    }
    if (subject->failures.len > 0) {
        qn_findings_merge(findings, &subject->failures.items[0]);
    }
    const bool has_ended = qn_ends_trial(findings) || !has_valid_case;
    qn_result *result =
        has_ended ? qn_trial_conclude(trial, findings, 1) : qn_result_of(trial, findings);
    for (size_t i = 1; i < subject->failures.len; i++) {
        qn_result *other = qn_trial_conclude(trial, &subject->failures.items[i], 1);
        qn_result_absorb(result, other);
        qn_result_free(other);
    }
    result->blocks_reached = subject->blocks_reached;
    if (has_ended && causes->families.len == 0 && *subject->patterns == 0 &&
        self->request->files == NULL) {
        return result;
    }
    result->growth = QN_NEW(qn_growth_figures);
    result->growth->patterns = *subject->patterns;
    memcpy(result->growth->piles, self->piles, sizeof self->piles);
    qn_count_held_back(&causes->known, &causes->families);
    QN_SWAP(&result->growth->families, &causes->families);
    qn_rank_families(&result->growth->families);
    for (size_t i = 0; i < result->growth->families.len && qn_subject_goes_on(subject); i++) {
        qn_measure_ordinary_input(subject, &result->growth->families.items[i]);
    }
    if (!has_ended) {
        if (self->ladder != NULL) {
            add_ladder(result, self);
        }
        give_verdict(self, result);
        qn_result_place(result, trial->property);
    }
    return result;
}

/* A family that was found in a large file may be steep only there. */
static uint64_t least_max_size_for(const qn_trial *trial, const qn_growth_request *request) {
    const bool has_own = request->saved != NULL && !trial->settings.is_given[QN_OPTION_MAX_SIZE];
    uint64_t size = has_own ? QN_MIN(request->saved->size, (uint64_t)QN_FARTHEST_SIZE) : 0;
    for (size_t i = 0; request->files != NULL && i < request->files->contents.len; i++) {
        size = QN_MAX(size, request->files->contents.items[i].len);
    }
    return size;
}

qn_result *qn_study_growth(const qn_trial *trial) {
    static const qn_growth_request whole = {0};
    study self = {.request = trial->study_context != NULL ? trial->study_context : &whole};
    qn_findings saved = {0};
    if (self.request == &whole && trial->store != NULL) {
        const qn_setup setup = qn_trial_setup(trial);
        qn_revisit_failures(trial->store, trial->property->name, &setup, true, &saved);
    }
    if (qn_ends_trial(&saved)) {
        return qn_trial_conclude(trial, &saved, 1);
    }
    self.subject = qn_subject_new(trial, least_max_size_for(trial, self.request));
    qn_text_add(&self.subject->findings.remarks, qn_text_string(&saved.remarks));
    qn_findings_release(&saved);
    self.causes = qn_causes_new(self.subject);
    if (qn_subject_goes_on(self.subject)) {
        investigate(&self);
        drop_explained_failures(&self);
        show_patterns_of_overflows(&self);
    }
    qn_result *result = conclude(&self);
    if (self.subject->cost->check != NULL) {
        *trial->notices &= ~(unsigned)QN_NOTICE_UNMETERED_WORK; /* the clock has seen it */
    }
    qn_ladder_free(self.ladder);
    qn_trees_release(&self.kept);
    qn_saved_cases_release(&self.saved);
    qn_causes_free(self.causes);
    qn_subject_free(self.subject);
    return result;
}
