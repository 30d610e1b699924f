/* Moves that put the items of a row in another order. */
#include "mutate/move.h"

#include <gsl/gsl_sort_long.h>

/* Exchanges two runs of one length. */
static bool swap(qn_edit *edit) {
    const uint32_t len = edit->row.count;
    if (len < 2) {
        return false;
    }
    const uint32_t count = (uint32_t)qn_edit_amount(edit, len / 2, edit->scale);
    const uint32_t here = QN_MIN(edit->item, len - count);
    const uint32_t there = qn_rng_below(&edit->rng, len - count + 1);
    const uint32_t first = QN_MIN(QN_MIN(here, there), len - 2 * count);
    const uint32_t second = QN_MAX(QN_MAX(here, there), first + count);
    qn_edit_take(edit, second, count);
    qn_edit_take(edit, first + count, second - first - count);
    qn_edit_take(edit, first, count);
    return qn_edit_replace(edit, (qn_range){first, second + count - first});
}

/* Takes a run to another place. */
static bool rotate(qn_edit *edit) {
    const uint32_t len = edit->row.count;
    if (len < 2) {
        return false;
    }
    const uint32_t count = (uint32_t)qn_edit_amount(edit, len - 1, edit->scale);
    const uint32_t from = QN_MIN(edit->item, len - count);
    const uint32_t to = qn_rng_below(&edit->rng, len - count + 1);
    const qn_range range = {QN_MIN(from, to), (uint32_t)qn_distance(from, to) + count};
    const uint32_t cut = to < from ? from : from + count;
    qn_edit_take(edit, cut, range.from + range.count - cut);
    qn_edit_take(edit, range.from, cut - range.from);
    return qn_edit_replace(edit, range);
}

/* Replaces a range by its own items in the edit's `order`, or in the reverse of that. */
static bool permute(qn_edit *edit, qn_range range, bool reversed) {
    size_t *order = edit->order.items;
    for (uint32_t i = 0; reversed && i < range.count / 2; i++) {
        QN_SWAP(&order[i], &order[range.count - 1 - i]);
    }
    qn_items_gather(&edit->items, &edit->row, range.from, order, range.count);
    return range.count > 0 && qn_edit_replace(edit, range);
}

static bool reverse(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 2);
    size_t *order = qn_edit_order(edit, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        order[i] = range.count - 1 - i;
    }
    return permute(edit, range, false);
}

/* The nth choice of an item, or its last. */
static qn_place place_in_item(const qn_edit *edit, uint32_t item, uint32_t n) {
    qn_place place = qn_row_place(&edit->row, item);
    const uint32_t last = edit->row.is_flat ? place.node : qn_span_end(edit->tree, place.node) - 1;
    for (; place.node < last && n >= qn_choices_at(edit->tree, place.node); place.node++) {
        n -= qn_choices_at(edit->tree, place.node);
    }
    place.item += edit->row.is_flat ? 0 : QN_MIN(n, qn_choices_at(edit->tree, place.node) - 1);
    return place;
}

/* By counting, which for many bytes is far quicker than comparing. */
static bool sort_bytes(qn_edit *edit, qn_range range) {
    const uint8_t *bytes = qn_values_at(edit->tree, edit->row.first).first + range.from;
    uint32_t counts[UINT8_MAX + 1] = {0};
    for (uint32_t i = 0; i < range.count; i++) {
        counts[bytes[i]]++;
    }
    const unsigned flip = qn_rng_one_in(&edit->rng, 2) ? UINT8_MAX : 0;
    uint8_t *to = qn_items_add_values(&edit->items, range.count).first;
    for (unsigned rank = 0; rank <= UINT8_MAX; rank++) {
        if (counts[rank ^ flip] > 0) {
            memset(to, (int)(rank ^ flip), counts[rank ^ flip]);
            to += counts[rank ^ flip];
        }
    }
    edit->work += range.count + UINT8_MAX;
    return qn_edit_replace(edit, range);
}

/* Sorts by one choice of each item: a field, a length, or a first character. */
static bool sort(qn_edit *edit) {
    enum {
        MANY_BYTES = 16
    };
    const qn_range range = qn_edit_range(edit, 2);
    if (range.count == 0 || (edit->items.size == 1 && range.count >= MANY_BYTES)) {
        return range.count > 0 && sort_bytes(edit, range);
    }
    const qn_tree *tree = edit->tree;
    const uint32_t site = qn_row_place(&edit->row, edit->item).node;
    const uint64_t choices =
        edit->row.is_flat ? 1 : qn_choices_between(tree, site, qn_span_end(tree, site));
    const uint32_t nth = (uint32_t)qn_rng_magnitude(&edit->rng, choices) - 1;
    QN_RESERVE(&edit->keys, range.count);
    long *keys = edit->keys.items;
    bool differ = false;
    for (uint32_t i = 0; i < range.count; i++) {
        const qn_place place = place_in_item(edit, range.from + i, nth);
        keys[i] = (long)qn_sort_key(qn_shape_at(tree, place.node), qn_get_value(tree, place));
        differ |= keys[i] != keys[0];
    }
    if (differ) {
        gsl_sort_long_index(qn_edit_order(edit, range.count), keys, 1, range.count);
        edit->work += range.count * qn_bit_width(range.count);
    }
    return differ && permute(edit, range, qn_rng_one_in(&edit->rng, 2));
}

/* Deals a run into two piles, the second perhaps turned over, or riffles its halves together. Of a
 * sorted run, these make the two-sided orders: a hill, a valley, a zigzag, a saw. */
static bool deal(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 3);
    const uint32_t variant = qn_rng_below(&edit->rng, 8);
    const bool turned = (variant & 1) != 0;
    const bool riffles = (variant & 2) != 0;
    const bool from_the_back = (variant & 4) != 0;
    const uint32_t half = (range.count + 1) / 2;
    const uint32_t last = range.count - 1;
    size_t *order = qn_edit_order(edit, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t dealt = i % 2 == 0 ? i / 2 : turned ? last - i / 2 : half + i / 2;
        const uint32_t item = riffles ? dealt : i;
        order[riffles ? i : dealt] = from_the_back ? last - item : item;
    }
    return permute(edit, range, from_the_back);
}

const qn_move qn_move_swap = {swap, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_rotate = {rotate, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_reverse = {reverse, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_sort = {sort, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_deal = {deal, QN_SITE_ROW, QN_HAS_ROW, NULL};
