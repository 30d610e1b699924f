/* Moves on single values, wherever they are. */
#include "mutate/move.h"

#include "choice/fresh.h"

static qn_node *site_of(const qn_edit *edit) {
    return &edit->tree->nodes.items[edit->node];
}

static bool step(qn_edit *edit) {
    qn_edit_nudge(edit, site_of(edit), edit->scale);
    return true;
}

static bool redraw(qn_edit *edit) {
    site_of(edit)->value = qn_uniform_scalar(&edit->rng, qn_shape_at(edit->tree, edit->node));
    return true;
}

static bool bound(qn_edit *edit) {
    site_of(edit)->value = qn_boundary_scalar(&edit->rng, qn_shape_at(edit->tree, edit->node));
    return true;
}

/* A like value: at the lower scales the next or the one before, and otherwise any. */
static qn_node *partner(qn_edit *edit) {
    qn_tree *tree = edit->tree;
    if (edit->scale % 2 == 0) {
        const uint32_t beside = qn_rng_one_in(&edit->rng, 2) ? edit->node - 1 : edit->node + 1;
        if (beside < qn_tree_len(tree) &&
            qn_is_like(qn_shape_at(tree, beside), qn_shape_at(tree, edit->node))) {
            return &tree->nodes.items[beside];
        }
    }
    const uint32_t like = qn_edit_find_like(edit, edit->node);
    return like != 0 ? &tree->nodes.items[like] : NULL;
}

/* Takes a like value, give or take one. */
static bool copy(qn_edit *edit) {
    const qn_node *other = partner(edit);
    if (other == NULL) {
        return false;
    }
    qn_node *node = site_of(edit);
    node->value = qn_clamp(qn_edit_shape(edit, node), other->value);
    if (edit->scale >= QN_SCALES / 2) {
        qn_edit_nudge(edit, node, 0);
    }
    return true;
}

/* Moves two values together or against each other, or exchanges them. */
static bool pair(qn_edit *edit) {
    qn_node *other = partner(edit);
    qn_node *node = site_of(edit);
    if (other == NULL || !qn_is_movable(qn_edit_shape(edit, other))) {
        return false;
    }
    const qn_shape *shape = qn_edit_shape(edit, node);
    const qn_shape *other_shape = qn_edit_shape(edit, other);
    const uint32_t variant = qn_rng_below(&edit->rng, 4);
    if (variant == 0) {
        const qn_value value = node->value;
        node->value = qn_clamp(shape, other->value);
        other->value = qn_clamp(other_shape, value);
    } else if (variant == 1 || !qn_is_number(shape)) {
        qn_edit_nudge(edit, node, edit->scale);
        qn_edit_nudge(edit, other, edit->scale);
    } else {
        qn_delta delta = qn_edit_delta(edit, node, edit->scale);
        node->value = qn_add_delta(shape, node->value, delta);
        delta.up ^= variant == 2;
        other->value = qn_add_delta(other_shape, other->value, delta);
    }
    return true;
}

/* Changes a value everywhere that it occurs, which keeps what was equal equal. */
static bool rename_value(qn_edit *edit) {
    qn_node renamed = *site_of(edit);
    const int64_t old = renamed.value.integer;
    const qn_shape *shape = qn_edit_shape(edit, &renamed);
    const qn_node *other = qn_rng_one_in(&edit->rng, 2) ? partner(edit) : NULL;
    if (other != NULL && other->value.integer != old) {
        renamed.value = other->value;
    } else {
        qn_edit_nudge(edit, &renamed, edit->scale);
    }
    qn_node *end = QN_END(&edit->tree->nodes);
    for (qn_node *node = edit->tree->nodes.items; node < end; node++) {
        if (node->value.integer == old && qn_is_like(qn_edit_shape(edit, node), shape)) {
            node->value = qn_clamp(qn_edit_shape(edit, node), renamed.value);
        }
    }
    return true;
}

/* Changes a few values that have nothing to do with each other. */
static bool scatter(qn_edit *edit) {
    enum {
        MOST_VALUES = 15
    };
    qn_node *nodes = edit->tree->nodes.items;
    const uint32_t len = qn_tree_len(edit->tree);
    qn_edit_nudge(edit, site_of(edit), edit->scale);
    for (uint64_t more = qn_rng_magnitude(&edit->rng, QN_MIN(len, MOST_VALUES)); more > 0; more--) {
        const uint32_t leaf = qn_edit_find_leaf(edit, nodes, len);
        if (leaf < len) {
            qn_edit_nudge(edit, &nodes[leaf], edit->scale);
        }
    }
    return true;
}

/* Goes on the way that all the numbers have come since an ancestor. That follows a valley which
 * lies along no axis. */
static bool drift(qn_edit *edit) {
    const qn_nodes *earlier = &edit->trail[edit->scale % QN_TRAIL];
    qn_nodes *nodes = &edit->tree->nodes;
    if (earlier->len != nodes->len) {
        return false;
    }
    const double share = ldexp(1 + qn_rng_unit(&edit->rng), edit->scale < QN_TRAIL ? -2 : 0);
    for (size_t i = 0; i < nodes->len; i++) {
        qn_node *node = &nodes->items[i];
        if (earlier->items[i].value.integer == node->value.integer) {
            continue;
        }
        const qn_shape *shape = qn_edit_shape(edit, node);
        if (qn_is_number(shape) && earlier->items[i].shape == node->shape) {
            const double come = qn_difference(shape, node->value, earlier->items[i].value);
            node->value = qn_stepped(shape, node->value, come * share);
        }
    }
    return true;
}

const qn_move qn_move_drift = {"drift", drift, QN_SITE_SCALAR, QN_HAS_NUMBER, 1.9F};
const qn_move qn_move_step = {"step", step, QN_SITE_SCALAR, QN_HAS_SCALAR, 2};
const qn_move qn_move_redraw = {"redraw", redraw, QN_SITE_SCALAR, QN_HAS_NUMBER, 1.5F};
const qn_move qn_move_bound = {"bound", bound, QN_SITE_SCALAR, QN_HAS_NUMBER, 1};
const qn_move qn_move_copy = {"copy", copy, QN_SITE_SCALAR, QN_HAS_NUMBER, 1};
const qn_move qn_move_pair = {"pair", pair, QN_SITE_SCALAR, QN_HAS_SCALAR, 1.3F};
const qn_move qn_move_rename = {"rename", rename_value, QN_SITE_SCALAR, QN_HAS_SCALAR, 0.5F};
const qn_move qn_move_scatter = {"scatter", scatter, QN_SITE_SCALAR, QN_HAS_SCALAR, 0.33F};
