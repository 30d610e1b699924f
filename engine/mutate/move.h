/* A move is one kind of edit to a choice tree. It knows the tree's structure, and nothing of the
 * problem. To add one, define its qn_move in any file here, and name it in moves.h. */
#ifndef QN_MUTATE_MOVE_H
#define QN_MUTATE_MOVE_H

#include "choice/random.h"
#include "choice/row.h"
#include "mutate/corpus.h"

/* Where a move applies. */
typedef enum qn_site {
    QN_SITE_SCALAR,
    QN_SITE_ROW,
    QN_SITE_SPAN, /* a list, a group or an alternative */
    QN_SITE_ALTERNATIVE,
    QN_SITE_RECURSIVE,
    QN_SITE_STEERED,
    QN_SITE_ANY
} qn_site;

/* What a tree has for moves to work on. */
enum {
    QN_HAS_SCALAR = 1 << 0,
    QN_HAS_NUMBER = 1 << 1, /* a scalar whose order means something */
    QN_HAS_ROW = 1 << 2,
    QN_HAS_SPANS = 1 << 3, /* more than one list, or any group or alternative */
    QN_HAS_ALTERNATIVE = 1 << 4,
    QN_HAS_RECURSION = 1 << 5,
    QN_HAS_NEIGHBOR = 1 << 6,
    QN_HAS_STRING = 1 << 7,
    QN_HAS_PATTERN = 1 << 8,
    /* These are of the edit's corpus and comparisons. */
    QN_HAS_WORDS = 1 << 9,
    QN_HAS_SAMPLES = 1 << 10,
    QN_HAS_COMPARISONS = 1 << 11,
    /* These are of the tree again. */
    QN_HAS_REAL = 1 << 12,
    QN_HAS_POOL = 1 << 13,
    QN_HAS_EDGES = 1 << 14, /* see choice/edges.h */
    QN_HAS_BITS = 1 << 15   /* an integer too wide to be a count; or comparisons */
};

uint32_t qn_features_of(const qn_tree *tree);

enum {
    /* The sizes of a move: 0 is the least that it can do, and the last is all that it can. */
    QN_SCALES = 8,
    /* After so many steps with no record, a move's gains only win back what a reheating or a
     * restart gave up. They then excuse no cost. */
    QN_LONG_STALL = 4096,
    /* Copying or comparing so many packed items is about as much work as changing one. */
    QN_BULK_ITEMS = 8,
    /* Drawing an item at random is so many times that. */
    QN_FRESH_WORK = 4
};

/* What one move remembers in one search. Each move that has any defines this in its own file. */
typedef struct qn_move_state qn_move_state;

/* One edit in progress, and scratch space that is kept from edit to edit. */
typedef struct qn_edit {
    qn_rng rng;
    qn_tree *tree;
    const qn_corpus *corpus;                  /* may be NULL */
    const struct qn_comparisons *comparisons; /* likewise */
    uint32_t scale;
    qn_move_state *state; /* of the move that is being made */

    uint32_t work; /* roughly how many values the move has handled */

    qn_place place;        /* the site; afterwards, the place that was changed */
    QN_VEC(uint32_t) path; /* from the root to the site, or beyond it */

    /* At a QN_SITE_ROW. */
    qn_row row;
    uint32_t item;    /* the site's; 0 if the row is empty */
    qn_place counter; /* that holds the row's length, or the root */
    qn_items items;   /* to go into the row; empty at first */

    qn_nodes nodes;
    qn_nodes other_nodes;
    qn_row other_row;
    QN_VEC(uint8_t) bytes;
    QN_VEC(long) keys;
    QN_VEC(size_t) order;
} qn_edit;

void qn_edit_release(qn_edit *edit);

/* How a search is going, for one move. */
typedef struct qn_move_context {
    uint64_t steps;
    uint32_t stalled; /* steps since the last gain */
    uint64_t since_record;
    double gain;    /* of the last step; negative for a loss */
    double score;   /* that the last step had */
    bool has_moved; /* the search has left that step's parent */
    float reward;   /* that this move has earned lately; a usual gain adds a half */
} qn_move_context;

/* A move that takes many steps at a time rests between its runs: twice as long after each that is
 * in vain. */
typedef struct qn_rest {
    uint64_t began_at;
    uint64_t steps;
    uint64_t until;
} qn_rest;

/* `items` is the length of the list that each of its steps wrote anew. */
static inline void qn_begin_rest(qn_rest *rest, const qn_move_context *context, bool has_paid,
                                 uint32_t items) {
    enum {
        LONGEST_REST = 1 << 20,
        /* To write so many takes about as long as a usual step. */
        ITEMS_PER_STEP = 128
    };
    const uint64_t longer =
        2 * rest->steps + (context->steps - rest->began_at) * (1 + items / ITEMS_PER_STEP);
    rest->steps = has_paid ? 0 : QN_MIN(longer, (uint64_t)LONGEST_REST);
    rest->until = context->steps + rest->steps;
}

/* For `is_ready`, which is asked before each pick. */
static inline bool qn_has_rested(qn_rest *rest, const qn_move_context *context) {
    rest->began_at = context->steps;
    return context->steps >= rest->until;
}

/* What a move with state has. Each function may be NULL. */
typedef struct qn_stateful {
    size_t size; /* of its state, which starts as zeros */
    /* Whether it may be picked now. */
    bool (*is_ready)(qn_move_state *state, const qn_move_context *context);
    /* After each of its steps, it may make the next too, without being picked. */
    bool (*follow_up)(qn_edit *edit, const qn_move_context *context);
    /* Sees the case that the search goes on from, after a gain by any move. */
    void (*after_gain)(qn_move_state *state, const qn_tree *parent);
    void (*release)(qn_move_state *state);
} qn_stateful;

