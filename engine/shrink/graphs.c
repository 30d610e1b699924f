/* The pass that takes a vertex out of a list of edges. */
#include "shrink/shrinker.h"

#include "choice/edges.h"

/* The later vertices move down, so that none is left without a number. */
static void close_gap(const qn_edges *edges, int64_t vertex) {
    for (uint32_t i = 0; i < 2 * edges->count; i++) {
        int64_t *end = qn_end_of(edges, i / 2, i % 2);
        *end -= *end > vertex;
    }
}

typedef enum removal {
    WITH_ITS_EDGES,
    INTO_OTHER_END,
    UNUSED_BELOW, /* not itself, but the vertex below it if that has no edge */
    REMOVALS
} removal;

static bool remove_vertex(qn_shrinker *shrinker, uint32_t edge, uint32_t end, removal how) {
    qn_tree *draft = qn_draft(shrinker);
    const qn_row *row = &shrinker->row;
    qn_edges edges;
    qn_read_edges(&edges, draft, row);
    const int64_t own = *qn_end_of(&edges, edge, end);
    if (how == UNUSED_BELOW && own == edges.vertices.min.integer) {
        return false;
    }
    const int64_t vertex = how == UNUSED_BELOW ? own - 1 : own;
    if (how == INTO_OTHER_END) {
        qn_replace_vertex(&edges, vertex, *qn_end_of(&edges, edge, !end));
    }
    shrinker->order.len = 0;
    for (uint32_t i = 0; i < edges.count; i++) {
        if (*qn_end_of(&edges, i, 0) != vertex && *qn_end_of(&edges, i, 1) != vertex &&
            !(how == INTO_OTHER_END && i == edge)) {
            *QN_PUSH(&shrinker->order) = i;
        }
    }
    const uint32_t kept = (uint32_t)shrinker->order.len;
    shrinker->wasted_bytes += qn_tree_bytes(draft);
    if (kept < row->min_count || (how == UNUSED_BELOW && kept < edges.count)) {
        return false;
    }
    close_gap(&edges, vertex);
    qn_items_begin(&shrinker->items, draft, row);
    qn_items_gather(&shrinker->items, row, 0, shrinker->order.items, kept);
    return qn_row_splice(draft, row, 0, row->count, &shrinker->items) && qn_try(shrinker);
}

static bool has_edge(qn_shrinker *shrinker, uint32_t node, uint32_t edge) {
    if (!qn_is_free(shrinker, node, QN_NODE_LIST) || qn_is_fruitless(shrinker)) {
        return false;
    }
    qn_row_load(&shrinker->row, shrinker->tree, node, 0);
    return edge < shrinker->row.count &&
           qn_read_edges(&(qn_edges){0}, shrinker->tree, &shrinker->row);
}

void qn_remove_vertices(qn_shrinker *shrinker, uint32_t node) {
    enum {
        WAYS = 2 * REMOVALS
    };
    for (uint32_t way = 0; has_edge(shrinker, node, way / WAYS);) {
        const bool has_shrunk =
            remove_vertex(shrinker, way / WAYS, way % 2, (removal)(way % WAYS / 2));
        way = has_shrunk ? way - way % WAYS : way + 1;
    }
}
