/* After a failure: explores again, past the failures that are known. Single cases go to a worker,
 * so a crash costs one fork and not the search. */
#include "run/conclusion.h"

#include "exec/limits.h"
#include "platform/interrupt.h"
#include "run/drafts.h"
#include "run/samples.h"
#include "store/store.h"

enum {
    MOST_FAILURES = 100,
    /* However many hangs there are, a case gets this long before it is taken for another. */
    LEAST_TIMEOUT_MS = 1000
};

/* An executor for which a case that fails has passed, with no targets. */
typedef struct collector {
    qn_executor executor;
    const qn_trial *trial;
    qn_runner runner;
    qn_index identities;
    uint64_t hangs;
    QN_VEC(qn_findings) failures;
} collector;

static void keep(collector *self, const qn_verdict *verdict, const qn_tree *record, uint64_t size) {
    qn_findings *failure = QN_PUSH(&self->failures);
    *failure = (qn_findings){.ending = QN_ENDED_BY_VERDICT, .verdict = *verdict, .size = size};
    qn_tree_copy(&failure->tree, record);
    qn_drafts drafts;
    qn_drafts_begin(&drafts, self->trial, failure);
    qn_drafts_end(&drafts);
}

/* Hangs may be common, so the nth gets only an nth of the timeout. */
static void count_hang(collector *self, double slowest_ms) {
    const qn_setup *setup = &self->runner.setup;
    const double timeout_ms = (double)setup->case_timeout_ms;
    self->hangs++;
    const double share_ms = QN_MAX(timeout_ms / (double)(self->hangs + 1), LEAST_TIMEOUT_MS);
    self->runner.short_timeout_ms =
        QN_MAX(QN_MIN(share_ms, timeout_ms), qn_short_timeout(setup, slowest_ms));
}

static void execute(qn_executor *executor, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    collector *self = (collector *)executor;
    self->runner.executor.execute(&self->runner.executor, input, record, outcome, printed);
    if (outcome->verdict.kind != QN_VERDICT_FAILED) {
        return;
    }
    if (outcome->verdict.cause == QN_CAUSE_HANG) {
        count_hang(self, self->runner.worker.slowest_ms);
    }
    if (++*qn_index_count(&self->identities, outcome->verdict.identity) == 1 &&
        self->failures.len < MOST_FAILURES) {
        keep(self, &outcome->verdict, record, input->size);
    }
    outcome->verdict.kind = QN_VERDICT_PASSED;
    outcome->targets.len = outcome->features.len = 0;
}

static void run_saved_failures(collector *self) {
    qn_saved_cases cases = {0};
    qn_text ignored = {0};
    qn_tree record = {0};
    qn_outcome outcome = {0};
    qn_store_load_findings(self->trial->store, self->trial->property->name, &cases, &ignored);
    for (const qn_saved_case *each = cases.items; each < QN_END(&cases); each++) {
        const qn_input input = qn_replay_of(&each->tree, each->size);
        if (each->kind == QN_SAVED_FAILURE) {
            execute(&self->executor, &input, &record, &outcome, NULL);
        }
    }
    qn_saved_cases_release(&cases);
    QN_RELEASE(&ignored);
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
}

static void explore(collector *self, qn_result *result) {
    const qn_trial *trial = self->trial;
    uint64_t cases = 0;
    for (uint64_t nth = 0; nth < qn_trial_explorations(trial) && !qn_is_interrupted(); nth++) {
        qn_plan plan = qn_trial_plan(trial, qn_trial_index(trial, nth));
        plan.ends_on_target = false;
        plan.known_cases = trial->known_case;
        plan.known_case_count = trial->known_case != NULL;
        /* With no other limit, it was a failure that would have ended this. */
        if (plan.budget == QN_UNLIMITED && plan.time_limit_ms == QN_UNLIMITED) {
            plan.budget = 2 * result->findings.tally.cases;
        }
        qn_findings findings = {0};
        qn_explore(&plan, &self->executor, &findings);
        cases += findings.tally.cases;
        qn_findings_release(&findings);
    }
    qn_text *remarks = &result->findings.remarks;
    qn_text_add(remarks, "it kept going for ");
    qn_text_add_count(remarks, cases, "case");
    qn_text_add(remarks, self->failures.len == MOST_FAILURES
                             ? ", and had no room for more failures\n"
                             : "\n");
}

void qn_keep_going(const qn_trial *trial, qn_result *result) {
    const qn_setup setup = qn_trial_setup(trial);
    collector self = {.executor = {execute}, .trial = trial};
    qn_runner_init(&self.runner, &setup);
    ++*qn_index_count(&self.identities, result->findings.verdict.identity);
    if (result->verdict.cause == QN_CAUSE_HANG) {
        count_hang(&self, result->findings.slowest_ms);
    }
    if (trial->store != NULL) {
        run_saved_failures(&self);
    }
    qn_findings sampled = {0};
    qn_run_samples(trial, &self.executor, &sampled);
    qn_findings_release(&sampled);
    explore(&self, result);
    qn_runner_release(&self.runner);
    for (qn_findings *each = self.failures.items; each < QN_END(&self.failures); each++) {
        qn_result *other = qn_trial_conclude(trial, each, 1);
        qn_result_absorb(result, other);
        qn_result_free(other);
        qn_findings_release(each);
    }
    QN_RELEASE(&self.failures);
    qn_index_release(&self.identities);
}
