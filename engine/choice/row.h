/* Rows: siblings that can be edited as a sequence. They are the items of a list, packed or not, or
 * consecutive children of a group with one key, as a loop draws them. */
#ifndef QN_CHOICE_ROW_H
#define QN_CHOICE_ROW_H

#include "choice/column.h"
#include "choice/edit.h"

/* All zeros is ready for qn_row_load. */
typedef struct qn_row {
    uint32_t parent;
    uint32_t first; /* the node of item 0 */
    uint32_t count;
    uint32_t min_count;
    uint32_t max_count;
    uint32_t key;
    bool is_flat; /* every item is one choice */
    bool is_packed;
    uint32_t stride;         /* the nodes of each item; 0 if they may differ */
    QN_VEC(uint32_t) starts; /* of each item, and of the end; unused if it has a stride */
} qn_row;

/* Loads the row of a list, or the row in a group that `child` is in. */
void qn_row_load(qn_row *row, const qn_tree *tree, uint32_t parent, uint32_t child);

/* Where an item begins. Item `count` is the end of the row. */
static inline qn_place qn_row_place(const qn_row *row, uint32_t item) {
    return row->is_packed ? (qn_place){row->first, item}
                          : qn_place_of(row->stride > 0 ? row->first + item * row->stride
                                                        : row->starts.items[item]);
}

/* The item whose span holds a place. */
uint32_t qn_row_item(const qn_row *row, qn_place place);

/* Finds the nearest integer before a row whose value is the row's length, as a length that was
 * drawn first would be. Returns the root if there is none. */
qn_place qn_row_counter(const qn_tree *tree, const qn_row *row);

/* Appends a node for each choice of some items, as qn_unpack does. */
void qn_row_unpack(qn_nodes *to, qn_tree *tree, const qn_row *row, uint32_t from, uint32_t count);

/* New items for a row, stored as the row is. All zeros is ready for qn_items_begin. */
typedef struct qn_items {
    qn_tree *tree;
    uint32_t count;
    qn_nodes nodes;

    /* For a packed row, instead of the nodes. */
    uint32_t size; /* of each, in bytes; 0 if the row is not packed */
    uint32_t shape;
    QN_VEC(uint8_t) bytes;
} qn_items;

static inline void qn_items_begin(qn_items *items, qn_tree *tree, const qn_row *row) {
    items->tree = tree;
    items->count = 0;
    items->nodes.len = 0;
    items->bytes.len = 0;
    items->size = row->is_packed ? qn_packed_size(qn_shape_at(tree, row->first)) : 0;
    items->shape = row->is_packed ? tree->nodes.items[row->first].shape : 0;
}

/* How many nodes or packed values they have. */
static inline uint32_t qn_items_len(const qn_items *items) {
    return items->size > 0 ? items->count : (uint32_t)items->nodes.len;
}

/* Those, as a column. Only the values of plain scalars may be changed through it. */
static inline qn_column qn_items_values(const qn_items *items) {
    return items->size > 0 ? qn_packed_column(&items->tree->shapes.items[items->shape],
                                              items->bytes.items, items->count)
                           : qn_node_column(items->nodes.items, qn_items_len(items));
}

/* Adds copies of some items of any row of any tree. */
void qn_items_take(qn_items *items, const qn_tree *tree, const qn_row *row, uint32_t from,
                   uint32_t count);
/* The same for single items of their own row: `first` plus each of `count` offsets. */
void qn_items_gather(qn_items *items, const qn_row *row, uint32_t first, const size_t *offsets,
                     uint32_t count);
/* Adds `count` items that are given as `len` nodes of their tree. */
void qn_items_add(qn_items *items, const qn_node *nodes, uint32_t len, uint32_t count);
/* Adds packed items, for the caller to fill in. */
qn_column qn_items_add_values(qn_items *items, uint32_t count);

/* Makes the last `count` items, which are `len` long as qn_items_len has it, come `times` times in
 * all; or fewer times if they would be too many, or not at all. Returns how many times. */
uint32_t qn_items_repeat(qn_items *items, uint32_t count, uint32_t len, uint32_t times);

void qn_items_release(qn_items *items);

/* Replaces `removed` items by `added`, which may be NULL for none. Returns false, having done
 * nothing, if the tree would be too large. Afterwards the row is good for its items before `from`,
 * and must be loaded again for any others. */
bool qn_row_splice(qn_tree *tree, const qn_row *row, uint32_t from, uint32_t removed,
                   const qn_items *added);

#endif
