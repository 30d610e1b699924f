/* Moves on single values, wherever they are. */
#include "mutate/move.h"

#include "choice/fresh.h"

static const qn_shape *shape_at(const qn_edit *edit, qn_place place) {
    return qn_shape_at(edit->tree, place.node);
}

/* Gives a place a value that may be from one with other bounds. */
static void set_clamped(qn_edit *edit, qn_place place, qn_value value) {
    qn_set_value(edit->tree, place, qn_clamp(shape_at(edit, place), value));
}

static bool redraw(qn_edit *edit) {
    const qn_shape *shape = shape_at(edit, edit->place);
    const bool is_vast = shape->kind == QN_NODE_REAL && qn_spans_magnitudes(shape);
    qn_set_value(edit->tree, edit->place,
                 (is_vast ? qn_scalar_by_magnitude : qn_uniform_scalar)(&edit->rng, shape));
    return true;
}

static bool bound(qn_edit *edit) {
    qn_set_value(edit->tree, edit->place,
                 qn_boundary_scalar(&edit->rng, shape_at(edit, edit->place)));
    return true;
}

/* Changes a real by a factor, from the next one that there is up to any. The last scale takes any
 * bit pattern. */
static bool magnify(qn_edit *edit) {
    const qn_shape *shape = shape_at(edit, edit->place);
    if (shape->kind != QN_NODE_REAL) {
        return false;
    }
    const double real = qn_get_value(edit->tree, edit->place).real;
    if (edit->scale == QN_SCALES - 1 || !isfinite(real)) {
        qn_set_value(edit->tree, edit->place, qn_scalar_by_magnitude(&edit->rng, shape));
        return true;
    }
    const qn_shape ordinals = {.min.integer = qn_ordinal_of(shape, shape->min.real),
                               .max.integer = qn_ordinal_of(shape, shape->max.real)};
    const int64_t moved = qn_moved(&ordinals, qn_ordinal_of(shape, real),
                                   qn_edit_amount(edit, qn_width(&ordinals), edit->scale),
                                   qn_rng_one_in(&edit->rng, 2));
    qn_set_value(edit->tree, edit->place, qn_real(qn_real_at(shape, moved)));
    return true;
}

/* Finds a like value: at every other scale the next or the one before, and otherwise any. */
static bool find_partner(qn_edit *edit, qn_place *partner) {
    const qn_tree *tree = edit->tree;
    const qn_place site = edit->place;
    if (edit->scale % 2 == 0) {
        *partner = qn_rng_one_in(&edit->rng, 2) ? qn_previous_place(tree, site)
                                                : qn_next_place(tree, site);
        if (qn_has_place(tree, *partner) &&
            qn_is_like(shape_at(edit, *partner), shape_at(edit, site))) {
            return true;
        }
    }
    const uint32_t like = qn_edit_find_like(edit, site.node);
    if (like == site.node) {
        const uint32_t other = qn_rng_below(&edit->rng, qn_choices_at(tree, like) - 1);
        *partner = (qn_place){like, other + (other >= site.item)};
    } else {
        *partner = qn_edit_place_in(edit, like);
    }
    return like != 0;
}

/* Takes a like value, give or take one. */
static bool copy(qn_edit *edit) {
    qn_place other;
    if (!find_partner(edit, &other)) {
        return false;
    }
    set_clamped(edit, edit->place, qn_get_value(edit->tree, other));
    if (edit->scale >= QN_SCALES / 2) {
        qn_edit_nudge(edit, edit->place, 0);
    }
    return true;
}

/* Moves two values together or against each other, or exchanges them. */
static bool pair(qn_edit *edit) {
    qn_place other;
    if (!find_partner(edit, &other) || !qn_is_movable(shape_at(edit, other))) {
        return false;
    }
    const qn_place site = edit->place;
    const qn_shape *shape = shape_at(edit, site);
    const qn_value value = qn_get_value(edit->tree, site);
    const qn_value other_value = qn_get_value(edit->tree, other);
    const uint32_t variant = qn_rng_below(&edit->rng, 4);
    if (variant == 0) {
        set_clamped(edit, site, other_value);
        set_clamped(edit, other, value);
    } else if (variant == 1 || !qn_is_number(shape)) {
        qn_edit_nudge(edit, site, edit->scale);
        qn_edit_nudge(edit, other, edit->scale);
    } else {
        qn_delta delta = qn_edit_delta(edit, shape, value, edit->scale);
        qn_set_value(edit->tree, site, qn_add_delta(shape, value, delta));
        delta.up ^= variant == 2;
        qn_set_value(edit->tree, other, qn_add_delta(shape_at(edit, other), other_value, delta));
    }
    return true;
}

/* Changes a value everywhere that it occurs, which keeps what was equal equal. */
static bool rename_value(qn_edit *edit) {
    qn_tree *tree = edit->tree;
    const qn_shape *shape = shape_at(edit, edit->place);
    const qn_value old = qn_get_value(tree, edit->place);
    qn_place other;
    qn_value renamed = qn_rng_one_in(&edit->rng, 2) && find_partner(edit, &other)
                           ? qn_get_value(tree, other)
                           : old;
    if (renamed.integer == old.integer) {
        renamed = qn_edit_nudged(edit, shape, old, edit->scale);
    }
    for (uint32_t node = 1; node < qn_tree_len(tree); node++) {
        const qn_shape *its = qn_shape_at(tree, node);
        if (qn_is_like(its, shape)) {
            const qn_column values = qn_values_to_edit(tree, node, 0, qn_choices_at(tree, node));
            qn_column_replace(values, old, qn_clamp(its, renamed));
            edit->work += 1 + values.count / QN_BULK_ITEMS;
        }
    }
    return true;
}

const qn_move qn_move_redraw = {redraw, QN_SITE_SCALAR, QN_HAS_NUMBER, NULL};
const qn_move qn_move_bound = {bound, QN_SITE_SCALAR, QN_HAS_NUMBER, NULL};
const qn_move qn_move_magnify = {magnify, QN_SITE_SCALAR, QN_HAS_REAL, NULL};
const qn_move qn_move_copy = {copy, QN_SITE_SCALAR, QN_HAS_NUMBER, NULL};
const qn_move qn_move_pair = {pair, QN_SITE_SCALAR, QN_HAS_SCALAR, NULL};
const qn_move qn_move_rename = {rename_value, QN_SITE_SCALAR, QN_HAS_SCALAR, NULL};
