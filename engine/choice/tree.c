#include "choice/tree.h"

bool qn_tree_is_sound(const qn_tree *tree) {
    QN_VEC(size_t) ends = {0}; /* of the spans round a node */
    bool is_sound = tree->nodes.len <= QN_MAX_NODES;
    for (size_t at = 0; at < tree->nodes.len && is_sound; at++) {
        while (ends.len > 0 && *QN_LAST(&ends) == at) {
            ends.len--;
        }
        const qn_node *node = &tree->nodes.items[at];
        const size_t end = node->size > 0 ? at + node->size : tree->nodes.len;
        is_sound = node->shape < tree->shapes.len &&
                   (at == 0 ? end == tree->nodes.len : end <= *QN_LAST(&ends));
        if (end > at + 1) {
            *QN_PUSH(&ends) = end;
        }
    }
    QN_RELEASE(&ends);
    return is_sound;
}

void qn_tree_close_list(qn_tree *tree, uint32_t list) {
    int64_t len = 0;
    for (uint32_t item = list + 1; item < qn_tree_len(tree); len++) {
        item = qn_span_end(tree, item);
    }
    tree->nodes.items[list].value.integer = len;
    qn_tree_close(tree, list);
}

void qn_tree_seal(qn_tree *tree) {
    for (uint32_t node = qn_tree_len(tree); node-- > 0;) {
        if (tree->nodes.items[node].size == 0) {
            (qn_shape_at(tree, node)->kind == QN_NODE_LIST ? qn_tree_close_list
                                                           : qn_tree_close)(tree, node);
        }
    }
}

void qn_tree_copy(qn_tree *to, const qn_tree *from) {
    QN_ASSIGN(&to->nodes, &from->nodes);
    QN_ASSIGN(&to->shapes, &from->shapes);
}

void qn_tree_release(qn_tree *tree) {
    QN_RELEASE(&tree->nodes);
    QN_RELEASE(&tree->shapes);
}

uint64_t qn_tree_hash(const qn_tree *tree) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < qn_tree_len(tree); i++) {
        const qn_node *node = &tree->nodes.items[i];
        const qn_shape *shape = qn_shape_at(tree, i);
        const uint64_t structure = (uint64_t)shape->key << 32 | node->size << 3 | shape->kind;
        const uint64_t bias = (shape->flags & QN_SHAPE_BIASED) != 0 ? UINT64_C(1) << 63 : 0;
        hash = qn_hash_mix(hash ^ structure, (uint64_t)node->value.integer ^ bias);
    }
    return hash;
}

void qn_wire_tree(qn_wire *wire, qn_tree *tree) {
    QN_WIRE_VEC(wire, &tree->nodes);
    QN_WIRE_VEC(wire, &tree->shapes);
    if (wire->is_reading && (wire->is_broken || !qn_tree_is_sound(tree))) {
        wire->is_broken = true;
        qn_tree_clear(tree);
    }
}
