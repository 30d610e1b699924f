/* Where in a tree a move is made. */
#include "mutate/move.h"

#include "choice/edges.h"
#include "choice/strings.h"

enum {
    /* How many nodes are looked at, at random, for a like one. */
    LIKE_TRIES = 12,
    /* One row move in this many is made at an end of the row, where things are added. */
    END_ODDS = 5
};

void qn_edit_release(qn_edit *edit) {
    QN_RELEASE(&edit->path);
    QN_RELEASE(&edit->row.starts);
    QN_RELEASE(&edit->other_row.starts);
    qn_items_release(&edit->items);
    QN_RELEASE(&edit->nodes);
    QN_RELEASE(&edit->other_nodes);
    QN_RELEASE(&edit->bytes);
    QN_RELEASE(&edit->keys);
    QN_RELEASE(&edit->order);
}

uint32_t qn_features_of(const qn_tree *tree) {
    /* A shape that two nodes share outside any list was drawn in a loop. */
    uint32_t features = tree->nodes.len > tree->shapes.len ? QN_HAS_ROW : 0;
    uint32_t lists = 0;
    for (size_t i = 1; i < tree->shapes.len; i++) {
        const qn_shape *shape = &tree->shapes.items[i];
        features |= (shape->flags & QN_SHAPE_STEERED) != 0 ? QN_HAS_NEIGHBOR : 0;
        if (qn_is_locked(shape)) {
            continue;
        }
        if (qn_is_scalar(shape)) {
            features |= QN_HAS_SCALAR | (qn_is_number(shape) ? QN_HAS_NUMBER : 0);
            features |= shape->kind == QN_NODE_REAL ? QN_HAS_REAL : 0;
            features |=
                shape->kind == QN_NODE_INTEGER && qn_width(shape) >= INT32_MAX ? QN_HAS_BITS : 0;
            for (size_t back = 1; back < QN_MIN(i, (size_t)QN_MOST_EDGE_NODES) &&
                                  (shape->flags & QN_SHAPE_LISTED) != 0;
                 back++) {
                features |= qn_are_ends(shape - back, shape) ? QN_HAS_EDGES : 0;
            }
            features |= (shape->flags & QN_SHAPE_ADDITION) != 0 ? QN_HAS_POOL : 0;
        } else if (shape->kind == QN_NODE_LIST) {
            features |= QN_HAS_ROW | (++lists > 1 ? QN_HAS_SPANS : 0);
            features |= qn_is_string(shape) ? QN_HAS_STRING : 0;
            features |= (shape->flags & QN_SHAPE_PATTERN) != 0 ? QN_HAS_PATTERN : 0;
        } else {
            features |= QN_HAS_SPANS | (shape->kind != QN_NODE_GROUP ? QN_HAS_ALTERNATIVE : 0);
            features |= (shape->flags & QN_SHAPE_RECURSIVE) != 0 ? QN_HAS_RECURSION : 0;
        }
    }
    return features;
}

/* The children of a group have even odds, so that a lone number beside a long list gets its turns.
 */
static uint32_t random_child(qn_edit *edit, uint32_t parent) {
    const qn_tree *tree = edit->tree;
    const uint32_t end = qn_span_end(tree, parent);
    if (qn_span_end(tree, parent + 1) == end) {
        return parent + 1;
    }
    if (qn_shape_at(tree, parent)->kind == QN_NODE_LIST) {
        const uint32_t node = parent + 1 + qn_rng_below(&edit->rng, end - parent - 1);
        return qn_child_towards(tree, parent, node);
    }
    uint32_t children = 0;
    for (uint32_t child = parent + 1; child < end; child = qn_span_end(tree, child)) {
        children++;
    }
    uint32_t child = parent + 1;
    for (uint32_t skipped = qn_rng_below(&edit->rng, children); skipped > 0; skipped--) {
        child = qn_span_end(tree, child);
    }
    return child;
}

/* Lays the path from the root through `through`, and on at random to a node with no children. */
static void lay_path(qn_edit *edit, uint32_t through) {
    const qn_tree *tree = edit->tree;
    edit->path.len = 0;
    uint32_t node = 0;
    for (; tree->nodes.items[node].size > 1;
         node = node < through ? qn_child_towards(tree, node, through) : random_child(edit, node)) {
        *QN_PUSH(&edit->path) = node;
    }
    *QN_PUSH(&edit->path) = node;
}

static bool holds_row(const qn_edit *edit, size_t depth) {
    const qn_tree *tree = edit->tree;
    const uint32_t parent = edit->path.items[depth];
    const qn_shape *shape = qn_shape_at(tree, parent);
    if (qn_is_locked(shape) || shape->kind != QN_NODE_GROUP || depth + 1 == edit->path.len) {
        return shape->kind == QN_NODE_LIST && !qn_is_locked(shape);
    }
    const uint32_t child = edit->path.items[depth + 1];
    const uint32_t next = qn_span_end(tree, child);
    const uint32_t beside = next < qn_span_end(tree, parent) ? next
                            : child > parent + 1 ? qn_child_towards(tree, parent, child - 1)
                                                 : 0;
    return beside != 0 && qn_shape_at(tree, beside)->key == qn_shape_at(tree, child)->key;
}

