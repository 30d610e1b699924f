/* What a report says of a family. */
#include "growth/causes.h"

#include "growth/files.h"
#include "growth/limits.h"

#include <math.h>

static const double second_ms = 1000;

/* The time is taken to be a linear term and a steep one, which the last two members fix. A block's
 * family goes by their work, since a faint term is lost in a clock's noise. */
static double size_of_a_second(const qn_curves *curves, const qn_cost_row *row, double exponent) {
    static const double least_rise = 1.2;
    static const double most_ratio = 1e6;
    static const double precision = 1.01;
    const qn_point *last = qn_last_point(curves);
    if (curves->count < 3 || !(last->ms > 0)) {
        return NAN;
    }
    const qn_point *before = last - 2;
    const double ratio = before->extent.quantity / last->extent.quantity;
    const double fall = row->is_block ? before->work / last->work : before->ms / last->ms;
    if (!row->is_block && fall * least_rise > ratio) {
        return NAN;
    }
    if (isinf(exponent)) {
        const double size =
            last->extent.quantity * (1 + (1 - ratio) * log(second_ms / last->ms) / -log(fall));
        return fall * least_rise < ratio && size > 0 ? round(size) : NAN;
    }
    const double steep = fmin((ratio - fall) / (ratio - pow(ratio, exponent)), 1);
    double times = 1 / most_ratio;
    while (times < most_ratio &&
           last->ms * ((1 - steep) * times + steep * pow(times, exponent)) < second_ms) {
        times *= precision;
    }
    return steep > 0 && times < most_ratio ? round(times * last->extent.quantity) : NAN;
}

/* A block and the clock go by the label of all blocks. NULL if there is none. */
static const qn_cost_label *label_of(const qn_subject *subject, const qn_cost_row *row) {
    for (const qn_cost_label *each = subject->labels.items; each < QN_END(&subject->labels);
         each++) {
        if (row->is_block || row->id == QN_CLOCK_ROW ? each->is_blocks : each->id == row->id) {
            return each;
        }
    }
    return NULL;
}

void qn_text_add_family_name(qn_text *text, const qn_curves *curves) {
    if (curves->pattern != NULL) {
        qn_text_add_pattern(text, &curves->subject->space, curves->pattern);
    } else {
        qn_text_format(text, "the worst cases of %zu sizes, which have no pattern", curves->count);
    }
}

qn_slow_family qn_family_of_row(const qn_curves *curves, const qn_cost_row *row,
                                qn_growth_class growth) {
    const qn_subject *subject = curves->subject;
    qn_slow_family family = {.exponent = isinf(growth.exponent) ? NAN : growth.exponent,
                             .second_size = size_of_a_second(curves, row, growth.exponent),
                             .ordinary = NAN,
                             .is_in_bytes = qn_space_is_text(&subject->space),
                             .is_instrumented = subject->signs.has_coverage,
                             .is_by_clock = row->id == QN_CLOCK_ROW};
    qn_text_add(&family.growth, growth.name);
    qn_text_add(&family.allowed, qn_growth_name(subject->bound));
    qn_text_add_family_name(&family.pattern, curves);
    if (curves->pattern != NULL) {
        qn_nodes scratch = {0};
        qn_pattern_expand(&subject->space, curves->pattern,
                          QN_MIN(qn_last_point(curves)->n, qn_turns_for(curves, INFINITY)),
                          &family.member, &scratch);
        QN_RELEASE(&scratch);
    } else {
        qn_tree_copy(&family.member, &curves->member);
    }
    const qn_cost_label *label = label_of(subject, row);
    const qn_cost_row *total = label != NULL ? qn_find_row(curves, label->id) : NULL;
    qn_text_add(&family.label, label != NULL ? qn_text_string(&label->name) : "");
    for (size_t i = 0; i < curves->count; i++) {
        *QN_PUSH(&family.sizes) = curves->points[i].extent.quantity;
        *QN_PUSH(&family.costs) = qn_cost_at(curves, row, i);
        *QN_PUSH(&family.totals) = qn_cost_at(curves, total != NULL ? total : row, i);
    }
    return family;
}

