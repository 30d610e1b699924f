/* The move that flips one bit. Bits that matter lie together, so from one that does it walks
 * through the next ones in both directions, and on into the like integer beside it. */
#include "mutate/move.h"

enum {
    /* A walk ends after so many flips in vain, or after so many that change nothing. */
    PATIENCE = 40,
    MOST_TIES = 2,
    /* A flip that loses starts a walk only if so many times as many have tied. */
    RARE_LOSS = 3
};

typedef struct bit {
    qn_place place;
    uint32_t nth;
} bit;

struct qn_move_state {
    uint32_t single_ties; /* of the flips outside any walk */
    uint32_t single_losses;
    bool is_big_endian; /* the integer before has the higher bits */

    bit at;
    bool carries;        /* it adds the bit where a flip would take it away, and the reverse */
    bit start;           /* of the walks */
    uint32_t walks_left; /* with this one; 0 outside any */
    bool goes_up;
    bit paid;          /* the last in this walk that gained, or its start */
    uint32_t failures; /* since that one */
    uint32_t ties;
    bool has_crossed;
    bool has_recrossed; /* in the other order */
};

static uint32_t bits_at(const qn_tree *tree, qn_place place) {
    const qn_shape *shape = qn_has_place(tree, place) ? qn_shape_at(tree, place.node) : NULL;
    return shape != NULL && shape->kind == QN_NODE_INTEGER && qn_is_movable(shape)
               ? qn_bit_width(qn_width(shape))
               : 0;
}

static bool flip(qn_edit *edit, bit at) {
    if (at.nth >= bits_at(edit->tree, at.place)) {
        return false;
    }
    const int64_t value = qn_get_value(edit->tree, at.place).integer;
    const uint64_t change = ((uint64_t)value ^ UINT64_C(1) << at.nth) - (uint64_t)value;
    const int64_t flipped = qn_wrapping_add(value, edit->state->carries ? 0 - change : change);
    qn_set_value(edit->tree, at.place,
                 qn_clamp(qn_shape_at(edit->tree, at.place.node), qn_integer(flipped)));
    edit->state->at = at;
    edit->place = at.place;
    return true;
}

static bool flip_next(qn_edit *edit) {
    qn_move_state *self = edit->state;
    bit next = self->at;
    const uint32_t bits = bits_at(edit->tree, next.place);
    if (bits == 0) {
        return false;
    }
    if (next.nth != (self->goes_up ? bits - 1 : 0)) {
        next.nth = self->goes_up ? next.nth + 1 : next.nth - 1;
    } else {
        next.place = (self->goes_up != self->is_big_endian ? qn_next_place : qn_previous_place)(
            edit->tree, next.place);
        next.nth = self->goes_up ? 0 : bits - 1;
        self->has_crossed = true;
    }
    return flip(edit, next);
}

static bool begin(qn_edit *edit) {
    edit->state->carries = false;
    edit->state->walks_left = 0;
    const uint32_t bits = bits_at(edit->tree, edit->place);
    return flip(edit, (bit){edit->place, qn_rng_below(&edit->rng, bits)});
}

static void walk_from(qn_move_state *self, bit from) {
    self->at = self->paid = from;
    self->failures = self->ties = 0;
    self->carries = self->has_crossed = self->has_recrossed = false;
}

static bool starts_walks(qn_move_state *self, double gain) {
    self->single_ties += gain == 0;
    self->single_losses += gain < 0;
    return gain > 0 || (gain < 0 && RARE_LOSS * self->single_losses < self->single_ties);
}

/* It may have gone into the wrong integer. Otherwise the other direction is next. */
static void end_walk(qn_move_state *self) {
    if (self->has_crossed && !self->has_recrossed) {
        walk_from(self, self->paid);
        self->has_recrossed = true;
        self->is_big_endian = !self->is_big_endian;
        return;
    }
    self->is_big_endian ^= self->has_recrossed;
    self->walks_left--;
    self->goes_up = !self->goes_up;
    walk_from(self, self->start);
}

static bool go_on(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *self = edit->state;
    if (self->walks_left == 0) {
        self->walks_left = starts_walks(self, context->gain) ? 2 : 0;
        self->goes_up = qn_rng_one_in(&edit->rng, 2);
        self->start = self->at;
        walk_from(self, self->at);
    } else if (context->gain > 0) {
        walk_from(self, self->at);
    } else {
        self->failures++;
        self->ties += context->gain == 0;
        /* Code that adds may need the carry, or have one that must be undone. */
        self->carries = !self->carries && context->gain < 0;
    }
    if (self->carries) {
        return flip(edit, self->at);
    }
    for (; self->walks_left > 0; end_walk(self)) {
        if (self->failures < PATIENCE && self->ties < MOST_TIES && flip_next(edit)) {
            return true;
        }
    }
    return false;
}

static const qn_stateful stateful = {sizeof(qn_move_state), .follow_up = go_on};
const qn_move qn_move_flip = {begin, QN_SITE_SCALAR, QN_HAS_BITS, &stateful};
