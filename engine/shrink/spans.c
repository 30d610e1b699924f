/* Passes that replace whole spans, or put them in order. */
#include "shrink/shrinker.h"

enum {
    /* How many later like spans each one is exchanged with, or inner ones replaced by. */
    PARTNERS = 8
};

static bool are_like(const qn_shrinker *shrinker, uint32_t a, uint32_t b) {
    const qn_shape *first = qn_shape_at(shrinker->tree, a);
    return qn_is_free(shrinker, b, first->kind) &&
           qn_shape_at(shrinker->tree, b)->tag == first->tag;
}

static bool replace(qn_shrinker *shrinker, qn_tree *draft, uint32_t node, uint32_t source) {
    shrinker->nodes.len = 0;
    qn_copy_span(&shrinker->nodes, shrinker->tree, source);
    return qn_replace_span(draft, node, &shrinker->nodes);
}

bool qn_draft_exchange(qn_shrinker *shrinker, uint32_t first, uint32_t second) {
    return replace(shrinker, qn_draft(shrinker), second, first) &&
           replace(shrinker, &shrinker->candidate, first, second);
}

static bool hoist_once(qn_shrinker *shrinker, uint32_t node) {
    const qn_shape *shape = qn_free_shape(shrinker, node);
    if (shape == NULL || (shape->flags & QN_SHAPE_RECURSIVE) == 0) {
        return false;
    }
    /* Its own children come first; a few further down are tried too, since some levels only go
     * together. */
    for (int deeper = 0; deeper < 2; deeper++) {
        int tries = 0;
        for (uint32_t inner = node + 1;
             inner < qn_span_end(shrinker->tree, node) && tries < PARTNERS;) {
            const bool is_like = are_like(shrinker, node, inner);
            if (is_like && replace(shrinker, qn_draft(shrinker), node, inner) && qn_try(shrinker)) {
                return true;
            }
            tries += is_like && deeper;
            inner = is_like && !deeper ? qn_span_end(shrinker->tree, inner) : inner + 1;
        }
    }
    return false;
}

void qn_hoist_span(qn_shrinker *shrinker, uint32_t node) {
    while (hoist_once(shrinker, node)) {
    }
}

static bool is_simplest(const qn_tree *tree, uint32_t span) {
    for (uint32_t node = span; node < qn_span_end(tree, span); node++) {
        if (!qn_column_is_all(qn_values_at(tree, node), qn_simplest(qn_shape_at(tree, node)))) {
            return false;
        }
    }
    return true;
}

/* A hole is filled with the simplest that its generator has. */
void qn_empty_span(qn_shrinker *shrinker, uint32_t node) {
    const bool is_span = qn_is_free(shrinker, node, QN_NODE_GROUP) ||
                         qn_is_free(shrinker, node, QN_NODE_ALTERNATIVE);
    if (node != 0 && is_span && qn_span_is_free(shrinker, node) &&
        !is_simplest(shrinker->tree, node)) {
        qn_make_hole(qn_draft(shrinker), node);
        qn_try(shrinker);
    }
}

static void set_all(qn_tree *tree, uint32_t node, qn_value value) {
    qn_column_fill(qn_values_to_edit(tree, node, 0, qn_choices_at(tree, node)), value);
}

/* What the old branch drew is kept as far as it fits, or kept with its values at their simplest, or
 * dropped. */
static bool take_branch(qn_shrinker *shrinker, uint32_t node, int64_t branch) {
    qn_tree *draft = qn_draft(shrinker);
    draft->nodes.items[node].value.integer = branch;
    if (qn_try(shrinker)) {
        return true;
    }
    for (uint32_t inner = node + 1; inner < qn_span_end(draft, node); inner++) {
        if (qn_is_scalar(qn_shape_at(draft, inner))) {
            set_all(draft, inner, qn_simplest(qn_shape_at(draft, inner)));
        }
    }
    return qn_try(shrinker) ||
           (qn_tree_splice(draft, node, node + 1, draft->nodes.items[node].size - 1, NULL, 0) &&
            qn_try(shrinker));
}

/* The failure may need more of the earlier branch than its simplest values, so its bounds are
 * tried. */
static bool take_branch_at_bounds(qn_shrinker *shrinker, uint32_t node, int64_t branch) {
    qn_tree *draft = qn_draft(shrinker);
    draft->nodes.items[node].value.integer = branch;
    qn_tree_splice(draft, node, node + 1, draft->nodes.items[node].size - 1, NULL, 0);
    if (!qn_learn_record(shrinker) || node >= qn_tree_len(&shrinker->record)) {
        return false;
    }
    qn_tree_copy(&shrinker->base, &shrinker->record);
    for (int is_max = 1; is_max >= 0; is_max--) {
        qn_tree_copy(draft, &shrinker->base);
        for (uint32_t inner = node + 1; inner < qn_span_end(draft, node); inner++) {
            const qn_shape *shape = qn_shape_at(draft, inner);
            if (qn_is_scalar(shape)) {
                set_all(draft, inner, is_max ? shape->max : shape->min);
            }
        }
        if (qn_try(shrinker)) {
            return true;
        }
    }
    return false;
}

