#include "pattern/measure.h"

#include "platform/clock.h"

#include <math.h>

enum {
    /* The first n is from this up to twice this, so that doubling it ends at the greatest. */
    FIRST_N = 3,
    /* Small members may be discarded where larger ones are not. */
    MOST_SKIPPED = 3,
    /* A step that explodes is cut into so many. */
    PARTS = 4,
    LEAST_EXPLODING_N = 8,
    MOST_EXPLODING_N = 40,
    /* A cost shows its growth only once it dwarfs the start-up. */
    START_UPS_ALLOWED = 40,
    EXPLOSIVE_START_UPS = 150
};

/* Where the cost explodes, a step is to multiply it by about this. */
static const double careful_rise = 4;

void qn_measure_begin(qn_measurement *self, const qn_tree *pattern) {
    self->pattern = pattern;
    self->greatest = qn_pattern_greatest(self->space, pattern, self->space->max_size);
    self->fixed_quantity = qn_pattern_extent(self->space, pattern, 0).quantity;
    self->count = 0;
    self->seen.len = 0;
    self->round++;
    self->outcome.verdict.kind = QN_VERDICT_PASSED;
    self->has_changing_units = self->lengthens = false;
    QN_FOR_ITEMS (item, list, pattern) {
        const qn_variation variation = qn_mark_at(pattern, item).variation;
        self->has_changing_units |= variation == QN_COUNTING || variation == QN_LENGTHENING;
        self->lengthens |= variation == QN_LENGTHENING;
    }
}

void qn_measurement_release(qn_measurement *self) {
    for (size_t i = 0; i < self->rows.len; i++) {
        QN_RELEASE(&self->rows.items[i].label);
    }
    QN_RELEASE(&self->rows);
    QN_RELEASE(&self->seen);
    QN_RELEASE(&self->scratch);
    qn_index_release(&self->row_places);
    qn_tree_release(&self->record);
    qn_tree_release(&self->proposal);
    qn_outcome_release(&self->outcome);
}

const qn_cost_row *qn_find_row(const qn_measurement *self, uint64_t id) {
    const size_t place = qn_index_find(&self->row_places, id);
    return place != QN_ABSENT && self->rows.items[place].round == self->round
               ? &self->rows.items[place]
               : NULL;
}

/* `label` is NULL for a block. */
static void note_cost(qn_measurement *self, uint64_t id, const char *label, double cost,
                      bool is_repeat) {
    size_t *place = qn_index_at(&self->row_places, id);
    if (*place == QN_ABSENT) {
        *place = self->rows.len;
        *QN_PUSH(&self->rows) = (qn_cost_row){.id = id, .is_block = label == NULL};
        qn_text_add(&QN_LAST(&self->rows)->label, label != NULL ? label : "");
    }
    qn_cost_row *row = &self->rows.items[*place];
    if (row->round != self->round) {
        row->round = self->round;
        memset(row->costs, 0, sizeof row->costs);
        *QN_PUSH(&self->seen) = (uint32_t)*place;
    }
    row->costs[self->count] = is_repeat ? fmin(row->costs[self->count], cost) : cost;
}

static void note_costs(qn_measurement *self, bool is_repeat) {
    const qn_outcome *outcome = &self->outcome;
    for (const qn_target *target = outcome->targets.items; target < QN_END(&outcome->targets);
         target++) {
        if (!target->minimized) {
            note_cost(self, target->id, qn_label_of(outcome, target), target->score, is_repeat);
        }
    }
    for (const qn_feature *feature = outcome->features.items; feature < QN_END(&outcome->features);
         feature++) {
        if (feature->kind == QN_FEATURE_BLOCK_COUNT) {
            note_cost(self, feature->id, NULL, feature->score, is_repeat);
        }
    }
}

/* A long run has little noise beside its cost, and one that is all start-up has none to remove. */
static bool is_worth_repeating(const qn_measurement *self, double work, uint32_t runs) {
    static const double long_work = 2e7;
    static const double least_share = 0.1;
    const double start_up = self->model.start_up_work;
    return self->model.is_noisy && runs < self->repeats && work > (1 + least_share) * start_up &&
           (work - start_up) * runs < 2 * (long_work + start_up);
}

bool qn_measure_at(qn_measurement *self, uint64_t n) {
    if (self->count == QN_MOST_POINTS || qn_has_failed(self)) {
        return false;
    }
    qn_point point = {.n = n, .work = INFINITY, .ms = INFINITY, .column = (uint32_t)self->count};
    point.extent =
        qn_pattern_expand(self->space, self->pattern, n, &self->proposal, &self->scratch);
    qn_input input = qn_replay_of(&self->proposal, point.extent.size);
    input.profiling = self->model.has_coverage ? QN_PROFILE_COUNTS : QN_PROFILE_NOTHING;
    input.spelling = QN_TEXT_ALONE;
    input.notes_comparisons = self->count == 0 && !self->is_timed;
    for (uint32_t run = 0; run == 0 || is_worth_repeating(self, point.work, run); run++) {
        const double start_ms = self->is_timed ? qn_now_ms() : 0;
        self->executor->execute(self->executor, &input, &self->record, &self->outcome, NULL);
        self->spent += self->outcome.work;
        if (self->outcome.verdict.kind != QN_VERDICT_PASSED) {
            return false;
        }
        point.work = fmin(point.work, self->outcome.work);
        point.ms = fmin(point.ms, self->is_timed ? qn_now_ms() - start_ms : 0);
        note_costs(self, run > 0);
    }
    size_t at = self->count++;
    for (; at > 0 && self->points[at - 1].n > n; at--) {
        self->points[at] = self->points[at - 1];
    }
    self->points[at] = point;
    return true;
}

