#include "choice/edit.h"

enum {
    /* How far before a row its length is looked for. */
    COUNTER_DISTANCE = 1 << 12
};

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
    if (len > QN_MAX_NODES) {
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

void qn_adopt(qn_tree *tree, qn_nodes *nodes, const qn_tree *from) {
    for (size_t i = 0; i < nodes->len; i++) {
        nodes->items[i].shape = qn_tree_intern(tree, from->shapes.items[nodes->items[i].shape]);
    }
}

static void list_starts(qn_row *row, const qn_tree *tree, uint32_t end) {
    row->starts.len = 0;
    uint32_t node = row->first;
    for (; node < end && qn_shape_at(tree, node)->key == row->key; node = qn_span_end(tree, node)) {
        *QN_PUSH(&row->starts) = node;
    }
    row->count = (uint32_t)row->starts.len;
    row->is_flat = node - row->first == row->count;
    *QN_PUSH(&row->starts) = node;
}

void qn_row_load(qn_row *row, const qn_tree *tree, uint32_t parent, uint32_t child) {
    const qn_shape *shape = qn_shape_at(tree, parent);
    row->parent = parent;
    row->first = parent + 1;
    if (shape->kind == QN_NODE_LIST) {
        row->key = 0;
        row->min_count = (uint32_t)shape->min.integer;
        row->max_count = (uint32_t)shape->max.integer;
        row->is_flat = qn_is_flat_list(tree, parent);
        row->count = (uint32_t)tree->nodes.items[parent].value.integer;
        if (!row->is_flat) {
            list_starts(row, tree, qn_span_end(tree, parent));
        }
        return;
    }
    row->key = qn_shape_at(tree, child)->key;
    for (uint32_t node = parent + 1; node < child; node = qn_span_end(tree, node)) {
        if (qn_shape_at(tree, node)->key != row->key) {
            row->first = qn_span_end(tree, node);
        }
    }
    list_starts(row, tree, qn_span_end(tree, parent));
    row->min_count = row->count;
    row->max_count = row->count;
}

uint32_t qn_row_item(const qn_row *row, uint32_t node) {
    if (row->is_flat) {
        return node - row->first;
    }
    uint32_t item = 0;
    while (row->starts.items[item + 1] <= node) {
        item++;
    }
    return item;
}

bool qn_row_splice(qn_tree *tree, const qn_row *row, uint32_t from, uint32_t removed,
                   const qn_nodes *nodes, uint32_t added) {
    const uint32_t at = qn_row_node(row, from);
    if (!qn_tree_splice(tree, row->parent, at, qn_row_node(row, from + removed) - at,
                        nodes != NULL ? nodes->items : NULL, nodes != NULL ? nodes->len : 0)) {
        return false;
    }
    if (qn_shape_at(tree, row->parent)->kind == QN_NODE_LIST) {
        tree->nodes.items[row->parent].value.integer += (int64_t)added - removed;
    }
    return true;
}

uint32_t qn_row_counter(const qn_tree *tree, const qn_row *row) {
    const uint32_t stop = row->first > COUNTER_DISTANCE ? row->first - COUNTER_DISTANCE : 0;
    for (uint32_t node = row->first - 1; node > stop; node--) {
        const qn_shape *shape = qn_shape_at(tree, node);
        if (shape->kind == QN_NODE_INTEGER && (shape->flags & QN_SHAPE_NOMINAL) == 0 &&
            shape->min.integer != shape->max.integer &&
            tree->nodes.items[node].value.integer == row->count) {
            return node;
        }
    }
    return 0;
}
