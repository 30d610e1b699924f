/* The moves that make a comparison come out otherwise. One operand is often a part of the input as
 * it stands, so `operand` looks for that, and puts the other in its place. */
#include "mutate/move.h"

#include "choice/scalar.h"
#include "choice/strings.h"
#include "feedback/guidance.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* Of a large case, only so many choices are looked at. */
    MOST_LOOKED_AT = 4096
};

/* What is looked for, and then what is to be there instead. */
typedef struct swap {
    qn_compared_kind kind;
    qn_operand sides[2];
    size_t lens[2];
} swap;

static uint64_t mask_of(size_t len) {
    return len < sizeof(uint64_t) ? (UINT64_C(1) << 8 * len) - 1 : UINT64_MAX;
}

static int64_t signed_of(uint64_t bits, size_t len) {
    const uint64_t sign = mask_of(len) / 2 + 1;
    return (int64_t)(((bits & mask_of(len)) ^ sign) - sign);
}

/* Turns both integers into bytes: as few as hold them, in either order, or as digits. */
static void spell_integers(qn_edit *edit, swap *self) {
    const uint64_t both =
        (self->sides[0].integer | self->sides[1].integer) & mask_of(self->lens[0]);
    size_t len = self->lens[0];
    while (len > 1 && both <= mask_of(len / 2) &&
           (both <= UINT8_MAX || qn_rng_one_in(&edit->rng, 2))) {
        len /= 2;
    }
    const uint32_t style = qn_rng_below(&edit->rng, 8);
    for (int side = 0; side < 2; side++) {
        const uint64_t value = self->sides[side].integer;
        uint8_t *bytes = self->sides[side].bytes;
        for (size_t i = 0; i < len; i++) {
            bytes[style < 3 ? len - 1 - i : i] = (uint8_t)(value >> 8 * i);
        }
        self->lens[side] = style < 7 ? len
                                     : (size_t)snprintf((char *)bytes, QN_OPERAND_BYTES, "%" PRId64,
                                                        signed_of(value, self->lens[side]));
    }
}

/* From a random place on, and round again. Returns the length if it is nowhere. */
static size_t find_bytes(qn_edit *edit, qn_column text, const uint8_t *bytes, size_t len) {
    const size_t start = qn_rng_below(&edit->rng, text.count + 1);
    for (size_t i = 0; len > 0 && i < QN_MIN(text.count, (uint32_t)MOST_LOOKED_AT); i++) {
        const size_t at = (start + i) % text.count;
        if (text.first[at] == bytes[0] && len <= text.count - at &&
            memcmp(text.first + at, bytes, len) == 0) {
            return at;
        }
    }
    return text.count;
}

static bool swap_in_string(qn_edit *edit, uint32_t node, swap *self) {
    if (self->kind == QN_COMPARED_INTEGERS) {
        spell_integers(edit, self);
    }
    const qn_column old = qn_bytes_of(edit->tree, node);
    size_t at = find_bytes(edit, old, self->sides[0].bytes, self->lens[0]);
    size_t removed = at < old.count && !qn_rng_one_in(&edit->rng, 6) ? self->lens[0] : 0;
    /* Where it is not found, the input may have ended too soon. */
    if (at == old.count && qn_rng_one_in(&edit->rng, 2)) {
        at = qn_rng_below(&edit->rng, old.count + 1);
        removed = qn_rng_one_in(&edit->rng, 2) ? QN_MIN(self->lens[1], old.count - at) : 0;
    }
    edit->bytes.len = 0;
    QN_EXTEND(&edit->bytes, old.first, at);
    QN_EXTEND(&edit->bytes, self->sides[1].bytes, self->lens[1]);
    QN_EXTEND(&edit->bytes, old.first + at + removed, old.count - at - removed);
    edit->work += (uint32_t)(edit->bytes.len / QN_BULK_ITEMS);
    edit->place = qn_place_of(0);
    return qn_put_string(edit->tree, node, edit->bytes.items, edit->bytes.len);
}

static uint64_t bits_at(const qn_tree *tree, qn_place place) {
    const int64_t value = qn_get_value(tree, place).integer;
    const bool is_biased = (qn_shape_at(tree, place.node)->flags & QN_SHAPE_BIASED) != 0;
    return (uint64_t)(is_biased ? qn_toggle_bias(value) : value);
}

