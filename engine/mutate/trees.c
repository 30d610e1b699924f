/* Moves that make a recursive value larger or recolor it, and that often keep its invariants. */
#include "mutate/move.h"

#include "choice/fresh.h"

/* A span that is like `outer` and inside it, with no like span between them; 0 if there is none.
 * The larger ones have the better odds. */
static uint32_t like_child(qn_edit *edit, const qn_tree *tree, uint32_t outer) {
    const qn_shape *shape = qn_shape_at(tree, outer);
    uint32_t found = 0;
    uint32_t nodes = 0;
    for (uint32_t node = outer + 1; node < qn_span_end(tree, outer);) {
        if (!qn_is_like(qn_shape_at(tree, node), shape)) {
            node++;
            continue;
        }
        nodes += tree->nodes.items[node].size;
        found = qn_rng_below(&edit->rng, nodes) < tree->nodes.items[node].size ? node : found;
        node = qn_span_end(tree, node);
    }
    return found;
}

/* Cuts the like spans inside a frame down to their first node, all but `*kept` if `prunes` is
 * false.
 */
static void hollow(qn_tree *frame, uint32_t *kept, bool prunes) {
    for (uint32_t node = 1; node < qn_tree_len(frame); node++) {
        const bool is_like = qn_is_like(qn_shape_at(frame, node), qn_shape_at(frame, 0));
        if (node == *kept || (prunes && is_like)) {
            const qn_node leaf = {.size = 1, .shape = frame->nodes.items[node].shape};
            const uint32_t size = frame->nodes.items[node].size;
            qn_tree_splice(frame, qn_parent_of(frame, node), node, size, &leaf, 1);
            *kept -= node < *kept ? size - 1 : 0;
        }
    }
}

/* Wraps a node of a tree in one or more copies of a level: its own, or that of a like node. */
static bool nest(qn_edit *edit) {
    enum {
        MOST_LEVELS = 255
    };
    qn_tree *tree = edit->tree;
    const bool borrows =
        tree->nodes.items[edit->place.node].size == 1 || qn_rng_one_in(&edit->rng, 4);
    const uint32_t outer = borrows ? qn_edit_find_like(edit, edit->place.node) : edit->place.node;
    const uint32_t inner = outer != 0 ? like_child(edit, tree, outer) : 0;
    if (inner == 0) {
        return false;
    }
    edit->other_nodes.len = 0;
    qn_copy_span(&edit->other_nodes, tree, outer);
    qn_tree frame = {.nodes = edit->other_nodes, .shapes = tree->shapes};
    uint32_t slot = inner - outer;
    hollow(&frame, &slot, !qn_rng_one_in(&edit->rng, 4));
    edit->other_nodes = frame.nodes;

    const uint32_t per_level = qn_tree_len(&frame) - 1;
    const uint32_t core = tree->nodes.items[edit->place.node].size;
    const uint32_t levels = (uint32_t)qn_edit_amount(edit, MOST_LEVELS, edit->scale);
    if ((uint64_t)levels * per_level > QN_MAX_CHOICES) {
        return false;
    }
    const uint32_t key = qn_shape_at(tree, inner)->key;
    for (uint32_t level = levels; level > 0; level--) {
        const size_t top = edit->nodes.len;
        QN_EXTEND(&edit->nodes, frame.nodes.items, slot);
        for (uint32_t i = 0; i < slot; i++) {
            const bool holds_slot = qn_span_end(&frame, i) > slot;
            edit->nodes.items[top + i].size += holds_slot ? (level - 1) * per_level + core - 1 : 0;
        }
        qn_set_key(tree, &edit->nodes.items[top], key);
    }
    qn_copy_span(&edit->nodes, tree, edit->place.node);
    qn_set_key(tree, &edit->nodes.items[edit->nodes.len - core], key);
    for (uint32_t level = 0; level < levels; level++) {
        QN_EXTEND(&edit->nodes, frame.nodes.items + slot + 1, per_level - slot);
    }
    edit->work += (uint32_t)edit->nodes.len;
    return qn_replace_span(tree, edit->place.node, &edit->nodes);
}

/* Goes down from a node to an empty subtree, which it returns; 0 if it meets none. `*twig` is the
 * last node on the way. */
