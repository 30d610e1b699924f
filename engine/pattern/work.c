#include "pattern/work.h"

#include "platform/clock.h"

#include <math.h>

/* These are rough, and need only keep a budget within a few times of the time that it names. */
static const double work_per_case = 600;
static const double work_per_choice = 10;
static const double work_per_block = 3;
static const double work_per_feature = 30;

static double counted_work(const qn_cost_model *model, const qn_tree *record,
                           const qn_outcome *outcome) {
    double work = work_per_case + work_per_choice * (double)qn_tree_choices(record);
    if (model->has_blocks) {
        return work + work_per_block * outcome->blocks +
               work_per_feature * (double)outcome->features.len;
    }
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *target = &outcome->targets.items[i];
        if (!target->minimized && target->score > 0 && isfinite(target->score)) {
            work += model->work_per_cost * target->score;
        }
    }
    return work;
}

static void execute(qn_executor *executor, const qn_input *given, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    const qn_work_meter *self = (const qn_work_meter *)executor;
    qn_input input = *given;
    input.most_bytes = self->most_bytes > 0 ? self->most_bytes : input.most_bytes;
    const double start_ms = qn_is_clocked(&self->model) ? qn_now_ms() : 0;
    self->stage.inner->execute(self->stage.inner, &input, record, outcome, printed);
    outcome->work = qn_is_clocked(&self->model) ? (qn_now_ms() - start_ms) * 1e6
                                                : counted_work(&self->model, record, outcome);
}

qn_work_meter qn_work_meter_of(qn_cost_model model, qn_executor *inner) {
    return (qn_work_meter){.stage = {{execute}, inner}, .model = model};
}
