/* One of a trial's explorations, and its dealings with the store. */
#include "run/trial.h"

#include "platform/clock.h"
#include "run/revisit.h"
#include "run/samples.h"
#include "store/autosave.h"

/* Saves a search's best cases as it goes, and passes its progress on. */
typedef struct saver {
    qn_progress_callback callback;
    const qn_setup *setup;
    qn_autosave autosave;
} saver;

static void save_progress(qn_progress_callback *callback, const qn_progress *progress) {
    saver *self = (saver *)callback;
    if (progress->journal != NULL) {
        qn_autosave_if_due(&self->autosave, progress->journal);
    }
    qn_tell_progress(self->setup, progress);
}

static void search_once(const qn_trial *trial, const qn_plan *plan, qn_findings *findings) {
    const qn_setup setup = qn_trial_setup(trial);
    saver saving = {
        {save_progress},
        &setup,
        {.store = trial->store, .property = trial->property->name, .size = plan->max_size}};
    qn_setup exploring = setup;
    if (trial->store != NULL && trial->is_search) {
        exploring.on_progress = &saving.callback;
    }
    qn_findings explored = {0};
    qn_explore_isolated(&exploring, plan, &explored);
    qn_findings_merge(findings, &explored);
}

/* Leaves in `starts` all that the store then has. A failure that another has saved ends the search.
 */
static void exchange_cases(const qn_trial *trial, uint64_t size, qn_findings *findings,
                           qn_trees *starts) {
    const qn_setup setup = qn_trial_setup(trial);
    qn_autosave autosave = {.store = trial->store, .property = trial->property->name, .size = size};
    qn_autosave_now(&autosave, &findings->archive);
    qn_findings revisited = {0};
    qn_trees_release(starts);
    qn_revisit(trial->store, trial->property->name, &setup, &revisited, starts);
    if (!qn_ends_trial(&revisited)) {
        QN_RELEASE(&revisited.remarks);
    }
    qn_findings_merge(findings, &revisited);
}

void qn_trial_search(const qn_trial *trial, const qn_plan *plan, qn_findings *findings) {
    const uint64_t sync_ms = qn_trial_count(trial, QN_OPTION_SYNC_MS);
    if (sync_ms == QN_UNLIMITED || trial->store == NULL || plan->strategy == NULL) {
        search_once(trial, plan, findings);
        return;
    }
    const double end_ms = qn_now_ms() + (double)plan->time_limit_ms;
    const uint64_t cases_before = findings->tally.cases;
    qn_trees starts = {0};
    for (qn_plan part = *plan;; part.seed++) {
        const double left_ms = QN_MAX(end_ms - qn_now_ms(), 1);
        part.time_limit_ms = (uint64_t)QN_MIN(left_ms, (double)sync_ms);
        search_once(trial, &part, findings);
        const uint64_t cases = findings->tally.cases - cases_before;
        if (findings->ending != QN_ENDED_BY_TIME || qn_now_ms() >= end_ms ||
            cases >= plan->budget) {
            break;
        }
        exchange_cases(trial, plan->max_size, findings, &starts);
        if (qn_ends_trial(findings)) {
            break;
        }
        part.budget = plan->budget != QN_UNLIMITED ? plan->budget - cases : QN_UNLIMITED;
        part.uses_starts = false;
        part.known_cases = starts.items;
        part.known_case_count = starts.len;
    }
    qn_trees_release(&starts);
}

void qn_trial_explore(const qn_trial *trial, uint64_t nth, qn_findings *findings) {
    const qn_setup setup = qn_trial_setup(trial);
    const char *name = trial->property->name;
    qn_plan plan = qn_trial_plan(trial, qn_trial_index(trial, nth));
    qn_trees starts = {0};
    if (nth == 0 && trial->store != NULL && trial->reads_store) {
        qn_revisit(trial->store, name, &setup, findings, &starts);
    }
    if (nth == 0 && !qn_ends_trial(findings)) {
        qn_check_samples(trial, findings);
    }
    if (trial->known_case != NULL) {
        *QN_PUSH(&starts) = (qn_tree){0};
        qn_tree_copy(QN_LAST(&starts), trial->known_case);
    }
    if (!qn_ends_trial(findings)) {
        const qn_trace trace = {trial->trace, name, qn_trial_index(trial, nth)};
        plan.trace = trial->trace > 0 ? &trace : NULL;
        plan.keeps_history = trial->keeps_history || trial->trace > 0;
        plan.known_cases = starts.items;
        plan.known_case_count = starts.len;
        trial->search(trial, &plan, findings);
    }
    qn_trees_release(&starts);
}
