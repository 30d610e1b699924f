/* Passes that make integers simpler: one by one, in pairs, or all together. */
#include "shrink/shrinker.h"

#include <gsl/gsl_sort_long.h>

enum {
    /* Values this close, and further than FAR from the simplest, are taken to belong together. */
    NEAR = 8,
    FAR = 4 * NEAR,
    /* How many of the simplest values, and of those just below its own, a scan tries. */
    SCANNED = 10,
    MOST_MODULUS = 128,
    /* How many later integers each one is paired with. */
    PARTNERS = 4,
    /* Passes that cost several runs for each value leave larger cases to the others. */
    MOST_CHOICES_TO_PAIR = 500
};

/* How the values at the shrinker's `places` follow the first of them, from its `base` tree. */
typedef enum following {
    TOGETHER,
    AGAINST, /* keeping their sum, which may wrap round */
    IN_RANK  /* each towards its own simplest value */
} following;

static bool is_number(const qn_shrinker *shrinker, qn_place place) {
    return qn_is_free_value(shrinker, place, QN_NODE_INTEGER) &&
           qn_is_variable(qn_shape_at(shrinker->tree, place.node));
}

static bool is_small(const qn_tree *tree) {
    return qn_tree_len(tree) <= MOST_CHOICES_TO_PAIR &&
           qn_tree_choices(tree) <= MOST_CHOICES_TO_PAIR;
}

static qn_rank rank_at(const qn_tree *tree, qn_place place) {
    return qn_rank_of(qn_shape_at(tree, place.node), qn_get_value(tree, place).integer);
}

static qn_judgement slide_to(qn_shrinker *shrinker, uint64_t distance, const void *how) {
    const qn_tree *base = &shrinker->base;
    qn_tree *draft = &shrinker->candidate;
    qn_tree_copy(draft, base);
    const qn_place leader = shrinker->places.items[0];
    const qn_rank rank = rank_at(base, leader);
    const qn_value from = qn_get_value(base, leader);
    const qn_value to =
        qn_integer(qn_value_at(qn_shape_at(base, leader.node), (qn_rank){distance, rank.below}));
    qn_set_value(draft, leader, to);
    for (size_t i = 1; i < shrinker->places.len; i++) {
        const qn_place place = shrinker->places.items[i];
        const qn_shape *shape = qn_shape_at(base, place.node);
        qn_value value = qn_get_value(base, place);
        if (*(const following *)how == AGAINST) {
            value = qn_offset(shape, value, to, from);
        } else if (*(const following *)how == TOGETHER) {
            /* Its bounds may follow the leader too, so they are left to the replay. */
            static const qn_shape any = {.min.integer = INT64_MIN, .max.integer = INT64_MAX};
            value.integer = qn_moved(&any, value.integer, qn_distance(from.integer, to.integer),
                                     to.integer > from.integer);
        } else {
            qn_rank own = rank_at(base, place);
            own.distance -= QN_MIN(own.distance, rank.distance - distance);
            value.integer = qn_value_at(shape, own);
        }
        qn_set_unbounded(draft, place, value);
    }
    return qn_judge(shrinker, false);
}

static void slide(qn_shrinker *shrinker, following how) {
    qn_tree_copy(&shrinker->base, shrinker->tree);
    qn_find_least(shrinker, rank_at(shrinker->tree, shrinker->places.items[0]).distance, slide_to,
                  &how);
}

static void lead_with(qn_shrinker *shrinker, qn_place place) {
    shrinker->places.len = 0;
    *QN_PUSH(&shrinker->places) = place;
}

static bool try_value(qn_shrinker *shrinker, qn_place place, qn_rank rank) {
    const qn_shape *shape = qn_shape_at(shrinker->tree, place.node);
    const qn_value value = qn_integer(qn_value_at(shape, rank));
    if (qn_compare_values(shape, value, shape, qn_get_value(shrinker->tree, place)) >= 0) {
        return false;
    }
    qn_set_value(qn_draft(shrinker), place, value);
    return qn_try(shrinker);
}

void qn_lower_integer(qn_shrinker *shrinker, qn_place place) {
    if (!is_number(shrinker, place) || rank_at(shrinker->tree, place).distance == 0) {
        return;
    }
    lead_with(shrinker, place);
    slide(shrinker, TOGETHER);
    if (is_number(shrinker, place)) {
        /* The next simpler value is on the other side. */
        const qn_rank rank = rank_at(shrinker->tree, place);
        if (rank.below || rank.distance > 1) {
            try_value(shrinker, place, (qn_rank){rank.distance - !rank.below, !rank.below});
        }
    }
}

