/* Moves that add, drop or alter the items of a row. */
#include "mutate/move.h"

#include "choice/fresh.h"

enum {
    MOST_RUNS = 256
};

/* Of one item. */
static uint32_t fresh_work(const qn_edit *edit) {
    return QN_FRESH_WORK * QN_MAX(edit->row.stride, 1);
}

/* Just before the site's item, or just after it. */
static uint32_t gap_at_site(qn_edit *edit) {
    return QN_MIN(edit->item + qn_rng_below(&edit->rng, 2), edit->row.count);
}

/* The replay fills holes with fresh items. A packed row has no holes, and needs no generator. */
static bool insert(qn_edit *edit) {
    const uint32_t count = qn_edit_count(edit);
    if (edit->row.is_packed) {
        qn_filler filler = {.copy_from = edit->row.first};
        qn_filler_seed(&filler, qn_rng_next(&edit->rng));
        const qn_column values = qn_items_add_values(&edit->items, count);
        qn_fresh_values(&filler, edit->tree, qn_shape_at(edit->tree, edit->row.first), values, 0);
    } else {
        const qn_node hole = qn_hole(edit->tree, edit->row.key);
        qn_items_add(&edit->items, &hole, 1, 1);
        qn_items_repeat(&edit->items, 1, 1, count);
    }
    edit->work += count * fresh_work(edit);
    const uint32_t at = gap_at_site(edit);
    return qn_edit_put(edit, at, at > edit->item);
}

/* Replaces all from the site on by fresh items that come in runs. That is a random case at a
 * coarser scale, which gets far where single steps mostly undo each other. */
static bool stride(qn_edit *edit) {
    const qn_row *row = &edit->row;
    const uint32_t from = edit->scale % 2 == 0 ? 0 : edit->item;
    const uint32_t longest = 4U << edit->scale / 2;
    const uint32_t count = QN_MIN(row->max_count - from, MOST_RUNS * longest / 2);
    if (!row->is_packed || count < 2 * longest) {
        return false;
    }
    const qn_column values = qn_items_add_values(&edit->items, count);
    for (uint32_t at = 0, len = 0; at < count; at += len) {
        len = 1 + qn_rng_below(&edit->rng, QN_MIN(longest, count - at));
        qn_column_fill(qn_column_part(values, at, len),
                       qn_uniform_scalar(&edit->rng, qn_shape_at(edit->tree, row->first)));
    }
    edit->work += count;
    return qn_edit_replace(edit, (qn_range){from, row->count - from});
}

/* In a row that gets too short, the replay adds fresh items at the end. */
static bool delete_items(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 1);
    const uint32_t left = edit->row.count - range.count;
    edit->work += (QN_MAX(edit->row.min_count, left) - left) * fresh_work(edit);
    return range.count > 0 && qn_edit_replace(edit, range);
}

static void add_to_values(qn_edit *edit, uint32_t node, qn_range part, qn_delta delta) {
    const qn_shape shape = *qn_shape_at(edit->tree, node);
    const qn_column values = qn_values_to_edit(edit->tree, node, part.from, part.count);
    for (uint32_t i = 0; i < values.count; i++) {
        qn_column_set(values, i, qn_add_delta(&shape, qn_column_get(values, i), delta));
    }
    edit->work += values.count;
}

/* Adds one amount to a run: to every like value in it, or to one field of each item. */
static bool shift(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 1);
    if (range.count == 0) {
        return false;
    }
    const qn_tree *tree = edit->tree;
    const bool is_packed = edit->row.is_packed;
    const uint32_t first = qn_row_place(&edit->row, range.from).node;
    const uint32_t end = qn_row_place(&edit->row, range.from + range.count).node + is_packed;
    const uint32_t leaf = first + qn_edit_find_leaf(edit, &tree->nodes.items[first], end - first);
    if (leaf == end) {
        return false;
    }
    const qn_shape *chosen = qn_shape_at(tree, leaf);
    const qn_place sample = is_packed ? (qn_place){leaf, edit->item} : qn_edit_place_in(edit, leaf);
    const qn_delta delta = qn_edit_delta(edit, chosen, qn_get_value(tree, sample),
                                         qn_rng_below(&edit->rng, QN_SCALES));
    const bool all_fields = qn_rng_one_in(&edit->rng, 2);
    for (uint32_t node = first; node < end; node++) {
        const qn_shape *shape = qn_shape_at(tree, node);
        if (qn_is_like(shape, chosen) && (all_fields || shape->key == chosen->key)) {
            add_to_values(edit, node, is_packed ? range : (qn_range){0, qn_choices_at(tree, node)},
                          delta);
        }
    }
    return true;
}

