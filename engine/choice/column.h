/* The values in a tree, whether each has a node or they are packed. */
#ifndef QN_CHOICE_COLUMN_H
#define QN_CHOICE_COLUMN_H

#include "choice/scalar.h"

/* Values of one shape, evenly spaced in memory: the items of a packed list, the value of one node,
 * or one field of many items. It is good until what holds them grows. */
typedef struct qn_column {
    uint8_t *first;
    size_t stride;
    uint64_t base; /* each is stored less this */
    uint32_t size; /* of each, in bytes: 1, 2, 4 or 8 */
    uint32_t count;
} qn_column;

/* The fewest bytes that hold each value of a shape. */
static inline uint32_t qn_packed_size(const qn_shape *shape) {
    const uint64_t width = shape->kind == QN_NODE_REAL ? UINT64_MAX : qn_width(shape);
    return width <= UINT8_MAX ? 1 : width <= UINT16_MAX ? 2 : width <= UINT32_MAX ? 4 : 8;
}

/* Whether the values that one shape has packed are the same values, and in bounds, for another. */
static inline bool qn_pack_alike(const qn_shape *a, const qn_shape *b) {
    return a->min.integer == b->min.integer && a->max.integer == b->max.integer &&
           a->kind == b->kind &&
           ((a->flags ^ b->flags) & (QN_SHAPE_BIASED | QN_SHAPE_ANY_REAL)) == 0;
}

static inline qn_column qn_packed_column(const qn_shape *shape, uint8_t *first, uint32_t count) {
    const uint32_t size = qn_packed_size(shape);
    return (qn_column){first, size, size < 8 ? (uint64_t)shape->min.integer : 0, size, count};
}

static inline qn_column qn_node_column(qn_node *first, uint32_t count) {
    return (qn_column){(uint8_t *)&first->value, sizeof *first, 0, sizeof first->value, count};
}

static inline qn_column qn_column_part(qn_column column, uint32_t from, uint32_t count) {
    column.first += from * column.stride;
    column.count = count;
    return column;
}

/* Every `period`th value, from `from` on. */
static inline qn_column qn_column_strand(qn_column column, uint32_t from, uint32_t period) {
    column = qn_column_part(column, from, (column.count - from + period - 1) / period);
    column.stride *= period;
    return column;
}

/* Types that may be at any address. */
typedef uint16_t qn_loose_u16 __attribute__((aligned(1), may_alias));
typedef uint32_t qn_loose_u32 __attribute__((aligned(1), may_alias));
typedef uint64_t qn_loose_u64 __attribute__((aligned(1), may_alias));

static inline qn_value qn_column_get(qn_column column, uint32_t index) {
    const uint8_t *at = column.first + index * column.stride;
    const uint64_t stored = column.size == 1   ? *at
                            : column.size == 2 ? *(const qn_loose_u16 *)at
                            : column.size == 4 ? *(const qn_loose_u32 *)at
                                               : *(const qn_loose_u64 *)at;
    return qn_integer((int64_t)(stored + column.base));
}

/* A packed value must be within its shape's bounds. */
static inline void qn_column_set(qn_column column, uint32_t index, qn_value value) {
    uint8_t *at = column.first + index * column.stride;
    const uint64_t stored = (uint64_t)value.integer - column.base;
    if (column.size == 1) {
        *at = (uint8_t)stored;
    } else if (column.size == 2) {
        *(qn_loose_u16 *)at = (uint16_t)stored;
    } else if (column.size == 4) {
        *(qn_loose_u32 *)at = (uint32_t)stored;
    } else {
        *(qn_loose_u64 *)at = stored;
    }
}

bool qn_column_is_all(qn_column column, qn_value value);
void qn_column_fill(qn_column column, qn_value value);

void qn_column_replace(qn_column column, qn_value old, qn_value value);

/* The index of the first value from `from` on that is this one; the count if there is none. */
uint32_t qn_column_find(qn_column column, uint32_t from, qn_value value);

