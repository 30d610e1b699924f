/* What the passes share. A pass makes candidates at one span or value; qn_try alone judges them. To
 * add one, write it in its family's file, declare it here and list it in driver.c. */
#ifndef QN_SHRINK_SHRINKER_H
#define QN_SHRINK_SHRINKER_H

#include "choice/row.h"
#include "choice/simplicity.h"
#include "shrink/shrink.h"

typedef struct qn_shrinker {
    qn_shrinking *job;
    qn_tree *tree;                 /* the job's; it changes whenever a candidate is accepted */
    qn_candidate_visitor *visitor; /* if there is one, it gets them instead */
    bool has_ended;
    bool is_thorough; /* the cheap passes have stalled */
    uint32_t frozen;  /* the flags of shapes that must stay as they are */

    uint64_t run_bytes;    /* of all the candidates that were run */
    uint64_t wasted_bytes; /* of the candidates since the last that was accepted, at this node */

    qn_tree candidate;
    qn_tree record;
    qn_outcome outcome;
    qn_index judged; /* from the hash of a candidate to its qn_judgement */

    /* Scratch space for the passes. */
    qn_tree base;
    qn_row row;
    qn_row other_row;
    qn_items items;
    qn_nodes nodes;
    QN_VEC(qn_place) places;
    QN_VEC(size_t) order;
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

/* The same, with two spans exchanged, of which the first ends before the second: spans.c. */
bool qn_draft_exchange(qn_shrinker *shrinker, uint32_t first, uint32_t second);

/* Whether so much has been tried in vain at one node that the pass should go on to the next. Only
 * a long row of a large case gets there, where trying every item would take hours. */
static inline bool qn_is_fruitless(const qn_shrinker *shrinker) {
    return shrinker->has_ended || shrinker->wasted_bytes > (uint64_t)1 << 26;
}

enum {
    /* Passes that sort all the values of a case leave larger ones alone. */
    QN_MOST_TO_SORT = 1 << 17
};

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

static inline bool qn_is_free_value(const qn_shrinker *shrinker, qn_place place,
                                    qn_node_kind kind) {
    return qn_is_free(shrinker, place.node, kind) && qn_has_place(shrinker->tree, place);
}

/* Of a node that is not packed. */
static inline qn_value qn_value_of(const qn_shrinker *shrinker, uint32_t node) {
    return shrinker->tree->nodes.items[node].value;
}

/* Finds the least number up to `known` that `attempt` accepts, if all above that one are accepted.
 */
void qn_find_least(qn_shrinker *shrinker, uint64_t known,
                   qn_judgement (*attempt)(qn_shrinker *shrinker, uint64_t number, const void *how),
                   const void *how);

/* Runs the passes until they stall: driver.c. */
void qn_run_passes(qn_shrinker *shrinker, bool only_cheap);
/* Goes on from there by edits that are no simpler in themselves: detours.c. */
void qn_try_detours(qn_shrinker *shrinker);

/* One is called for each node that is no scalar, and the other for each scalar, packed or not. */
typedef void qn_span_pass(qn_shrinker *shrinker, uint32_t node);
typedef void qn_value_pass(qn_shrinker *shrinker, qn_place place);

/* rows.c */
qn_span_pass qn_delete_items, qn_delete_two_items, qn_delete_and_renumber, qn_delete_turns,
    qn_delete_lines, qn_join_lists, qn_zero_items;
/* spans.c */
qn_span_pass qn_hoist_span, qn_empty_span, qn_take_earlier_branch, qn_sort_items, qn_swap_spans;
qn_value_pass qn_swap_values;
/* integers.c */
qn_value_pass qn_compact_values, qn_lower_all, qn_lower_alike, qn_lower_integer, qn_scan_integer,
    qn_lower_pairs;
/* graphs.c */
qn_span_pass qn_remove_vertices;
/* spellings.c */
qn_span_pass qn_shorten_spelling;
/* users.c */
qn_span_pass qn_call_shrinker;
qn_value_pass qn_call_shrinker_of_value;
/* reals.c */
qn_value_pass qn_round_alike, qn_round_real;
qn_span_pass qn_tame_reals;

#endif
