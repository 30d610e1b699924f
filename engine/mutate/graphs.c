/* Moves that know what a vertex is. `link`, in relations.c, subdivides an edge. */
#include "mutate/move.h"

#include "choice/edges.h"

static int64_t *any_end(qn_edit *edit, const qn_edges *edges) {
    return qn_end_of(edges, qn_rng_below(&edit->rng, edges->count), qn_rng_below(&edit->rng, 2));
}

/* Gives one end of some edges a vertex that is in use, the busier the likelier. Of one edge, it may
 * instead exchange that end with another, which keeps every degree. */
static bool rewire(qn_edit *edit) {
    qn_edges edges;
    if (!qn_read_edges(&edges, edit->tree, &edit->row)) {
        return false;
    }
    const qn_range range = qn_edit_range(edit, 1);
    const uint32_t end = qn_rng_below(&edit->rng, 2);
    int64_t *other = any_end(edit, &edges);
    if (range.count == 1 && qn_rng_one_in(&edit->rng, 3)) {
        QN_SWAP(qn_end_of(&edges, range.from, end), other);
        return true;
    }
    const int64_t vertex = *other;
    for (uint32_t edge = range.from; edge < range.from + range.count; edge++) {
        *qn_end_of(&edges, edge, end) = vertex;
    }
    edit->work += range.count;
    return true;
}

/* Takes an edge out, and makes its two vertices one. */
static bool contract(qn_edit *edit) {
    qn_edges edges;
    if (!qn_read_edges(&edges, edit->tree, &edit->row)) {
        return false;
    }
    const uint32_t kept = qn_rng_below(&edit->rng, 2);
    qn_replace_vertex(&edges, *qn_end_of(&edges, edit->item, !kept),
                      *qn_end_of(&edges, edit->item, kept));
    edit->work += edges.count;
    return qn_edit_replace(edit, (qn_range){edit->item, 1});
}

/* Exchanges the numbers of two vertices. The least is where most algorithms start. */
static bool relabel(qn_edit *edit) {
    qn_edges edges;
    if (!qn_read_edges(&edges, edit->tree, &edit->row)) {
        return false;
    }
    const int64_t first = *qn_end_of(&edges, edit->item, qn_rng_below(&edit->rng, 2));
    const int64_t second = edit->scale == 0   ? edges.vertices.min.integer
                           : edit->scale == 1 ? edges.vertices.max.integer
                                              : *any_end(edit, &edges);
    for (uint32_t i = 0; i < 2 * edges.count; i++) {
        int64_t *end = qn_end_of(&edges, i / 2, i % 2);
        *end = *end == first ? second : *end == second ? first : *end;
    }
    edit->work += edges.count;
    return true;
}

/* Takes all the edges of one vertex to the front or to the back, perhaps turned over. */
static bool reorder(qn_edit *edit) {
    qn_edges edges;
    if (!qn_read_edges(&edges, edit->tree, &edit->row)) {
        return false;
    }
    const uint32_t end = qn_rng_below(&edit->rng, 2);
    const int64_t vertex = *qn_end_of(&edges, edit->item, end);
    const bool goes_first = edit->scale % 2 == 0;
    const bool turns = edit->scale >= QN_SCALES / 2;
    size_t *order = qn_edit_order(edit, edges.count);
    for (int pile = 0; pile < 2; pile++) {
        const bool is_its = (pile == 0) == goes_first;
        for (uint32_t i = 0; i < edges.count; i++) {
            const uint32_t edge = is_its && turns ? edges.count - 1 - i : i;
            if ((*qn_end_of(&edges, edge, end) == vertex) == is_its) {
                *order++ = edge;
            }
        }
    }
    qn_items_gather(&edit->items, &edit->row, 0, edit->order.items, edges.count);
    return qn_edit_replace(edit, (qn_range){0, edges.count});
}

const qn_move qn_move_rewire = {rewire, QN_SITE_ROW, QN_HAS_EDGES, NULL};
const qn_move qn_move_contract = {contract, QN_SITE_ROW, QN_HAS_EDGES, NULL};
const qn_move qn_move_relabel = {relabel, QN_SITE_ROW, QN_HAS_EDGES, NULL};
const qn_move qn_move_reorder = {reorder, QN_SITE_ROW, QN_HAS_EDGES, NULL};