/* The values at a place that are a whole number of strides from its own. */
typedef struct lattice {
    qn_place place;
    qn_rank least;
    uint64_t stride;
} lattice;

static qn_judgement try_on_lattice(qn_shrinker *shrinker, uint64_t strides, const void *how) {
    const lattice *on = how;
    const qn_rank rank = {on->least.distance + strides * on->stride, on->least.below};
    return is_number(shrinker, on->place) && try_value(shrinker, on->place, rank) ? QN_ACCEPTED
                                                                                  : QN_REJECTED;
}

/* If one stride down works, the stride may be a modulus, and then bisection goes on by whole ones.
 */
static bool try_stride(qn_shrinker *shrinker, qn_place place, qn_rank rank, uint64_t stride) {
    if (stride > rank.distance ||
        !try_value(shrinker, place, (qn_rank){rank.distance - stride, rank.below})) {
        return false;
    }
    const lattice on = {place, {rank.distance % stride, rank.below}, stride};
    qn_find_least(shrinker, rank.distance / stride - 1, try_on_lattice, &on);
    return true;
}

/* A large value is worth more tries: each modulus up to a limit, and the powers of two and of ten.
 */
static void try_strides(qn_shrinker *shrinker, qn_place place, qn_rank rank) {
    const uint64_t most =
        QN_MIN(QN_MAX(rank.distance / SCANNED, (uint64_t)SCANNED), (uint64_t)MOST_MODULUS);
    for (uint64_t stride = 2; stride <= most; stride++) {
        if (try_stride(shrinker, place, rank, stride)) {
            return;
        }
    }
    for (uint64_t base = 2; base <= 10; base += 8) {
        for (uint64_t power = base; power <= rank.distance / base; power *= base) {
            if (power > most && try_stride(shrinker, place, rank, power)) {
                return;
            }
        }
    }
}

/* For what bisection misses, since only some values work: the odd ones, or those not yet taken. */
void qn_scan_integer(qn_shrinker *shrinker, qn_place place) {
    if (!is_number(shrinker, place) || !is_small(shrinker->tree)) {
        return;
    }
    const qn_shape shape = *qn_shape_at(shrinker->tree, place.node);
    const qn_rank rank = rank_at(shrinker->tree, place);
    /* Whether a character matters has little to do with its neighbors. */
    const uint64_t simplest = (shape.flags & QN_SHAPE_CHARACTER) != 0 ? '~' - ' ' : SCANNED;
    for (uint64_t n = 0; n < simplest && n / 2 <= rank.distance; n++) {
        if (try_value(shrinker, place, qn_rank_of(&shape, qn_nth_simplest(&shape, n)))) {
            return;
        }
    }
    try_strides(shrinker, place, rank);
}

/* Lowers a value together with the later ones that equal it, or nearly. */
void qn_lower_alike(qn_shrinker *shrinker, qn_place place) {
    const qn_tree *tree = shrinker->tree;
    if (!is_number(shrinker, place) || rank_at(tree, place).distance == 0 || !is_small(tree)) {
        return;
    }
    const uint64_t tolerance = rank_at(tree, place).distance > FAR ? NEAR : 0;
    const int64_t value = qn_get_value(shrinker->tree, place).integer;
    lead_with(shrinker, place);
    for (qn_place other = {0}; qn_has_place(tree, other); other = qn_next_place(tree, other)) {
        if (!qn_is_same_place(other, place) && is_number(shrinker, other) &&
            qn_distance(qn_get_value(shrinker->tree, other).integer, value) <= tolerance) {
            if (qn_is_before(other, place)) {
                return;
            }
            *QN_PUSH(&shrinker->places) = other;
        }
    }
    if (shrinker->places.len > 1) {
        slide(shrinker, TOGETHER);
    }
}

void qn_lower_pairs(qn_shrinker *shrinker, qn_place place) {
    int partners = 0;
    const qn_tree *tree = shrinker->tree;
    for (qn_place other = qn_next_place(tree, place);
         qn_has_place(tree, other) && partners < PARTNERS && is_small(tree);
         other = qn_next_place(tree, other)) {
        partners += is_number(shrinker, other);
        for (following how = AGAINST; how <= IN_RANK; how++) {
            if (!is_number(shrinker, place) || rank_at(shrinker->tree, place).distance == 0) {
                return;
            }
            if (is_number(shrinker, other) &&
                (how == AGAINST || rank_at(shrinker->tree, other).distance > 0)) {
                lead_with(shrinker, place);
                *QN_PUSH(&shrinker->places) = other;
                slide(shrinker, how);
            }
        }
    }
}

