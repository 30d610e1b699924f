#include "choice/column.h"

#include "choice/spelled.h"

bool qn_column_is_all(qn_column column, qn_value value) {
    if (column.count > 1 && column.stride == column.size) {
        return qn_column_get(column, 0).integer == value.integer &&
               memcmp(column.first, column.first + column.size,
                      (size_t)(column.count - 1) * column.size) == 0;
    }
    uint32_t same = 0;
    while (same < column.count && qn_column_get(column, same).integer == value.integer) {
        same++;
    }
    return same == column.count;
}

void qn_column_fill(qn_column column, qn_value value) {
    if (column.stride == 1) {
        memset(column.first, (uint8_t)((uint64_t)value.integer - column.base), column.count);
        return;
    }
    for (uint32_t i = 0; i < column.count; i++) {
        qn_column_set(column, i, value);
    }
}

void qn_column_replace(qn_column column, qn_value old, qn_value value) {
    const uint64_t stored = (uint64_t)old.integer - column.base;
    if (column.stride == 1 && stored <= UINT8_MAX) {
        const uint8_t byte = (uint8_t)((uint64_t)value.integer - column.base);
        for (size_t i = 0; i < column.count; i++) {
            column.first[i] = column.first[i] == (uint8_t)stored ? byte : column.first[i];
        }
        return;
    }
    for (uint32_t i = 0; i < column.count; i++) {
        if (qn_column_get(column, i).integer == old.integer) {
            qn_column_set(column, i, value);
        }
    }
}

uint32_t qn_column_find(qn_column column, uint32_t from, qn_value value) {
    const uint64_t stored = (uint64_t)value.integer - column.base;
    if (column.stride == 1 && stored <= UINT8_MAX) {
        const uint8_t *found = memchr(column.first + from, (int)stored, column.count - from);
        return found != NULL ? (uint32_t)(found - column.first) : column.count;
    }
    while (from < column.count && qn_column_get(column, from).integer != value.integer) {
        from++;
    }
    return from;
}

bool qn_string_at(const qn_tree *tree, uint32_t list, qn_column *bytes) {
    static const qn_shape byte = {.kind = QN_NODE_INTEGER, .max.integer = UINT8_MAX};
    static uint8_t none;
    if ((qn_shape_at(tree, list)->flags & QN_SHAPE_TEXT) != 0 && qn_spelling_at(tree, list) != 0) {
        list = qn_spelling_at(tree, list);
    }
    const uint32_t flags = qn_shape_at(tree, list)->flags;
    const uint32_t size = tree->nodes.items[list].size;
    if ((flags & (QN_SHAPE_BYTES | QN_SHAPE_TEXT)) == 0 || size > 2 ||
        (size == 2 && !qn_is_packed(qn_shape_at(tree, list + 1)))) {
        return false;
    }
    *bytes = size == 2 ? qn_values_at(tree, list + 1) : qn_packed_column(&byte, &none, 0);
    if (size == 1 || (flags & QN_SHAPE_BYTES) != 0) {
        return bytes->size == 1;
    }
    /* A case that was killed in this very draw has no text yet. */
    uint8_t *text = bytes->first + (size_t)bytes->count * bytes->size;
    const uint8_t *end = memchr(text, '\0', (size_t)(QN_END(&tree->packed.bytes) - text));
    *bytes = qn_packed_column(&byte, text, end != NULL ? (uint32_t)(end - text) : 0);
    return end != NULL;
}

/* Stores a packed node's values again, at the end of the buffer, with no bounds. */
static void widen(qn_tree *tree, uint32_t node) {
    qn_shape shape = *qn_shape_at(tree, node);
    const bool is_real = shape.kind == QN_NODE_REAL;
    shape.min = is_real ? shape.min : qn_integer(INT64_MIN);
    shape.max = is_real ? shape.max : qn_integer(INT64_MAX);
    shape.flags |= is_real ? QN_SHAPE_ANY_REAL : 0;
    const uint32_t count = qn_choices_at(tree, node);
    const uint32_t offset = (uint32_t)tree->packed.bytes.len;
    const qn_column wide =
        qn_packed_column(&shape, qn_buffer_add(&tree->packed, count * sizeof(int64_t)), count);
    const qn_column narrow = qn_values_at(tree, node);
    for (uint32_t i = 0; i < count; i++) {
        qn_column_set(wide, i, qn_column_get(narrow, i));
    }
    tree->nodes.items[node].value.packed.offset = offset;
    tree->nodes.items[node].shape = qn_tree_intern(tree, shape);
}

void qn_set_unbounded(qn_tree *tree, qn_place place, qn_value value) {
    const qn_shape *shape = qn_shape_at(tree, place.node);
    if (qn_is_packed(shape) && qn_clamp(shape, value).integer != value.integer) {
        widen(tree, place.node);
    }
    qn_set_value(tree, place, value);
}

void qn_unpack_values(qn_nodes *to, qn_tree *tree, qn_shape shape, qn_column values) {
    shape.flags &= ~(uint32_t)QN_SHAPE_PACKED;
    const uint32_t plain = qn_tree_intern(tree, shape);
    QN_RESERVE(to, to->len + values.count);
    qn_node *nodes = to->items + to->len;
    for (uint32_t i = 0; i < values.count; i++) {
        nodes[i] = (qn_node){.value = qn_column_get(values, i), .size = 1, .shape = plain};
    }
    to->len += values.count;
}

void qn_unpack(qn_nodes *to, qn_tree *tree, const qn_tree *from, uint32_t first, uint32_t end) {
    if (from == tree && tree->packed.bytes.len == 0) {
        QN_EXTEND(to, from->nodes.items + first, end - first);
        return;
    }
    for (uint32_t node = first; node < end; node = qn_span_end(from, node)) {
        if (qn_is_packed(qn_shape_at(from, node))) {
            qn_unpack_values(to, tree, *qn_shape_at(from, node), qn_values_at(from, node));
            continue;
        }
        const size_t top = to->len;
        *QN_PUSH(to) = from->nodes.items[node];
        if (from != tree) {
            to->items[top].shape = qn_tree_intern(tree, *qn_shape_at(from, node));
        }
        qn_unpack(to, tree, from, node + 1, qn_span_end(from, node));
        to->items[top].size = (uint32_t)(to->len - top);
    }
}
