/* The move that finds out, over many steps, which items of a list the utility rests on. Redrawing
 * all the others then tries many candidates in one step.
 *
 * It is group testing. If to redraw a group changes the utility, one of its items is needed, and
 * halving finds which. If it does not, they are all spare. */
#include "mutate/move.h"

#include "choice/fresh.h"
#include "mutate/tuning.h"

enum {
    LEAST_ITEMS = 4,
    /* A longer list is sifted in blocks of items. */
    MOST_PARTS = 2048,
    /* After this many losses in a row, every item seems to be needed. */
    MOST_FAILURES = 20,
    LEAST_ADDED = 16
};

/* A change matters above this share of a usual part's worth, in which the latest has this weight.
 */
static const double mattering = 0.5;
static const double latest_weight = 0.3;

typedef enum role {
    UNKNOWN,
    SUSPECT, /* one of these is needed */
    SPARE,
    NEEDED,
    ROLES
} role;

struct qn_move_state {
    qn_rest rest;
    uint32_t list;  /* its node */
    uint32_t width; /* of a part, in items */
    uint32_t parts;
    double steps_left;
    uint32_t steps;
    uint32_t gains;
    uint32_t failures; /* steps in a row that hit a needed item */
    double worth;      /* of one needed part, usually */
    uint32_t group;    /* how many unknown parts to test at once */
    role tested;
    uint32_t redrawn;
    bool has_added; /* new items, in this step */
    bool may_add;
    uint8_t roles[MOST_PARTS];
    bool is_redrawn[MOST_PARTS];
};

/* Half of the suspects; or else a group of the unknown; or else all the spare. */
static void choose(qn_move_state *sift) {
    uint32_t counts[ROLES] = {0};
    for (uint32_t part = 0; part < sift->parts; part++) { /* in a form that vectorizes */
        counts[UNKNOWN] += sift->roles[part] == UNKNOWN;
        counts[SUSPECT] += sift->roles[part] == SUSPECT;
        counts[SPARE] += sift->roles[part] == SPARE;
    }
    sift->tested = counts[SUSPECT] > 1 ? SUSPECT : counts[UNKNOWN] > 0 ? UNKNOWN : SPARE;
    uint32_t wanted = sift->tested == SUSPECT   ? counts[SUSPECT] / 2
                      : sift->tested == UNKNOWN ? sift->group
                                                : sift->parts;
    sift->redrawn = QN_MIN(wanted, counts[sift->tested]);
    for (uint32_t part = 0; part < sift->parts; part++) {
        uint8_t *own = &sift->roles[part];
        *own = *own == SUSPECT && counts[SUSPECT] == 1 ? NEEDED : *own;
        sift->is_redrawn[part] = *own == sift->tested && wanted > 0;
        wanted -= sift->is_redrawn[part];
    }
}

/* Numbers, and structs of those, get uniform values. Anything else becomes a hole. */
static void add_fresh(qn_edit *edit, uint32_t like, uint32_t count) {
    const qn_row *row = &edit->row;
    if (row->is_packed) {
        qn_uniform_values(&edit->rng, qn_shape_at(edit->tree, row->first),
                          qn_items_add_values(&edit->items, count));
        return;
    }
    const qn_node hole = qn_hole(edit->tree, 0);
    for (uint32_t nth = like; nth < like + count; nth++) {
        const qn_node *item = &edit->tree->nodes.items[qn_row_place(row, nth % row->count).node];
        const bool is_plain = row->stride > 1 || qn_is_scalar(qn_edit_shape(edit, item));
        const uint32_t size = is_plain ? item->size : 1;
        qn_items_add(&edit->items, is_plain ? item : &hole, size, 1);
        for (qn_node *node = QN_END(&edit->items.nodes) - size; node < QN_END(&edit->items.nodes);
             node++) {
            if (qn_is_movable(qn_edit_shape(edit, node))) {
                node->value = qn_uniform_scalar(&edit->rng, qn_edit_shape(edit, node));
            }
        }
    }
}

/* Room in the list is as good as spare items. */
static uint32_t count_to_add(const qn_move_state *sift, const qn_row *row) {
    const uint32_t most = QN_MIN(row->max_count, sift->width * MOST_PARTS);
    return sift->tested == SPARE && sift->may_add && row->count < most
               ? QN_MIN(most - row->count, QN_MAX(row->count, (uint32_t)LEAST_ADDED))
               : 0;
}

