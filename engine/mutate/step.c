/* The move that changes one value by an amount of any scale. A number's step is followed along its
 * line: further after a gain, the other way after a loss, and to the top of the parabola once there
 * is a loss on either side. */
#include "mutate/move.h"
#include "mutate/tuning.h"

typedef enum stage {
    IDLE,
    STEPPED,  /* `step` is the first from `origin` */
    BRACKETED /* `behind` is a step to the other side, which was worse */
} stage;

struct qn_move_state {
    stage stage;
    qn_place place;
    uint32_t tree_len;
    qn_value origin;
    qn_value tried;
    double step;
    double behind;
    double behind_gain;
};

static bool step(qn_edit *edit) {
    qn_move_state *line = edit->state;
    const qn_shape *shape = qn_shape_at(edit->tree, edit->place.node);
    line->place = edit->place;
    line->tree_len = qn_tree_len(edit->tree);
    line->origin = qn_get_value(edit->tree, edit->place);
    line->tried = qn_edit_nudged(edit, shape, line->origin, edit->scale);
    line->step = qn_difference(shape, line->tried, line->origin);
    line->stage = qn_is_number(shape) ? STEPPED : IDLE;
    qn_set_value(edit->tree, edit->place, line->tried);
    return true;
}

static bool step_from_origin(qn_move_state *line, qn_tree *tree, double amount, stage next) {
    const qn_shape *shape = qn_shape_at(tree, line->place.node);
    line->tried = qn_stepped(shape, line->origin, amount);
    line->step = qn_difference(shape, line->tried, line->origin);
    if (line->step == 0) {
        return false;
    }
    line->stage = next;
    qn_set_value(tree, line->place, line->tried);
    return true;
}

/* The top of the parabola through the origin and the steps to either side of it. */
static double vertex(const qn_move_state *line, double gain) {
    const double slope = gain / line->step;
    const double slope_behind = line->behind_gain / line->behind;
    return (slope * line->behind - slope_behind * line->step) / (2 * (slope - slope_behind));
}

/* The strategy may have gone on from another case. */
static bool is_on_line(const qn_move_state *line, const qn_tree *tree, double gain) {
    return qn_tree_len(tree) == line->tree_len && qn_has_place(tree, line->place) &&
           qn_is_number(qn_shape_at(tree, line->place.node)) &&
           qn_get_value(tree, line->place).integer ==
               (gain > 0 ? line->tried : line->origin).integer;
}

static bool follow_line(qn_edit *edit, const qn_move_context *context) {
    qn_move_state *line = edit->state;
    const double gain = context->gain;
    const stage reached = line->stage;
    line->stage = IDLE;
    if (reached == IDLE || gain == 0 || !isfinite(gain) || !is_on_line(line, edit->tree, gain)) {
        return false;
    }
    if (gain > 0) {
        line->origin = line->tried;
        line->behind = -line->step;
        line->behind_gain = -gain;
        return step_from_origin(line, edit->tree, 2 * line->step, BRACKETED);
    }
    if (reached == STEPPED) {
        line->behind = line->step;
        line->behind_gain = gain;
        return qn_rng_unit(&edit->rng) > not_turning_odds &&
               step_from_origin(line, edit->tree, -line->step, BRACKETED);
    }
    const double top = vertex(line, gain);
    return isfinite(top) && step_from_origin(line, edit->tree, top, IDLE);
}

static const qn_stateful stateful = {sizeof(qn_move_state), .follow_up = follow_line};
const qn_move qn_move_step = {step, QN_SITE_SCALAR, QN_HAS_SCALAR, &stateful};
