/* Editing choice trees, for the moves and the shrinker. An edit keeps the tree well formed; whether
 * the generators can make it is for the replay to say. */
#ifndef QN_CHOICE_EDIT_H
#define QN_CHOICE_EDIT_H

#include "choice/tree.h"

static inline bool qn_is_flat_list(const qn_tree *tree, uint32_t node) {
    const qn_node *list = &tree->nodes.items[node];
    return qn_shape_at(tree, node)->kind == QN_NODE_LIST && list->value.integer == list->size - 1;
}

/* The nodes of each of a list's items, if that is quick to see and the same for all; otherwise 0.
 */
static inline uint32_t qn_stride_of(const qn_tree *tree, uint32_t node) {
    const qn_node *list = &tree->nodes.items[node];
    const bool is_regular = (qn_shape_at(tree, node)->flags & QN_SHAPE_REGULAR) != 0 &&
                            list->size > 1 && list->value.integer * list[1].size == list->size - 1;
    return is_regular ? list[1].size : qn_is_flat_list(tree, node);
}

/* The child of `parent` whose span holds `node`. */
static inline uint32_t qn_child_towards(const qn_tree *tree, uint32_t parent, uint32_t node) {
    const uint32_t stride = qn_stride_of(tree, parent);
    if (stride > 0) {
        return stride == 1 ? node : node - (node - parent - 1) % stride;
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

/* Appends a copy of a span, which shares its packed values with the original. */
static inline void qn_copy_span(qn_nodes *to, const qn_tree *tree, uint32_t node) {
    QN_EXTEND(to, &tree->nodes.items[node], tree->nodes.items[node].size);
}

#endif
