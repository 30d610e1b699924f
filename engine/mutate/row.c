/* What the moves on rows share: picking a run of items, and putting new ones in. */
#include "mutate/move.h"

qn_range qn_edit_range(qn_edit *edit, uint32_t least) {
    const uint32_t len = edit->row.count;
    if (len < least) {
        return (qn_range){0};
    }
    const uint32_t count = least - 1 + (uint32_t)qn_edit_amount(edit, len - least + 1, edit->scale);
    const uint32_t before = qn_rng_one_in(&edit->rng, 2) ? 0 : count - 1;
    const uint32_t from = edit->item - QN_MIN(edit->item, before);
    return (qn_range){.from = QN_MIN(from, len - count), .count = count};
}

uint32_t qn_edit_count(qn_edit *edit) {
    const qn_row *row = &edit->row;
    /* A row of large items is limited by its nodes before its length. */
    const uint32_t nodes = qn_row_node(row, row->count) - row->first;
    const uint32_t fitting = row->is_flat ? UINT32_MAX : QN_MAX_NODES / 2 / (nodes / row->count);
    const uint32_t most = QN_MIN(row->max_count, fitting);
    return most > 0 ? (uint32_t)qn_edit_amount(edit, most, edit->scale) : 0;
}

bool qn_edit_replace(qn_edit *edit, qn_range range, uint32_t count) {
    const qn_row *row = &edit->row;
    qn_tree *tree = edit->tree;
    if (tree->nodes.len + edit->nodes.len > QN_MAX_NODES) {
        return false;
    }
    const uint32_t before = range.from;
    const uint32_t after = row->count - range.from - range.count;
    const uint32_t total = before + count + after;
    const uint32_t excess = QN_MIN(total - QN_MIN(total, row->max_count), before + after);
    uint32_t from_start = 0;
    if (excess > 0) {
        const bool start_first = qn_rng_one_in(&edit->rng, 2);
        from_start = start_first ? QN_MIN(excess, before) : excess - QN_MIN(excess, after);
    }
    const uint32_t from_end = excess - from_start;

    /* From the back to the front, so that the row stays good for what is still to do. */
    if (from_end > 0) {
        qn_row_splice(tree, row, row->count - from_end, from_end, NULL, 0);
    }
    qn_row_splice(tree, row, range.from, range.count, &edit->nodes, count);
    if (from_start > 0) {
        qn_row_splice(tree, row, 0, from_start, NULL, 0);
    }
    if (edit->counter != 0) {
        tree->nodes.items[edit->counter].value.integer = total - excess;
    }
    edit->node = qn_row_node(row, range.from) - (qn_row_node(row, from_start) - row->first);
    return true;
}

bool qn_edit_put(qn_edit *edit, uint32_t at, uint32_t count, bool backward) {
    if (count == 0) {
        return false;
    }
    const bool is_full = edit->row.count >= edit->row.max_count;
    const bool overwrites = qn_rng_below(&edit->rng, 4) < (is_full ? 3 : 1);
    const uint32_t beside = backward ? at : edit->row.count - at;
    const uint32_t removed = overwrites ? QN_MIN(count, beside) : 0;
    const size_t last = edit->nodes.len - 1;
    if (!qn_edit_replace(edit, (qn_range){backward ? at - removed : at, removed}, count)) {
        return false;
    }
    /* What grew is best carried on from its far end. */
    edit->node += backward || count == 1 ? 0 : (uint32_t)last;
    return true;
}
