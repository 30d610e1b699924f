/* What a report says of a family. */
#include "study/causes.h"

#include <math.h>

static const double second_ms = 1000;

/* The time is taken to be a linear term and a steep one, which the last two members fix. A block's
 * family goes by their work, since a faint term is lost in a clock's noise. */
static double size_of_a_second(const qn_measurement *measured, const qn_cost_row *row,
                               double exponent) {
    static const double least_rise = 1.2;
    static const double most_ratio = 1e6;
    static const double precision = 1.01;
    if (measured->count < 2) {
        return NAN;
    }
    const qn_point *last = qn_last_point(measured);
    const qn_point *before = last - 1;
    const double ratio = before->extent.quantity / last->extent.quantity;
    const double fall = row->is_block ? before->work / last->work : before->ms / last->ms;
    if (!row->is_block && fall * least_rise > ratio) {
        return NAN;
    }
    if (isinf(exponent)) {
        return round(last->extent.quantity *
                     (1 + (1 - ratio) * log(second_ms / last->ms) / -log(fall)));
    }
    const double steep = fmin((ratio - fall) / (ratio - pow(ratio, exponent)), 1);
    double times = 1 / most_ratio;
    while (times < most_ratio &&
           last->ms * ((1 - steep) * times + steep * pow(times, exponent)) < second_ms) {
        times *= precision;
    }
    return steep > 0 && times < most_ratio ? round(times * last->extent.quantity) : NAN;
}

qn_slow_family qn_family_of_row(const qn_measurement *measured, const qn_cost_row *row) {
    qn_series series;
    qn_series_of_row(measured, row, &series);
    const qn_growth_class growth = qn_class_of_series(&series);
    qn_slow_family family = {.exponent = isinf(growth.exponent) ? NAN : growth.exponent,
                             .second_size = size_of_a_second(measured, row, growth.exponent),
                             .is_in_bytes = qn_space_is_text(measured->space)};
    qn_text_add(&family.growth, growth.name);
    qn_text_add_pattern(&family.pattern, measured->space, measured->pattern);
    qn_pattern_to_document(measured->space, measured->pattern, &family.document);
    qn_nodes scratch = {0};
    qn_pattern_expand(measured->space, measured->pattern, qn_last_point(measured)->n,
                      &family.member, &scratch);
    QN_RELEASE(&scratch);
    QN_EXTEND(&family.sizes, series.sizes, series.count);
    QN_EXTEND(&family.costs, series.costs, series.count);
    const qn_cost_row *total =
        row->is_block ? qn_find_row(measured, measured->model.blocks_label) : row;
    if (total != NULL) {
        qn_text_add(&family.label, qn_text_string(&total->label));
        qn_series_of_row(measured, total, &series);
    }
    QN_EXTEND(&family.totals, series.costs, series.count);
    return family;
}
