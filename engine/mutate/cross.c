/* Proposals that are made of two cases, or of next to nothing. */
#include "mutate/mutator.h"

#include "choice/simplicity.h"

enum {
    CROSS_ATTEMPTS = 8
};

/* The span of `other` that has the most in common with a node: its tag, and at best its key and
 * place. 0 if there is none. */
static uint32_t counterpart(const qn_tree *tree, uint32_t node, const qn_tree *other) {
    const qn_shape *shape = qn_shape_at(tree, node);
    uint32_t found = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t like = 1; like < qn_tree_len(other); like++) {
        const qn_shape *candidate = qn_shape_at(other, like);
        const uint64_t unlikeness =
            qn_distance(like, node) + (candidate->key != shape->key ? QN_MAX_CHOICES : 0);
        if (qn_is_like(candidate, shape) && unlikeness < least) {
            least = unlikeness;
            found = like;
        }
    }
    return found;
}

/* Takes the items between two places of a list from its counterpart. */
static bool cross_lists(qn_edit *edit, const qn_tree *second, uint32_t like) {
    qn_row *other = &edit->other_row;
    qn_row_load(other, second, like, 0);
    const uint32_t from = qn_rng_below(&edit->rng, QN_MIN(edit->row.count, other->count) + 1);
    const uint32_t count = 1 + qn_rng_below(&edit->rng, other->count + 1);
    const uint32_t taken = QN_MIN(count, other->count - from);
    qn_items_take(&edit->items, second, other, from, taken);
    return taken > 0 && qn_row_splice(edit->tree, &edit->row, from,
                                      QN_MIN(count, edit->row.count - from), &edit->items);
}

static bool cross_once(qn_edit *edit, const qn_tree *second) {
    const bool in_list =
        !qn_rng_one_in(&edit->rng, 4) &&
        qn_edit_locate(edit, QN_SITE_ROW, qn_place_of(0), qn_rng_one_in(&edit->rng, 2)) &&
        qn_shape_at(edit->tree, edit->row.parent)->kind == QN_NODE_LIST;
    if (!in_list && !qn_edit_locate(edit, QN_SITE_ANY, qn_place_of(0), false)) {
        return false;
    }
    const uint32_t node = in_list ? edit->row.parent : edit->place.node;
    const uint32_t like = counterpart(edit->tree, node, second);
    if (like == 0 || in_list) {
        return like != 0 && cross_lists(edit, second, like);
    }
    const qn_shape *shape = qn_shape_at(edit->tree, node);
    if (qn_is_scalar(shape)) {
        const qn_place site = qn_edit_place_in(edit, node);
        const qn_place other = {like, QN_MIN(site.item, qn_choices_at(second, like) - 1)};
        qn_set_value(edit->tree, site, qn_clamp(shape, qn_get_value(second, other)));
        return true;
    }
    edit->nodes.len = 0;
    qn_unpack(&edit->nodes, edit->tree, second, like, qn_span_end(second, like));
    return qn_replace_span(edit->tree, node, &edit->nodes);
}

bool qn_cross(qn_edit *edit, const qn_tree *first, const qn_tree *second) {
    qn_tree_copy(edit->tree, first);
    for (int attempts = 0; attempts < CROSS_ATTEMPTS; attempts++) {
        if (cross_once(edit, second) && qn_compare_spans(edit->tree, 0, first, 0) != 0) {
            return true;
        }
        qn_tree_copy(edit->tree, first);
    }
    return false;
}

static bool is_exclusive(const qn_shape *shape) {
    const uint32_t both = QN_SHAPE_STEERED | QN_SHAPE_LOCKED;
    return (shape->flags & both) == both;
}

/* Appends what is kept of a span, and returns whether that is more than a hole. */
static bool keep_span(qn_tree *tree, const qn_tree *kept, uint32_t node) {
    const uint32_t top = qn_tree_len(tree);
    if (is_exclusive(qn_shape_at(kept, node))) {
        qn_copy_span(&tree->nodes, kept, node);
        qn_call_neighbor_at(tree, top);
        return true;
    }
    *QN_PUSH(&tree->nodes) = kept->nodes.items[node];
    bool keeps = false;
    for (uint32_t child = node + 1; child < qn_span_end(kept, node);
         child = qn_span_end(kept, child)) {
        keeps |= keep_span(tree, kept, child);
    }
    if (!keeps) {
        tree->nodes.len = top + 1;
        tree->nodes.items[top] = qn_hole(tree, qn_shape_at(kept, node)->key);
    }
    qn_tree_close(tree, top);
    return keeps;
}

bool qn_keep_steered(qn_edit *edit, const qn_tree *kept) {
    if ((qn_features_of(kept) & QN_HAS_NEIGHBOR) == 0) {
        return false;
    }
    qn_tree_copy(edit->tree, kept);
    edit->tree->nodes.len = 0;
    return keep_span(edit->tree, kept, 0);
}
