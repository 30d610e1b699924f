/* One pattern made of two. */
#include "pattern/pattern.h"

#include "choice/column.h"

/* The first sequence of a pattern, and its items from the first unit to the end of the last. */
static uint32_t find_units(const qn_tree *pattern, uint32_t *first, uint32_t *end) {
    uint32_t own = 0;
    *first = *end = 0;
    QN_FOR_ITEMS (item, list, pattern) {
        if (qn_mark_at(pattern, item).times > 0 && (own == 0 || own == list)) {
            own = list;
            *first = *first != 0 ? *first : item;
            *end = qn_span_end(pattern, item);
        }
    }
    return own;
}

bool qn_pattern_join(qn_tree *pattern, const qn_tree *later, qn_rng *rng) {
    uint32_t first = 0;
    uint32_t end = 0;
    uint32_t later_first = 0;
    uint32_t later_end = 0;
    const uint32_t later_list = find_units(later, &later_first, &later_end);
    const uint32_t list = find_units(pattern, &first, &end);
    if (list == 0 || later_list == 0 ||
        qn_shape_at(pattern, list)->key != qn_shape_at(later, later_list)->key) {
        return false;
    }
    qn_nodes added = {0};
    if (qn_rng_one_in(rng, 3)) {
        /* The two take turns, in one unit. */
        qn_unpack(&added, pattern, later, qn_rng_one_in(rng, 2) ? later_first : later_list + 1,
                  later_end);
        const qn_mark last = qn_mark_at(pattern, first);
        for (uint32_t item = 0; item < added.len; item += added.items[item].size) {
            qn_mark mark = qn_mark_of_key(pattern->shapes.items[added.items[item].shape].key);
            mark.times = last.times;
            mark.starts_unit = false;
            qn_set_key(pattern, &added.items[item], qn_key_of_mark(mark));
        }
        qn_tree_splice(pattern, list, end, 0, added.items, added.len);
    } else {
        if (qn_rng_one_in(rng, 2)) {
            *QN_PUSH(&added) = qn_hole(pattern, 0);
        }
        qn_unpack(&added, pattern, later, qn_rng_one_in(rng, 3) ? later_first : later_list + 1,
                  qn_span_end(later, later_list));
        end = qn_rng_one_in(rng, 3) ? end : qn_span_end(pattern, list);
        qn_tree_splice(pattern, list, end, qn_span_end(pattern, list) - end, added.items,
                       added.len);
    }
    QN_RELEASE(&added);
    return true;
}
