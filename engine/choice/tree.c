#include "choice/tree.h"

void qn_tree_seal(qn_tree *tree) {
    for (uint32_t node = qn_tree_len(tree); node-- > 0;) {
        if (tree->nodes.items[node].size != 0) {
            continue;
        }
        qn_tree_close(tree, node);
        if (qn_shape_at(tree, node)->kind == QN_NODE_LIST) {
            int64_t len = 0;
            for (uint32_t item = node + 1; item < qn_tree_len(tree); len++) {
                item = qn_span_end(tree, item);
            }
            tree->nodes.items[node].value.integer = len;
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
        hash = qn_hash_mix(hash ^ structure, (uint64_t)node->value.integer);
    }
    return hash;
}