void qn_take_earlier_branch(qn_shrinker *shrinker, uint32_t node) {
    if (!qn_is_free(shrinker, node, QN_NODE_ALTERNATIVE) || !qn_span_is_free(shrinker, node)) {
        return;
    }
    const int64_t taken = qn_value_of(shrinker, node).integer;
    for (int64_t branch = 0; branch < taken && !shrinker->has_ended; branch++) {
        if ((shrinker->is_thorough ? take_branch_at_bounds : take_branch)(shrinker, node, branch)) {
            return;
        }
    }
}

static int compare_places(const qn_tree *tree, qn_place a, qn_place b) {
    const qn_shape *shape = qn_shape_at(tree, a.node);
    return qn_is_scalar(shape) && qn_is_scalar(qn_shape_at(tree, b.node))
               ? qn_compare_values(shape, qn_get_value(tree, a), qn_shape_at(tree, b.node),
                                   qn_get_value(tree, b))
               : qn_compare_spans(tree, a.node, tree, b.node);
}

static int compare_items(const void *a, const void *b, void *context) {
    const qn_shrinker *shrinker = context;
    const size_t first = *(const size_t *)a;
    const size_t second = *(const size_t *)b;
    const int order = compare_places(shrinker->tree, qn_row_place(&shrinker->row, (uint32_t)first),
                                     qn_row_place(&shrinker->row, (uint32_t)second));
    return order != 0 ? order : (first > second) - (first < second);
}

static bool reorder(qn_shrinker *shrinker) {
    const qn_row *row = &shrinker->row;
    qn_tree *draft = qn_draft(shrinker);
    qn_items_begin(&shrinker->items, draft, row);
    qn_items_gather(&shrinker->items, row, 0, shrinker->order.items, row->count);
    return qn_row_splice(draft, row, 0, row->count, &shrinker->items) &&
           qn_compare_spans(draft, 0, shrinker->tree, 0) < 0 && qn_try(shrinker);
}

/* Puts the simplest items first, or failing that turns the list round. */
void qn_sort_items(qn_shrinker *shrinker, uint32_t node) {
    if (!qn_is_free(shrinker, node, QN_NODE_LIST) || qn_value_of(shrinker, node).integer < 2) {
        return;
    }
    qn_row_load(&shrinker->row, shrinker->tree, node, 0);
    for (int sorts = shrinker->row.count <= QN_MOST_TO_SORT; sorts >= 0; sorts--) {
        shrinker->order.len = 0;
        for (uint32_t item = shrinker->row.count; item-- > 0;) {
            *QN_PUSH(&shrinker->order) = item;
        }
        if (sorts) {
            qsort_r(shrinker->order.items, shrinker->order.len, sizeof(size_t), compare_items,
                    shrinker);
        }
        if (reorder(shrinker)) {
            return;
        }
    }
}

/* Exchanges a span with a like one that comes after it. If they differ in size, only the whole case
 * can tell which order is the simpler. */
void qn_swap_spans(qn_shrinker *shrinker, uint32_t node) {
    if (node == 0 || qn_free_shape(shrinker, node) == NULL) {
        return;
    }
    const qn_tree *tree = shrinker->tree;
    int partners = 0;
    for (uint32_t other = qn_span_end(tree, node); other < qn_tree_len(tree) && partners < PARTNERS;
         other++) {
        if (!are_like(shrinker, node, other)) {
            continue;
        }
        partners++;
        if ((tree->nodes.items[other].size != tree->nodes.items[node].size ||
             qn_compare_spans(tree, other, tree, node) < 0) &&
            qn_draft_exchange(shrinker, node, other) && qn_try(shrinker)) {
            return;
        }
    }
}

/* The same for a scalar. */
void qn_swap_values(qn_shrinker *shrinker, qn_place place) {
    const qn_tree *tree = shrinker->tree;
    if (qn_free_shape(shrinker, place.node) == NULL) {
        return;
    }
    const qn_value value = qn_get_value(tree, place);
    if (value.integer == qn_simplest(qn_shape_at(tree, place.node)).integer) {
        return;
    }
    int partners = 0;
    for (qn_place other = qn_next_place(tree, place);
         qn_has_place(tree, other) && partners < PARTNERS;) {
        if (!are_like(shrinker, place.node, other.node)) {
            other = qn_place_of(other.node + 1);
            continue;
        }
        partners++;
        if (compare_places(tree, other, place) < 0) {
            qn_tree *draft = qn_draft(shrinker);
            qn_set_unbounded(draft, place, qn_get_value(tree, other));
            qn_set_unbounded(draft, other, value);
            if (qn_try(shrinker)) {
                return;
            }
        }
        other = qn_next_place(tree, other);
    }
}
