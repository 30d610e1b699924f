/* Moves that add, drop or alter the items of a row. */
#include "mutate/move.h"

#include "choice/fresh.h"

/* Just before the site's item, or just after it. */
static uint32_t gap_at_site(qn_edit *edit) {
    return QN_MIN(edit->item + qn_rng_below(&edit->rng, 2), edit->row.count);
}

static bool insert(qn_edit *edit) {
    const uint32_t count = qn_edit_count(edit);
    const qn_node hole = qn_hole(edit->tree, edit->row.key);
    QN_RESERVE(&edit->nodes, count);
    while (edit->nodes.len < count) {
        edit->nodes.items[edit->nodes.len++] = hole;
    }
    const uint32_t at = gap_at_site(edit);
    return qn_edit_put(edit, at, count, at > edit->item);
}

/* In a row that gets too short, the replay adds fresh items at the end. */
static bool delete_items(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 1);
    return range.count > 0 && qn_edit_replace(edit, range, 0);
}

/* Adds one amount to a run: to every like value in it, or to one field of each item. */
static bool shift(qn_edit *edit) {
    const qn_range range = qn_edit_range(edit, 1);
    if (range.count == 0) {
        return false;
    }
    qn_node *nodes = qn_edit_item(edit, range.from);
    const uint32_t count = (uint32_t)(qn_edit_item(edit, range.from + range.count) - nodes);
    const uint32_t leaf = qn_edit_find_leaf(edit, nodes, count);
    if (leaf == count) {
        return false;
    }
    const qn_shape *chosen = qn_edit_shape(edit, &nodes[leaf]);
    const qn_delta delta = qn_edit_delta(edit, &nodes[leaf], qn_rng_below(&edit->rng, QN_SCALES));
    const bool all_fields = qn_rng_one_in(&edit->rng, 2);
    for (qn_node *node = nodes; node < nodes + count; node++) {
        const qn_shape *shape = qn_edit_shape(edit, node);
        if (shape == chosen ||
            (qn_is_like(shape, chosen) && (all_fields || shape->key == chosen->key))) {
            node->value = qn_add_delta(shape, node->value, delta);
        }
    }
    return true;
}

/* Changes one value of the edit's `nodes`. */
static void vary(qn_edit *edit) {
    const uint32_t count = (uint32_t)edit->nodes.len;
    const uint32_t leaf = qn_edit_find_leaf(edit, edit->nodes.items, count);
    if (leaf < count) {
        qn_edit_nudge(edit, &edit->nodes.items[leaf],
                      qn_rng_one_in(&edit->rng, 2) ? 0 : qn_rng_below(&edit->rng, QN_SCALES));
    }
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
    qn_edit_take(edit, from, count);
    if (count == 1 || qn_rng_one_in(&edit->rng, 2)) {
        vary(edit);
    }
    const uint32_t at = from_beside ? (backward ? from : from + count) : edit->item + backward;
    return qn_edit_put(edit, at, count, backward);
}

/* Puts in a copy of an item in which one value goes up by one and the next goes down by any amount,
 * or the reverse. Some edits pay only in such pairs, as when a sum or a hash must stay the same. */
static bool twin(qn_edit *edit) {
    if (edit->row.is_flat) {
        return false;
    }
    qn_edit_take(edit, qn_rng_below(&edit->rng, edit->row.count), 1);
    const uint32_t size = (uint32_t)edit->nodes.len;
    const uint32_t leaf = qn_edit_find_leaf(edit, edit->nodes.items, size - 1);
    const bool first_leads = edit->scale > 0;
    qn_node *leader = &edit->nodes.items[leaf + !first_leads];
    qn_node *follower = &edit->nodes.items[leaf + first_leads];
    if (leaf == size - 1 || !qn_is_movable(qn_edit_shape(edit, &edit->nodes.items[leaf + 1]))) {
        return false;
    }
    const qn_shape *shape = qn_edit_shape(edit, follower);
    const qn_value value = qn_uniform_scalar(&edit->rng, shape);
    qn_delta least = qn_edit_delta(edit, leader, 0);
    least.up = qn_sort_key(shape, value) < qn_sort_key(shape, follower->value);
    follower->value = value;
    leader->value = qn_add_delta(qn_edit_shape(edit, leader), leader->value, least);
    return qn_edit_put(edit, edit->item, 1, false);
}

/* Of a few random items with as many nodes as `model`, the one that differs least from it. NULL if
 * there is none that differs. */
static const qn_node *item_near(qn_edit *edit, const qn_node *model) {
    enum {
        TRIES = 8
    };
    const qn_node *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (int tries = 0; tries < TRIES && least > 1; tries++) {
        const qn_node *item = qn_edit_item(edit, qn_rng_below(&edit->rng, edit->row.count));
        uint32_t differences = 0;
        for (uint32_t i = 0; item->size == model->size && i < item->size; i++) {
            differences += item[i].value.integer != model[i].value.integer;
        }
        if (differences > 0 && differences < least) {
            least = differences;
            nearest = item;
        }
    }
    return nearest;
}

/* Makes an item that differs from one as a second differs from a third. Where the items share
 * something linear, such as a sum, a remainder or a polynomial hash, the new one shares it too. */
