#include "mutate/line_search.h"

#include "choice/scalar.h"

/* That a first step which lost is followed by its opposite. */
static const double turning_odds = 0.775;

void qn_line_search_begin(qn_line_search *line, const qn_tree *parent, const qn_tree *tree,
                          uint32_t node) {
    const qn_shape *shape = qn_shape_at(tree, node);
    if ((shape->flags & QN_SHAPE_NOMINAL) != 0) {
        return;
    }
    line->stage = QN_LINE_STEPPED;
    line->node = node;
    line->tree_len = qn_tree_len(tree);
    line->origin = parent->nodes.items[node].value;
    line->tried = tree->nodes.items[node].value;
    line->step = qn_difference(shape, line->tried, line->origin);
}

static bool take_step(qn_line_search *line, qn_tree *tree, double step, qn_line_stage stage) {
    const qn_shape *shape = qn_shape_at(tree, line->node);
    line->tried = qn_stepped(shape, line->origin, step);
    line->step = qn_difference(shape, line->tried, line->origin);
    line->stage = line->step != 0 ? stage : QN_LINE_IDLE;
    tree->nodes.items[line->node].value = line->tried;
    return line->step != 0;
}

/* The top of the parabola through the origin and the steps to either side of it. */
static double vertex(const qn_line_search *line) {
    const double slope = line->gain / line->step;
    const double slope_behind = line->behind_gain / line->behind;
    return (slope * line->behind - slope_behind * line->step) / (2 * (slope - slope_behind));
}

bool qn_line_search_continue(qn_line_search *line, qn_tree *tree, qn_rng *rng) {
    const qn_line_stage stage = line->stage;
    line->stage = QN_LINE_IDLE;
    if (stage == QN_LINE_IDLE || line->gain == 0 || !isfinite(line->gain) ||
        qn_tree_len(tree) != line->tree_len || !qn_is_variable(qn_shape_at(tree, line->node)) ||
        tree->nodes.items[line->node].value.integer !=
            (line->gain > 0 ? line->tried : line->origin).integer) {
        return false;
    }
    if (line->gain > 0) {
        line->origin = line->tried;
        line->behind = -line->step;
        line->behind_gain = -line->gain;
        return take_step(line, tree, 2 * line->step, QN_LINE_BRACKETED);
    }
    if (stage == QN_LINE_STEPPED) {
        line->behind = line->step;
        line->behind_gain = line->gain;
        return qn_rng_unit(rng) < turning_odds &&
               take_step(line, tree, -line->step, QN_LINE_BRACKETED);
    }
    const double top = vertex(line);
    return isfinite(top) && take_step(line, tree, top, QN_LINE_IDLE);
}
