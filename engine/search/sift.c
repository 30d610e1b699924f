#include "search/sift.h"

#include "base/tune.h"
#include "choice/fresh.h"

enum {
    LEAST_ITEMS = 4
};

static void choose(qn_sift *sift, qn_rng *rng) {
    float least = 1;
    for (uint32_t part = 0; part < sift->parts; part++) {
        least = QN_MIN(least, sift->needed[part]);
    }
    const float bar = QN_MAX(2 * least, (float)TUNE(bar, 0.3));
    float risk = 0;
    sift->chosen_count = 0;
    const uint32_t start = qn_rng_below(rng, sift->parts);
    for (uint32_t i = 0; i < sift->parts; i++) {
        const uint32_t part = start + i - (start + i < sift->parts ? 0 : sift->parts);
        const float needed = sift->needed[part];
        if (needed <= bar && (risk == 0 || needed < 0.01F || risk + needed < TUNE(risk, 0.6))) {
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
    if (row->count < LEAST_ITEMS || qn_shape_at(edit->tree, row->parent)->kind != QN_NODE_LIST) {
        return false;
    }
    sift->list = row->parent;
    sift->count = row->count;
    sift->parts = QN_MIN(row->count, (uint32_t)QN_SIFT_PARTS);
    sift->failures = 0;
    sift->steps = 0;
    sift->needed_loss = 0;
    sift->steps_left = (uint32_t)TUNE(slen, 60);
    for (uint32_t part = 0; part < sift->parts; part++) {
        sift->needed[part] = (float)TUNE(sp0, 0.2);
    }
    return redraw_chosen(sift, edit);
}

bool qn_sift_continue(qn_sift *sift, qn_edit *edit) {
    const qn_tree *tree = edit->tree;
    if (sift->steps_left == 0) {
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
    const bool matters = fabs(gain) > TUNE(sth, 0.4) * sift->needed_loss;
    if (matters && isfinite(gain)) {
        sift->needed_loss += (fabs(gain) - sift->needed_loss) * (sift->needed_loss > 0 ? 0.3 : 1);
    }
    const float noise = (float)TUNE(snoise, 0.05);
    for (uint32_t i = 0; i < sift->chosen_count; i++) {
        float *needed = &sift->needed[sift->chosen[i]];
        if (!matters) {
            *needed = QN_MAX(*needed * (float)TUNE(sdown, 0.1), 0.002F);
        } else if (gain > 0) {
            *needed = 1 / (float)sift->chosen_count * 0.95F;
        } else {
            *needed = QN_MIN(*needed / (1 - spared * (1 - noise)), 0.95F);
        }
    }
    sift->failures = matters && gain < 0 ? sift->failures + 1 : 0;
    if (sift->failures == (uint32_t)TUNE(sfail, 6)) {
        sift->steps_left = 0;
    } else if (gain > 0 && matters) {
        sift->steps_left = QN_MAX(sift->steps_left, (uint32_t)TUNE(sext, 150));
    }
}

const qn_move qn_move_sift = {"sift", begin, QN_SITE_ROW, QN_HAS_ROW | QN_HAS_STALLED, 0.5F};
