#include "growth/known.h"

#include "choice/column.h"
#include "feedback/places.h"
#include "growth/limits.h"
#include "platform/pages.h"

#include <float.h>
#include <math.h>

enum {
    /* Further ones share the last counter. */
    COUNTERS = 512
};

static void set_bit(qn_signature *signature, uint64_t bit) {
    signature->bits[bit / 64 % QN_COUNT(signature->bits)] |= UINT64_C(1) << bit % 64;
}

/* The common orders of three items in a row, in a packed list of numbers. */
static void add_orders(qn_signature *signature, const qn_tree *member, uint32_t node) {
    const qn_shape *shape = qn_shape_at(member, node);
    const qn_column values = qn_values_at(member, node);
    const uint32_t step = (values.count / 100) | 1;
    uint32_t seen[3 * 3] = {0};
    for (uint32_t at = 0; at + 2 < values.count; at += step) {
        uint64_t orders = 0;
        for (uint32_t i = at; i < at + 2; i++) {
            const double gap =
                qn_difference(shape, qn_column_get(values, i + 1), qn_column_get(values, i));
            orders = 3 * orders + (gap > 0) + (gap >= 0);
        }
        if (++seen[orders] == 4) {
            set_bit(signature, orders);
        }
    }
}

/* What a pattern repeats. A case of the ladder has no pattern, so it is taken to have
 * everything. */
static qn_signature signature_of(const qn_curves *curves) {
    qn_signature signature = {0};
    const qn_tree *pattern = curves->pattern;
    if (pattern == NULL) {
        return *(qn_signature *)memset(&signature, 0xFF, sizeof signature);
    }
    QN_FOR_ITEMS (item, list, pattern) {
        const qn_mark mark = qn_mark_at(pattern, item);
        const qn_drawn_sequence *sequence = qn_sequence_at(&curves->subject->space, pattern, list);
        if (mark.times > 0 && sequence->is_text) {
            set_bit(&signature, mark.variation == QN_COUNTING || mark.variation == QN_NUMBER
                                    ? UINT8_MAX
                                    : (uint64_t)pattern->nodes.items[item].value.integer);
        }
    }
    for (uint32_t node = 0;
         !qn_space_is_text(&curves->subject->space) && node < qn_tree_len(&curves->member);
         node++) {
        if (qn_is_packed(qn_shape_at(&curves->member, node))) {
            add_orders(&signature, &curves->member, node);
        }
    }
    return signature;
}

static bool has_all_of(qn_signature whole, qn_signature part) {
    bool has = true;
    for (size_t i = 0; i < QN_COUNT(whole.bits); i++) {
        has &= (part.bits[i] & ~whole.bits[i]) == 0;
    }
    return has;
}

qn_known *qn_add_known(qn_knowns *known, const qn_curves *curves, qn_cause_name *name,
                       double exponent) {
    if (known->counters == NULL) {
        known->counters = qn_allocated(qn_pages_map(COUNTERS * sizeof *known->counters, true));
    }
    qn_known *added = QN_PUSH(&known->list);
    *added =
        (qn_known){.signature = signature_of(curves),
                   .name = *name,
                   .exponent = exponent,
                   .family = QN_ABSENT,
                   .held_back = &known->counters[QN_MIN(known->list.len, (size_t)COUNTERS) - 1]};
    *name = (qn_cause_name){0};
    QN_FOR_ROWS (row, curves) {
        if (qn_index_find(&added->name.rows, row->id) != QN_ABSENT) {
            QN_PUSH(&added->rows)->id = row->id;
            qn_series_of_row(curves, row, &QN_LAST(&added->rows)->series);
            *qn_index_at(&added->name.rows, row->id) = added->rows.len - 1;
        }
    }
    return added;
}

void qn_add_alias(qn_knowns *known, size_t nth, const qn_curves *curves, qn_cause_name *name) {
    const qn_known original = known->list.items[nth];
    qn_known *alias = qn_add_known(known, curves, name, original.exponent);
    alias->is_accepted = original.is_accepted;
    alias->family = original.family;
    ++*alias->held_back;
}

void qn_count_held_back(const qn_knowns *known, qn_slow_families *families) {
    for (const qn_known *each = known->list.items; each < QN_END(&known->list); each++) {
        if (each->is_accepted && each->family < families->len) {
            families->items[each->family].held_back += *each->held_back;
        }
    }
}