/* Of one item, by a family's label or by the clock; NaN if the case has no such cost. */
static double cost_per_item(qn_subject *subject, const qn_slow_family *family, qn_input input) {
    input.is_timed = family->is_by_clock;
    const qn_outcome *outcome = &subject->outcome;
    const bool has_passed = qn_subject_try(subject, &input, qn_short_cutoff_ms, NULL);
    for (size_t i = 0; has_passed && i < subject->labels.len; i++) {
        const qn_cost_label *label = &subject->labels.items[i];
        if (strcmp(qn_text_string(&label->name), qn_text_string(&family->label)) == 0) {
            return (family->is_by_clock ? outcome->metered_ns
                                        : qn_outcome_score(outcome, label->id)) /
                   (double)input.size;
        }
    }
    return NAN;
}

void qn_measure_ordinary_input(qn_subject *subject, qn_slow_family *family) {
    const qn_texts *samples = &subject->trial->corpus.samples;
    const qn_text *longest = NULL;
    for (const qn_text *each = samples->items; each < QN_END(samples); each++) {
        longest = longest == NULL || each->len > longest->len ? each : longest;
    }
    qn_tree sample = {0};
    qn_input input = {.mode = QN_MODE_TYPICAL,
                      .seed = 1,
                      .size = QN_MIN(subject->space.max_size, (uint64_t)QN_MIDDLING_SIZE),
                      .reach = 1};
    if (longest != NULL && longest->len > 0 &&
        qn_case_of_bytes(&subject->executor, longest, &sample)) {
        input = qn_replay_of(&sample, longest->len);
    }
    const double cost = cost_per_item(subject, family, input);
    family->ordinary = isfinite(cost) && cost > 0 ? cost : NAN;
    qn_tree_release(&sample);
}

/* `series` has the cases of a family that has no pattern. */
static void save(qn_subject *subject, const qn_curves *curves, const qn_slow_family *family,
                 const qn_saved_case *series, qn_way *way) {
    qn_saved_case file = {.size = series != NULL ? series->size : subject->space.max_size};
    if (series != NULL) {
        file.series.items = series->series.items;
        file.series.len = series->series.len;
        qn_tree_copy(&file.tree, &series->tree);
    } else {
        qn_pattern_to_document(&subject->space, curves->pattern, &file.tree);
    }
    qn_keep_family(subject, family, &file, way);
    file.series.items = NULL;
    file.series.len = 0;
    qn_saved_case_release(&file);
}

void qn_report_family(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                      const qn_cause_name *name, const qn_saved_case *saved) {
    qn_subject *subject = causes->subject;
    qn_text_add(&family->place, qn_text_string(&name->place));
    qn_text_add(&family->source, qn_text_string(&name->source));
    for (size_t i = 0; i < name->callers.len; i++) {
        qn_texts_add(&family->callers, name->callers.items[i].items);
    }
    if (saved != NULL && saved->path.len > 0) {
        qn_text_add(&family->path, saved->path.items);
        qn_text_add(&family->why, qn_text_string(&saved->why));
        family->is_accepted = saved->is_accepted;
    } else {
        qn_way own = {.pattern = family->pattern};
        save(subject, curves, family, saved, &own);
        family->path = own.path;
    }
    *QN_PUSH(&causes->families) = *family;
    subject->family_count++;
    if (!family->is_accepted) {
        subject->has_new_family = true;
        qn_announce_family(subject, family);
    }
}

void qn_add_way(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                const qn_saved_case *saved) {
    qn_way *way = QN_PUSH(&family->ways);
    *way = (qn_way){0};
    qn_text_add_family_name(&way->pattern, curves);
    if (saved != NULL) {
        qn_text_add(&way->path, saved->path.items);
    } else {
        save(causes->subject, curves, family, NULL, way);
    }
}
