/* The move along a narrow ridge, such as a constraint that is given as a penalty. A step of one
 * real falls off it, so another real is then moved until the case is back on top. After a gain,
 * both go on twice as far. */
#include "mutate/move.h"

enum {
    /* Steps to find the ridge again. */
    MOST_TRIES = 9
};

/* A try aims this share of the last loss above the parent, which it would otherwise never pass. */
static const double overshoot = 0.02;

typedef struct point {
    double offset; /* of the second real */
    double gain;
} point;

struct qn_move_state {
    uint32_t tree_len;
    qn_place places[2];
    qn_value origins[2];
    double lead; /* the offset of the first real */
    double offset;
    point tried[MOST_TRIES]; /* the best is first, and the next best second */
    uint32_t count;
};

static bool is_real(const qn_tree *tree, qn_place place) {
    return qn_has_place(tree, place) && qn_shape_at(tree, place.node)->kind == QN_NODE_REAL &&
           qn_is_movable(qn_shape_at(tree, place.node)) && isfinite(qn_get_value(tree, place).real);
}

static bool propose(qn_move_state *self, qn_tree *tree, double offset) {
    double offsets[] = {self->lead, offset};
    for (size_t i = 0; i < QN_COUNT(offsets) && isfinite(offset); i++) {
        const qn_shape *shape = qn_shape_at(tree, self->places[i].node);
        const qn_value value = qn_stepped(shape, self->origins[i], offsets[i]);
        offsets[i] = value.real - self->origins[i].real;
        qn_set_value(tree, self->places[i], value);
    }
    self->offset = offsets[1];
    return isfinite(offset);
}

static void start_here(qn_move_state *self, const qn_tree *tree) {
    self->count = 0;
    for (size_t i = 0; i < QN_COUNT(self->places); i++) {
        self->origins[i] = qn_get_value(tree, self->places[i]);
    }
}

static bool begin(qn_edit *edit) {
    qn_move_state *self = edit->state;
    qn_tree *tree = edit->tree;
    self->tree_len = qn_tree_len(tree);
    self->places[0] = edit->place;
    self->places[1] = qn_edit_place_in(edit, qn_edit_find_like(edit, edit->place.node));
    if (!is_real(tree, self->places[0]) || !is_real(tree, self->places[1]) ||
        qn_is_same_place(self->places[0], self->places[1])) {
        return false;
    }
    start_here(self, tree);
    const qn_shape *shape = qn_shape_at(tree, edit->place.node);
    self->lead =
        qn_edit_nudged(edit, shape, self->origins[0], edit->scale).real - self->origins[0].real;
    return propose(self, tree, 0);
}

/* Returns whether it is one of the best three. */
static bool add_point(qn_move_state *self, double gain) {
    uint32_t at = self->count++;
    for (; at > 0 && self->tried[at - 1].gain < gain; at--) {
        self->tried[at] = self->tried[at - 1];
    }
    self->tried[at] = (point){self->offset, gain};
    return at < 3;
}

/* By Muller's method: where the parabola through the best three points passes the parent, or else
 * its top. A wall that is straight gives the secant. */
static double next_offset(const qn_move_state *self) {
    const point *best = self->tried;
    if (self->count == 1) {
        return best->offset + (best->offset != 0 ? best->offset : self->lead) / 16;
    }
    const double secant = (best[1].gain - best->gain) / (best[1].offset - best->offset);
    const double bend =
        self->count > 2
            ? fmin(((best[2].gain - best->gain) / (best[2].offset - best->offset) - secant) /
                       (best[2].offset - best[1].offset),
                   0)
            : 0;
    const double slope = secant + bend * (best->offset - best[1].offset);
    const double rise = -best->gain * (1 + overshoot);
    const double room = slope * slope + 4 * bend * rise;
    return best->offset +
           (room > 0 ? 2 * rise / (slope + copysign(sqrt(room), slope)) : -slope / (2 * bend));
}

static bool go_on(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *self = edit->state;
    qn_tree *tree = edit->tree;
    if (context->gain == 0 || !isfinite(context->gain) || qn_tree_len(tree) != self->tree_len ||
        !is_real(tree, self->places[0]) || !is_real(tree, self->places[1])) {
        return false;
    }
    if (context->gain > 0) {
        start_here(self, tree);
        self->lead *= 2;
        return propose(self, tree, 2 * self->offset);
    }
    return !context->has_moved && add_point(self, context->gain) && self->count < MOST_TRIES &&
           propose(self, tree, next_offset(self));
}

static const qn_stateful stateful = {sizeof(qn_move_state), .follow_up = go_on};
const qn_move qn_move_slide = {begin, QN_SITE_SCALAR, QN_HAS_REAL, &stateful};
