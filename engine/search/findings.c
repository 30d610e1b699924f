#include "search/findings.h"

#include "platform/interrupt.h"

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
    for (size_t i = 0; i < QN_DISCARD_REASONS && later->reasons[i].count > 0; i++) {
        qn_tally_discard(all, &later->reasons[i].verdict, later->reasons[i].count);
    }
}

static void merge_bests(qn_findings *all, qn_findings *later) {
    qn_index places = {0};
    for (size_t i = 0; i < all->bests.len; i++) {
        *qn_index_at(&places, all->bests.items[i].rating.id) = i;
    }
    for (size_t i = 0; i < later->bests.len; i++) {
        qn_best *best = &later->bests.items[i];
        best->rating.step += all->tally.cases;
        const size_t place = *qn_index_at(&places, best->rating.id);
        if (place == QN_ABSENT) {
            *QN_PUSH(&all->bests) = *best;
            *best = (qn_best){0};
        } else if (best->rating.score > all->bests.items[place].rating.score) {
            QN_SWAP(best, &all->bests.items[place]);
        }
    }
    qn_index_release(&places);
}

void qn_findings_merge(qn_findings *all, qn_findings *later) {
    merge_bests(all, later);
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

void qn_bests_release(qn_bests *bests) {
    for (size_t i = 0; i < bests->len; i++) {
        QN_RELEASE(&bests->items[i].label);
        qn_tree_release(&bests->items[i].tree);
    }
    QN_RELEASE(bests);
}

/* The hottest block's best case that is not yet kept, or NULL. */
static qn_best *next_hot_spot(const qn_bests *bests, const qn_bests *kept) {
    qn_best *hottest = NULL;
    for (qn_best *best = bests->items; best < QN_END(bests); best++) {
        bool is_wanted = best->label.len > 0 &&
                         best->rating.score > (hottest != NULL ? hottest->rating.score : 1);
        for (size_t i = 0; i < kept->len && is_wanted; i++) {
            is_wanted = kept->items[i].rating.step != best->rating.step;
        }
        hottest = is_wanted ? best : hottest;
    }
    return hottest;
}

size_t qn_keep_hot_spots(qn_bests *bests) {
    enum {
        HOT_SPOTS = 3
    };
    qn_bests kept = {0};
    qn_bests blocks = {0};
    for (size_t i = 0; i < bests->len; i++) {
        qn_bests *to = qn_is_block_label(qn_text_string(&bests->items[i].label)) ? &blocks : &kept;
        *QN_PUSH(to) = bests->items[i];
    }
    QN_RELEASE(bests);
    qn_best *hottest = NULL;
    for (int place = 1; place <= HOT_SPOTS && (hottest = next_hot_spot(&blocks, &kept)) != NULL;
         place++) {
        qn_text_truncate(&hottest->label, 0);
        qn_text_format(&hottest->label, QN_HOT_SPOT_LABEL "%d", place);
        *QN_PUSH(&kept) = *hottest;
        *hottest = (qn_best){0};
    }
    *bests = kept;
    const size_t count = blocks.len;
    qn_bests_release(&blocks);
    return count;
}

void qn_findings_release(qn_findings *findings) {
    qn_bests_release(&findings->bests);
    qn_class_counts_release(&findings->classes);
    QN_RELEASE(&findings->histories);
    qn_tree_release(&findings->tree);
    QN_RELEASE(&findings->remarks);
    *findings = (qn_findings){0};
}
