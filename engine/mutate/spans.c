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
const qn_move qn_move_neighbor = {neighbor, QN_SITE_STEERED, QN_HAS_NEIGHBOR, NULL};
