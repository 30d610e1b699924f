#include "search/findings.h"

#include "platform/interrupt.h"

const char *qn_first_remark(const qn_text *remarks, const char *beginning) {
    for (size_t at = 0; at < remarks->len; at += strcspn(remarks->items + at, "\n") + 1) {
        if (strncmp(remarks->items + at, beginning, strlen(beginning)) == 0) {
            return remarks->items + at + strlen(beginning);
        }
    }
    return NULL;
}

void qn_tally_discard(qn_tally *tally, const qn_verdict *verdict, uint64_t count) {
    for (size_t i = 0; i < QN_DISCARD_REASONS; i++) {
        qn_discard_reason *reason = &tally->reasons[i];
        if (reason->count == 0) {
            reason->verdict = *verdict;
        }
        if (reason->verdict.identity == verdict->identity) {
            reason->count += count;
            return;
        }
    }
}

bool qn_findings_judge(qn_findings *findings, const qn_outcome *outcome, const qn_tree *record,
                       uint64_t size) {
    if (qn_is_discard(outcome->verdict.kind) && qn_is_interrupted()) {
        findings->tally.cases--; /* it may have been cut off */
        return false;
    }
    if (qn_is_discard(outcome->verdict.kind)) {
        findings->tally.discards++;
        findings->tally.outside_domain += outcome->verdict.kind == QN_VERDICT_OUTSIDE_DOMAIN;
        qn_tally_discard(&findings->tally, &outcome->verdict, 1);
        return false;
    }
    findings->ending = QN_ENDED_BY_VERDICT;
    findings->verdict = outcome->verdict;
    findings->size = size;
    qn_tree_copy(&findings->tree, record);
    return true;
}

qn_coverage qn_findings_judge_coverage(qn_findings *findings) {
    if (findings->ending != QN_ENDED_BY_BUDGET && findings->ending != QN_ENDED_BY_TIME) {
        return QN_COVERED;
    }
    const qn_coverage coverage = qn_class_counts_judge(
        &findings->classes, findings->tally.cases - findings->tally.discards, &findings->verdict);
    findings->ending = coverage == QN_COVERAGE_MISSED ? QN_ENDED_BY_VERDICT : findings->ending;
    return coverage;
}

static void merge_tally(qn_tally *all, const qn_tally *later) {
    all->cases += later->cases;
    all->discards += later->discards;
    all->outside_domain += later->outside_domain;
    all->nans += later->nans;
    all->work += later->work;
    for (size_t i = 0; i < QN_DISCARD_REASONS && later->reasons[i].count > 0; i++) {
        qn_tally_discard(all, &later->reasons[i].verdict, later->reasons[i].count);
    }
}

void qn_findings_merge(qn_findings *all, qn_findings *later) {
    qn_archive_merge(&all->archive, &later->archive, all->tally.cases);
    qn_front_merge(&all->front, &later->front, all->tally.cases);
    merge_tally(&all->tally, &later->tally);
    qn_class_counts_merge(&all->classes, &later->classes);
    QN_EXTEND(&all->histories, later->histories.items,
              QN_MIN(later->histories.len, QN_MOST_HISTORIES - all->histories.len));
    all->ending = later->ending;
    all->verdict = later->verdict;
    all->size = later->size;
    all->slowest_ms = QN_MAX(all->slowest_ms, later->slowest_ms);
    all->used_saved_cases |= later->used_saved_cases;
    qn_text_add(&all->remarks, qn_text_string(&later->remarks));
    QN_SWAP(&all->tree, &later->tree);
    qn_findings_release(later);
}

void qn_findings_release(qn_findings *findings) {
    qn_archive_release(&findings->archive);
    qn_front_release(&findings->front);
    qn_class_counts_release(&findings->classes);
    QN_RELEASE(&findings->histories);
    qn_tree_release(&findings->tree);
    QN_RELEASE(&findings->remarks);
    *findings = (qn_findings){0};
}