/* A node's values, for reading. */
static inline qn_column qn_values_at(const qn_tree *tree, uint32_t node) {
    qn_node *at = &tree->nodes.items[node];
    const qn_shape *shape = qn_shape_at(tree, node);
    return qn_is_packed(shape)
               ? qn_packed_column(shape, tree->packed.bytes.items + at->value.packed.offset,
                                  at->value.packed.count)
               : qn_node_column(at, 1);
}

/* Some of them, for writing. */
static inline qn_column qn_values_to_edit(qn_tree *tree, uint32_t node, uint32_t from,
                                          uint32_t count) {
    const qn_column values = qn_column_part(qn_values_at(tree, node), from, count);
    if (qn_is_packed(qn_shape_at(tree, node))) {
        qn_buffer_write(&tree->packed, (size_t)(values.first - tree->packed.bytes.items),
                        (size_t)count * values.size);
    }
    return values;
}

/* If a node of a record or of a saved case is a text or bytes, gives those bytes. */
bool qn_string_at(const qn_tree *tree, uint32_t list, qn_column *bytes);

/* One choice of a tree. */
typedef struct qn_place {
    uint32_t node;
    uint32_t item; /* 0 unless the node is packed */
} qn_place;

static inline qn_place qn_place_of(uint32_t node) {
    return (qn_place){.node = node};
}

static inline bool qn_is_same_place(qn_place a, qn_place b) {
    return a.node == b.node && a.item == b.item;
}

static inline bool qn_is_before(qn_place a, qn_place b) {
    return a.node != b.node ? a.node < b.node : a.item < b.item;
}

static inline bool qn_has_place(const qn_tree *tree, qn_place place) {
    return place.node < qn_tree_len(tree) && place.item < qn_choices_at(tree, place.node);
}

/* In pre-order. After the last comes one that the tree does not have. */
static inline qn_place qn_next_place(const qn_tree *tree, qn_place place) {
    place.item++;
    return qn_has_place(tree, place) ? place : qn_place_of(place.node + 1);
}

/* `place` must not be the root. */
static inline qn_place qn_previous_place(const qn_tree *tree, qn_place place) {
    return place.item > 0 ? (qn_place){place.node, place.item - 1}
                          : (qn_place){place.node - 1, qn_choices_at(tree, place.node - 1) - 1};
}

/* The place of the nth choice in pre-order, from 0; and the reverse. A choice's number is the same
 * however the tree is stored. */
static inline qn_place qn_nth_place(const qn_tree *tree, uint32_t n) {
    if (tree->packed.bytes.len == 0) {
        return qn_place_of(n);
    }
    qn_place place = {.item = n};
    for (; place.node < qn_tree_len(tree) && !qn_has_place(tree, place); place.node++) {
        place.item -= qn_choices_at(tree, place.node);
    }
    return place;
}

static inline qn_value qn_get_value(const qn_tree *tree, qn_place place) {
    return qn_column_get(qn_values_at(tree, place.node), place.item);
}

/* The value must be within its bounds. */
static inline void qn_set_value(qn_tree *tree, qn_place place, qn_value value) {
    qn_column_set(qn_values_to_edit(tree, place.node, place.item, 1), 0, value);
}

/* For one that need not be, since the replay may give it other bounds. It may move the shapes. */
void qn_set_unbounded(qn_tree *tree, qn_place place, qn_value value);

/* Appends a node for each choice in the whole spans of `from` that are between `first` and `end`.
 * Their shapes are in the table of `tree`, which may move; the two trees may be one. */
void qn_unpack(qn_nodes *to, qn_tree *tree, const qn_tree *from, uint32_t first, uint32_t end);
/* The same for some of the values of a packed node. */
void qn_unpack_values(qn_nodes *to, qn_tree *tree, qn_shape shape, qn_column values);

#endif
