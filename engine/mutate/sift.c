/* The move that finds out, over many steps, which items of a list the utility rests on. Redrawing
 * all the items that do not matter then tries many candidates in one step.
 *
 * It is group testing. Each item has a chance of being needed. A step redraws items whose chances
 * add up to little, and its result updates them by Bayes' rule. */
#include "mutate/move.h"

#include "choice/fresh.h"
#include "mutate/tuning.h"

enum {
    LEAST_ITEMS = 4,
    /* A longer list is sifted in blocks of items. */
    MOST_PARTS = 128,
    /* After this many losses in a row, every item seems to be needed. */
    MOST_FAILURES = 20,
    LONGEST_REST = 1 << 14
};

/* An item's chance of being needed, at least and at most. */
static const float least_chance = 0.002F;
static const float most_chance = 0.95F;
/* Each step redraws all the items whose chances are below this. */
static const float negligible_chance = 0.01F;
/* A change matters above this share of the usual loss, in which the latest has this weight. */
static const double mattering = 0.5;
static const double latest_weight = 0.3;

struct qn_move_state {
    uint32_t steps_left;
    uint32_t rest; /* steps to let pass after it: doubled by each sift, and cleared by its gains */
    uint64_t rests_until;
    bool is_resting;
    uint32_t list; /* its node */
    uint32_t count;
    uint32_t parts;
    uint32_t failures;  /* steps in a row that hit a needed item */
    double needed_loss; /* what it usually costs to lose a needed item */
    float needed[MOST_PARTS];
    uint32_t chosen_count;
    uint8_t chosen[MOST_PARTS];
};

static void choose(qn_move_state *sift, qn_rng *rng) {
    float least = 1;
    for (uint32_t part = 0; part < sift->parts; part++) {
        least = QN_MIN(least, sift->needed[part]);
    }
    const float bar = QN_MAX(2 * least, (float)sift_bar);
    float risk = 0;
    sift->chosen_count = 0;
    const uint32_t start = qn_rng_below(rng, sift->parts);
    for (uint32_t i = 0; i < sift->parts; i++) {
        const uint32_t part = start + i - (start + i < sift->parts ? 0 : sift->parts);
        const float needed = sift->needed[part];
        if (needed <= bar &&
            (risk == 0 || needed < negligible_chance || risk + needed < sift_risk)) {
            sift->chosen[sift->chosen_count++] = (uint8_t)part;
            risk += needed;
        }
    }
}

static uint32_t first_item(const qn_move_state *sift, uint32_t part) {
    return (uint32_t)((uint64_t)part * sift->count / sift->parts);
}

/* A scalar gets a uniform value, and anything else becomes a hole. */
static void add_redrawn(qn_edit *edit, uint32_t from, uint32_t count) {
    if (edit->row.is_packed) {
        qn_uniform_values(&edit->rng, qn_shape_at(edit->tree, edit->row.first),
                          qn_items_add_values(&edit->items, count));
        return;
    }
    const qn_node hole = qn_hole(edit->tree, 0);
    for (uint32_t item = from; item < from + count; item++) {
        qn_node node = edit->tree->nodes.items[qn_row_place(&edit->row, item).node];
        const qn_shape *shape = qn_edit_shape(edit, &node);
        if (qn_is_movable(shape)) {
            node.value = qn_uniform_scalar(&edit->rng, shape);
        }
        qn_items_add(&edit->items, qn_is_scalar(shape) ? &node : &hole, 1, 1);
    }
}

static bool redraw_chosen(qn_move_state *sift, qn_edit *edit) {
    bool is_chosen[MOST_PARTS] = {false};
    choose(sift, &edit->rng);
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        is_chosen[sift->chosen[i]] = true;
    }
    qn_items_begin(&edit->items, edit->tree, &edit->row);
    edit->work += sift->count * QN_MAX(sift->steps_left, 1) / QN_BULK_ITEMS;
    for (uint32_t part = 0, end = 0; part < sift->parts; part = end) {
        while (end < sift->parts && is_chosen[end] == is_chosen[part]) {
            end++;
        }
        const uint32_t from = first_item(sift, part);
        (is_chosen[part] ? add_redrawn : qn_edit_take)(edit, from, first_item(sift, end) - from);
    }
    return qn_row_splice(edit->tree, &edit->row, 0, sift->count, &edit->items);
}

static bool is_ready(qn_move_state *sift, const qn_move_context *context) {
    static const float recent_reward = 0.3F;
    sift->is_resting = context->steps < sift->rests_until;
    return !sift->is_resting && (context->stalled > sift_stall || context->reward > recent_reward);
}

static bool begin(qn_edit *edit) {
    qn_move_state *sift = edit->state;
    const qn_row *row = &edit->row;
    if (sift->is_resting || row->count < LEAST_ITEMS ||
        qn_shape_at(edit->tree, row->parent)->kind != QN_NODE_LIST) {
        return false;
    }
    sift->list = row->parent;
    sift->count = row->count;
    sift->parts = QN_MIN(row->count, (uint32_t)MOST_PARTS);
    sift->failures = 0;
    sift->rest = QN_MIN(2 * sift->rest + (uint32_t)sift_steps, (uint32_t)LONGEST_REST);
    sift->needed_loss = 0;
    sift->steps_left = (uint32_t)sift_steps;
    for (uint32_t part = 0; part < sift->parts; part++) {
        sift->needed[part] = (float)sift_first_chance;
    }
    return redraw_chosen(sift, edit);
}

static void learn(qn_move_state *sift, double gain) {
    float spared = 1;
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        spared *= 1 - sift->needed[sift->chosen[i]];
    }
    const bool matters = fabs(gain) > mattering * sift->needed_loss;
    if (matters && isfinite(gain)) {
        sift->needed_loss +=
            (fabs(gain) - sift->needed_loss) * (sift->needed_loss > 0 ? latest_weight : 1);
    }
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        float *needed = &sift->needed[sift->chosen[i]];
        if (!matters) {
            *needed = QN_MAX(*needed * (float)sift_spared_share, least_chance);
        } else if (gain > 0) {
            *needed = most_chance / (float)sift->chosen_count;
        } else {
            *needed = QN_MIN(*needed / (1 - spared * (1 - (float)sift_noise)), most_chance);
        }
    }
    sift->failures = matters && gain < 0 ? sift->failures + 1 : 0;
    if (sift->failures == MOST_FAILURES) {
        sift->steps_left = 0;
    } else if (gain > 0 && matters) {
        sift->steps_left = QN_MAX(sift->steps_left, (uint32_t)sift_steps_after_gain);
        sift->rest = 0;
    }
}

static bool has_list(const qn_move_state *sift, const qn_tree *tree) {
    return sift->list < qn_tree_len(tree) && qn_shape_at(tree, sift->list)->kind == QN_NODE_LIST &&
           !qn_is_locked(qn_shape_at(tree, sift->list)) &&
           tree->nodes.items[sift->list].value.integer == sift->count;
}

static bool go_on(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *sift = edit->state;
    learn(sift, context->gain);
    if (sift->steps_left == 0 || !has_list(sift, edit->tree)) {
        sift->rests_until = context->steps + sift->rest;
        sift->is_resting = sift->rest > 0;
        return false;
    }
    sift->steps_left--;
    qn_row_load(&edit->row, edit->tree, sift->list, 0);
    return redraw_chosen(sift, edit);
}

static const qn_stateful stateful = {sizeof(qn_move_state), .is_ready = is_ready,
                                     .follow_up = go_on};
const qn_move qn_move_sift = {begin, QN_SITE_ROW, QN_HAS_ROW, &stateful};
