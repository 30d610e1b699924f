/* A run of random cases, which grow in size. */
#include "search/explore.h"

#include "platform/clock.h"
#include "platform/interrupt.h"
#include "search/starts.h"

enum {
    /* The run gives up after this many discards for each test that was asked for. */
    DISCARDS_PER_TEST = 20,
    LEAST_DISCARDS = 1000,
    MOST_TO_COVER = 100000
};

/* From 0 to 1. Discards count a little, since it may be the small cases that are discarded. */
static double growth(const qn_plan *plan, const qn_tally *tally) {
    const uint64_t ramp = QN_MAX(QN_MIN(plan->budget, (uint64_t)QN_LONGEST_RAMP), 1);
    const uint64_t passed = tally->cases - tally->discards;
    const uint64_t place = passed % ramp + tally->discards / 4 % ramp;
    return place + 1 < ramp ? (double)place / (double)(ramp - 1) : 1;
}

/* The budget doubles for as long as it cannot be told whether qn_cover has its shares. */
static bool has_budget(uint64_t *budget, qn_findings *findings) {
    const qn_tally *tally = &findings->tally;
    const uint64_t passed = tally->cases - tally->discards;
    if (passed >= *budget && qn_findings_judge_coverage(findings) == QN_COVERAGE_UNCLEAR &&
        passed < MOST_TO_COVER) {
        *budget = QN_MIN(2 * passed, (uint64_t)MOST_TO_COVER);
    }
    return passed < *budget &&
           (tally->discards < LEAST_DISCARDS || tally->discards / DISCARDS_PER_TEST < *budget);
}

qn_input qn_random_input(const qn_plan *plan, uint64_t nth, double reach) {
    return (qn_input){
        /* The first case is the simplest: no run should miss it. */
        .mode = nth == 0 && plan->budget > 1 ? QN_MODE_REPLAY : QN_MODE_RANDOM,
        .seed = qn_hash_mix(plan->seed, nth),
        .size = (uint64_t)(reach * (double)plan->max_size + 0.5),
        .reach = reach,
        .held_seed = plan->seed,
        .step = nth,
    };
}

typedef struct random_run {
    qn_starts starts;
    const qn_plan *plan;
    qn_executor *executor;
    qn_findings *findings;
    qn_tree record;
    qn_outcome outcome;
    qn_chances chances;
} random_run;

/* But for its budget. */
static bool has_ended(const random_run *self) {
    if (self->findings->ending == QN_ENDED_BY_BUDGET && qn_is_interrupted()) {
        self->findings->ending = QN_ENDED_BY_INTERRUPT;
    }
    return self->findings->ending != QN_ENDED_BY_BUDGET;
}

static void test_case(random_run *self, uint32_t start, const qn_tree *model) {
    qn_findings *findings = self->findings;
    qn_outcome *outcome = &self->outcome;
    const double reach = model != NULL ? 1 : growth(self->plan, &findings->tally);
    qn_input input = qn_random_input(self->plan, findings->tally.cases++, reach);
    input.start = start;
    input.proposal = model;
    input.chances = self->chances;
    self->executor->execute(self->executor, &input, &self->record, outcome, NULL);
    self->chances = qn_usual_chances(self->chances, outcome);
    qn_watch_for_starts(&self->starts, outcome, &self->record);
    qn_count_classes(&findings->classes, outcome);
    if (self->plan->ends_on_target && qn_guides_search(outcome)) {
        findings->ending = QN_ENDED_BY_TARGET;
    } else if (outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_findings_judge(findings, outcome, &self->record, input.size);
    }
}

static const qn_outcome *test_start(qn_starts *starts, uint32_t start, const qn_tree *model) {
    random_run *self = (random_run *)starts;
    if (has_ended(self)) {
        return NULL;
    }
    test_case(self, start, model);
    return &self->outcome;
}

void qn_explore_at_random(const qn_plan *plan, qn_executor *executor, qn_findings *findings) {
    const double deadline = qn_now_ms() + (double)plan->time_limit_ms;
    random_run self = {
        .starts.test = test_start, .plan = plan, .executor = executor, .findings = findings};
    const bool has_starts = plan->uses_starts && qn_test_first_starts(&self.starts);
    uint64_t budget = qn_budget_after_known_inputs(plan, has_starts, 0, findings);
    while (!has_ended(&self) && has_budget(&budget, findings)) {
        if (plan->time_limit_ms != QN_UNLIMITED && findings->tally.cases > 0 &&
            qn_now_ms() >= deadline) {
            findings->ending = QN_ENDED_BY_TIME;
            qn_findings_judge_coverage(findings);
        } else {
            test_case(&self, 0, NULL);
            qn_test_late_starts(&self.starts);
            budget = self.chances.threads > 0 ? QN_MAX(budget, plan->budget_with_threads) : budget;
        }
    }
    qn_tree_release(&self.starts.model);
    qn_tree_release(&self.record);
    qn_outcome_release(&self.outcome);
}
