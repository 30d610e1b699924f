/* Moves on patterns. Those on items and values apply to them too. */
#include "mutate/move.h"

#include "choice/marks.h"

enum {
    LONGEST_UNIT = 31
};

static bool is_in_pattern(const qn_edit *edit, uint32_t least_items) {
    return qn_is_patterned(edit->tree, edit->row.parent) && edit->row.count >= least_items;
}

static uint32_t node_of(const qn_edit *edit, uint32_t item) {
    return qn_row_place(&edit->row, item).node;
}

/* Leaves a hole for a likely item, word or phrase, beside the site's item or in its place; or for
 * an ending. */
static bool fill(qn_edit *edit) {
    if (!is_in_pattern(edit, 0)) {
        return false;
    }
    if (edit->scale == 0) {
        const qn_node hole = qn_hole(edit->tree, 0);
        qn_items_add(&edit->items, &hole, 1, 1);
        return qn_edit_replace(edit, (qn_range){edit->row.count, 0});
    }
    const bool has_item = edit->row.count > 0;
    const bool replaces = has_item && edit->scale % 2 == 1;
    const bool is_after = has_item && !replaces && qn_rng_one_in(&edit->rng, 2);
    const bool joins = has_item && (replaces || !qn_rng_one_in(&edit->rng, 4));
    qn_mark mark = joins ? qn_mark_at(edit->tree, node_of(edit, edit->item)) : (qn_mark){0};
    if (mark.starts_unit && !replaces && !is_after) {
        qn_mark second = mark;
        second.starts_unit = false;
        qn_set_mark(edit->tree, node_of(edit, edit->item), second);
    }
    mark = (qn_mark){mark.times, .starts_unit = mark.starts_unit && !is_after};
    const uint32_t holes = edit->scale < QN_SCALES - 2 ? 1 : 2;
    for (uint32_t i = 0; i < holes; i++, mark.starts_unit = false) {
        const qn_node hole = qn_hole(edit->tree, qn_key_of_mark(mark));
        qn_items_add(&edit->items, &hole, 1, 1);
    }
    return qn_edit_replace(edit, (qn_range){edit->item + is_after, replaces});
}

static void mark_items(qn_edit *edit, qn_range range, uint32_t times) {
    for (uint32_t item = range.from; item < range.from + range.count; item++) {
        qn_mark mark = qn_mark_at(edit->tree, node_of(edit, item));
        mark.times = times;
        mark.starts_unit = item == range.from;
        qn_set_mark(edit->tree, node_of(edit, item), mark);
    }
}

/* Makes a short run a unit, perhaps the only one; or makes it come once. */
static bool mark(qn_edit *edit) {
    if (!is_in_pattern(edit, 1)) {
        return false;
    }
    const uint32_t len = edit->row.count;
    const uint32_t count =
        (uint32_t)qn_rng_magnitude(&edit->rng, QN_MIN(len, (uint32_t)LONGEST_UNIT));
    const qn_range range = {QN_MIN(edit->item, len - count), count};
    if (edit->scale % 4 == 1) {
        mark_items(edit, (qn_range){0, len}, 0);
    }
    mark_items(edit, range, edit->scale == 0 ? 0 : edit->scale == QN_SCALES - 2 ? 2 : 1);
    return true;
}

/* Makes a repeated item count, ramp or lengthen, or stay the same; or changes one field's course.
 */
static bool vary(qn_edit *edit) {
    static const qn_variation by_scale[QN_SCALES] = {QN_COUNTING,    QN_COUNTING, QN_COUNTING,
                                                     QN_RAMPING,     QN_RAMPING,  QN_RAMPING,
                                                     QN_LENGTHENING, QN_SAME};
    if (!is_in_pattern(edit, 1)) {
        return false;
    }
    qn_rng *rng = &edit->rng;
    uint32_t item = edit->item;
    for (uint32_t tries = edit->row.count; qn_mark_at(edit->tree, node_of(edit, item)).times == 0;
         item = (item + 1) % edit->row.count) {
        if (--tries == 0) {
            return false;
        }
    }
    const uint32_t node = node_of(edit, item);
    const uint32_t size = QN_MIN(edit->tree->nodes.items[node].size, (uint32_t)QN_MOST_FIELD);
    qn_mark mark = qn_mark_at(edit->tree, node);
    if (mark.variation == QN_FOLLOWING && size > 1 && by_scale[edit->scale] != QN_SAME) {
        const qn_field_course course = {(int32_t)qn_rng_below(rng, 5) - 2, qn_rng_one_in(rng, 2)};
        qn_set_course(&mark, qn_rng_below(rng, QN_MIN(size - 1, (uint32_t)QN_FOLLOWING_FIELDS)),
                      course);
        qn_set_mark(edit->tree, node, mark);
        return true;
    }
    mark.variation = by_scale[edit->scale];
    mark.field = qn_rng_one_in(rng, 2) ? 0 : qn_rng_below(rng, size);
    mark.step = (int32_t)qn_rng_magnitude(rng, qn_rng_one_in(rng, 4) ? QN_MOST_STEP : 2);
    mark.step = qn_rng_one_in(rng, 2) ? -mark.step : mark.step;
    mark.scale = qn_rng_one_in(rng, 4) ? qn_rng_below(rng, 32) : 0;
    qn_set_mark(edit->tree, node, mark);
    return true;
}

/* Asks for a fresh pattern, so that those compete with the other moves for the steps. */
static bool renew(qn_edit *edit) {
    edit->tree->nodes.len = 1;
    qn_tree_close(edit->tree, 0);
    edit->place = qn_place_of(0);
    return true;
}

const qn_move qn_move_fill = {fill, QN_SITE_ROW, QN_HAS_PATTERN, NULL};
const qn_move qn_move_mark = {mark, QN_SITE_ROW, QN_HAS_PATTERN, NULL};
const qn_move qn_move_vary = {vary, QN_SITE_ROW, QN_HAS_PATTERN, NULL};
const qn_move qn_move_renew = {renew, QN_SITE_ROW, QN_HAS_PATTERN, NULL};
