#include "choice/edit.h"

uint32_t qn_parent_of(const qn_tree *tree, uint32_t node) {
    uint32_t parent = 0;
    for (uint32_t child = 0; child != node; child = qn_child_towards(tree, parent, node)) {
        parent = child;
    }
    return parent;
}

bool qn_tree_splice(qn_tree *tree, uint32_t parent, uint32_t at, uint32_t removed,
                    const qn_node *nodes, size_t count) {
    const size_t len = tree->nodes.len - removed + count;
    if (len > QN_MAX_CHOICES) {
        return false;
    }
    if (count != removed) {
        for (uint32_t node = 0;;) {
            const uint32_t next = node != parent ? qn_child_towards(tree, node, parent) : parent;
            tree->nodes.items[node].size += (uint32_t)count - removed;
            if (node == parent) {
                break;
            }
            node = next;
        }
        QN_RESERVE(&tree->nodes, len);
        memmove(tree->nodes.items + at + count, tree->nodes.items + at + removed,
                (tree->nodes.len - at - removed) * sizeof(qn_node));
        tree->nodes.len = len;
    }
    if (count > 0) {
        memcpy(tree->nodes.items + at, nodes, count * sizeof(qn_node));
    }
    return true;
}

void qn_set_key(qn_tree *tree, qn_node *node, uint32_t key) {
    qn_shape shape = tree->shapes.items[node->shape];
    if (shape.key != key) {
        shape.key = key;
        node->shape = qn_tree_intern(tree, shape);
    }
}

qn_node qn_hole(qn_tree *tree, uint32_t key) {
    const qn_shape shape = {.kind = QN_NODE_HOLE, .key = key};
    return (qn_node){.size = 1, .shape = qn_tree_intern(tree, shape)};
}

bool qn_replace_span(qn_tree *tree, uint32_t node, qn_nodes *span) {
    qn_set_key(tree, span->items, qn_shape_at(tree, node)->key);
    return qn_tree_splice(tree, qn_parent_of(tree, node), node, tree->nodes.items[node].size,
                          span->items, span->len);
}

void qn_make_hole(qn_tree *tree, uint32_t node) {
    const qn_node hole = qn_hole(tree, qn_shape_at(tree, node)->key);
    qn_tree_splice(tree, qn_parent_of(tree, node), node, tree->nodes.items[node].size, &hole, 1);
}
