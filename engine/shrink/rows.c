/* Passes that take items out of lists and loops, or make runs of them as simple as can be. */
#include "shrink/shrinker.h"

enum {
    /* A cheap pass leaves a row after this many attempts in a row have failed. */
    PATIENCE = 48,
    /* How many earlier integers are each taken for a loop's count. */
    COUNT_GUESSES = 3,
    MOST_ITEMS_TO_PAIR = 30
};

/* An edit of `count` items of the shrinker's row, in the candidate. Returns false if there is none.
 */
typedef bool run_edit(qn_shrinker *shrinker, uint32_t from, uint32_t count);

static bool load_list(qn_shrinker *shrinker, uint32_t node) {
    if (!qn_is_free(shrinker, node, QN_NODE_LIST)) {
        return false;
    }
    qn_row_load(&shrinker->row, shrinker->tree, node, 0);
    return true;
}

/* Tries an edit on a whole list, then on its halves, its quarters and so on, each from the back. */
static void sweep(qn_shrinker *shrinker, uint32_t node, run_edit *edit) {
    const qn_row *row = &shrinker->row;
    uint32_t failures = 0;
    for (uint32_t chunk = UINT32_MAX; chunk > 1 && load_list(shrinker, node);) {
        chunk = chunk == UINT32_MAX ? row->count : (QN_MIN(chunk, row->count) + 1) / 2;
        for (uint32_t end = row->count; end > 0;) {
            const uint32_t count = QN_MIN(chunk, end);
            end -= count;
            if (qn_is_fruitless(shrinker)) {
                return;
            }
            if (!edit(shrinker, end, count)) {
                continue;
            }
            if (qn_try(shrinker)) {
                failures = 0;
                end = load_list(shrinker, node) ? QN_MIN(end, row->count) : 0;
            } else if (++failures >= PATIENCE && !shrinker->is_thorough) {
                return;
            }
        }
    }
}

/* A length that was drawn first goes down with the list. */
static bool delete_run(qn_shrinker *shrinker, uint32_t from, uint32_t count) {
    const qn_row *row = &shrinker->row;
    const qn_place counter =
        row->count - count < row->min_count ? qn_row_counter(shrinker->tree, row) : qn_place_of(0);
    const qn_shape *lengths = counter.node != 0 ? qn_free_shape(shrinker, counter.node) : NULL;
    if (row->count - count < (lengths != NULL ? lengths->min.integer : row->min_count)) {
        return false;
    }
    qn_tree *draft = qn_draft(shrinker);
    if (lengths != NULL) {
        qn_set_value(draft, counter, qn_integer(row->count - count));
    }
    return qn_row_splice(draft, row, from, count, NULL);
}

void qn_delete_items(qn_shrinker *shrinker, uint32_t node) {
    sweep(shrinker, node, delete_run);
}

/* Some items only go together, as a push and the pop that undoes it. */
void qn_delete_two_items(qn_shrinker *shrinker, uint32_t node) {
    const qn_row *row = &shrinker->row;
    if (!load_list(shrinker, node) || row->count > MOST_ITEMS_TO_PAIR ||
        row->count < row->min_count + 2) {
        return;
    }
    for (uint32_t second = row->count; second-- > 1 && !row->is_flat;) {
        for (uint32_t first = second; first-- > 0;) {
            qn_tree *draft = qn_draft(shrinker);
            qn_row_splice(draft, row, second, 1, NULL);
            qn_row_splice(draft, row, first, 1, NULL);
            if (qn_try(shrinker)) {
                return;
            }
        }
    }
}