static uint32_t descend(qn_edit *edit, uint32_t node, uint32_t *twig) {
    *twig = 0;
    while (node != 0 && edit->tree->nodes.items[node].size > 1) {
        *twig = node;
        node = like_child(edit, edit->tree, node);
    }
    return node;
}

/* The value of the same field that comes next in one direction, or else `bound`. */
static qn_value nearest_field(qn_edit *edit, uint32_t node, int direction, qn_value bound) {
    const qn_node *nodes = edit->tree->nodes.items;
    for (int64_t at = (int64_t)node + direction; at > 0 && at < qn_tree_len(edit->tree);
         at += direction) {
        if (nodes[at].shape == nodes[node].shape) {
            return nodes[at].value;
        }
    }
    return bound;
}

/* A number comes to lie between those before and after it, if they are in order. */
static void fit_in(qn_edit *edit, uint32_t node) {
    qn_shape shape = *qn_shape_at(edit->tree, node);
    if (qn_is_packed(&shape) || !qn_is_movable(&shape)) {
        return;
    }
    const qn_value before = nearest_field(edit, node, -1, shape.min);
    const qn_value after = nearest_field(edit, node, 1, shape.max);
    if (qn_is_number(&shape) && qn_difference(&shape, after, before) > 1) {
        shape.min = before;
        shape.max = after;
    }
    qn_set_value(edit->tree, qn_place_of(node), qn_uniform_scalar(&edit->rng, &shape));
}

/* Puts one new node in place of an empty subtree. */
static bool sprout(qn_edit *edit) {
    qn_tree *tree = edit->tree;
    uint32_t twig = 0;
    const bool is_empty = tree->nodes.items[edit->place.node].size == 1;
    const uint32_t end = descend(
        edit, is_empty ? qn_edit_find_like(edit, edit->place.node) : edit->place.node, &twig);
    const uint32_t site = is_empty ? edit->place.node : end;
    if (twig == 0 || site == 0) {
        return false;
    }
    edit->nodes.len = 0;
    qn_copy_span(&edit->nodes, tree, twig);
    qn_tree frame = {.nodes = edit->nodes, .shapes = tree->shapes};
    hollow(&frame, &(uint32_t){0}, true);
    edit->nodes = frame.nodes;
    if (!qn_replace_span(tree, site, &edit->nodes)) {
        return false;
    }
    for (uint32_t node = site + 1; node < qn_span_end(tree, site); node++) {
        fit_in(edit, node);
    }
    edit->work += qn_tree_len(tree);
    return true;
}

/* Exchanges two values of a field with few of them, in a node and its children. */
static bool recolor(qn_edit *edit) {
    enum {
        MOST_COLORS = 4
    };
    qn_tree *tree = edit->tree;
    const uint32_t top = edit->place.node;
    const qn_node *field = NULL;
    uint32_t ends[2] = {0}; /* of the child that the walk is in, and of the grandchild */
    int64_t colors[2] = {0};
    for (uint32_t node = top + 1; node < qn_span_end(tree, top); node = QN_MAX(node + 1, ends[1])) {
        const qn_shape *shape = qn_shape_at(tree, node);
        qn_node *at = &tree->nodes.items[node];
        if (qn_is_like(shape, qn_shape_at(tree, top))) {
            ends[node < ends[0]] = qn_span_end(tree, node);
        } else if (field == NULL && shape->kind == QN_NODE_INTEGER && !qn_is_packed(shape) &&
                   qn_is_movable(shape) && qn_width(shape) < MOST_COLORS) {
            field = at;
            colors[0] = at->value.integer;
            colors[1] = qn_edit_nudged(edit, shape, at->value, edit->scale).integer;
        }
        if (field != NULL && at->shape == field->shape &&
            (at->value.integer == colors[0] || at->value.integer == colors[1])) {
            at->value.integer = colors[at->value.integer == colors[0]];
        }
    }
    return field != NULL;
}

const qn_move qn_move_nest = {nest, QN_SITE_RECURSIVE, QN_HAS_RECURSION, NULL};
const qn_move qn_move_sprout = {sprout, QN_SITE_RECURSIVE, QN_HAS_RECURSION, NULL};
const qn_move qn_move_recolor = {recolor, QN_SITE_RECURSIVE, QN_HAS_RECURSION, NULL};
