/* A move is one kind of edit to a choice tree. It knows the tree's structure, and nothing of the
 * problem. To add one, write it in its family's file, declare it here and list it in mutator.c. */
#ifndef QN_MUTATE_MOVE_H
#define QN_MUTATE_MOVE_H

#include "choice/edit.h"
#include "choice/random.h"
#include "choice/scalar.h"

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
    QN_HAS_STALLED = 1 << 7
};

uint32_t qn_features_of(const qn_tree *tree);

enum {
    /* The sizes of a move: 0 is the least that it can do, and the last is all that it can. */
    QN_SCALES = 8,
    QN_TRAIL = 4
};

/* One edit in progress, and scratch space that is kept from edit to edit. */
typedef struct qn_edit {
    qn_rng rng;
    qn_tree *tree;
    uint32_t scale;
    struct qn_sift *sift;
    const qn_nodes *trail; /* QN_TRAIL ancestors of the tree, from ever longer ago; or empty */

    uint32_t node;         /* the site; afterwards, the place that was changed */
    QN_VEC(uint32_t) path; /* from the root to the site, or beyond it */

    /* At a QN_SITE_ROW. */
    qn_row row;
    uint32_t item;    /* the site's; 0 if the row is empty */
    uint32_t counter; /* the node that holds the row's length, or 0 */

    qn_nodes nodes;
    qn_nodes other_nodes;
    qn_row other_row;
    QN_VEC(long) keys;
    QN_VEC(size_t) order;
} qn_edit;

void qn_edit_release(qn_edit *edit);

typedef struct qn_move {
    const char *name;
    /* Returns false, having changed nothing, if the move cannot be made here. */
    bool (*apply)(qn_edit *edit);
    qn_site site;
    uint32_t needs; /* QN_HAS_ flags */
    float weight;   /* its odds before anything is learnt */
} qn_move;

/* values.c */
extern const qn_move qn_move_step, qn_move_redraw, qn_move_bound, qn_move_copy, qn_move_pair,
    qn_move_rename, qn_move_scatter, qn_move_drift;
/* order.c */
extern const qn_move qn_move_swap, qn_move_rotate, qn_move_reverse, qn_move_sort, qn_move_deal;
/* items.c */
extern const qn_move qn_move_insert, qn_move_delete, qn_move_shift, qn_move_clone, qn_move_twin,
    qn_move_widen, qn_move_analogy, qn_move_link, qn_move_borrow;
/* patterns.c */
extern const qn_move qn_move_repeat, qn_move_ramp, qn_move_line, qn_move_mirror, qn_move_pump,
    qn_move_stretch;
/* spans.c */
extern const qn_move qn_move_refill, qn_move_branch, qn_move_graft, qn_move_nest, qn_move_neighbor;

/* Finding places: site.c. */

/* Picks a site at or round the node `near`, or anywhere if that is 0. Of rows inside each other, it
 * takes the innermost unless `outer`. */
bool qn_edit_locate(qn_edit *edit, qn_site site, uint32_t near, bool outer);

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

/* A random node that is like this one, or 0. */
uint32_t qn_edit_find_like(qn_edit *edit, uint32_t node);
/* The place of a random movable scalar among some nodes of the edit's tree, or `count`. */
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

qn_delta qn_edit_delta(qn_edit *edit, const qn_node *node, uint32_t scale);

/* Stops at the bounds. */
static inline qn_value qn_add_delta(const qn_shape *shape, qn_value value, qn_delta delta) {
    if (shape->kind == QN_NODE_REAL) {
        return qn_real(qn_clamp_real(shape, value.real + (delta.up ? delta.real : -delta.real)));
    }
    return qn_integer(qn_moved(shape, value.integer, delta.integer, delta.up));
}

/* Changes a scalar by a delta of this scale, away from a bound that it is at. */
void qn_edit_nudge(qn_edit *edit, qn_node *node, uint32_t scale);

/* Rows: row.c. */

typedef struct qn_range {
    uint32_t from;
    uint32_t count;
} qn_range;

/* At least `least` items, as many as the scale says, with the site's among them. The count is 0 if
 * the row is too short. */
qn_range qn_edit_range(qn_edit *edit, uint32_t least);
/* From 1 to the most items that the row may have, as the scale says; 0 if it may have none. */
uint32_t qn_edit_count(qn_edit *edit);

static inline qn_node *qn_edit_item(const qn_edit *edit, uint32_t item) {
    return &edit->tree->nodes.items[qn_row_node(&edit->row, item)];
}

/* Appends some items of the row to the edit's `nodes`. */
static inline void qn_edit_take(qn_edit *edit, uint32_t from, uint32_t count) {
    qn_row_copy(&edit->nodes, edit->tree, &edit->row, from, count);
}

/* Replaces a range by the `count` items in `nodes`. If the row gets too long, items are dropped
 * from one of its ends. */
bool qn_edit_replace(qn_edit *edit, qn_range range, uint32_t count);
/* Puts those items at `at`: between the items there, or over those that follow, or if `backward`
 * over those before. */
bool qn_edit_put(qn_edit *edit, uint32_t at, uint32_t count, bool backward);

/* Leaves the directive to call a node's neighbor: spans.c. */
void qn_call_neighbor_at(qn_tree *tree, uint32_t node);

#endif