static bool analogy(qn_edit *edit) {
    if (edit->row.count < 2) {
        return false;
    }
    /* The site is often the item that has just paid, and so a good one to start from. */
    uint32_t base = qn_rng_below(&edit->rng, edit->row.count);
    if (qn_rng_one_in(&edit->rng, 4)) {
        QN_SWAP(&base, &edit->item);
    }
    const qn_node *from = item_near(edit, qn_edit_item(edit, base));
    const qn_node *to = from != NULL ? item_near(edit, from) : NULL;
    if (to == NULL) {
        return false;
    }
    qn_edit_take(edit, base, 1);
    /* The difference may also be applied further along the item. */
    const uint32_t size = from->size;
    if (qn_rng_one_in(&edit->rng, 2)) {
        QN_SWAP(&from, &to);
    }
    const bool slides = edit->scale >= QN_SCALES / 2 && size > 2;
    const uint32_t slide = slides ? 1 + qn_rng_below(&edit->rng, size - 2) : 0;
    for (uint32_t i = 0; i < size; i++) {
        qn_node *node = &edit->nodes.items[i + slide < size ? i + slide : i + slide - size + 1];
        const qn_shape *shape = qn_edit_shape(edit, node);
        if (qn_is_movable(shape) && qn_is_like(qn_edit_shape(edit, &from[i]), shape) &&
            qn_is_like(qn_edit_shape(edit, &to[i]), shape)) {
            node->value = qn_offset(shape, node->value, from[i].value, to[i].value);
        }
    }
    return qn_edit_put(edit, edit->item, 1, false);
}

/* Appends one random value to every inner list, which keeps what they had in common
 * and gives them room to differ. */
static bool widen(qn_edit *edit) {
    const qn_row *row = &edit->row;
    const qn_node *model = row->is_flat ? NULL : qn_edit_item(edit, edit->item);
    if (model == NULL || qn_edit_shape(edit, model)->kind != QN_NODE_LIST || model->size == 1 ||
        !qn_is_movable(qn_edit_shape(edit, model + 1))) {
        return false;
    }
    qn_node added = model[1];
    added.value = qn_uniform_scalar(&edit->rng, qn_edit_shape(edit, &added));
    for (uint32_t item = 0; item < row->count; item++) {
        const size_t top = edit->nodes.len;
        qn_edit_take(edit, item, 1);
        qn_node *list = &edit->nodes.items[top];
        const qn_shape *shape = qn_edit_shape(edit, list);
        if (qn_is_like(shape, qn_edit_shape(edit, model)) &&
            list->value.integer < shape->max.integer) {
            list->value.integer++;
            list->size++;
            *QN_PUSH(&edit->nodes) = added;
        }
    }
    return qn_edit_replace(edit, (qn_range){0, row->count}, row->count);
}

/* A value that no like node has, if a few tries find one. */
static qn_value unused_value(qn_edit *edit, const qn_shape *shape) {
    enum {
        TRIES = 16
    };
    const qn_node *end = QN_END(&edit->tree->nodes);
    qn_value value = qn_uniform_scalar(&edit->rng, shape);
    for (int tries = 1; tries < TRIES; tries++) {
        const qn_node *node = edit->tree->nodes.items;
        while (node < end && (node->value.integer != value.integer ||
                              !qn_is_like(qn_edit_shape(edit, node), shape))) {
            node++;
        }
        if (node == end) {
            break;
        }
        value = qn_uniform_scalar(&edit->rng, shape);
    }
    return value;
}

/* For an item with two like values, such as an edge, an interval or a transfer: (a, b) becomes
 * (a, c) and (c, b), or is followed by (b, c), where c is new. */
static bool link_items(qn_edit *edit) {
    if (edit->row.is_flat || edit->row.count == 0) {
        return false;
    }
    const qn_node *item = qn_edit_item(edit, edit->item);
    const uint32_t size = item->size;
    const uint32_t a = qn_edit_find_leaf(edit, item, size);
    uint32_t b = a;
    for (int tries = 0; tries < 4 && b == a; tries++) {
        b = qn_edit_find_leaf(edit, item, size);
    }
    if (a == b || QN_MAX(a, b) == size ||
        !qn_is_like(qn_edit_shape(edit, &item[a]), qn_edit_shape(edit, &item[b]))) {
        return false;
    }
    const qn_value middle = unused_value(edit, qn_edit_shape(edit, &item[b]));
    qn_edit_take(edit, edit->item, 1);
    qn_edit_take(edit, edit->item, 1);
    qn_node *first = edit->nodes.items;
    qn_node *second = first + size;
    if (edit->scale % 2 == 0) {
        first[b].value = middle;
        second[a].value = middle;
    } else {
        second[a].value = first[b].value;
        second[b].value = middle;
    }
    return qn_edit_replace(edit, (qn_range){edit->item, 1}, 2);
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
    uint32_t count = 0;
    while (count < wanted && edit->nodes.len < QN_MAX_NODES) {
        const uint32_t taken = QN_MIN(chunk, wanted - count);
        qn_row_copy(&edit->nodes, edit->tree, other, from, taken);
        count += taken;
    }
    return qn_edit_put(edit, qn_rng_one_in(&edit->rng, 2) ? 0 : gap_at_site(edit), count, false);
}

const qn_move qn_move_insert = {"insert", insert, QN_SITE_ROW, QN_HAS_ROW, 1.7F};
const qn_move qn_move_delete = {"delete", delete_items, QN_SITE_ROW, QN_HAS_ROW, 1.7F};
const qn_move qn_move_shift = {"shift", shift, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_NUMBER, 0.75F};
const qn_move qn_move_clone = {"clone", clone, QN_SITE_ROW, QN_HAS_ROW, 1.1F};
const qn_move qn_move_twin = {"twin", twin, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, 2.5F};
const qn_move qn_move_analogy = {"analogy", analogy, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, 3};
const qn_move qn_move_widen = {"widen", widen, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, 1};
const qn_move qn_move_link = {"link", link_items, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, 2.3F};
const qn_move qn_move_borrow = {"borrow", borrow, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, 1};
