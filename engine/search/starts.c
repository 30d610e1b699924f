#include "search/starts.h"

#include "search/explore.h"

bool qn_test_first_starts(qn_starts *starts) {
    uint64_t untested = 0;
    uint32_t count = 0;
    starts->untested_sites = starts->late_count = 0;
    for (uint32_t start = 1; start <= QN_MAX(count, 1); start++) {
        const qn_outcome *outcome = starts->test(starts, start, NULL);
        if (outcome == NULL) {
            break;
        }
        count = QN_MAX(count, outcome->starts);
        untested |= outcome->verdict.kind == QN_VERDICT_PASSED ? ~outcome->start_sites : UINT64_MAX;
    }
    starts->untested_sites = untested;
    return count > 0;
}

void qn_test_late_starts(qn_starts *starts) {
    uint32_t start = 1;
    while (start <= starts->late_count && starts->test(starts, start, &starts->model) != NULL) {
        start++;
    }
    starts->late_count = 0;
}

uint64_t qn_budget_after_known_inputs(const qn_plan *plan, bool has_starts, uint64_t before,
                                      qn_findings *findings) {
    if (has_starts) {
        return QN_MAX(plan->budget, findings->tally.cases - before + plan->budget / 2);
    }
    if (plan->budget == 0 && findings->ending == QN_ENDED_BY_BUDGET) {
        findings->tally = (qn_tally){0}; /* the case that only asked for starts is no test */
    }
    return plan->budget;
}