/* Gives the values, in the order that they first occur in, the simplest ones: that keeps which of
 * them are equal. */
static bool compact_by_equality(qn_shrinker *shrinker) {
    qn_tree *draft = qn_draft(shrinker);
    qn_index firsts = {0};
    for (size_t i = 0; i < shrinker->places.len; i++) {
        const qn_place place = shrinker->places.items[i];
        size_t *first = qn_index_at(&firsts, (uint64_t)qn_get_value(draft, place).integer);
        *first = *first == QN_ABSENT ? firsts.len - 1 : *first;
        qn_set_value(draft, place,
                     qn_integer(qn_nth_simplest(qn_shape_at(draft, place.node), *first)));
    }
    qn_index_release(&firsts);
    return qn_compare_spans(draft, 0, shrinker->tree, 0) < 0 && qn_try(shrinker);
}

/* Closes the gaps between the values, round the first one's simplest: that keeps their order too.
 */
static bool compact_by_order(qn_shrinker *shrinker, bool reversed) {
    const size_t count = shrinker->places.len;
    const qn_place *places = shrinker->places.items;
    long *keys = qn_allocated(calloc(count, sizeof *keys));
    size_t *order = qn_allocated(calloc(count, sizeof *order));
    for (size_t i = 0; i < count; i++) {
        keys[i] = (long)qn_get_value(shrinker->tree, places[i]).integer;
    }
    gsl_sort_long_index(order, keys, 1, count);
    long previous = keys[order[0]];
    long top = 0;
    for (size_t i = 0; i < count; i++) {
        top += keys[order[i]] != previous;
        previous = keys[order[i]];
        keys[order[i]] = top;
    }
    qn_tree *draft = qn_draft(shrinker);
    const qn_shape *shape = qn_shape_at(shrinker->tree, places[0].node);
    const long first = reversed ? top - keys[0] : keys[0];
    const int64_t lowest =
        QN_MIN(qn_moved(shape, qn_simplest(shape).integer, (uint64_t)first, false),
               qn_moved(shape, shape->max.integer, (uint64_t)top, false));
    for (size_t i = 0; i < count; i++) {
        const uint64_t rank = (uint64_t)(reversed ? top - keys[i] : keys[i]);
        qn_set_unbounded(draft, places[i], qn_integer(qn_moved(shape, lowest, rank, true)));
    }
    free(keys);
    free(order);
    return qn_compare_spans(draft, 0, shrinker->tree, 0) < 0 && qn_try(shrinker);
}

/* Makes the places those of the numbers that have this one's name or its range. Returns
 * false unless there are several, and this is the first. */
static bool lead_its_kind(qn_shrinker *shrinker, qn_place place) {
    if (place.item > 0 || !is_number(shrinker, place)) {
        return false;
    }
    const qn_tree *tree = shrinker->tree;
    const qn_shape *shape = qn_shape_at(tree, place.node);
    shrinker->places.len = 0;
    for (uint32_t other = 1; other < qn_tree_len(tree); other++) {
        const qn_shape *its = qn_shape_at(tree, other);
        if (is_number(shrinker, qn_place_of(other)) && its->tag == shape->tag &&
            ((shape->key != 0 && its->key == shape->key) ||
             (its->min.integer == shape->min.integer && its->max.integer == shape->max.integer))) {
            if (other < place.node ||
                shrinker->places.len + qn_choices_at(tree, other) > QN_MOST_TO_SORT) {
                return false;
            }
            for (uint32_t item = 0; item < qn_choices_at(tree, other); item++) {
                *QN_PUSH(&shrinker->places) = (qn_place){other, item};
            }
        }
    }
    return shrinker->places.len > 1;
}

/* Many properties care only for how values compare, or differ. */
void qn_lower_all(qn_shrinker *shrinker, qn_place place) {
    if (lead_its_kind(shrinker, place) && rank_at(shrinker->tree, place).distance > 0) {
        slide(shrinker, TOGETHER);
    }
}

void qn_compact_values(qn_shrinker *shrinker, qn_place place) {
    if (lead_its_kind(shrinker, place) && !compact_by_equality(shrinker) &&
        !compact_by_order(shrinker, false)) {
        compact_by_order(shrinker, true);
    }
}
