/* A run of random cases, which grow in size. */
#include "search/explore.h"

#include "platform/clock.h"
#include "platform/interrupt.h"

enum {
    /* The run gives up after this many discards for each test that was asked for. */
    DISCARDS_PER_TEST = 20,
    LEAST_DISCARDS = 1000,
    MOST_TO_COVER = 100000
};

/* From 0 to 1. Discards count a little, since it may be the small cases that are discarded. */
static double growth(const qn_plan *plan, const qn_tally *tally) {
    const uint64_t ramp = QN_MIN(plan->budget, (uint64_t)QN_LONGEST_RAMP);
    const uint64_t passed = tally->cases - tally->discards;
    const uint64_t place = passed % ramp + tally->discards / 4 % ramp;
    return place + 1 < ramp ? (double)place / (double)(ramp - 1) : 1;
}

/* The budget doubles for as long as it cannot be told whether qn_cover has its shares. */
static bool has_budget(uint64_t *budget, qn_findings *findings) {
    const qn_tally *tally = &findings->tally;
    const uint64_t passed = tally->cases - tally->discards;
    if (passed == *budget && qn_findings_judge_coverage(findings) == QN_COVERAGE_UNCLEAR &&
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

void qn_explore_at_random(const qn_plan *plan, qn_executor *executor, qn_findings *findings) {
    const double deadline = qn_now_ms() + (double)plan->time_limit_ms;
    qn_tally *tally = &findings->tally;
    qn_tree record = {0};
    qn_outcome outcome = {0};
    uint32_t starts = 1;
    uint32_t allocations = 0;
    for (uint64_t budget = plan->budget; has_budget(&budget, findings);) {
        if (qn_is_interrupted()) {
            findings->ending = QN_ENDED_BY_INTERRUPT;
            break;
        }
        qn_input input = qn_random_input(plan, tally->cases, growth(plan, tally));
        input.start = plan->uses_starts && tally->cases < starts ? (uint32_t)tally->cases + 1 : 0;
        input.allocations = allocations;
        tally->cases++;
        executor->execute(executor, &input, &record, &outcome, NULL);
        starts = QN_MAX(starts, outcome.starts);
        allocations = qn_usual_allocations(allocations, &outcome);
        qn_count_classes(&findings->classes, &outcome);
        if (plan->ends_on_target && qn_guides_search(&outcome)) {
            findings->ending = QN_ENDED_BY_TARGET;
            break;
        }
        if (outcome.verdict.kind != QN_VERDICT_PASSED &&
            qn_findings_judge(findings, &outcome, &record, input.size)) {
            break;
        }
        if (plan->time_limit_ms != QN_UNLIMITED && qn_now_ms() >= deadline) {
            findings->ending = QN_ENDED_BY_TIME;
            qn_findings_judge_coverage(findings);
            break;
        }
    }
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
}