/* Every integer that could be the index of a later item, or the length, goes down too. */
static bool delete_and_renumber(qn_shrinker *shrinker, uint32_t from, uint32_t count) {
    const qn_row *row = &shrinker->row;
    qn_tree *draft = qn_draft(shrinker);
    bool renumbered = false;
    for (uint32_t node = 1; node < qn_tree_len(draft); node++) {
        const qn_shape *shape = qn_shape_at(draft, node);
        const qn_column values = qn_values_at(shrinker->tree, node);
        if (!qn_is_free(shrinker, node, QN_NODE_INTEGER) || shape->max.integer < from + count) {
            continue;
        }
        shrinker->wasted_bytes += values.count * sizeof(qn_node);
        for (uint32_t i = 0; i < values.count; i++) {
            const int64_t value = qn_column_get(values, i).integer;
            if (value >= from + count && value <= row->count &&
                qn_in_bounds(shape, value - count)) {
                qn_set_value(draft, (qn_place){node, i}, qn_integer(value - count));
                renumbered = true;
            }
        }
    }
    shrinker->wasted_bytes += qn_tree_len(draft) * sizeof(qn_node);
    return renumbered && qn_row_splice(draft, row, from, count, NULL);
}

void qn_delete_and_renumber(qn_shrinker *shrinker, uint32_t node) {
    sweep(shrinker, node, delete_and_renumber);
}

/* Takes out every run of `len` items that begins at `from` plus a multiple of `period`, and lowers
 * a side by one. */
static bool delete_line(qn_shrinker *shrinker, uint32_t node, uint32_t side, uint32_t from,
                        uint32_t len, uint32_t period) {
    qn_tree *draft = qn_draft(shrinker);
    draft->nodes.items[side].value.integer--;
    for (uint32_t end = (uint32_t)qn_value_of(shrinker, node).integer; end > 0; end -= period) {
        qn_row_load(&shrinker->row, draft, node, 0);
        qn_row_splice(draft, &shrinker->row, end - period + from, len, NULL);
    }
    return qn_try(shrinker);
}

static bool delete_line_of(qn_shrinker *shrinker, uint32_t node, uint32_t side) {
    const uint32_t count = (uint32_t)qn_value_of(shrinker, node).integer;
    const int64_t lines = qn_value_of(shrinker, side).integer;
    if (lines < 2 || lines == qn_shape_at(shrinker->tree, side)->min.integer ||
        count % lines != 0) {
        return false;
    }
    const uint32_t len = count / (uint32_t)lines;
    for (uint32_t line = (uint32_t)lines; line-- > 0 && !qn_is_fruitless(shrinker);) {
        if (delete_line(shrinker, node, side, line * len, len, count) ||
            delete_line(shrinker, node, side, line, 1, (uint32_t)lines)) {
            return true;
        }
    }
    return false;
}

/* A list whose length is a product of earlier draws is a grid, which loses whole rows and columns.
 */
void qn_delete_lines(qn_shrinker *shrinker, uint32_t node) {
    for (uint32_t side = node - QN_MIN(node, (uint32_t)COUNT_GUESSES); side < node; side++) {
        while (load_list(shrinker, node) && shrinker->row.count > 1 &&
               shrinker->row.min_count == shrinker->row.max_count &&
               qn_is_free(shrinker, side, QN_NODE_INTEGER) &&
               !qn_is_packed(qn_shape_at(shrinker->tree, side)) &&
               delete_line_of(shrinker, node, side)) {
        }
    }
}

/* Single values are left to the passes on values. */
static bool zero_run(qn_shrinker *shrinker, uint32_t from, uint32_t count) {
    const qn_row *row = &shrinker->row;
    const uint32_t end = qn_row_place(row, from + count).node + row->is_packed;
    qn_tree *draft = NULL;
    for (uint32_t node = qn_row_place(row, from).node; count > 1 && node < end; node++) {
        const qn_shape *shape = qn_free_shape(shrinker, node);
        if (shape == NULL || !qn_is_scalar(shape)) {
            continue;
        }
        const uint32_t first = row->is_packed ? from : 0;
        const uint32_t len = row->is_packed ? count : qn_choices_at(shrinker->tree, node);
        if (!qn_column_is_all(qn_column_part(qn_values_at(shrinker->tree, node), first, len),
                              qn_simplest(shape))) {
            draft = draft != NULL ? draft : qn_draft(shrinker);
            qn_column_fill(qn_values_to_edit(draft, node, first, len), qn_simplest(shape));
        }
    }
    return draft != NULL;
}

void qn_zero_items(qn_shrinker *shrinker, uint32_t node) {
    sweep(shrinker, node, zero_run);
}

