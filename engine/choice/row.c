#include "choice/row.h"

enum {
    /* How many choices before a row its length is looked for. */
    COUNTER_DISTANCE = 1 << 12
};

static void list_starts(qn_row *row, const qn_tree *tree, uint32_t end) {
    row->starts.len = 0;
    uint32_t node = row->first;
    const bool is_list = qn_shape_at(tree, row->parent)->kind == QN_NODE_LIST;
    for (; node < end && (is_list || qn_shape_at(tree, node)->key == row->key);
         node = qn_span_end(tree, node)) {
        *QN_PUSH(&row->starts) = node;
    }
    row->count = (uint32_t)row->starts.len;
    row->is_flat = node - row->first == row->count;
    row->stride = row->is_flat;
    *QN_PUSH(&row->starts) = node;
}

void qn_row_load(qn_row *row, const qn_tree *tree, uint32_t parent, uint32_t child) {
    const qn_shape *shape = qn_shape_at(tree, parent);
    row->parent = parent;
    row->first = parent + 1;
    row->is_packed =
        tree->nodes.items[parent].size == 2 && qn_is_packed(qn_shape_at(tree, row->first));
    if (shape->kind == QN_NODE_LIST) {
        row->key = 0;
        row->min_count = (uint32_t)shape->min.integer;
        row->max_count = (uint32_t)shape->max.integer;
        row->stride = row->is_packed ? 1 : qn_stride_of(tree, parent);
        row->is_flat = row->stride == 1;
        row->count = (uint32_t)tree->nodes.items[parent].value.integer;
        if (row->stride == 0) {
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

uint32_t qn_row_item(const qn_row *row, qn_place place) {
    if (row->is_flat) {
        return place.node - row->first + place.item;
    }
    if (row->stride > 0) {
        return (place.node - row->first) / row->stride;
    }
    uint32_t item = 0;
    while (row->starts.items[item + 1] <= place.node) {
        item++;
    }
    return item;
}

qn_place qn_row_counter(const qn_tree *tree, const qn_row *row) {
    qn_place place = qn_place_of(row->first - 1);
    for (int tries = 0; tries < COUNTER_DISTANCE && place.node > 0; tries++) {
        const qn_shape *shape = qn_shape_at(tree, place.node);
        if (shape->kind != QN_NODE_INTEGER || (shape->flags & QN_SHAPE_NOMINAL) != 0 ||
            qn_width(shape) == 0 || !qn_in_bounds(shape, row->count)) {
            place.item = 0;
        } else if (qn_get_value(tree, place).integer == row->count) {
            return place;
        }
        place = qn_previous_place(tree, place);
    }
    return qn_place_of(0);
}

void qn_row_unpack(qn_nodes *to, qn_tree *tree, const qn_row *row, uint32_t from, uint32_t count) {
    if (row->is_packed) {
        qn_unpack_values(to, tree, *qn_shape_at(tree, row->first),
                         qn_column_part(qn_values_at(tree, row->first), from, count));
    } else {
        qn_unpack(to, tree, tree, qn_row_place(row, from).node,
                  qn_row_place(row, from + count).node);
    }
}

/* A row that grows moves to the end of the buffer, unless it is there already. */
static bool splice_packed(qn_tree *tree, uint32_t node, uint32_t from, uint32_t removed,
                          const uint8_t *bytes, uint32_t added) {
    qn_buffer *buffer = &tree->packed;
    qn_value *row = &tree->nodes.items[node].value;
    const size_t size = qn_packed_size(qn_shape_at(tree, node));
    const uint32_t count = row->packed.count - removed + added;
    const size_t head = from * size;
    const size_t tail = (row->packed.count - from - removed) * size;
    const size_t old = row->packed.offset;
    const bool is_last = old + row->packed.count * size == buffer->bytes.len;
    const size_t offset = added > removed && !is_last ? buffer->bytes.len : old;
    const size_t end = offset + count * size;
    if (count > QN_MAX_CHOICES || end > QN_MAX_PACKED_BYTES) {
        return false;
    }
    QN_RESERVE(&buffer->bytes, end);
    const uint8_t *before = buffer->bytes.items + old;
    if (offset != old) {
        memcpy(qn_buffer_write(buffer, offset, head), before, head);
    }
    if (added != removed) {
        memmove(qn_buffer_write(buffer, end - tail, tail), before + head + removed * size, tail);
    }
    if (added > 0) {
        memcpy(qn_buffer_write(buffer, offset + head, added * size), bytes, added * size);
    }
    /* An empty buffer would say that no node is packed. */
    buffer->bytes.len = (is_last || offset != old) && end > 0 ? end : buffer->bytes.len;
    row->packed.offset = (uint32_t)offset;
    row->packed.count = count;
    return true;
}

bool qn_row_splice(qn_tree *tree, const qn_row *row, uint32_t from, uint32_t removed,
                   const qn_items *added) {
    static const qn_items none;
    added = added != NULL ? added : &none;
    const uint32_t at = qn_row_place(row, from).node;
    const bool is_spliced =
        row->is_packed
            ? splice_packed(tree, at, from, removed, added->bytes.items, added->count)
            : qn_tree_splice(tree, row->parent, at, qn_row_place(row, from + removed).node - at,
                             added->nodes.items, added->nodes.len);
    if (is_spliced && qn_shape_at(tree, row->parent)->kind == QN_NODE_LIST) {
        tree->nodes.items[row->parent].value.integer += (int64_t)added->count - removed;
    }
    return is_spliced;
}
