/* row.h: putting together new items for a row. */
#include "choice/row.h"

static const qn_shape *packed_shape(const qn_items *items) {
    return &items->tree->shapes.items[items->shape];
}

qn_column qn_items_add_values(qn_items *items, uint32_t count) {
    const size_t at = items->bytes.len;
    QN_RESERVE(&items->bytes, at + (size_t)count * items->size);
    items->bytes.len += (size_t)count * items->size;
    items->count += count;
    return qn_packed_column(packed_shape(items), items->bytes.items + at, count);
}

/* The nearest that a packed item can come to a choice of any shape. */
static qn_value converted(const qn_items *items, const qn_shape *shape, qn_value value) {
    const qn_shape *own = packed_shape(items);
    return shape->kind == own->kind ? qn_clamp(own, value) : qn_simplest(own);
}

static void take_values(qn_items *items, const qn_tree *tree, const qn_row *row, uint32_t from,
                        uint32_t count) {
    const qn_column values = qn_items_add_values(items, count);
    if (row->is_packed && qn_pack_alike(qn_shape_at(tree, row->first), packed_shape(items))) {
        memcpy(values.first, qn_column_part(qn_values_at(tree, row->first), from, count).first,
               (size_t)count * values.size);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const qn_place place = qn_row_place(row, from + i);
        qn_column_set(values, i,
                      converted(items, qn_shape_at(tree, place.node), qn_get_value(tree, place)));
    }
}

void qn_items_take(qn_items *items, const qn_tree *tree, const qn_row *row, uint32_t from,
                   uint32_t count) {
    if (items->size > 0) {
        take_values(items, tree, row, from, count);
        return;
    }
    const uint32_t first = qn_row_place(row, from).node;
    const uint32_t end = qn_row_place(row, from + count).node;
    if (row->is_packed) {
        qn_unpack_values(&items->nodes, items->tree, *qn_shape_at(tree, first),
                         qn_column_part(qn_values_at(tree, first), from, count));
    } else if (tree != items->tree) {
        qn_unpack(&items->nodes, items->tree, tree, first, end);
    } else {
        QN_EXTEND(&items->nodes, tree->nodes.items + first, end - first);
    }
    items->count += count;
}

void qn_items_gather(qn_items *items, const qn_row *row, uint32_t first, const size_t *offsets,
                     uint32_t count) {
    if (items->size == 0) {
        for (uint32_t i = 0; i < count && items->nodes.len <= QN_MAX_CHOICES; i++) {
            qn_items_take(items, items->tree, row, first + (uint32_t)offsets[i], 1);
        }
        return;
    }
    const qn_column to = qn_items_add_values(items, count);
    const qn_column from = qn_column_part(qn_values_at(items->tree, row->first), first, 0);
    for (uint32_t i = 0; i < count; i++) {
        qn_column_set(to, i, qn_column_get(from, (uint32_t)offsets[i]));
    }
}

void qn_items_add(qn_items *items, const qn_node *nodes, uint32_t len, uint32_t count) {
    if (items->size == 0) {
        QN_EXTEND(&items->nodes, nodes, len);
        items->count += count;
        return;
    }
    const qn_column values = qn_items_add_values(items, count);
    for (uint32_t i = 0; i < count; i++) {
        qn_column_set(values, i, nodes[i].value);
    }
}

/* Fills `total` bytes with copies of the first `len`. */
static void fill(uint8_t *bytes, size_t len, size_t total) {
    if (len == 1) {
        memset(bytes, *bytes, total);
        return;
    }
    for (size_t done = len; done < total; done *= 2) {
        memcpy(bytes + done, bytes, QN_MIN(done, total - done));
    }
}

uint32_t qn_items_repeat(qn_items *items, uint32_t count, uint32_t len, uint32_t times) {
    times = (uint64_t)len * times > QN_MAX_CHOICES ? QN_MAX_CHOICES / len : times;
    const size_t first = qn_items_len(items) - len;
    const size_t end = first + (size_t)len * times;
    items->count = items->count - count + count * times;
    if (items->size > 0) {
        QN_RESERVE(&items->bytes, end * items->size);
        items->bytes.len = end * items->size;
        fill(items->bytes.items + first * items->size, (size_t)len * items->size,
             (end - first) * items->size);
    } else {
        QN_RESERVE(&items->nodes, end);
        items->nodes.len = end;
        fill((uint8_t *)(items->nodes.items + first), len * sizeof(qn_node),
             (end - first) * sizeof(qn_node));
    }
    return times;
}

void qn_items_release(qn_items *items) {
    QN_RELEASE(&items->nodes);
    QN_RELEASE(&items->bytes);
}
