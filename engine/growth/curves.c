#include "growth/curves.h"

#include "growth/limits.h"
#include "platform/clock.h"

#include <math.h>

void qn_curves_begin(qn_curves *self, const qn_tree *pattern) {
    self->pattern = pattern;
    self->count = self->seen.len = 0;
    self->round++;
    self->cutoff_ms = qn_cutoff_ms;
    self->record = self->executor != NULL ? &self->own_record : &self->subject->record;
    self->outcome = self->executor != NULL ? &self->own_outcome : &self->subject->outcome;
    self->outcome->verdict.kind = QN_VERDICT_PASSED;
    self->is_mixed = self->lengthens = self->is_past_windows = self->has_verdict = self->is_at_end =
        false;
    self->heeds_clock = !self->defers_clock;
    self->fixed_quantity = 0;
    if (pattern == NULL) {
        return;
    }
    self->fixed_quantity = qn_pattern_extent(&self->subject->space, pattern, 0).quantity;
    QN_FOR_ITEMS (item, list, pattern) {
        const qn_mark mark = qn_mark_at(pattern, item);
        const bool strides = mark.variation == QN_RAMPING && (mark.scale > 0 || abs(mark.step) > 2);
        self->is_mixed |= mark.variation == QN_COUNTING || mark.variation >= QN_NUMBER || strides;
        self->lengthens |= mark.variation == QN_LENGTHENING;
    }
}

void qn_curves_release(qn_curves *self) {
    QN_RELEASE(&self->rows);
    QN_RELEASE(&self->seen);
    for (size_t i = 0; i < QN_MOST_SIZES; i++) {
        QN_RELEASE(&self->columns[i]);
    }
    QN_RELEASE(&self->scratch);
    qn_index_release(&self->row_places);
    qn_tree_release(&self->member);
    qn_tree_release(&self->own_record);
    qn_outcome_release(&self->own_outcome);
}

const qn_cost_row *qn_find_row(const qn_curves *self, uint64_t id) {
    const size_t place = qn_index_find(&self->row_places, id);
    return place != QN_ABSENT && self->rows.items[place].round == self->round
               ? &self->rows.items[place]
               : NULL;
}

static qn_cost_row *row_for(qn_curves *self, uint64_t id) {
    size_t *place = qn_index_at(&self->row_places, id);
    if (*place == QN_ABSENT) {
        *place = self->rows.len;
        *QN_PUSH(&self->rows) = (qn_cost_row){.id = id};
    }
    qn_cost_row *row = &self->rows.items[*place];
    if (row->round != self->round) {
        row->round = self->round;
        row->nth = (uint32_t)self->seen.len;
        for (size_t i = 0; i <= self->count; i++) {
            self->columns[i].len = row->nth;
            *QN_PUSH(&self->columns[i]) = 0;
        }
        *QN_PUSH(&self->seen) = (uint32_t)*place;
    }
    return row;
}

static void note_total(qn_curves *self, uint64_t id, qn_precision precision, bool is_judged,
                       uint32_t column, double cost) {
    qn_cost_row *row = row_for(self, id);
    row->precision = precision;
    row->is_judged = is_judged;
    double *own = &self->columns[column].items[row->nth];
    *own = column < self->count ? fmin(*own, cost) : cost;
}

/* If the mix of a pattern's items changes with n, even an exact total follows no exact power. */
static void note_label(qn_curves *self, const qn_target *target, uint32_t column) {
    const qn_cost_label *label = self->subject->labels.items;
    while (label < QN_END(&self->subject->labels) && label->id != target->id) {
        label++;
    }
    const bool is_known = label < QN_END(&self->subject->labels);
    const bool is_noisy = is_known ? label->is_noisy : self->subject->signs.is_noisy;
    note_total(self, target->id,
               is_noisy                            ? QN_TIMED
               : self->is_mixed || self->lengthens ? QN_COUNTED
                                                   : QN_EXACT,
               is_noisy ? self->is_timed || self->cost->is_clocked
                        : !(is_known && label->is_blocks),
               column, target->score);
}

static void note_costs(qn_curves *self, uint32_t column) {
    const qn_outcome *outcome = self->outcome;
    const bool judges_blocks = self->subject->cost->judges_blocks;
    self->columns[self->count].len = 0;
    for (size_t i = 0; i < self->seen.len; i++) {
        *QN_PUSH(&self->columns[self->count]) = 0;
    }
    for (const qn_target *each = outcome->targets.items; each < QN_END(&outcome->targets); each++) {
        if (!each->minimized && !isnan(each->score)) {
            note_label(self, each, column);
        }
    }
    if (self->input.is_timed && self->pattern != NULL && qn_clock_share > 0) {
        note_total(self, QN_CLOCK_ROW, QN_TIMED, self->heeds_clock, column, outcome->metered_ns);
    }
    for (const qn_feature *each = outcome->features.items; each < QN_END(&outcome->features);
         each++) {
        if (each->kind == QN_FEATURE_BLOCK_COUNT) {
            qn_cost_row *row = row_for(self, each->id);
            row->precision = QN_COUNTED;
            row->is_block = true;
            row->is_judged = judges_blocks;
            self->columns[column].items[row->nth] = each->score;
        }
    }
}

