/* Moves that carry a pattern on along a row. Worst cases are regular far more often than not. */
#include "mutate/move.h"

enum {
    LONGEST_CHUNK = 15
};

/* A short run at the site, of at most `most` items. */
static qn_range chunk_at_site(qn_edit *edit, uint32_t most) {
    const uint32_t longest = QN_MIN(most, (uint32_t)LONGEST_CHUNK);
    const uint32_t count =
        qn_rng_one_in(&edit->rng, 3) ? 1 : (uint32_t)qn_rng_magnitude(&edit->rng, longest);
    return (qn_range){QN_MIN(edit->item, edit->row.count - count), count};
}

/* Adds copies of a chunk to the edit's `items`. */
static void take_copies(qn_edit *edit, qn_range chunk, uint32_t times) {
    const uint32_t before = qn_items_len(&edit->items);
    qn_edit_take(edit, chunk.from, chunk.count);
    qn_items_repeat(&edit->items, chunk.count, qn_items_len(&edit->items) - before, times);
}

/* The same for the edit's `nodes`, which are `count` items. Returns how many copies there are. */
static uint32_t add_copies_of_nodes(qn_edit *edit, uint32_t count, uint32_t times) {
    qn_edit_add_nodes(edit, count);
    return qn_items_repeat(&edit->items, count, (uint32_t)edit->nodes.len, times);
}

/* The copies' values of the node with this index. */
static qn_column copies_of(qn_edit *edit, uint32_t index) {
    const qn_column copies =
        qn_column_strand(qn_items_values(&edit->items), index, (uint32_t)edit->nodes.len);
    edit->work += copies.count;
    return copies;
}

/* How many copies of a chunk come to the scale's count, and leave room for the chunk itself. */
static uint32_t copies_for(qn_edit *edit, qn_range chunk) {
    const uint32_t wanted = qn_edit_count(edit);
    const uint32_t room = edit->row.max_count - QN_MIN(edit->row.max_count, chunk.count);
    return QN_MIN(QN_MAX(wanted, chunk.count), room) / chunk.count;
}

static bool put_beside(qn_edit *edit, qn_range chunk, bool backward) {
    return qn_edit_put(edit, backward ? chunk.from : chunk.from + chunk.count, backward);
}

static bool repeat(qn_edit *edit) {
    if (edit->row.count == 0) {
        return false;
    }
    const qn_range chunk = chunk_at_site(edit, edit->row.count);
    take_copies(edit, chunk, copies_for(edit, chunk));
    return put_beside(edit, chunk, qn_rng_one_in(&edit->rng, 2));
}

/* How many more such steps an integer that went from `older` to `newer` can take in its bounds. */
static uint64_t steps_in_bounds(const qn_shape *shape, int64_t older, int64_t newer) {
    const int64_t bound = newer > older ? shape->max.integer : shape->min.integer;
    return qn_distance(newer, bound) / qn_distance(older, newer);
}

/* Whether one place in two chunks has a value that a ramp can carry on. */
static bool slopes(const qn_edit *edit, const qn_node *older, const qn_node *newer) {
    const qn_shape *shape = qn_edit_shape(edit, newer);
    return older->value.integer != newer->value.integer && qn_is_movable(shape) &&
           qn_is_like(qn_edit_shape(edit, older), shape);
}

static void carry_on(qn_column copies, bool backward, qn_shape shape, qn_value older,
                     qn_value newer) {
    qn_value last = newer;
    for (uint32_t copy = 0; copy < copies.count; copy++) {
        last = qn_offset(&shape, last, older, newer);
        qn_column_set(copies, backward ? copies.count - 1 - copy : copy, last);
    }
}

/* Carries on two chunks, each value by its own difference between them. */
static bool ramp(qn_edit *edit) {
    const uint32_t len = edit->row.count;
    if (len < 2) {
        return false;
    }
    const uint32_t period = qn_rng_one_in(&edit->rng, 4) ? chunk_at_site(edit, len / 2).count : 1;
    const bool backward = qn_rng_one_in(&edit->rng, 2);
    const uint32_t nearest = edit->item - QN_MIN(edit->item, backward ? 0 : 2 * period - 1);
    const uint32_t from = QN_MIN(nearest, len - 2 * period);
    const qn_range chunk = {backward ? from : from + period, period};
    const qn_node *newer = qn_edit_read(edit, &edit->nodes, chunk.from, period);
    const qn_node *older =
        qn_edit_read(edit, &edit->other_nodes, backward ? from + period : from, period);
    const uint32_t size = (uint32_t)edit->nodes.len;
    if (edit->other_nodes.len != size) {
        return false;
    }
    uint64_t wanted = copies_for(edit, chunk);
    const bool wraps = qn_rng_one_in(&edit->rng, 4);
    for (size_t i = 0; i < size && !wraps; i++) {
        const qn_shape *shape = qn_edit_shape(edit, &newer[i]);
        if (slopes(edit, &older[i], &newer[i]) && shape->kind == QN_NODE_INTEGER) {
            const uint64_t most =
                steps_in_bounds(shape, older[i].value.integer, newer[i].value.integer);
            wanted = QN_MIN(wanted, most);
        }
    }
    if (add_copies_of_nodes(edit, period, (uint32_t)wanted) == 0) {
        return false;
    }
    for (uint32_t i = 0; i < size; i++) {
        if (slopes(edit, &older[i], &newer[i])) {
            carry_on(copies_of(edit, i), backward, *qn_edit_shape(edit, &newer[i]), older[i].value,
                     newer[i].value);
        }
    }
    return put_beside(edit, chunk, backward);
}

/* A step that `count` values can take from `start` within the bounds: 1, or any, or the largest. If
 * there is no room for them at all, `start` moves to the far bound. */
