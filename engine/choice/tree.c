#include "choice/tree.h"

#include "choice/column.h"

/* The replay trusts packed values to be within their shape's bounds. */
static bool is_sound_row(const qn_tree *tree, uint32_t node) {
    const qn_shape *shape = qn_shape_at(tree, node);
    const qn_value row = tree->nodes.items[node].value;
    const uint64_t size = qn_packed_size(shape);
    if (!qn_is_scalar(shape) || tree->nodes.items[node].size != 1 || node == 0 ||
        qn_shape_at(tree, node - 1)->kind != QN_NODE_LIST ||
        row.packed.offset + row.packed.count * size > tree->packed.bytes.len) {
        return false;
    }
    const qn_column values = qn_values_at(tree, node);
    const bool takes_any_bits =
        shape->kind == QN_NODE_INTEGER && qn_width(shape) == UINT64_MAX >> (64 - 8 * size);
    for (uint32_t i = 0; i < values.count && !takes_any_bits; i++) {
        const qn_value value = qn_column_get(values, i);
        if (qn_clamp(shape, value).integer != value.integer) {
            return false;
        }
    }
    return true;
}

bool qn_tree_is_sound(const qn_tree *tree) {
    QN_VEC(size_t) ends = {0}; /* of the spans round a node */
    bool is_sound = tree->nodes.len <= QN_MAX_CHOICES;
    for (size_t at = 0; at < tree->nodes.len && is_sound; at++) {
        while (ends.len > 0 && *QN_LAST(&ends) == at) {
            ends.len--;
        }
        const qn_node *node = &tree->nodes.items[at];
        const size_t end = node->size > 0 ? at + node->size : tree->nodes.len;
        is_sound =
            node->shape < tree->shapes.len &&
            (at == 0 ? end == tree->nodes.len : end <= *QN_LAST(&ends)) &&
            (!qn_is_packed(qn_shape_at(tree, (uint32_t)at)) || is_sound_row(tree, (uint32_t)at));
        if (end > at + 1) {
            *QN_PUSH(&ends) = end;
        }
    }
    QN_RELEASE(&ends);
    return is_sound;
}

void qn_tree_close_list(qn_tree *tree, uint32_t list) {
    int64_t len = 0;
    for (uint32_t item = list + 1; item < qn_tree_len(tree); item = qn_span_end(tree, item)) {
        len += qn_choices_at(tree, item);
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
    to->packed.bytes.len = 0;
    qn_buffer_add_from(&to->packed, &from->packed, 0, from->packed.bytes.len);
}

void qn_tree_release(qn_tree *tree) {
    QN_RELEASE(&tree->nodes);
    QN_RELEASE(&tree->shapes);
    qn_buffer_release(&tree->packed);
}

void qn_wire_tree(qn_wire *wire, qn_tree *tree) {
    QN_WIRE_VEC(wire, &tree->nodes);
    QN_WIRE_VEC(wire, &tree->shapes);
    QN_WIRE_VEC(wire, &tree->packed.bytes);
    if (wire->is_reading) {
        qn_buffer_write(&tree->packed, 0, tree->packed.bytes.len);
    }
    if (wire->is_reading && (wire->is_broken || !qn_tree_is_sound(tree))) {
        wire->is_broken = true;
        qn_tree_clear(tree);
    }
}
