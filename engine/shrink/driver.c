/* The order of the passes: costly ones wait until the cheaper ones stall. */
#include "shrink/shrinker.h"

#include "mutate/mutator.h"

static qn_pass *const cheap_passes[] = {
    qn_delete_items,
    qn_hoist_span,
    qn_join_lists,
    qn_compact_values,
    qn_empty_span,
    qn_zero_items,
    qn_lower_alike,
    qn_lower_integer,
    qn_round_real,
    qn_take_earlier_branch,
    qn_sort_items,
    qn_call_shrinker,
    NULL,
};
static qn_pass *const two_place_passes[] = {
    qn_delete_and_renumber, qn_delete_turns, qn_swap_spans, qn_lower_all,
    qn_lower_pairs,         qn_scan_integer, NULL,
};
static qn_pass *const thorough_passes[] = {qn_delete_items, qn_delete_two_items, qn_lower_integer,
                                           qn_take_earlier_branch, NULL};
static qn_pass *const *const tiers[] = {cheap_passes, two_place_passes, thorough_passes};

enum {
    /* Random edits are for small cases that the passes have left in a local minimum. */
    MOST_NODES_TO_WANDER = 100,
    /* The way back from an edit can take a bisection of each value, so the runs are bounded too. */
    RUNS_PER_EDIT = 10,
    EDITS_PER_NODE = 7,
    MOST_VISITING_RUNS = 100000
};

static void descend(qn_shrinker *shrinker, size_t tier_count) {
    for (size_t tier = 0; tier < QN_MIN(tier_count, QN_COUNT(tiers)) && !shrinker->has_ended;) {
        const uint64_t before = shrinker->job->shrinks;
        shrinker->is_thorough = tiers[tier] == thorough_passes;
        for (qn_pass *const *pass = tiers[tier]; *pass != NULL; pass++) {
            for (uint32_t node = 0; node < qn_tree_len(shrinker->tree); node++) {
                (*pass)(shrinker, node);
            }
        }
        tier = shrinker->job->shrinks != before ? 0 : tier + 1;
    }
}

/* Shrinks from a random edit that still fails. Returns whether that led to a simpler case; if not,
 * the case is put back. */
static bool detour(qn_shrinker *shrinker, const qn_tree *home) {
    qn_shrinking *job = shrinker->job;
    const qn_shrinking before = *job;
    const qn_verdict verdict = *job->verdict;
    if (qn_tree_len(&shrinker->candidate) > 2 * qn_tree_len(home) ||
        qn_judge(shrinker, true) != QN_ACCEPTED) {
        return false;
    }
    descend(shrinker, 1);
    if (qn_compare_spans(shrinker->tree, 0, home, 0) < 0) {
        return true;
    }
    qn_tree_copy(shrinker->tree, home);
    *job->verdict = verdict;
    job->shrinks = before.shrinks;
    job->runs_to_last_shrink = before.runs_to_last_shrink;
    return false;
}

static void wander(qn_shrinker *shrinker) {
    qn_mutator *mutator = qn_mutator_create();
    qn_edit edit = {.tree = &shrinker->candidate};
    qn_rng_seed(&edit.rng, 0);
    qn_tree home = {0};
    qn_tree_copy(&home, shrinker->tree);
    const uint32_t most_edits =
        QN_MIN(shrinker->job->wandering, EDITS_PER_NODE * qn_tree_len(&home));
    uint64_t last_run = shrinker->job->runs + most_edits * RUNS_PER_EDIT;
    for (uint32_t edits = 0;
         edits < most_edits && shrinker->job->runs < last_run && !shrinker->has_ended; edits++) {
        if (qn_mutate(mutator, &edit, &home) && detour(shrinker, &home)) {
            descend(shrinker, QN_COUNT(tiers));
            qn_tree_copy(&home, shrinker->tree);
            edits = 0;
            last_run = shrinker->job->runs + most_edits * RUNS_PER_EDIT;
        }
    }
    qn_tree_release(&home);
    qn_edit_release(&edit);
    qn_mutator_destroy(mutator);
}

/* Moves would change what is frozen. */
static bool may_wander(const qn_tree *tree) {
    bool may = qn_tree_len(tree) <= MOST_NODES_TO_WANDER;
    for (uint32_t node = 0; node < qn_tree_len(tree) && may; node++) {
        may = (qn_shape_at(tree, node)->flags & QN_SHAPE_FROZEN) == 0;
    }
    return may;
}

static void run_passes(qn_shrinking *job, qn_candidate_visitor *visitor) {
    /* A best case stays one that its search could have made. */
    const bool is_best = job->verdict->kind == QN_VERDICT_PASSED;
    qn_shrinker shrinker = {.job = job,
                            .tree = job->tree,
                            .visitor = visitor,
                            .frozen = QN_SHAPE_FROZEN | (is_best ? QN_SHAPE_LOCKED : 0)};
    *qn_index_at(&shrinker.judged, qn_tree_hash(job->tree)) = QN_REJECTED;
    descend(&shrinker, QN_COUNT(tiers));
    if (job->wandering > 0 && may_wander(job->tree)) {
        wander(&shrinker);
    }
    qn_tree_release(&shrinker.candidate);
    qn_tree_release(&shrinker.record);
    qn_tree_release(&shrinker.base);
    qn_outcome_release(&shrinker.outcome);
    qn_index_release(&shrinker.judged);
    QN_RELEASE(&shrinker.row.starts);
    QN_RELEASE(&shrinker.nodes);
    QN_RELEASE(&shrinker.other_nodes);
    QN_RELEASE(&shrinker.places);
}

void qn_shrink(qn_shrinking *job) {
    run_passes(job, NULL);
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
    run_passes(&job, visitor);
    qn_tree_release(&own);
}
