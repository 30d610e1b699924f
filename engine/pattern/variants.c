/* The patterns that differ from one only in what is repeated. */
#include "pattern/pattern.h"

typedef struct items {
    uint32_t nodes[QN_MOST_VARIED_ITEMS];
    uint32_t count;
} items;

typedef void variation(qn_tree *pattern, const items *all, uint32_t at);

static void mark_only(qn_tree *pattern, const items *all, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < all->count; i++) {
        qn_mark mark = qn_mark_at(pattern, all->nodes[i]);
        mark.times = i >= from && i < to;
        mark.starts_unit = i == from;
        qn_set_mark(pattern, all->nodes[i], mark);
    }
}

static void repeat_the_rest(qn_tree *pattern, const items *all, uint32_t at) {
    mark_only(pattern, all, at, all->count);
}

static void repeat_it_alone(qn_tree *pattern, const items *all, uint32_t at) {
    mark_only(pattern, all, at, at + 1);
}

/* Each turn may go over what a fixed item makes, which is slow once that is long too. In a unit,
 * the same is to lengthen. */
static void repeat_it_too(qn_tree *pattern, const items *all, uint32_t at) {
    qn_mark mark = qn_mark_at(pattern, all->nodes[at]);
    mark.variation = mark.times > 0 ? QN_LENGTHENING : QN_SAME;
    mark.starts_unit |= mark.times == 0;
    mark.times += mark.times == 0;
    qn_set_mark(pattern, all->nodes[at], mark);
    if (mark.variation == QN_SAME && at + 1 < all->count) {
        qn_mark next = qn_mark_at(pattern, all->nodes[at + 1]);
        next.starts_unit = true;
        qn_set_mark(pattern, all->nodes[at + 1], next);
    }
}

/* Keys that differ in each turn, in a binary format. */
static void make_it_an_id(qn_tree *pattern, const items *all, uint32_t at) {
    qn_mark mark = qn_mark_at(pattern, all->nodes[at]);
    if (mark.times > 0 && at + 1 < all->count) {
        qn_set_mark(pattern, all->nodes[at],
                    (qn_mark){mark.times, mark.starts_unit, QN_NUMBER, .field = 2, .step = 1});
    }
}

bool qn_pattern_vary(qn_tree *pattern, bool is_binary, uint32_t nth) {
    static variation *const variations[] = {repeat_the_rest, repeat_it_too, repeat_it_alone,
                                            make_it_an_id};
    items all = {.count = 0};
    QN_FOR_ITEMS (item, list, pattern) {
        if (all.count == QN_MOST_VARIED_ITEMS) {
            return false;
        }
        all.nodes[all.count++] = item;
    }
    if (nth >= all.count * (QN_COUNT(variations) - !is_binary)) {
        return false;
    }
    variations[nth / all.count](pattern, &all, nth % all.count);
    return true;
}