static void load_row(qn_edit *edit, size_t depth, bool stays) {
    qn_row *row = &edit->row;
    const uint32_t child = depth + 1 < edit->path.len ? edit->path.items[depth + 1] : 0;
    qn_row_load(row, edit->tree, edit->path.items[depth], child);
    edit->item =
        child != 0 ? qn_row_item(row, row->is_packed ? edit->place : qn_place_of(child)) : 0;
    const uint32_t luck = qn_rng_below(&edit->rng, 2 * END_ODDS);
    if (!stays && row->count > 0 && luck < 2) {
        edit->item = luck == 0 ? 0 : row->count - 1;
    }
    edit->counter =
        row->min_count == row->max_count ? qn_row_counter(edit->tree, row) : qn_place_of(0);
    const qn_shape *lengths = qn_shape_at(edit->tree, edit->counter.node);
    if (edit->counter.node != 0 && !qn_is_locked(lengths)) {
        row->min_count = (uint32_t)QN_MAX(lengths->min.integer, 0);
        row->max_count = (uint32_t)QN_MIN(lengths->max.integer, QN_MAX_CHOICES / 2);
    } else {
        edit->counter = qn_place_of(0);
    }
    qn_items_begin(&edit->items, edit->tree, row);
}

static bool locate_row(qn_edit *edit, bool outer, bool stays) {
    size_t chosen = 0;
    uint32_t rows = 0;
    for (size_t depth = edit->path.len; depth-- > 0 && (outer || rows == 0);) {
        if (holds_row(edit, depth) && (++rows <= 2 || qn_rng_one_in(&edit->rng, rows - 1))) {
            chosen = depth;
        }
    }
    if (rows > 0) {
        load_row(edit, chosen, stays);
    }
    return rows > 0;
}

static bool suits(const qn_shape *shape, qn_site site) {
    switch (site) {
    case QN_SITE_STEERED:
        return (shape->flags & QN_SHAPE_STEERED) != 0;
    case QN_SITE_SPAN:
        return !qn_is_locked(shape) && !qn_is_scalar(shape);
    case QN_SITE_ALTERNATIVE:
        return !qn_is_locked(shape) && shape->kind == QN_NODE_ALTERNATIVE;
    case QN_SITE_RECURSIVE:
        return !qn_is_locked(shape) && (shape->flags & QN_SHAPE_RECURSIVE) != 0;
    default:
        return !qn_is_locked(shape);
    }
}

/* The nearest span that suits has the best odds, and the scale says how far up to go. */
static bool locate_span(qn_edit *edit, qn_site site, uint32_t through) {
    uint32_t suitable = 0;
    for (size_t depth = 1; depth < edit->path.len; depth++) {
        const uint32_t node = edit->path.items[depth];
        if (suits(qn_shape_at(edit->tree, node), site) &&
            (node <= through || through == 0 || suitable == 0)) {
            edit->path.items[suitable++] = node;
        }
    }
    if (suitable == 0) {
        return false;
    }
    const uint32_t up =
        qn_rng_one_in(&edit->rng, 2) ? 1 : (uint32_t)qn_rng_magnitude(&edit->rng, suitable);
    edit->place = qn_place_of(edit->path.items[suitable - up]);
    edit->nodes.len = 0;
    return true;
}

/* Half the time, any choice is as likely as any other. Otherwise it is the root. */
static qn_place random_start(qn_edit *edit) {
    const uint32_t choices = (uint32_t)qn_tree_choices(edit->tree);
    const uint32_t pick = qn_rng_below(&edit->rng, 2 * choices);
    return pick < choices ? qn_nth_place(edit->tree, pick) : qn_place_of(0);
}

__attribute__((noinline)) static bool locate_through(qn_edit *edit, qn_site site, qn_place through,
                                                     bool outer, bool stays) {
    lay_path(edit, through.node);
    const uint32_t leaf = *QN_LAST(&edit->path);
    edit->place = leaf == through.node ? through : qn_edit_place_in(edit, leaf);
    if (site == QN_SITE_SCALAR) {
        return qn_is_movable(qn_shape_at(edit->tree, leaf));
    }
    return site == QN_SITE_ROW ? locate_row(edit, outer, stays)
                               : locate_span(edit, site, through.node);
}

bool qn_edit_locate(qn_edit *edit, qn_site site, qn_place near, bool outer) {
    const bool stays = near.node != 0 && qn_has_place(edit->tree, near);
    const qn_place through = stays ? near : random_start(edit);
    if (site == QN_SITE_SCALAR && qn_is_movable(qn_shape_at(edit->tree, through.node))) {
        edit->place = through;
        return true;
    }
    return locate_through(edit, site, through, outer, stays);
}

uint32_t qn_edit_find_like(qn_edit *edit, uint32_t node) {
    const qn_tree *tree = edit->tree;
    const uint32_t len = qn_tree_len(tree);
    const qn_shape *shape = qn_shape_at(tree, node);
    uint32_t like = 0;
    for (uint32_t tries = 0; tries < LIKE_TRIES + len; tries++) {
        /* If like nodes are rare, they are looked for in order. */
        like = tries < LIKE_TRIES ? qn_rng_below(&edit->rng, len) : like + 1 < len ? like + 1 : 0;
        if ((like != node || qn_choices_at(tree, node) > 1) && like != 0 &&
            qn_is_like(qn_shape_at(tree, like), shape)) {
            return like;
        }
    }
    return 0;
}

uint32_t qn_edit_find_leaf(qn_edit *edit, const qn_node *nodes, uint32_t count) {
    for (int tries = 0; tries < LIKE_TRIES && count > 0; tries++) {
        const uint32_t leaf = qn_rng_below(&edit->rng, count);
        if (qn_is_movable(qn_edit_shape(edit, &nodes[leaf]))) {
            return leaf;
        }
    }
    return count;
}