/* The exponent of the last step, for the work or for a label, whichever is steeper. */
static double last_slope(const qn_measurement *self) {
    const size_t last = self->count - 1;
    double rise = self->points[last].work / self->points[last - 1].work;
    for (size_t i = 0; i < self->seen.len && !qn_seen_row(self, i)->is_block; i++) {
        const qn_cost_row *row = qn_seen_row(self, i);
        const double before = qn_cost_at(self, row, last - 1);
        rise = fmax(rise, before > 0 && isfinite(qn_cost_at(self, row, last))
                              ? qn_cost_at(self, row, last) / before
                              : 0);
    }
    return log(rise) / log((double)self->points[last].n / (double)self->points[last - 1].n);
}

/* The least of the greatest n, halved any number of times, that is well above this one. */
static uint64_t doubled(const qn_measurement *self, uint64_t n) {
    uint64_t next = self->greatest;
    while (next / 2 > n + n / 2 && next / 2 >= FIRST_N) {
        next /= 2;
    }
    return next;
}

/* A start-up hides an explosion until it is nearly too late, so small members then come closer. */
static uint64_t next_n(const qn_measurement *self, uint64_t n) {
    return self->model.start_up_work > 0 && n >= LEAST_EXPLODING_N && n < MOST_EXPLODING_N
               ? QN_MIN(n + n / 4, self->greatest)
               : doubled(self, n);
}

static bool measure_first(qn_measurement *self) {
    uint64_t n = 0;
    for (int skipped = 0; skipped <= MOST_SKIPPED && n < self->greatest && !qn_has_failed(self);
         skipped++) {
        n = doubled(self, n);
        if (qn_measure_at(self, n)) {
            return true;
        }
    }
    return false;
}

bool qn_measure_next(qn_measurement *self, double most_work) {
    if (self->count == 0) {
        return measure_first(self);
    }
    const qn_point last = *qn_last_point(self);
    const double slope = self->count > 1 ? fmax(last_slope(self), 1) : 1;
    /* A unit that lengthens makes a polynomial twice as steep in n. */
    const double stretch =
        self->count > 1
            ? fmax(1, log(last.extent.quantity / self->points[self->count - 2].extent.quantity) /
                          log((double)last.n / (double)self->points[self->count - 2].n))
            : 1;
    const bool explodes = slope > QN_EXPONENTIAL_SLOPE * stretch;
    const uint64_t step = (uint64_t)fmax((double)last.n * log(careful_rise) / slope, 1);
    const uint64_t n = explodes ? QN_MIN(last.n + step, self->greatest) : next_n(self, last.n);
    const double start_up = self->model.start_up_work;
    if (self->outcome.verdict.kind != QN_VERDICT_PASSED || n <= last.n ||
        (last.work - start_up) * pow((double)n / (double)last.n, slope) >
            most_work + (explodes ? EXPLOSIVE_START_UPS : START_UPS_ALLOWED) * start_up ||
        !qn_measure_at(self, n)) {
        return false;
    }
    if (!explodes && n - last.n >= PARTS && last_slope(self) > QN_EXPONENTIAL_SLOPE * stretch) {
        for (uint64_t part = 1; part < PARTS; part++) {
            qn_measure_at(self, last.n + (n - last.n) * part / PARTS);
        }
    }
    return true;
}

void qn_series_of_row(const qn_measurement *self, const qn_cost_row *row, qn_series *series) {
    series->count = 0;
    series->fixed_size = self->fixed_quantity;
    series->rigor = !row->is_block && self->model.is_noisy      ? QN_NOISY
                    : row->is_block || self->has_changing_units ? QN_COUNTED
                                                                : QN_EXACT;
    for (size_t i = 0; i < self->count; i++) {
        const double quantity = self->points[i].extent.quantity;
        if (series->count == 0 || quantity > series->sizes[series->count - 1]) {
            series->sizes[series->count] = quantity;
            series->costs[series->count++] = qn_cost_at(self, row, i);
        }
    }
}

/* A part that lengthens takes an ever greater share of the size. Until it has nearly all, a cost
 * that is linear in that part gains on the size, so it must gain on that part too. */
bool qn_grows_beyond(const qn_measurement *self, const qn_cost_row *row, qn_growth bound) {
    qn_series series;
    qn_series_of_row(self, row, &series);
    const bool exceeds = qn_series_exceeds(&series, bound);
    if (!exceeds || !self->lengthens || isinf(qn_class_of_series(&series).exponent)) {
        return exceeds;
    }
    series.fixed_size = 0;
    series.count = self->count;
    for (size_t i = 0; i < self->count; i++) {
        series.sizes[i] = (double)self->points[i].n * (double)self->points[i].n;
        series.costs[i] = qn_cost_at(self, row, i);
    }
    return qn_series_exceeds(&series, bound);
}
