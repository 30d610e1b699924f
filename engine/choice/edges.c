#include "choice/edges.h"

bool qn_find_ends(const qn_tree *tree, uint32_t item, uint32_t ends[2]) {
    const uint32_t size = tree->nodes.items[item].size;
    for (ends[1] = 2; ends[1] < size && size <= QN_MOST_EDGE_NODES; ends[1]++) {
        for (ends[0] = 1; ends[0] < ends[1]; ends[0]++) {
            if (qn_are_ends(qn_shape_at(tree, item + ends[0]), qn_shape_at(tree, item + ends[1]))) {
                return true;
            }
        }
    }
    return false;
}

static bool is_like_first(const qn_tree *tree, uint32_t first, uint32_t item) {
    const qn_node *nodes = tree->nodes.items;
    bool is = true;
    for (uint32_t at = 0; is && at < nodes[first].size; at++) {
        const qn_shape *shape = qn_shape_at(tree, first + at);
        is = nodes[item + at].size == nodes[first + at].size && !qn_is_packed(shape) &&
             qn_is_shape_as(qn_shape_at(tree, item + at), shape, shape->key, shape->flags);
    }
    return is;
}

bool qn_read_edges(qn_edges *edges, qn_tree *tree, const qn_row *row) {
    if (row->is_flat || row->count == 0 || !qn_find_ends(tree, row->first, edges->ends)) {
        return false;
    }
    for (uint32_t item = 0; item < row->count && row->stride == 0; item++) {
        if (!is_like_first(tree, row->first, qn_row_place(row, item).node)) {
            return false;
        }
    }
    edges->items = tree->nodes.items + row->first;
    edges->count = row->count;
    edges->stride = edges->items->size;
    edges->vertices = *qn_shape_at(tree, row->first + edges->ends[0]);
    return true;
}

void qn_replace_vertex(const qn_edges *edges, int64_t vertex, int64_t other) {
    for (uint32_t i = 0; i < 2 * edges->count; i++) {
        int64_t *end = qn_end_of(edges, i / 2, i % 2);
        *end = *end == vertex ? other : *end;
    }
}
