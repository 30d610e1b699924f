#include "mutate/sift.h"

#include "choice/fresh.h"

enum {
    LEAST_ITEMS = 4,
    /* A sift lasts this many steps, and after a gain at least this many more. */
    FIRST_STEPS = 77,
    STEPS_AFTER_GAIN = 136,
    /* After this many losses in a row, every item seems to be needed. */
    MOST_FAILURES = 20,
    LONGEST_REST = 1 << 14
};

/* An item's chance of being needed: at first, at least, and at most. */
static const float first_chance = 0.29F;
static const float least_chance = 0.002F;
static const float most_chance = 0.95F;
/* A step redraws items whose chances are under the bar while those add up to less than the risk,
 * and all that are negligible. */
static const float usual_bar = 0.37F;
static const float most_risk = 0.14F;
static const float negligible_chance = 0.01F;
/* What is left of an item's chance when the utility did without it. */
static const float acquittal = 0.12F;
/* The chance of a loss although no needed item was redrawn. */
static const float noise = 0.034F;
/* A change matters above this share of the usual loss, a running mean with this recency. */
static const double mattering = 0.5;
static const double recency = 0.3;

static void choose(qn_sift *sift, qn_rng *rng) {
    float least = 1;
    for (uint32_t part = 0; part < sift->parts; part++) {
        least = QN_MIN(least, sift->needed[part]);
    }
    const float bar = QN_MAX(2 * least, usual_bar);
    float risk = 0;
    sift->chosen_count = 0;
    const uint32_t start = qn_rng_below(rng, sift->parts);
    for (uint32_t i = 0; i < sift->parts; i++) {
        const uint32_t part = start + i - (start + i < sift->parts ? 0 : sift->parts);
        const float needed = sift->needed[part];
        if (needed <= bar &&
            (risk == 0 || needed < negligible_chance || risk + needed < most_risk)) {
            sift->chosen[sift->chosen_count++] = (uint8_t)part;
            risk += needed;
        }
    }
}

static uint32_t first_item(const qn_sift *sift, uint32_t part) {
    return (uint32_t)((uint64_t)part * sift->count / sift->parts);
}

static bool redraw_chosen(qn_sift *sift, qn_edit *edit) {
    bool is_chosen[QN_SIFT_PARTS] = {false};
    choose(sift, &edit->rng);
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        is_chosen[sift->chosen[i]] = true;
    }
    const qn_node hole = qn_hole(edit->tree, 0);
    edit->nodes.len = 0;
    for (uint32_t part = 0; part < sift->parts; part++) {
        const uint32_t from = first_item(sift, part);
        const uint32_t to = first_item(sift, part + 1);
        if (!is_chosen[part]) {
            qn_edit_take(edit, from, to - from);
            continue;
        }
        for (uint32_t item = from; item < to; item++) {
            qn_node node = *qn_edit_item(edit, item);
            const qn_shape *shape = qn_edit_shape(edit, &node);
            if (qn_is_movable(shape)) {
                node.value = qn_uniform_scalar(&edit->rng, shape);
            }
            *QN_PUSH(&edit->nodes) = qn_is_scalar(shape) ? node : hole;
        }
    }
    sift->is_testing = true;
    return qn_row_splice(edit->tree, &edit->row, 0, sift->count, &edit->nodes, sift->count);
}

static bool begin(qn_edit *edit) {
    qn_sift *sift = edit->sift;
    const qn_row *row = &edit->row;
    if (sift->rest_left > 0 || row->count < LEAST_ITEMS ||
        qn_shape_at(edit->tree, row->parent)->kind != QN_NODE_LIST) {
        return false;
    }
    sift->list = row->parent;
    sift->count = row->count;
    sift->parts = QN_MIN(row->count, (uint32_t)QN_SIFT_PARTS);
    sift->failures = 0;
    sift->rest = QN_MIN(2 * sift->rest + FIRST_STEPS, (uint32_t)LONGEST_REST);
    sift->rest_left = sift->rest;
    sift->needed_loss = 0;
    sift->steps_left = FIRST_STEPS;
    for (uint32_t part = 0; part < sift->parts; part++) {
        sift->needed[part] = first_chance;
    }
    return redraw_chosen(sift, edit);
}

bool qn_sift_continue(qn_sift *sift, qn_edit *edit) {
    const qn_tree *tree = edit->tree;
    if (sift->steps_left == 0) {
        sift->rest_left -= sift->rest_left > 0;
        return false;
    }
    if (sift->list >= qn_tree_len(tree) || qn_shape_at(tree, sift->list)->kind != QN_NODE_LIST ||
        qn_is_locked(qn_shape_at(tree, sift->list)) ||
        tree->nodes.items[sift->list].value.integer != sift->count) {
        sift->steps_left = 0;
        return false;
    }
    sift->steps_left--;
    qn_row_load(&edit->row, tree, sift->list, 0);
    return redraw_chosen(sift, edit);
}

void qn_sift_observe(qn_sift *sift, double gain) {
    if (!sift->is_testing) {
        return;
    }
    sift->is_testing = false;
    float spared = 1;
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        spared *= 1 - sift->needed[sift->chosen[i]];
    }
    const bool matters = fabs(gain) > mattering * sift->needed_loss;
    if (matters && isfinite(gain)) {
        sift->needed_loss +=
            (fabs(gain) - sift->needed_loss) * (sift->needed_loss > 0 ? recency : 1);
    }
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        float *needed = &sift->needed[sift->chosen[i]];
        if (!matters) {
            *needed = QN_MAX(*needed * acquittal, least_chance);
        } else if (gain > 0) {
            *needed = most_chance / (float)sift->chosen_count;
        } else {
            *needed = QN_MIN(*needed / (1 - spared * (1 - noise)), most_chance);
        }
    }
    sift->failures = matters && gain < 0 ? sift->failures + 1 : 0;
    if (sift->failures == MOST_FAILURES) {
        sift->steps_left = 0;
    } else if (gain > 0 && matters) {
        sift->steps_left = QN_MAX(sift->steps_left, (uint32_t)STEPS_AFTER_GAIN);
        sift->rest = sift->rest_left = 0;
    }
}

const qn_move qn_move_sift = {"sift", begin, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_STALLED, 0.6F};