static qn_delta slope_for(qn_edit *edit, const qn_shape *shape, qn_value *start, uint32_t count) {
    qn_rng *rng = &edit->rng;
    qn_delta slope = {.up = qn_rng_one_in(rng, 2)};
    const qn_value end = slope.up ? shape->max : shape->min;
    if (qn_rng_one_in(rng, 4) ||
        (shape->kind == QN_NODE_INTEGER && qn_distance(start->integer, end.integer) < count)) {
        *start = slope.up ? shape->min : shape->max;
    }
    if (shape->kind == QN_NODE_REAL) {
        slope.real = fabs(end.real / count - start->real / count) * qn_rng_unit(rng);
        return slope;
    }
    const uint64_t steepest = QN_MAX(qn_distance(start->integer, end.integer) / count, 1);
    const uint32_t variant = qn_rng_below(rng, 4);
    slope.integer = variant == 0   ? steepest
                    : variant == 1 ? qn_rng_magnitude(rng, steepest)
                    : variant == 2 ? UINT64_C(1) << qn_rng_below(rng, qn_bit_width(steepest))
                                   : 1;
    return slope;
}

/* Makes copies of an item in which one value, or each, rises or falls evenly. */
static bool line(qn_edit *edit) {
    if (edit->row.count == 0) {
        return false;
    }
    const qn_node *item = qn_edit_read(edit, &edit->nodes, edit->item, 1);
    const uint32_t size = item->size;
    const uint32_t leaf = qn_edit_find_leaf(edit, item, size);
    const uint32_t wanted = QN_MIN(qn_edit_count(edit) + 1, edit->row.max_count);
    if (leaf == size || wanted < 2) {
        return false;
    }
    const uint32_t count = add_copies_of_nodes(edit, 1, wanted);
    const qn_shape *chosen = qn_edit_shape(edit, &item[leaf]);
    qn_value start = item[leaf].value;
    const qn_delta slope = slope_for(edit, chosen, &start, QN_MAX(count - 1, 1));
    const bool all_fields = size > 1 && qn_rng_one_in(&edit->rng, 2);
    const bool backward = qn_rng_one_in(&edit->rng, 2);
    for (uint32_t i = 0; i < size; i++) {
        const qn_shape shape = *qn_edit_shape(edit, &item[i]);
        if (i != leaf && !(all_fields && qn_is_like(&shape, chosen))) {
            continue;
        }
        qn_value value = qn_offset(&shape, item[i].value, item[leaf].value, start);
        const qn_column copies = copies_of(edit, i);
        for (uint32_t copy = 0; copy < count; copy++) {
            qn_column_set(copies, backward ? count - 1 - copy : copy, value);
            value = qn_add_delta(&shape, value, slope);
        }
    }
    const bool overwrites = edit->row.count == edit->row.max_count || qn_rng_one_in(&edit->rng, 2);
    const uint32_t beside = backward ? edit->item + 1 : edit->row.count - edit->item;
    const uint32_t removed = overwrites ? QN_MIN(count, beside) : 1;
    return qn_edit_replace(edit,
                           (qn_range){backward ? edit->item + 1 - removed : edit->item, removed});
}

/* Follows a run by its own reverse. */
static bool mirror(qn_edit *edit) {
    const uint32_t half = QN_MIN(edit->row.count, edit->row.max_count / 2);
    if (half == 0) {
        return false;
    }
    const uint32_t count = (uint32_t)qn_edit_amount(edit, half, edit->scale);
    const bool backward = qn_rng_one_in(&edit->rng, 2);
    const uint32_t outermost = backward ? edit->row.count - count : 0;
    const qn_range range = {
        edit->scale == QN_SCALES - 1 ? outermost : QN_MIN(edit->item, edit->row.count - count),
        count};
    size_t *order = qn_edit_order(edit, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = count - 1 - i;
    }
    qn_items_gather(&edit->items, &edit->row, range.from, order, count);
    return put_beside(edit, range, backward);
}

/* Repeats two short chunks equally often, for what must grow together: openers and closers, pushes
 * and pops. */
static bool pump(qn_edit *edit) {
    const uint32_t len = edit->row.count;
    if (len < 2) {
        return false;
    }
    const uint32_t apart = (uint32_t)qn_rng_magnitude(&edit->rng, len - 1);
    const uint32_t from = qn_rng_one_in(&edit->rng, 2) ? QN_MIN(edit->item, len - 1 - apart)
                                                       : edit->item - QN_MIN(edit->item, apart);
    const uint32_t longest = qn_rng_one_in(&edit->rng, 2) ? 1 : 3;
    const qn_range first = {from, 1 + qn_rng_below(&edit->rng, QN_MIN(apart, longest))};
    const qn_range second = {from + apart,
                             1 + qn_rng_below(&edit->rng, QN_MIN(len - from - apart, longest))};
    const qn_range whole = {from, apart + second.count};
    const uint32_t room = edit->row.max_count - QN_MIN(edit->row.max_count, whole.count);
    const uint32_t both = first.count + second.count;
    if (both == 0 || room < both) {
        return false;
    }
    const uint32_t times = (uint32_t)qn_edit_amount(edit, room / both, edit->scale);
    take_copies(edit, first, times);
    qn_edit_take(edit, whole.from, whole.count);
    take_copies(edit, second, times);
    return qn_edit_replace(edit, whole);
}

const qn_move qn_move_repeat = {repeat, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_ramp = {ramp, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_NUMBER, NULL};
const qn_move qn_move_line = {line, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_NUMBER, NULL};
const qn_move qn_move_mirror = {mirror, QN_SITE_ROW, QN_HAS_ROW, NULL};
const qn_move qn_move_pump = {pump, QN_SITE_ROW, QN_HAS_ROW, NULL};
