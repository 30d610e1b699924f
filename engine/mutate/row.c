/* What the moves on rows share: picking a run of items, and putting new ones in. */
#include "mutate/move.h"

bool qn_load_free_list(qn_edit *edit, uint32_t node) {
    const qn_tree *tree = edit->tree;
    if (node >= qn_tree_len(tree) || qn_shape_at(tree, node)->kind != QN_NODE_LIST ||
        qn_is_locked(qn_shape_at(tree, node))) {
        return false;
    }
    qn_row_load(&edit->row, tree, node, 0);
    return true;
}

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
    uint32_t fitting = UINT32_MAX;
    if (!row->is_flat) {
        /* A row of large items is limited by their choices before its length. */
        const uint64_t choices =
            qn_choices_between(edit->tree, row->first, qn_row_place(row, row->count).node);
        fitting = (uint32_t)(QN_MAX_CHOICES / 2 / (choices / row->count));
    }
    const uint32_t most = QN_MIN(row->max_count, fitting);
    return most > 0 ? (uint32_t)qn_edit_amount(edit, most, edit->scale) : 0;
}

bool qn_edit_replace(qn_edit *edit, qn_range range) {
    const qn_row *row = &edit->row;
    qn_tree *tree = edit->tree;
    const uint32_t count = edit->items.count;
    /* A packed row may move to the end of the buffer. */
    if ((row->is_packed ? row->count : tree->nodes.len) + qn_items_len(&edit->items) >
            QN_MAX_CHOICES ||
        tree->packed.bytes.len + ((size_t)row->count + count) * edit->items.size >
            QN_MAX_PACKED_BYTES) {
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
        qn_row_splice(tree, row, row->count - from_end, from_end, NULL);
    }
    qn_row_splice(tree, row, range.from, range.count, &edit->items);
    if (from_start > 0) {
        qn_row_splice(tree, row, 0, from_start, NULL);
    }
    if (edit->counter.node != 0) {
        qn_set_unbounded(tree, edit->counter, qn_integer(total - excess));
    }
    /* What is after the range moves, unless as many items come as go. */
    const uint32_t moved = count + (count != range.count ? after : 0);
    edit->work += row->is_packed ? moved / QN_BULK_ITEMS : qn_items_len(&edit->items) + range.count;
    const qn_place dropped = qn_row_place(row, from_start);
    edit->place = qn_row_place(row, range.from);
    edit->place.node -= dropped.node - row->first;
    edit->place.item -= dropped.item;
    return true;
}

bool qn_edit_put(qn_edit *edit, uint32_t at, bool backward) {
    const uint32_t count = edit->items.count;
    if (count == 0) {
        return false;
    }
    const bool is_full = edit->row.count >= edit->row.max_count;
    const bool overwrites = qn_rng_below(&edit->rng, 4) < (is_full ? 3 : 1);
    const uint32_t beside = backward ? at : edit->row.count - at;
    const uint32_t removed = overwrites ? QN_MIN(count, beside) : 0;
    if (!qn_edit_replace(edit, (qn_range){backward ? at - removed : at, removed})) {
        return false;
    }
    /* What grew is best carried on from its far end. */
    if (!backward && count > 1) {
        *(edit->row.is_packed ? &edit->place.item : &edit->place.node) +=
            qn_items_len(&edit->items) - 1;
    }
    return true;
}
