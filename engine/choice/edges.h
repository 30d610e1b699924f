/* Lists that can be read as a graph: each item has two integers of one range, which are the *ends*
 * of an edge, and each value in that range is a vertex. No generator need say so. */
#ifndef QN_CHOICE_EDGES_H
#define QN_CHOICE_EDGES_H

#include "choice/row.h"

enum {
    /* Of one item. */
    QN_MOST_EDGE_NODES = 8
};

static inline bool qn_are_ends(const qn_shape *a, const qn_shape *b) {
    const uint32_t unfit = QN_SHAPE_NOMINAL | QN_SHAPE_CHARACTER | QN_SHAPE_PACKED |
                           QN_SHAPE_LOCKED | QN_SHAPE_FROZEN | QN_SHAPE_BIASED;
    return a->kind == QN_NODE_INTEGER && a->tag == b->tag && a->key != b->key &&
           ((a->flags | b->flags) & unfit) == 0 && a->min.integer == b->min.integer &&
           a->max.integer == b->max.integer && qn_width(a) > 1;
}

/* Gives the offsets of the ends in the item at a node. Returns false if it has none. */
bool qn_find_ends(const qn_tree *tree, uint32_t item, uint32_t ends[2]);

/* It is good until the tree's nodes move. */
typedef struct qn_edges {
    qn_node *items;
    uint32_t count;
    uint32_t stride; /* the nodes of each */
    uint32_t ends[2];
    qn_shape vertices;
} qn_edges;

/* Returns false if a row is empty, or its items are not all edges of one form. */
bool qn_read_edges(qn_edges *edges, qn_tree *tree, const qn_row *row);

static inline int64_t *qn_end_of(const qn_edges *edges, uint32_t edge, uint32_t end) {
    return &edges->items[edge * edges->stride + edges->ends[end]].value.integer;
}

/* Makes every end that is one vertex another. */
void qn_replace_vertex(const qn_edges *edges, int64_t vertex, int64_t other);

#endif
