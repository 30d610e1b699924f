/* The move that goes on in the direction that all the numbers have come since an ancestor. That
 * follows a valley which lies along no axis. */
#include "mutate/move.h"

enum {
    ANCESTORS = 4,
    /* One case in this many gains is kept, unless it is too large to copy. */
    GAINS_PER_ANCESTOR = 8,
    MOST_CHOICES = 1024
};

struct qn_move_state {
    uint32_t gains;
    qn_tree ancestors[ANCESTORS]; /* from ever longer ago; or empty */
};

/* Each ancestor is renewed a third as often as the one before, and from it. */
static void keep_ancestor(qn_move_state *self, const qn_tree *parent) {
    if (++self->gains % GAINS_PER_ANCESTOR != 0 || qn_tree_choices(parent) > MOST_CHOICES) {
        return;
    }
    size_t due = 0;
    for (uint32_t count = self->gains / GAINS_PER_ANCESTOR; count % 3 == 0 && due + 1 < ANCESTORS;
         count /= 3) {
        due++;
    }
    for (; due > 0; due--) {
        QN_SWAP(&self->ancestors[due], &self->ancestors[due - 1]);
    }
    qn_tree_copy(&self->ancestors[0], parent);
}

static bool drift(qn_edit *edit) {
    const qn_tree *earlier = &edit->state->ancestors[edit->scale % ANCESTORS];
    qn_tree *tree = edit->tree;
    if (qn_tree_len(earlier) != qn_tree_len(tree) ||
        qn_tree_choices(earlier) != qn_tree_choices(tree)) {
        return false;
    }
    const double share = ldexp(1 + qn_rng_unit(&edit->rng), edit->scale < ANCESTORS ? -2 : 0);
    for (uint32_t node = 1; node < qn_tree_len(tree); node++) {
        const qn_shape *shape = qn_shape_at(tree, node);
        const qn_column before = qn_values_at(earlier, node);
        if (!qn_is_number(shape) || !qn_is_like(qn_shape_at(earlier, node), shape) ||
            before.count != qn_choices_at(tree, node)) {
            continue;
        }
        const qn_column values = qn_values_to_edit(tree, node, 0, before.count);
        for (uint32_t i = 0; i < values.count; i++) {
            const qn_value value = qn_column_get(values, i);
            const qn_value old = qn_column_get(before, i);
            if (value.integer != old.integer) {
                const double come = qn_difference(shape, value, old);
                qn_column_set(values, i, qn_stepped(shape, value, come * share));
            }
        }
        edit->work += values.count;
    }
    return true;
}

static void release(qn_move_state *self) {
    for (size_t i = 0; i < ANCESTORS; i++) {
        qn_tree_release(&self->ancestors[i]);
    }
}

static const qn_stateful stateful = {sizeof(qn_move_state), .after_gain = keep_ancestor,
                                     .release = release};
const qn_move qn_move_drift = {drift, QN_SITE_SCALAR, QN_HAS_NUMBER, &stateful};
