#include "choice/strings.h"

#include "choice/edit.h"

uint32_t qn_find_string(const qn_tree *tree, uint32_t nth, uint32_t *node) {
    uint32_t count = 0;
    for (uint32_t at = 1; at < qn_tree_len(tree); at++) {
        const qn_shape *shape = qn_shape_at(tree, at);
        if (qn_is_string(shape) && (shape->flags & QN_SHAPE_LOCKED) == 0 && count++ == nth) {
            *node = at;
        }
        at += qn_is_string(shape) ? tree->nodes.items[at].size - 1 : 0;
    }
    return count;
}

qn_column qn_bytes_of(const qn_tree *record, uint32_t node) {
    static uint8_t none;
    qn_column bytes;
    return qn_string_at(record, node, &bytes) && bytes.count > 0 ? bytes
                                                                 : (qn_column){&none, 1, 0, 1, 0};
}

bool qn_put_string(qn_tree *tree, uint32_t node, const uint8_t *bytes, size_t len) {
    const size_t offset = tree->packed.bytes.len;
    if (len >= QN_MAX_CHOICES / 2 || offset + len > QN_MAX_PACKED_BYTES) {
        return false;
    }
    const qn_shape list = {
        .kind = QN_NODE_LIST, .key = qn_shape_at(tree, node)->key, .flags = QN_SHAPE_BYTES};
    const qn_shape byte = {
        .kind = QN_NODE_INTEGER, .max.integer = UINT8_MAX, .flags = QN_SHAPE_PACKED};
    const uint32_t size = len > 0 ? 2 : 1;
    const qn_node nodes[] = {
        {qn_integer((int64_t)len), size, qn_tree_intern(tree, list)},
        {{.packed = {(uint32_t)offset, (uint32_t)len}}, 1, qn_tree_intern(tree, byte)}};
    if (len > 0) {
        memcpy(qn_buffer_add(&tree->packed, len), bytes, len);
    }
    return qn_tree_splice(tree, qn_parent_of(tree, node), node, tree->nodes.items[node].size, nodes,
                          size);
}