/* The next child of a group that has this child's key; 0 if there is none. */
static uint32_t next_turn(const qn_tree *tree, uint32_t group, uint32_t child) {
    uint32_t next = qn_span_end(tree, child);
    while (next < qn_span_end(tree, group) &&
           qn_shape_at(tree, next)->key != qn_shape_at(tree, child)->key) {
        next = qn_span_end(tree, next);
    }
    return next < qn_span_end(tree, group) ? next : 0;
}

static bool delete_turn(qn_shrinker *shrinker, uint32_t group, uint32_t child, uint32_t next,
                        uint32_t counter) {
    qn_tree *draft = qn_draft(shrinker);
    draft->nodes.items[counter].value.integer -= counter != 0;
    qn_tree_splice(draft, group, child, next - child, NULL, 0);
    return qn_try(shrinker);
}

/* Takes out one turn of a loop in a body or a builder: from a draw to the next of its name. The
 * loop's count, if it has one, is taken to be among the first draws before it. */
static bool delete_turn_at(qn_shrinker *shrinker, uint32_t group, uint32_t child) {
    const uint32_t next = next_turn(shrinker->tree, group, child);
    if (next == 0) {
        return false;
    }
    int guesses = 0;
    for (uint32_t earlier = group + 1; earlier < child && guesses < COUNT_GUESSES;
         earlier = qn_span_end(shrinker->tree, earlier)) {
        if (qn_is_free(shrinker, earlier, QN_NODE_INTEGER) &&
            qn_value_of(shrinker, earlier).integer >
                qn_shape_at(shrinker->tree, earlier)->min.integer &&
            next_turn(shrinker->tree, group, earlier) == 0) {
            guesses++;
            if (delete_turn(shrinker, group, child, next, earlier)) {
                return true;
            }
        }
    }
    return delete_turn(shrinker, group, child, next, 0);
}

void qn_delete_turns(qn_shrinker *shrinker, uint32_t node) {
    uint32_t child = node + 1;
    while (qn_is_free(shrinker, node, QN_NODE_GROUP) && child < qn_span_end(shrinker->tree, node) &&
           !qn_is_fruitless(shrinker)) {
        if (!qn_span_is_free(shrinker, child) || !delete_turn_at(shrinker, node, child)) {
            child = qn_span_end(shrinker->tree, child);
        } else if (qn_is_free(shrinker, node, QN_NODE_GROUP) &&
                   child < qn_span_end(shrinker->tree, node)) {
            child = qn_child_towards(shrinker->tree, node, child);
        }
    }
}

/* Moves all of a list's items to the front of the like list after it, and takes the list out if it
 * is itself an item. */
static bool join_with_next(qn_shrinker *shrinker, uint32_t node) {
    const qn_tree *tree = shrinker->tree;
    if (!load_list(shrinker, node) || shrinker->row.count == 0) {
        return false;
    }
    const qn_shape *shape = qn_shape_at(tree, node);
    const uint32_t count = shrinker->row.count;
    const uint32_t next = qn_span_end(tree, node);
    if (!qn_is_free(shrinker, next, QN_NODE_LIST) || qn_shape_at(tree, next)->tag != shape->tag ||
        qn_value_of(shrinker, next).integer + count > qn_shape_at(tree, next)->max.integer) {
        return false;
    }
    qn_tree *draft = qn_draft(shrinker);
    qn_row_load(&shrinker->other_row, tree, next, 0);
    qn_items_begin(&shrinker->items, draft, &shrinker->other_row);
    qn_items_take(&shrinker->items, draft, &shrinker->row, 0, count);
    qn_row_splice(draft, &shrinker->other_row, 0, 0, &shrinker->items);
    const uint32_t parent = qn_parent_of(tree, node);
    if (qn_shape_at(tree, parent)->kind == QN_NODE_LIST) {
        qn_tree_splice(draft, parent, node, next - node, NULL, 0);
        draft->nodes.items[parent].value.integer--;
    } else {
        qn_row_splice(draft, &shrinker->row, 0, count, NULL);
    }
    return qn_try(shrinker);
}

void qn_join_lists(qn_shrinker *shrinker, uint32_t node) {
    while (join_with_next(shrinker, node)) {
    }
}