void qn_heed_clock(qn_curves *self) {
    self->heeds_clock = true;
    if (qn_find_row(self, QN_CLOCK_ROW) != NULL) {
        row_for(self, QN_CLOCK_ROW)->is_judged = true;
    }
}

bool qn_run_again(qn_curves *self, const qn_input *input, qn_printed *printed) {
    if (self->executor != NULL) {
        self->executor->execute(self->executor, input, self->record, self->outcome, printed);
    } else {
        qn_subject_try(self->subject, input, self->cutoff_ms, printed);
    }
    self->spent += self->outcome->work;
    return self->outcome->verdict.kind == QN_VERDICT_PASSED;
}

static bool add_point(qn_curves *self, qn_point point) {
    const qn_subject *subject = self->subject;
    self->input = qn_replay_of(&self->member, point.extent.size);
    self->input.profiling = self->skips_counts            ? QN_PROFILE_TIME
                            : subject->signs.has_coverage ? QN_PROFILE_COUNTS
                                                          : QN_PROFILE_NOTHING;
    self->input.spelling = QN_TEXT_ALONE;
    self->input.notes_comparisons = self->count == 0 && self->notes_comparisons;
    self->input.is_timed =
        subject->cost->check != NULL && (self->is_timed || self->cost->is_clocked);
    const double start_ms = self->is_timed ? qn_now_ms() : 0;
    if (self->count + 1 >= QN_MOST_SIZES || !qn_run_again(self, &self->input, NULL)) {
        return false;
    }
    point.ms = self->is_timed ? qn_now_ms() - start_ms : 0;
    point.work = self->outcome->work;
    /* A busy machine stretches the wall's time, which is all that some cases give. */
    const double cpu_ns =
        self->input.is_timed ? self->outcome->metered_ns : point.ms * 1e6 / qn_slowest_machine;
    point.effort = fmax(point.work, cpu_ns > qn_light_work ? cpu_ns / qn_slowest_machine : 0);
    point.blocks = self->outcome->blocks;
    self->spent += self->is_timed ? fmax(cpu_ns - point.work, 0) : 0;
    size_t at = 0;
    while (at < self->count && self->points[at].n < point.n) {
        at++;
    }
    if (at < self->count && self->points[at].n == point.n) {
        note_costs(self, self->points[at].column);
        self->points[at].blocks = point.blocks;
        self->points[at].ms = fmin(self->points[at].ms, point.ms);
        self->points[at].effort = fmin(self->points[at].effort, point.effort);
        self->points[at].work = fmin(self->points[at].work, point.work);
        return true;
    }
    point.column = (uint32_t)self->count;
    note_costs(self, point.column);
    memmove(&self->points[at + 1], &self->points[at], (self->count++ - at) * sizeof point);
    self->points[at] = point;
    return true;
}

bool qn_measure(qn_curves *self, uint64_t n) {
    const qn_extent extent =
        qn_pattern_expand(&self->subject->space, self->pattern, n, &self->member, &self->scratch);
    return add_point(
        self, (qn_point){n, extent, .size = fmax(extent.quantity - self->fixed_quantity, 1)});
}

bool qn_measure_case(qn_curves *self, const qn_tree *tree, uint64_t size) {
    qn_tree_copy(&self->member, tree);
    return add_point(self, (qn_point){size, {size, (double)size}, .size = (double)size});
}

uint64_t qn_turns_for(const qn_curves *self, double size) {
    const qn_space *space = &self->subject->space;
    return qn_pattern_greatest(
        space, self->pattern, (uint64_t)fmin(self->fixed_quantity + size, (double)space->max_size));
}

uint64_t qn_turns_within(const qn_curves *self, uint64_t n) {
    const qn_space *space = &self->subject->space;
    const qn_extent extent = qn_pattern_extent(space, self->pattern, n);
    return fmax((double)extent.size, extent.quantity) <= (double)space->max_size
               ? n
               : qn_turns_for(self, INFINITY);
}

size_t qn_point_before(const qn_curves *self, double span) {
    size_t point = self->count - 1;
    while (point > 0 && self->points[point].size * span > qn_last_point(self)->size) {
        point--;
    }
    return point;
}

void qn_series_of_row(const qn_curves *self, const qn_cost_row *row, qn_series *series) {
    series->count = 0;
    series->precision = row->precision;
    for (size_t i = 0; i < self->count; i++) {
        if (series->count == 0 || self->points[i].size > series->sizes[series->count - 1]) {
            series->sizes[series->count] = self->points[i].size;
            series->costs[series->count++] = qn_cost_at(self, row, i);
        }
    }
}

