/* Moves on whole spans: structs, alternatives and the nodes of trees. */
#include "mutate/move.h"

static bool refill(qn_edit *edit) {
    const uint32_t node = edit->place.node;
    edit->work += (uint32_t)qn_choices_between(edit->tree, node, qn_span_end(edit->tree, node));
    qn_make_hole(edit->tree, node);
    return true;
}

/* Takes another branch. What the old one drew is kept, as far as it fits the new one. */
static bool branch(qn_edit *edit) {
    qn_node *node = &edit->tree->nodes.items[edit->place.node];
    const uint32_t others = (uint32_t)qn_edit_shape(edit, node)->max.integer;
    if (others == 0) {
        return false;
    }
    const uint32_t pick = qn_rng_below(&edit->rng, others);
    node->value.integer = pick + (pick >= node->value.integer);
    return true;
}

static bool replace_by_copy(qn_edit *edit, uint32_t node, uint32_t source) {
    edit->nodes.len = 0;
    qn_copy_span(&edit->nodes, edit->tree, source);
    edit->work += (uint32_t)edit->nodes.len;
    return qn_replace_span(edit->tree, node, &edit->nodes);
}

/* Puts a copy of a like span here, or exchanges the two. */
static bool graft(qn_edit *edit) {
    qn_tree *tree = edit->tree;
    const uint32_t like = qn_edit_find_like(edit, edit->place.node);
    if (like == 0) {
        return false;
    }
    const uint32_t first = QN_MIN(like, edit->place.node);
    const uint32_t second = QN_MAX(like, edit->place.node);
    if (edit->scale % 2 == 0 || second < qn_span_end(tree, first)) {
        return replace_by_copy(edit, edit->place.node, like);
    }
    edit->other_nodes.len = 0;
    qn_copy_span(&edit->other_nodes, tree, second);
    return replace_by_copy(edit, second, first) && qn_replace_span(tree, first, &edit->other_nodes);
}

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

void qn_call_neighbor_at(qn_tree *tree, uint32_t node) {
    qn_shape shape = *qn_shape_at(tree, node);
    shape.flags |= QN_SHAPE_CALL_NEIGHBOR;
    const uint32_t called = qn_tree_intern(tree, shape);
    tree->nodes.items[node].shape = called;
}

/* Calls one of the user's neighbors, or at the upper scales all of them. */
static bool neighbor(qn_edit *edit) {
    qn_tree *tree = edit->tree;
    if (edit->scale < QN_SCALES / 2) {
        qn_call_neighbor_at(tree, edit->place.node);
        return true;
    }
    for (uint32_t node = 1; node < qn_tree_len(tree);) {
        if ((qn_shape_at(tree, node)->flags & QN_SHAPE_STEERED) != 0) {
            qn_call_neighbor_at(tree, node);
            node = qn_span_end(tree, node);
        } else {
            node++;
        }
    }
    return true;
}

const qn_move qn_move_refill = {refill, QN_SITE_SPAN, QN_HAS_SPANS, NULL};
const qn_move qn_move_branch = {branch, QN_SITE_ALTERNATIVE, QN_HAS_ALTERNATIVE, NULL};
const qn_move qn_move_graft = {graft, QN_SITE_SPAN, QN_HAS_SPANS, NULL};
const qn_move qn_move_nest = {nest, QN_SITE_RECURSIVE, QN_HAS_RECURSION, NULL};
const qn_move qn_move_neighbor = {neighbor, QN_SITE_STEERED, QN_HAS_NEIGHBOR, NULL};
