/* Moves that make an item which keeps a relation to others, such as a sum, a hash or a shared end,
 * where a change of one value would break it. */
#include "mutate/move.h"

#include "choice/fresh.h"

/* Puts in a copy of an item in which one value goes up by one and the next goes down by any amount,
 * or the reverse. Some edits pay only in such pairs, as when a sum or a hash must stay the same. */
static bool twin(qn_edit *edit) {
    if (edit->row.is_flat) {
        return false;
    }
    qn_edit_read(edit, &edit->nodes, qn_rng_below(&edit->rng, edit->row.count), 1);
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
    qn_delta least = qn_edit_delta(edit, qn_edit_shape(edit, leader), leader->value, 0);
    least.up = qn_sort_key(shape, value) < qn_sort_key(shape, follower->value);
    follower->value = value;
    leader->value = qn_add_delta(qn_edit_shape(edit, leader), leader->value, least);
    qn_edit_add_nodes(edit, 1);
    return qn_edit_put(edit, edit->item, false);
}

/* How many values two items differ in; 0 if they have not as many. */
static uint32_t differences(const qn_edit *edit, uint32_t a, uint32_t b) {
    const qn_tree *tree = edit->tree;
    const qn_place first = qn_row_place(&edit->row, a);
    const qn_place second = qn_row_place(&edit->row, b);
    if (edit->row.is_flat) {
        return qn_get_value(tree, first).integer != qn_get_value(tree, second).integer;
    }
    const uint32_t size = tree->nodes.items[first.node].size;
    uint32_t count = 0;
    for (uint32_t node = 0; size == tree->nodes.items[second.node].size && node < size; node++) {
        const qn_column these = qn_values_at(tree, first.node + node);
        const qn_column those = qn_values_at(tree, second.node + node);
        if (these.count != those.count) {
            return 0;
        }
        for (uint32_t i = 0; i < these.count; i++) {
            count += qn_column_get(these, i).integer != qn_column_get(those, i).integer;
        }
    }
    return count;
}

/* Of a few random items, the one that differs least from `model`, but does. Returns false if none
 * does. */
static bool find_near(qn_edit *edit, uint32_t model, uint32_t *nearest) {
    enum {
        TRIES = 8
    };
    uint32_t least = UINT32_MAX;
    for (int tries = 0; tries < TRIES && least > 1; tries++) {
        const uint32_t item = qn_rng_below(&edit->rng, edit->row.count);
        const uint32_t count = differences(edit, model, item);
        if (count > 0 && count < least) {
            least = count;
            *nearest = item;
        }
    }
    return least != UINT32_MAX;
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
    uint32_t near = 0;
    uint32_t further = 0;
    if (!find_near(edit, base, &near) || !find_near(edit, near, &further)) {
        return false;
    }
    if (qn_rng_one_in(&edit->rng, 2)) {
        QN_SWAP(&near, &further);
    }
    qn_edit_read(edit, &edit->nodes, base, 1);
    qn_edit_read(edit, &edit->other_nodes, near, 1);
    qn_row_unpack(&edit->other_nodes, edit->tree, &edit->row, further, 1);
    const uint32_t size = (uint32_t)edit->nodes.len;
    const qn_node *from = edit->other_nodes.items;
    const qn_node *to = from + size;
    /* The difference may also be applied further along the item. */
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
    qn_edit_add_nodes(edit, 1);
    return qn_edit_put(edit, edit->item, false);
}

static bool is_in_use(const qn_tree *tree, const qn_shape *shape, qn_value value) {
    for (uint32_t node = 1; node < qn_tree_len(tree); node++) {
        if (qn_is_like(qn_shape_at(tree, node), shape) &&
            qn_column_find(qn_values_at(tree, node), 0, value) < qn_choices_at(tree, node)) {
            return true;
        }
    }
    return false;
}

/* A value that no like node has, if a few tries find one. */
static qn_value unused_value(qn_edit *edit, const qn_shape *shape) {
    enum {
        TRIES = 16
    };
    qn_value value = qn_uniform_scalar(&edit->rng, shape);
    for (int tries = 1; tries < TRIES && is_in_use(edit->tree, shape, value); tries++) {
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
    const qn_node *item = qn_edit_read(edit, &edit->other_nodes, edit->item, 1);
    const uint32_t size = item->size;
    const uint32_t a = qn_edit_find_leaf(edit, item, size);
    uint32_t b = a;
    for (int tries = 0; tries < 4 && b == a; tries++) {
        b = qn_edit_find_leaf(edit, item, size);
    }
    if (a == b || QN_MAX(a, b) == size ||
        !qn_is_like(qn_edit_shape(edit, &item[a]), qn_edit_shape(edit, &item[b])) ||
        qn_edit_shape(edit, &item[a])->max.integer != qn_edit_shape(edit, &item[b])->max.integer) {
        return false;
    }
    const qn_value middle = unused_value(edit, qn_edit_shape(edit, &item[b]));
    qn_items_add(&edit->items, item, size, 1);
    qn_items_add(&edit->items, item, size, 1);
    qn_node *first = edit->items.nodes.items;
    qn_node *second = first + size;
    if (edit->scale % 2 == 0) {
        first[b].value = middle;
        second[a].value = middle;
    } else {
        second[a].value = first[b].value;
        second[b].value = middle;
    }
    return qn_edit_replace(edit, (qn_range){edit->item, 1});
}

const qn_move qn_move_twin = {twin, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, NULL};
const qn_move qn_move_analogy = {analogy, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, NULL};
const qn_move qn_move_link = {link_items, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_SPANS, NULL};