/* An indentation that grows by one for each line makes n lines n^2 bytes. Until it is nearly all
 * of the text, a cost that is linear in it gains on the size. So there, n^2 stands for the size. */
static double judged_size(const qn_curves *self, size_t point) {
    const double n = (double)self->points[point].n;
    return self->lengthens ? n * n : self->points[point].size;
}

/* Where some of the counts are steep themselves, caches make the time steeper, and it has nothing
 * to add. */
static bool counts_are_steep(const qn_curves *self, size_t first, size_t last) {
    double steep = 0;
    QN_FOR_ROWS (row, self) {
        steep +=
            row->is_block && qn_is_steep(self, row, first, last) ? qn_cost_at(self, row, last) : 0;
    }
    return steep > self->points[last].blocks / 20;
}

double qn_row_excess(const qn_curves *self, const qn_cost_row *row, size_t first, size_t last) {
    return row->id == QN_CLOCK_ROW && counts_are_steep(self, first, last)
               ? 0
               : qn_excess(self->subject->bound, judged_size(self, first),
                           fmax(qn_cost_at(self, row, first), 1), judged_size(self, last),
                           qn_cost_at(self, row, last));
}

bool qn_is_steep(const qn_curves *self, const qn_cost_row *row, size_t first, size_t last) {
    const double cost = qn_cost_at(self, row, last);
    const double least = row->precision == QN_EXACT ? qn_suspect_exact_excess : qn_suspect_excess;
    /* A quick test that clears most rows without a logarithm. */
    const double least_rise =
        self->subject->bound >= QN_O_N ? self->points[last].size / self->points[first].size : 1;
    return row->is_judged && cost > least_rise * qn_cost_at(self, row, first) &&
           cost >= (row->is_block ? qn_least_count
                    : row->precision == QN_TIMED && least_rise > 1
                        ? qn_least_ns_per_item * self->points[last].size
                        : 0) &&
           qn_row_excess(self, row, first, last) > least;
}

/* A compiler that unrolls or inlines deals one count out among copies, each of which then jumps
 * about. So a block that keeps to no one exponent is past a square only if all blocks together are
 * nearer to a cube. */
static qn_growth_class class_of_all_blocks(const qn_curves *self, const qn_series *like) {
    qn_series all = {.count = self->count, .precision = like->precision};
    for (size_t i = 0; i < self->count; i++) {
        all.sizes[i] = self->points[i].size;
        all.costs[i] = self->points[i].blocks;
    }
    const qn_growth_class growth = qn_judge_series(&all, QN_O_N, true).growth;
    return growth.exponent > 2.5 ? growth : (qn_growth_class){"n^2", 2};
}

qn_judgment qn_judge_row(const qn_curves *self, const qn_cost_row *row, bool is_final) {
    static const qn_judgment within = {.answer = QN_WITHIN, .is_level = true};
    double most = 0;
    for (size_t i = 0; i < self->count; i++) {
        most = fmax(most, qn_cost_at(self, row, i));
    }
    if (!row->is_judged ||
        (row->is_block &&
         most < qn_least_count * fmin(qn_least_count, fmax(qn_last_point(self)->size / 8, 1)))) {
        return within;
    }
    qn_series series;
    qn_series_of_row(self, row, &series);
    qn_judgment judgment = qn_judge_series(&series, self->subject->bound, is_final);
    if (row->is_block && !judgment.is_steady && isfinite(judgment.growth.exponent) &&
        judgment.growth.exponent > 2 && self->subject->bound < QN_O_N_SQUARED) {
        judgment.growth = class_of_all_blocks(self, &series);
    }
    if (row->id == QN_CLOCK_ROW) {
        /* The clock counts as a finding of its own only if the time has grown far more than the
         * blocks have. */
        const size_t first = qn_point_before(self, qn_stair_span);
        const double gain = series.costs[series.count - 1] / qn_cost_at(self, row, first) *
                            self->points[first].blocks / qn_last_point(self)->blocks;
        const double least = judgment.answer == QN_EXCEEDS ? 2 : 1 + qn_least_timed_excess;
        return gain > least && !counts_are_steep(self, first, self->count - 1) ? judgment : within;
    }
    if (row->is_block && judgment.answer == QN_UNSURE &&
        most < qn_least_share * qn_last_point(self)->blocks) {
        return within;
    }
    if (!self->lengthens || isinf(judgment.growth.exponent) || series.count < self->count) {
        return judgment;
    }
    for (size_t i = 0; i < series.count; i++) {
        series.sizes[i] = judged_size(self, i);
    }
    const qn_judgment by_turns = qn_judge_series(&series, self->subject->bound, is_final);
    const bool is_milder =
        by_turns.answer == QN_EXCEEDS && judgment.answer == QN_EXCEEDS
            ? by_turns.growth.exponent < judgment.growth.exponent - qn_least_class_gap
            : by_turns.answer < judgment.answer;
    return is_milder ? by_turns : judgment;
}