static bool redraw_chosen(qn_move_state *sift, qn_edit *edit) {
    const qn_row *row = &edit->row;
    choose(sift);
    qn_items_begin(&edit->items, edit->tree, row);
    bool has_any = false;
    for (uint32_t part = 0, end = 0; part < sift->parts; part = end) {
        while (end < sift->parts && sift->is_redrawn[end] == sift->is_redrawn[part]) {
            end++;
        }
        const uint32_t from = part * sift->width;
        (sift->is_redrawn[part] ? add_fresh : qn_edit_take)(
            edit, from, QN_MIN(end * sift->width, row->count) - from);
        has_any |= sift->is_redrawn[part];
    }
    const uint32_t added = count_to_add(sift, row);
    add_fresh(edit, 0, added);
    sift->has_added = added > 0;
    edit->work += row->count * (uint32_t)sift_steps / (row->is_flat ? QN_BULK_ITEMS : 1);
    return (has_any || added > 0) && qn_row_splice(edit->tree, row, 0, row->count, &edit->items);
}

/* Parts that the list has gained are those that the last step added. */
static bool count_parts(qn_move_state *sift, const qn_row *row) {
    const uint32_t parts = (row->count + sift->width - 1) / sift->width;
    for (uint32_t part = sift->parts; part < QN_MIN(parts, (uint32_t)MOST_PARTS); part++) {
        sift->roles[part] = UNKNOWN;
        sift->is_redrawn[part] = true;
    }
    sift->parts = QN_MIN(parts, (uint32_t)MOST_PARTS);
    return parts <= MOST_PARTS && row->count >= LEAST_ITEMS;
}

static bool is_ready(qn_move_state *sift, const qn_move_context *context) {
    static const float recent_reward = 0.3F;
    return qn_has_rested(&sift->rest, context) &&
           (context->stalled > sift_stall || context->reward > recent_reward);
}

/* A flag that is redrawn stays as it was every other time, and would pass for spare. */
static bool has_flags(const qn_edit *edit) {
    const qn_shape *shape = edit->row.is_packed ? qn_shape_at(edit->tree, edit->row.first) : NULL;
    return shape != NULL && shape->kind == QN_NODE_INTEGER &&
           qn_distance(shape->min.integer, shape->max.integer) <= 1;
}

static bool begin(qn_edit *edit) {
    qn_move_state *sift = edit->state;
    const qn_row *row = &edit->row;
    sift->list = row->parent;
    sift->width = 1 + (row->count - (row->count > 0)) / MOST_PARTS;
    sift->parts = sift->steps = sift->gains = sift->failures = 0;
    sift->worth = 0;
    sift->may_add = true;
    if (qn_shape_at(edit->tree, row->parent)->kind != QN_NODE_LIST || !count_parts(sift, row) ||
        has_flags(edit)) {
        return false;
    }
    sift->group = 1 + sift->parts / 16;
    sift->steps_left =
        sift_steps + sift_steps_per_item * sift->parts + (double)sift->rest.steps / 64;
    return redraw_chosen(sift, edit);
}

static bool matters(qn_move_state *sift, double gain) {
    const bool does = fabs(gain) > mattering * sift->worth;
    if (does && isfinite(gain) && sift->redrawn == 1) {
        sift->worth += (fabs(gain) - sift->worth) * (sift->worth > 0 ? latest_weight : 1);
    }
    return does;
}

static void learn(qn_move_state *sift, const qn_move_context *context) {
    const bool has_changed = matters(sift, context->gain);
    const bool has_lost = has_changed && context->gain < 0;
    /* If the search has taken the loss, the needed item is gone. */
    const bool has_needed = has_changed && !(has_lost && context->has_moved);
    for (uint32_t part = 0; part < sift->parts; part++) {
        uint8_t *own = &sift->roles[part];
        *own = sift->is_redrawn[part]           ? (has_needed ? SUSPECT : SPARE)
               : has_changed && *own == SUSPECT ? UNKNOWN
                                                : *own;
    }
    if (sift->tested == UNKNOWN) {
        sift->group = has_lost ? (sift->group + 1) / 2 : QN_MIN(2 * sift->group, sift->parts);
    }
    sift->may_add &= !(has_lost && sift->has_added);
    sift->failures = has_lost ? sift->failures + 1 : 0;
    sift->steps++;
    sift->steps_left--;
    /* To redraw a needed item may gain by luck, as any move might. */
    if (has_changed && !has_lost && sift->tested != SUSPECT) {
        sift->gains++;
        sift->steps_left =
            fmax(sift->steps_left, sift_steps_after_gain + sift_steps_per_item * sift->parts +
                                       2.0 * sift->steps / sift->gains);
    }
}

static bool go_on(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *sift = edit->state;
    if (qn_load_free_list(edit, sift->list) && count_parts(sift, &edit->row)) {
        learn(sift, context);
        if (sift->steps_left > 0 && sift->failures < MOST_FAILURES && redraw_chosen(sift, edit)) {
            return true;
        }
    }
    qn_begin_rest(&sift->rest, context, sift->gains > 0 && context->since_record < QN_LONG_STALL,
                  sift->parts);
    return false;
}

static const qn_stateful stateful = {sizeof(qn_move_state), .is_ready = is_ready,
                                     .follow_up = go_on};
const qn_move qn_move_sift = {begin, QN_SITE_ROW, QN_HAS_ROW, &stateful};
