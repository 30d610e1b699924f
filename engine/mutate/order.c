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
    const qn_range range = {first, second + count - first};
    return qn_edit_replace(edit, range, range.count);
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
    return qn_edit_replace(edit, range, range.count);
}

static size_t *new_order(qn_edit *edit, qn_range range) {
    QN_RESERVE(&edit->order, range.count);
    return edit->order.items;
}

/* Replaces a range by its own items in the edit's `order`, or in the reverse of that. */
static bool permute(qn_edit *edit, qn_range range, bool reversed) {
    QN_RESERVE(&edit->nodes, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t item =
            range.from + (uint32_t)edit->order.items[reversed ? range.count - 1 - i : i];
        if (edit->row.is_flat) {
            edit->nodes.items[edit->nodes.len++] = *qn_edit_item(edit, item);
        } else {
            qn_edit_take(edit, item, 1);
        }
    }
    return range.count > 0 && qn_edit_replace(edit, range, range.count);
}

static bool reverse(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 2);
    size_t *order = new_order(edit, range);
    for (uint32_t i = 0; i < range.count; i++) {
        order[i] = i;
    }
    return permute(edit, range, true);
}

/* Sorts by the node at one place in each item: a field, a length, or a first character. */
static bool sort(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 2);
    if (range.count == 0) {
        return false;
    }
    const uint32_t size = qn_edit_item(edit, edit->item)->size;
    const uint32_t place = (uint32_t)qn_rng_magnitude(&edit->rng, size) - 1;
    QN_RESERVE(&edit->keys, range.count);
    long *keys = edit->keys.items;
    bool differ = false;
    for (uint32_t i = 0; i < range.count; i++) {
        const qn_node *item = qn_edit_item(edit, range.from + i);
        const qn_node *node = item + QN_MIN(place, item->size - 1);
        keys[i] = (long)qn_sort_key(qn_edit_shape(edit, node), node->value);
        differ |= keys[i] != keys[0];
    }
    if (differ) {
        gsl_sort_long_index(new_order(edit, range), keys, 1, range.count);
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
    size_t *order = new_order(edit, range);
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t dealt = i % 2 == 0 ? i / 2 : turned ? last - i / 2 : half + i / 2;
        const uint32_t item = riffles ? dealt : i;
        order[riffles ? i : dealt] = from_the_back ? last - item : item;
    }
    return permute(edit, range, from_the_back);
}

const qn_move qn_move_swap = {"swap", swap, QN_SITE_ROW, QN_HAS_ROW, 0.6F};
const qn_move qn_move_rotate = {"rotate", rotate, QN_SITE_ROW, QN_HAS_ROW, 0.6F};
const qn_move qn_move_reverse = {"reverse", reverse, QN_SITE_ROW, QN_HAS_ROW, 0.6F};
const qn_move qn_move_sort = {"sort", sort, QN_SITE_ROW, QN_HAS_ROW, 3};
const qn_move qn_move_deal = {"deal", deal, QN_SITE_ROW, QN_HAS_ROW, 0.65F};