typedef struct qn_move {
    /* Returns false, having changed nothing, if the move cannot be made here. */
    bool (*apply)(qn_edit *edit);
    qn_site site;
    uint32_t needs;              /* QN_HAS_ flags */
    const qn_stateful *stateful; /* NULL for most */
} qn_move;

/* Finding places: site.c. */

/* Picks a site at or round a place, or anywhere if that is the root. Of rows
 * inside each other, it takes the innermost unless `outer`. */
bool qn_edit_locate(qn_edit *edit, qn_site site, qn_place near, bool outer);

static inline bool qn_is_locked(const qn_shape *shape) {
    return (shape->flags & QN_SHAPE_LOCKED) != 0;
}

static inline bool qn_is_movable(const qn_shape *shape) {
    return qn_is_variable(shape) && !qn_is_locked(shape);
}

static inline bool qn_is_number(const qn_shape *shape) {
    return qn_is_movable(shape) && (shape->flags & QN_SHAPE_NOMINAL) == 0;
}

/* Whether a span can stand in for another. */
static inline bool qn_is_like(const qn_shape *a, const qn_shape *b) {
    return a->tag == b->tag && a->kind == b->kind && qn_is_locked(a) == qn_is_locked(b);
}

/* A random node that is like this one, or 0. It is the same one only if that has several values. */
uint32_t qn_edit_find_like(qn_edit *edit, uint32_t node);
/* A random one of the choices at a node. */
static inline qn_place qn_edit_place_in(qn_edit *edit, uint32_t node) {
    const uint32_t count = qn_choices_at(edit->tree, node);
    return (qn_place){node, count > 1 ? qn_rng_below(&edit->rng, count) : 0};
}
/* The index of a random movable scalar among some nodes of the edit's tree, or `count`. */
uint32_t qn_edit_find_leaf(qn_edit *edit, const qn_node *nodes, uint32_t count);

static inline const qn_shape *qn_edit_shape(const qn_edit *edit, const qn_node *node) {
    return &edit->tree->shapes.items[node->shape];
}

/* Amounts: amount.c. */

/* From 1 to `max`, as large as the scale says. */
uint64_t qn_edit_amount(qn_edit *edit, uint64_t max, uint32_t scale);

/* An amount to add to scalars, in the form for each kind. */
typedef struct qn_delta {
    uint64_t integer;
    double real;
    bool up;
} qn_delta;

qn_delta qn_edit_delta(qn_edit *edit, const qn_shape *shape, qn_value value, uint32_t scale);

/* Stops at the bounds. */
static inline qn_value qn_add_delta(const qn_shape *shape, qn_value value, qn_delta delta) {
    if (shape->kind == QN_NODE_REAL) {
        return qn_real(qn_clamp_real(shape, value.real + (delta.up ? delta.real : -delta.real)));
    }
    return qn_integer(qn_moved(shape, value.integer, delta.integer, delta.up));
}

/* A scalar changed by a delta of this scale, away from a bound that it is at. */
qn_value qn_edit_nudged(qn_edit *edit, const qn_shape *shape, qn_value value, uint32_t scale);
/* Changes one of the tree's in that way. */
void qn_edit_nudge(qn_edit *edit, qn_place place, uint32_t scale);

/* Rows: row.c. */

typedef struct qn_range {
    uint32_t from;
    uint32_t count;
} qn_range;

/* For a move that comes back to a list: loads its row, or returns false if the node is none. */
bool qn_load_free_list(qn_edit *edit, uint32_t node);

/* At least `least` items, as many as the scale says, with the site's among them. The count is 0 if
 * the row is too short. */
qn_range qn_edit_range(qn_edit *edit, uint32_t least);
/* From 1 to the most items that the row may have, as the scale says; 0 if it may have none. */
uint32_t qn_edit_count(qn_edit *edit);

/* Adds some items of the row to the edit's `items`. */
static inline void qn_edit_take(qn_edit *edit, uint32_t from, uint32_t count) {
    qn_items_take(&edit->items, edit->tree, &edit->row, from, count);
}

/* Makes `nodes` some items of the row, with a node for each choice. It may move the shapes. */
static inline qn_node *qn_edit_read(qn_edit *edit, qn_nodes *nodes, uint32_t from, uint32_t count) {
    nodes->len = 0;
    qn_row_unpack(nodes, edit->tree, &edit->row, from, count);
    return nodes->items;
}

/* Adds the edit's `nodes`, which are `count` items, to its `items`. */
static inline void qn_edit_add_nodes(qn_edit *edit, uint32_t count) {
    qn_items_add(&edit->items, edit->nodes.items, (uint32_t)edit->nodes.len, count);
}

/* Room for the offsets of so many items, for qn_items_gather. */
static inline size_t *qn_edit_order(qn_edit *edit, uint32_t count) {
    QN_RESERVE(&edit->order, count);
    edit->work += count;
    return edit->order.items;
}

/* Replaces a range by the edit's `items`. If the row gets too long, items are dropped from one of
 * its ends. */
bool qn_edit_replace(qn_edit *edit, qn_range range);
/* Puts those items at `at`: between the items there, or over those that follow, or if `backward`
 * over those before. */
bool qn_edit_put(qn_edit *edit, uint32_t at, bool backward);

/* Leaves the directive to call a node's neighbor: spans.c. */
void qn_call_neighbor_at(qn_tree *tree, uint32_t node);

#endif
