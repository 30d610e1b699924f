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
        for (uint32_t end = row->count; end > 0 && !shrinker->has_ended;) {
            const uint32_t count = QN_MIN(chunk, end);
            end -= count;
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
    const uint32_t counter =
        row->count - count < row->min_count ? qn_row_counter(shrinker->tree, row) : 0;
    const qn_shape *lengths = counter != 0 ? qn_free_shape(shrinker, counter) : NULL;
    if (row->count - count < (lengths != NULL ? lengths->min.integer : row->min_count)) {
        return false;
    }
    qn_tree *draft = qn_draft(shrinker);
    if (lengths != NULL) {
        draft->nodes.items[counter].value.integer -= count;
    }
    return qn_row_splice(draft, row, from, count, NULL, 0);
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
            qn_row_splice(draft, row, second, 1, NULL, 0);
            qn_row_splice(draft, row, first, 1, NULL, 0);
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
        int64_t *value = &draft->nodes.items[node].value.integer;
        if (qn_is_free(shrinker, node, QN_NODE_INTEGER) && *value >= from + count &&
            *value <= row->count && qn_in_bounds(qn_shape_at(draft, node), *value - count)) {
            *value -= count;
            renumbered = true;
        }
    }
    return renumbered && qn_row_splice(draft, row, from, count, NULL, 0);
}

void qn_delete_and_renumber(qn_shrinker *shrinker, uint32_t node) {
    sweep(shrinker, node, delete_and_renumber);
}

/* Single values are left to the passes on values. */
static bool zero_run(qn_shrinker *shrinker, uint32_t from, uint32_t count) {
    const qn_row *row = &shrinker->row;
    qn_tree *draft = count > 1 ? qn_draft(shrinker) : NULL;
    bool changed = false;
    for (uint32_t node = qn_row_node(row, from);
         draft != NULL && node < qn_row_node(row, from + count); node++) {
        const qn_shape *shape = qn_free_shape(shrinker, node);
        if (shape != NULL && qn_is_scalar(shape)) {
            changed |= draft->nodes.items[node].value.integer != qn_simplest(shape).integer;
            draft->nodes.items[node].value = qn_simplest(shape);
        }
    }
    return changed;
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
    while (qn_is_free(shrinker, node, QN_NODE_GROUP) && child < qn_span_end(shrinker->tree, node)) {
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
    qn_tree_splice(draft, next, next + 1, 0, &tree->nodes.items[node + 1], next - node - 1);
    draft->nodes.items[next].value.integer += count;
    const uint32_t parent = qn_parent_of(tree, node);
    if (qn_shape_at(tree, parent)->kind == QN_NODE_LIST) {
        qn_tree_splice(draft, parent, node, next - node, NULL, 0);
        draft->nodes.items[parent].value.integer--;
    } else {
        qn_row_splice(draft, &shrinker->row, 0, count, NULL, 0);
    }
    return qn_try(shrinker);
}

void qn_join_lists(qn_shrinker *shrinker, uint32_t node) {
    while (join_with_next(shrinker, node)) {
    }
}