/* A scalar of the swap's kind: one that has the first operand, or else any, or else the root. */
static qn_place find_scalar(qn_edit *edit, const swap *self, bool *is_found) {
    const qn_tree *tree = edit->tree;
    const uint32_t choices = (uint32_t)qn_tree_choices(tree);
    const bool is_real = self->kind == QN_COMPARED_REALS;
    qn_place any = qn_place_of(0);
    qn_place place = qn_nth_place(tree, qn_rng_below(&edit->rng, choices));
    for (uint32_t i = 0; i < QN_MIN(choices, (uint32_t)MOST_LOOKED_AT); i++) {
        const qn_shape *shape = qn_shape_at(tree, place.node);
        if (qn_is_movable(shape) && is_real == (shape->kind == QN_NODE_REAL)) {
            *is_found =
                ((bits_at(tree, place) ^ self->sides[0].integer) & mask_of(self->lens[0])) == 0;
            if (*is_found) {
                return place;
            }
            any = any.node != 0 ? any : place;
        }
        place = qn_next_place(tree, place);
        place = qn_has_place(tree, place) ? place : qn_place_of(0);
        edit->work += i % QN_BULK_ITEMS == 0;
    }
    return any;
}

/* An operand that no scalar has may still be one plus something, and then the gap is what counts.
 */
static bool swap_scalar(qn_edit *edit, const swap *self) {
    bool is_found = false;
    const qn_place place = edit->place = find_scalar(edit, self, &is_found);
    if (place.node == 0) {
        return false;
    }
    const qn_shape *shape = qn_shape_at(edit->tree, place.node);
    const int gaps = is_found ? 0 : (const int[]){0, 1, 1, -1}[qn_rng_below(&edit->rng, 4)];
    if (self->kind == QN_COMPARED_REALS) {
        const double gap = self->sides[1].real - self->sides[0].real;
        const double real =
            gaps != 0 ? qn_get_value(edit->tree, place).real + gaps * gap : self->sides[1].real;
        qn_set_value(edit->tree, place, qn_real(qn_clamp_real(shape, real)));
        return true;
    }
    const uint64_t gap = self->sides[1].integer - self->sides[0].integer;
    const uint64_t bits =
        gaps != 0 ? bits_at(edit->tree, place) + (uint64_t)gaps * gap : self->sides[1].integer;
    const int64_t bias = (shape->flags & QN_SHAPE_BIASED) != 0 ? INT64_MIN : 0;
    int64_t value = signed_of(bits, self->lens[1]) ^ bias;
    value = qn_in_bounds(shape, value) ? value : (int64_t)(bits & mask_of(self->lens[1])) ^ bias;
    if (qn_in_bounds(shape, value)) {
        qn_set_value(edit->tree, place, qn_integer(value));
    }
    return qn_in_bounds(shape, value);
}

static bool operand(qn_edit *edit) {
    const qn_compared *place = qn_pick_compared(edit->comparisons, &edit->rng);
    if (place == NULL) {
        return false;
    }
    const bool turns = !place->is_constant && qn_rng_one_in(&edit->rng, 2);
    swap self = {(qn_compared_kind)place->kind,
                 {place->operands[turns], place->operands[!turns]},
                 {place->lens[turns], place->lens[!turns]}};
    /* For a comparison by order, the next number is the one that tips it. */
    if (self.kind != QN_COMPARED_BYTES && edit->scale >= QN_SCALES - 2) {
        self.sides[1].integer += edit->scale % 2 == 0 ? 1 : UINT64_MAX;
    }
    uint32_t node = 0;
    const uint32_t strings = qn_find_string(edit->tree, 0, &node);
    const bool has_numbers = qn_tree_len(edit->tree) > 1 + 2 * strings;
    if (strings > 0 &&
        (self.kind == QN_COMPARED_BYTES ||
         (self.kind == QN_COMPARED_INTEGERS && (!has_numbers || qn_rng_one_in(&edit->rng, 2))))) {
        qn_find_string(edit->tree, qn_rng_below(&edit->rng, strings), &node);
        return swap_in_string(edit, node, &self);
    }
    return self.kind != QN_COMPARED_BYTES && swap_scalar(edit, &self);
}

const qn_move qn_move_operand = {operand, QN_SITE_ANY, QN_HAS_COMPARISONS, NULL};