void qn_knowns_release(qn_knowns *known) {
    for (qn_known *each = known->list.items; each < QN_END(&known->list); each++) {
        QN_RELEASE(&each->rows);
        qn_cause_name_release(&each->name);
    }
    QN_RELEASE(&known->list);
    QN_RELEASE(&known->amounts);
    qn_pages_unmap(known->counters, COUNTERS * sizeof *known->counters);
}

bool qn_is_levelled(const qn_knowns *known, uint64_t id) {
    bool is = false;
    for (const qn_known *each = known->list.items; each < QN_END(&known->list); each++) {
        is |= isnan(each->exponent) && qn_index_find(&each->name.rows, id) != QN_ABSENT;
    }
    return is;
}

/* A row's cost at a point, over the known one's at that size; NaN if that has no such row. */
static double share_of(const qn_known *known, const qn_curves *curves, const qn_cost_row *row,
                       size_t point) {
    const size_t place = qn_index_find(&known->name.rows, row->id);
    if (place >= known->rows.len) {
        return NAN;
    }
    const double exponent = isnan(known->exponent) ? qn_exponent_of_bound(curves->subject->bound)
                                                   : fmin(known->exponent, DBL_MAX);
    const qn_series *series = &known->rows.items[place].series;
    const double size = curves->points[point].size;
    double cost = qn_cost_at_size(series, size, exponent);
    /* Between two points, a cost that levels off may have had a stair as high as either. */
    for (size_t i = 1; i < series->count && isnan(known->exponent) && row->is_block; i++) {
        cost = series->sizes[i - 1] <= size
                   ? fmax(cost, fmax(series->costs[i - 1], series->costs[i]))
                   : cost;
    }
    const double own = qn_cost_at(curves, row, point);
    if (isinf(cost) && isinf(own)) {
        return 1;
    }
    if (row->is_block || row->precision == QN_TIMED || !known->is_accepted || point == 0) {
        return own / cost;
    }
    /* A total includes linear work, which may be heavier for this pattern than for the accepted
     * one. So compare only how far each bends away from a straight line. */
    const double earlier = curves->points[point - 1].size;
    const double bend = own - qn_cost_at(curves, row, point - 1) * size / earlier;
    const double known_bend = cost - qn_cost_at_size(series, earlier, exponent) * size / earlier;
    return bend > 0 && known_bend > 0 ? fmin(own / cost, bend / known_bend) : own / cost;
}

bool qn_is_under_family(const qn_knowns *known, const qn_curves *curves, const qn_cost_row *row) {
    qn_places places = {0};
    qn_text place = {0};
    qn_text_add(&place, row->is_block ? qn_place_of_block(&places, qn_block_of(row->id)) : "");
    bool is = false;
    for (const qn_known *each = known->list.items; each < QN_END(&known->list); each++) {
        /* A compiler that unrolls a slow loop leaves copies whose counts jump about. */
        const bool is_in_its_code =
            qn_has_line(qn_text_string(&place)) &&
            (qn_in_same_function(place.items, qn_text_string(&each->name.place)) ||
             qn_has_function(&each->name.partners, &place));
        is |= !isnan(each->exponent) &&
              (is_in_its_code || share_of(each, curves, row, curves->count - 1) <= 1);
    }
    QN_RELEASE(&place);
    qn_places_release(&places);
    return is;
}

/* Whether a known cost accounts for a row. In one block, it does unless the row is steeper or,
 * for a window, far higher. A total has no place to go by: it must lie on the known curve, or else
 * below it while repeating the same symbols. */
static bool covers(const qn_known *known, const qn_curves *curves, const qn_cost_row *row,
                   size_t last, double exponent) {
    const double share = share_of(known, curves, row, last);
    const bool is_family = !isnan(known->exponent);
    const bool is_steeper =
        exponent > known->exponent + (row->precision == QN_TIMED ? 2 : 1) * qn_same_class;
    const double near = row->precision == QN_TIMED ? 1.5 : 1.1;
    if (isnan(share) || (known->is_accepted && is_steeper)) {
        return false;
    }
    if (row->is_block) {
        return share < (is_family ? near : 2) || (is_family && !is_steeper);
    }
    const double most = is_family ? qn_accepted_factor : near;
    const bool has_place = known->name.place.len > 0;
    return share < most &&
           ((share > 1 / near && share < near) || (known->is_accepted && !has_place) ||
            has_all_of(signature_of(curves), known->signature));
}

