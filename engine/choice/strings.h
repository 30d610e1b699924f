/* The texts and bytes in a tree, as strings. */
#ifndef QN_CHOICE_STRINGS_H
#define QN_CHOICE_STRINGS_H

#include "choice/column.h"

static inline bool qn_is_string(const qn_shape *shape) {
    return (shape->kind == QN_NODE_LIST || shape->kind == QN_NODE_GROUP) &&
           (shape->flags & (QN_SHAPE_BYTES | QN_SHAPE_TEXT)) != 0;
}

/* How many a tree has. The nth of them, from 0, is put in `*node` if there is one. */
uint32_t qn_find_string(const qn_tree *tree, uint32_t nth, uint32_t *node);

/* The bytes of one in a record. */
qn_column qn_bytes_of(const qn_tree *record, uint32_t node);

/* Replaces one by bytes that are not in the tree. The replay makes of them what its generator can.
 * Returns false, having done nothing, if the tree would be too large. */
bool qn_put_string(qn_tree *tree, uint32_t node, const uint8_t *bytes, size_t len);

#endif
