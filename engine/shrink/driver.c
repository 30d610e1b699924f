/* The order of the passes: costly ones wait until the cheaper ones stall. */
#include "shrink/shrinker.h"

/* It has one of these, or both. A tier ends with one that has neither. */
typedef struct pass {
    qn_span_pass *at_span;
    qn_value_pass *at_value;
} pass;

static const pass cheap_passes[] = {
    {.at_span = qn_delete_items},
    {.at_span = qn_hoist_span},
    {.at_span = qn_join_lists},
    {.at_value = qn_compact_values},
    {.at_span = qn_empty_span},
    {.at_span = qn_zero_items},
    {.at_value = qn_lower_alike},
    {.at_value = qn_lower_integer},
    {.at_value = qn_round_alike},
    {.at_value = qn_round_real},
    {.at_span = qn_take_earlier_branch},
    {.at_span = qn_sort_items},
    {qn_call_shrinker, qn_call_shrinker_of_value},
    {0},
};
static const pass two_place_passes[] = {
    {.at_span = qn_remove_vertices},
    {.at_span = qn_delete_and_renumber},
    {.at_span = qn_delete_turns},
    {.at_span = qn_delete_lines},
    {.at_span = qn_tame_reals},
    {.at_span = qn_shorten_spelling},
    {qn_swap_spans, qn_swap_values},
    {.at_value = qn_lower_all},
    {.at_value = qn_lower_pairs},
    {.at_value = qn_scan_integer},
    {0},
};
static const pass thorough_passes[] = {
    {.at_span = qn_delete_items},
    {.at_span = qn_delete_two_items},
    {.at_value = qn_lower_integer},
    {.at_span = qn_take_earlier_branch},
    {0},
};
static const pass *const tiers[] = {cheap_passes, two_place_passes, thorough_passes};

enum {
    MOST_VISITING_RUNS = 100000
};

static void run_pass(qn_shrinker *shrinker, const pass *each) {
    const qn_tree *tree = shrinker->tree;
    for (uint32_t node = 0; node < qn_tree_len(tree) && !shrinker->has_ended; node++) {
        const bool is_scalar = qn_is_scalar(qn_shape_at(tree, node));
        shrinker->wasted_bytes = 0;
        if (!is_scalar && each->at_span != NULL) {
            each->at_span(shrinker, node);
        }
        for (qn_place place = qn_place_of(node);
             is_scalar && each->at_value != NULL && qn_has_place(tree, place) &&
             !qn_is_fruitless(shrinker);
             place.item++) {
            each->at_value(shrinker, place);
        }
    }
}

void qn_run_passes(qn_shrinker *shrinker, bool only_cheap) {
    const size_t tier_count = only_cheap ? 1 : QN_COUNT(tiers);
    for (size_t tier = 0; tier < tier_count && !shrinker->has_ended;) {
        const uint64_t before = shrinker->job->shrinks;
        shrinker->is_thorough = tiers[tier] == thorough_passes;
        for (const pass *each = tiers[tier]; each->at_span != NULL || each->at_value != NULL;
             each++) {
            run_pass(shrinker, each);
        }
        tier = shrinker->job->shrinks != before ? 0 : tier + 1;
    }
}

static void shrink(qn_shrinking *job, qn_candidate_visitor *visitor) {
    /* A best case stays one that its search could have made. */
    const bool is_best = job->verdict->kind == QN_VERDICT_PASSED;
    qn_shrinker shrinker = {.job = job,
                            .tree = job->tree,
                            .visitor = visitor,
                            .frozen = QN_SHAPE_FROZEN | QN_SHAPE_DERIVED |
                                      (is_best ? QN_SHAPE_LOCKED : 0)};
    *qn_index_at(&shrinker.judged, qn_quick_hash(job->tree, 0)) = QN_REJECTED;
    qn_run_passes(&shrinker, false);
    qn_try_detours(&shrinker);
    qn_tree_release(&shrinker.candidate);
    qn_tree_release(&shrinker.record);
    qn_tree_release(&shrinker.base);
    qn_outcome_release(&shrinker.outcome);
    qn_index_release(&shrinker.judged);
    QN_RELEASE(&shrinker.row.starts);
    QN_RELEASE(&shrinker.nodes);
    QN_RELEASE(&shrinker.other_row.starts);
    qn_items_release(&shrinker.items);
    QN_RELEASE(&shrinker.order);
    QN_RELEASE(&shrinker.places);
}

void qn_shrink(qn_shrinking *job) {
    shrink(job, NULL);
}

void qn_visit_candidates(qn_executor *executor, const qn_tree *tree, uint64_t size,
                         qn_candidate_visitor *visitor) {
    qn_tree own = {0};
    qn_tree_copy(&own, tree);
    qn_verdict verdict = {.kind = QN_VERDICT_FAILED};
    qn_shrinking job = {.executor = executor,
                        .size = size,
                        .max_runs = MOST_VISITING_RUNS,
                        .deadline_ms = INFINITY,
                        .tree = &own,
                        .verdict = &verdict};
    shrink(&job, visitor);
    qn_tree_release(&own);
}