static const qn_known *find(const qn_knowns *known, qn_curves *curves, uint64_t id, size_t last,
                            double exponent, bool needs_family) {
    const bool is_block = qn_find_row(curves, id)->is_block;
    bool is_traced = false;
    for (const qn_known *each = known->list.items; each < QN_END(&known->list); each++) {
        if ((needs_family && isnan(each->exponent)) ||
            !covers(each, curves, qn_find_row(curves, id), last, exponent)) {
            continue;
        }
        if (!is_block || each->name.traced_row != id) {
            return each;
        }
        /* The same helper, called from another function, is another cause. */
        if (!is_traced) {
            qn_input input = curves->input;
            input.traced = qn_block_of(id);
            is_traced = qn_run_again(curves, &input, NULL);
        }
        const uint64_t caller = is_traced ? curves->outcome->traced_caller : 0;
        if (caller == 0 || caller == each->name.caller) {
            return each;
        }
    }
    return NULL;
}

/* The class is guessed from one step, so it is rounded down. A step from a tiny count gives no
 * guess at all. */
const qn_known *qn_find_cover(const qn_knowns *known, qn_curves *curves, uint64_t id, size_t first,
                              size_t last) {
    const qn_cost_row *row = qn_find_row(curves, id);
    const double excess = qn_cost_at(curves, row, first) > 2 * qn_least_count
                              ? qn_row_excess(curves, row, first, last)
                              : 0;
    return find(known, curves, id, last,
                qn_exponent_of_bound(curves->subject->bound) + excess - qn_same_class, false);
}

const qn_known *qn_find_family(const qn_knowns *known, qn_curves *curves, uint64_t id,
                               double exponent) {
    return find(known, curves, id, curves->count - 1, exponent, true);
}

const qn_cost_row *qn_new_steep_row(const qn_knowns *known, qn_curves *curves, size_t first,
                                    size_t last) {
    const qn_cost_row *costliest = NULL;
    const qn_known *accepted = NULL;
    QN_FOR_ROWS (row, curves) {
        /* A count that is steep says more than a time does. */
        const bool would_lead =
            costliest == NULL ||
            (row->precision == QN_TIMED) < (costliest->precision == QN_TIMED) ||
            ((row->precision == QN_TIMED) == (costliest->precision == QN_TIMED) &&
             qn_cost_at(curves, row, last) > qn_cost_at(curves, costliest, last));
        if (!would_lead || !qn_is_steep(curves, row, first, last)) {
            continue;
        }
        const qn_known *cover = qn_find_cover(known, curves, row->id, first, last);
        costliest = cover == NULL ? row : costliest;
        accepted = cover != NULL && cover->is_accepted ? cover : accepted;
    }
    if (accepted != NULL && costliest == NULL && curves->executor != NULL &&
        curves->cost == curves->subject->cost) {
        ++*accepted->held_back;
    }
    return costliest;
}

bool qn_shares_cause(const qn_known *known, const qn_curves *curves, const qn_cost_row *row,
                     const qn_cause_name *name, double exponent) {
    const double tolerance = (row->precision == QN_TIMED ? 2 : 1) * qn_same_class;
    if (isnan(known->exponent) || exponent > known->exponent + tolerance) {
        return false;
    }
    if (name->place.len > 0 && known->name.place.len > 0) {
        const qn_cause_name *own = &known->name;
        /* A partner is another function that was steep for the family's pattern. It is the same
         * cause only if one calls the other, or they share a caller. */
        return qn_is_same_cause(&name->place, &name->callers, &own->place, &own->callers) ||
               (qn_has_function(&own->partners, &name->place) &&
                (qn_has_function(&name->callers, &own->place) || name->callers.len == 0 ||
                 qn_has_function(&own->callers, name->callers.items) ||
                 qn_has_function(&own->callers, &name->place)));
    }
    const double share = share_of(known, curves, row, curves->count - 1);
    /* A few items more make an exponential any number of times costlier. */
    const bool explodes = isinf(known->exponent) && !known->is_accepted && !isnan(share);
    return (share <= qn_accepted_factor || explodes) &&
           (known->is_accepted ? known->is_original
                               : has_all_of(signature_of(curves), known->signature));
}
