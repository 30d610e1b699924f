/* Editing choice trees, for the moves and the shrinker. An edit keeps the tree well formed; whether
 * the generators can make it is for the replay to say. */
#ifndef QN_CHOICE_EDIT_H
#define QN_CHOICE_EDIT_H

#include "choice/tree.h"

static inline bool qn_is_flat_list(const qn_tree *tree, uint32_t node) {
    const qn_node *list = &tree->nodes.items[node];
    return qn_shape_at(tree, node)->kind == QN_NODE_LIST && list->value.integer == list->size - 1;
}

/* The child of `parent` whose span holds `node`. */
static inline uint32_t qn_child_towards(const qn_tree *tree, uint32_t parent, uint32_t node) {
    if (qn_is_flat_list(tree, parent)) {
        return node;
    }
    uint32_t child = parent + 1;
    while (qn_span_end(tree, child) <= node) {
        child = qn_span_end(tree, child);
    }
    return child;
}

/* `node` must not be the root. */
uint32_t qn_parent_of(const qn_tree *tree, uint32_t node);

/* Replaces `removed` nodes from `at` on, which are whole children of `parent`, by `count` others
 * that are not in the tree's own array. Returns false, having done nothing, if the tree would be
 * too large. A list's length is the caller's to fix. */
bool qn_tree_splice(qn_tree *tree, uint32_t parent, uint32_t at, uint32_t removed,
                    const qn_node *nodes, size_t count);

/* Replaces a span by the one in `span`, which takes its key. */
bool qn_replace_span(qn_tree *tree, uint32_t node, qn_nodes *span);
/* Replaces a span by a hole. */
void qn_make_hole(qn_tree *tree, uint32_t node);

/* A hole with this key, to put in `tree`. */
qn_node qn_hole(qn_tree *tree, uint32_t key);
/* Gives a node, which is in `tree` or is meant for it, another key. */
void qn_set_key(qn_tree *tree, qn_node *node, uint32_t key);

/* Appends a copy of a span. */
static inline void qn_copy_span(qn_nodes *to, const qn_tree *tree, uint32_t node) {
    QN_EXTEND(to, &tree->nodes.items[node], tree->nodes.items[node].size);
}

/* Makes nodes that were copied from another tree fit for `tree`. */
void qn_adopt(qn_tree *tree, qn_nodes *nodes, const qn_tree *from);

/* Siblings that can be edited as a sequence: the items of a list, or consecutive children of a
 * group with one key, as a loop draws them. All zeros is ready for qn_row_load. */
typedef struct qn_row {
    uint32_t parent;
    uint32_t first; /* the node of item 0 */
    uint32_t count;
    uint32_t min_count;
    uint32_t max_count;
    uint32_t key;
    bool is_flat;            /* every item is one node */
    QN_VEC(uint32_t) starts; /* of each item, and of the end; unused if flat */
} qn_row;

/* Loads the row of a list, or the row in a group that `child` is in. */
void qn_row_load(qn_row *row, const qn_tree *tree, uint32_t parent, uint32_t child);

/* The node of an item. Item `count` is the end of the row. */
static inline uint32_t qn_row_node(const qn_row *row, uint32_t item) {
    return row->is_flat ? row->first + item : row->starts.items[item];
}

/* The item whose span holds `node`. */
uint32_t qn_row_item(const qn_row *row, uint32_t node);

/* Appends a copy of `count` items. */
static inline void qn_row_copy(qn_nodes *to, const qn_tree *tree, const qn_row *row, uint32_t from,
                               uint32_t count) {
    const uint32_t start = qn_row_node(row, from);
    QN_EXTEND(to, tree->nodes.items + start, qn_row_node(row, from + count) - start);
}

/* Replaces `removed` items by the `added` items in `nodes`, which may be NULL for none. Afterwards
 * the row is good for its items before `from`, and must be loaded again for any others. */
bool qn_row_splice(qn_tree *tree, const qn_row *row, uint32_t from, uint32_t removed,
                   const qn_nodes *nodes, uint32_t added);

/* Finds the nearest integer before a row whose value is the row's length, as a length that was
 * drawn first would be. Returns 0 if there is none. */
uint32_t qn_row_counter(const qn_tree *tree, const qn_row *row);

#endif
