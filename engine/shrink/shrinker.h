/* What the passes share. A pass makes candidates at one node; qn_try alone judges them. To add one,
 * write it in its family's file, declare it here and list it in driver.c. */
#ifndef QN_SHRINK_SHRINKER_H
#define QN_SHRINK_SHRINKER_H

#include "choice/edit.h"
#include "choice/simplicity.h"
#include "shrink/shrink.h"

typedef struct qn_shrinker {
    qn_shrinking *job;
    qn_tree *tree;                 /* the job's; it changes whenever a candidate is accepted */
    qn_candidate_visitor *visitor; /* if there is one, it gets them instead */
    bool has_ended;
    bool is_thorough; /* the cheap passes have stalled */
    uint32_t frozen;  /* the flags of shapes that must stay as they are */

    qn_tree candidate;
    qn_tree record;
    qn_outcome outcome;
    qn_index judged; /* from the hash of a candidate to its qn_judgement */

    /* Scratch space for the passes. */
    qn_tree base;
    qn_row row;
    qn_nodes nodes;
    qn_nodes other_nodes;
    QN_VEC(uint32_t) places;
} qn_shrinker;

typedef enum qn_judgement {
    QN_REJECTED,
    QN_INVALID, /* discarded, so it says nothing about its neighbors */
    QN_ACCEPTED,
    QN_NO_CANDIDATE /* said a user's shrinker */
} qn_judgement;

/* Makes the candidate a copy of the tree, to be edited. */
static inline qn_tree *qn_draft(qn_shrinker *shrinker) {
    qn_tree_copy(&shrinker->candidate, shrinker->tree);
    return &shrinker->candidate;
}

/* Runs the candidate. If it does what the case does, what it recorded becomes the tree: with
 * `anyhow` in any event, and otherwise if that is simpler. */
qn_judgement qn_judge(qn_shrinker *shrinker, bool anyhow);

/* For a candidate that calls the user's shrinker at a node. What that gives need not be simpler,
 * but must be new. */
qn_judgement qn_judge_users_candidate(qn_shrinker *shrinker, uint32_t node, uint64_t index);

/* Runs the candidate only to see what it records. Returns false if no more runs are allowed. */
bool qn_learn_record(qn_shrinker *shrinker);

static inline bool qn_try(qn_shrinker *shrinker) {
    return qn_judge(shrinker, false) == QN_ACCEPTED;
}

/* The shape of a node that exists and may change, or else NULL. */
static inline const qn_shape *qn_free_shape(const qn_shrinker *shrinker, uint32_t node) {
    if (shrinker->has_ended || node >= qn_tree_len(shrinker->tree)) {
        return NULL;
    }
    const qn_shape *shape = qn_shape_at(shrinker->tree, node);
    return (shape->flags & shrinker->frozen) == 0 ? shape : NULL;
}

static inline bool qn_is_free(const qn_shrinker *shrinker, uint32_t node, qn_node_kind kind) {
    const qn_shape *shape = qn_free_shape(shrinker, node);
    return shape != NULL && shape->kind == kind;
}

/* Whether a span exists, and all of it may change. */
bool qn_span_is_free(const qn_shrinker *shrinker, uint32_t node);

static inline qn_value qn_value_of(const qn_shrinker *shrinker, uint32_t node) {
    return shrinker->tree->nodes.items[node].value;
}

/* Finds the least number up to `known` that `attempt` accepts, if all above that one are accepted.
 */
void qn_find_least(qn_shrinker *shrinker, uint64_t known,
                   qn_judgement (*attempt)(qn_shrinker *shrinker, uint64_t number, const void *how),
                   const void *how);

typedef void qn_pass(qn_shrinker *shrinker, uint32_t node);

/* rows.c */
qn_pass qn_delete_items, qn_delete_two_items, qn_delete_and_renumber, qn_delete_turns,
    qn_join_lists, qn_zero_items;
/* spans.c */
qn_pass qn_hoist_span, qn_empty_span, qn_take_earlier_branch, qn_sort_items, qn_swap_spans;
/* integers.c */
qn_pass qn_compact_values, qn_lower_all, qn_lower_alike, qn_lower_integer, qn_scan_integer,
    qn_lower_pairs;
/* users.c */
qn_pass qn_call_shrinker;
/* reals.c */
qn_pass qn_round_real;

#endif