/* Takes some items, and changes one of their values. */
static void take_varied(qn_edit *edit, uint32_t from, uint32_t count) {
    const uint32_t scale = qn_rng_one_in(&edit->rng, 2) ? 0 : qn_rng_below(&edit->rng, QN_SCALES);
    const uint32_t before = edit->row.is_flat ? qn_rng_below(&edit->rng, count) : 0;
    const uint32_t varied = edit->row.is_flat ? 1 : count;
    qn_node *nodes = qn_edit_read(edit, &edit->nodes, from + before, varied);
    const uint32_t leaf = qn_edit_find_leaf(edit, nodes, (uint32_t)edit->nodes.len);
    if (leaf < edit->nodes.len) {
        nodes[leaf].value =
            qn_edit_nudged(edit, qn_edit_shape(edit, &nodes[leaf]), nodes[leaf].value, scale);
    }
    qn_edit_take(edit, from, before);
    qn_edit_add_nodes(edit, varied);
    qn_edit_take(edit, from + before + varied, count - before - varied);
}

/* Puts a near copy of some items at the site. They come from beside it, or from anywhere. */
static bool clone(qn_edit *edit) {
    const uint32_t len = edit->row.count;
    if (len == 0) {
        return false;
    }
    const bool from_beside = edit->scale % 2 == 0;
    const uint32_t count =
        edit->scale < QN_SCALES / 2 ? 1 : (uint32_t)qn_rng_magnitude(&edit->rng, len);
    const bool backward = qn_rng_one_in(&edit->rng, 2);
    const uint32_t from =
        from_beside ? QN_MIN(edit->item, len - count) : qn_rng_below(&edit->rng, len - count + 1);
    (count == 1 || qn_rng_one_in(&edit->rng, 2) ? take_varied : qn_edit_take)(edit, from, count);
    const uint32_t at = from_beside ? (backward ? from : from + count) : edit->item + backward;
    return qn_edit_put(edit, at, backward);
}

/* Has a few items come again, which compressors, caches and matchers notice. They go over others,
 * so that all else stays in its place; or at the end, with fresh ones after them. */
static bool echo(qn_edit *edit) {
    const qn_row *row = &edit->row;
    const uint32_t count = 2 + edit->scale;
    if (row->count < 4 * count) {
        return false;
    }
    const uint32_t last = row->count - count;
    const uint32_t room = row->max_count - QN_MIN(row->max_count, row->count + count);
    qn_edit_take(edit, (uint32_t)qn_rng_magnitude(&edit->rng, last + 1) - 1, count);
    if (room == 0 || !row->is_packed || qn_rng_one_in(&edit->rng, 2)) {
        return qn_edit_replace(edit, (qn_range){QN_MIN(edit->item, last), count});
    }
    const uint32_t fresh = 1 + qn_rng_below(&edit->rng, QN_MIN(room, row->count));
    qn_uniform_values(&edit->rng, qn_shape_at(edit->tree, row->first),
                      qn_items_add_values(&edit->items, fresh));
    edit->work += fresh / QN_BULK_ITEMS;
    return qn_edit_replace(edit, (qn_range){row->count, 0});
}

/* Puts in a run from a like list, once or over and over: a needle into its haystack. */
static bool borrow(qn_edit *edit) {
    const bool is_list = qn_shape_at(edit->tree, edit->row.parent)->kind == QN_NODE_LIST;
    const uint32_t like = is_list ? qn_edit_find_like(edit, edit->row.parent) : 0;
    if (like == 0 || edit->tree->nodes.items[like].size == 1) {
        return false;
    }
    qn_row *other = &edit->other_row;
    qn_row_load(other, edit->tree, like, 0);
    const uint32_t wanted = qn_edit_count(edit);
    const uint32_t from = qn_rng_one_in(&edit->rng, 2) ? 0 : qn_rng_below(&edit->rng, other->count);
    const uint32_t chunk = qn_rng_one_in(&edit->rng, 2)
                               ? other->count - from
                               : 1 + qn_rng_below(&edit->rng, other->count - from);
    qn_items *items = &edit->items;
    qn_items_take(items, edit->tree, other, from, chunk);
    qn_items_repeat(items, chunk, qn_items_len(items), wanted / chunk);
    qn_items_take(items, edit->tree, other, from, wanted % chunk);
    return qn_edit_put(edit, qn_rng_one_in(&edit->rng, 2) ? 0 : gap_at_site(edit), false);
}

const qn_move qn_move_insert = {insert, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_delete = {delete_items, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_shift = {shift, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_NUMBER, NULL};
const qn_move qn_move_clone = {clone, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_stride = {stride, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_echo = {echo, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_borrow = {borrow, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, NULL};
