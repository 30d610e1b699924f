/* From a pattern that seems steep to a shrunk one that is confirmed. */
#include "study/pursuit.h"

#include "pattern/simplify.h"

#include <math.h>

enum {
    MOST_CONFIRMED_CANDIDATES = 40,
    /* If a shrunk pattern is steep only while it is small, shrinking looks this much further. */
    FURTHER = 4,
    /* A candidate may need this many times the size to show the same. */
    LEEWAY = 2
};

/* The most work for one member: until a family decides the verdict, and from then on. */
static const double most_deciding_work = 4e8;
static const double most_confirming_work = 1e8;
/* For a cost that may be about to level off. */
static const double most_doubting_work = 1.6e9;
/* Below this, a noisy member tells too little to shrink by. */
static const double least_noisy_work = 1e6;
/* For all the candidates of one pattern. */
static const double most_shrinking_work = 1e10;
static const double most_lost_exponent = 0.4;

bool qn_row_exceeds(const qn_causes *self, const qn_cost_row *row) {
    return row != NULL && qn_is_judged(&self->measured, row) &&
           qn_grows_beyond(&self->measured, row, self->subject->bound);
}

bool qn_any_row_exceeds(const qn_causes *self) {
    bool does = false;
    for (size_t i = 0; i < self->measured.seen.len && !does; i++) {
        does = qn_row_exceeds(self, qn_seen_row(&self->measured, i));
    }
    return does;
}

void qn_end_measuring(qn_causes *self) {
    if (qn_has_outsized_case(self->subject) &&
        (qn_any_row_exceeds(self) || qn_knows_explosion(self))) {
        qn_dismiss_failure(self->subject, NULL);
    }
    qn_set_failure_aside(self->subject);
}

void qn_measure_in_full(qn_causes *self, const qn_tree *pattern) {
    qn_measurement *measured = &self->measured;
    const double most_work = self->families.len == 0 ? most_deciding_work : most_confirming_work;
    qn_measure_begin(measured, pattern);
    while (qn_measure_next(measured, most_work) && qn_subject_time_left(self->subject, 1) > 0) {
    }
    qn_end_measuring(self);
}

typedef struct growth_test {
    qn_pattern_test test;
    qn_causes *causes;
    uint64_t row;
    double least_exponent;
    /* The member of the pattern by which its growth showed. */
    double quantity;
    uint64_t n;
    bool is_careful; /* growth that shows sooner does not count */
} growth_test;

static bool tells_enough(const qn_measurement *measured, const qn_point *point) {
    return !measured->model.is_noisy ||
           point->work >= least_noisy_work + 3 * measured->model.start_up_work;
}

static bool shows_growth(const growth_test *self) {
    const qn_measurement *measured = &self->causes->measured;
    const qn_growth bound = self->causes->subject->bound;
    const qn_cost_row *row = qn_find_row(measured, self->row);
    if (row == NULL) {
        return false;
    }
    qn_series series;
    qn_series_of_row(measured, row, &series);
    /* Noise would fail a good candidate at one of a verdict's many steps. */
    const bool starts_slowly = measured->model.start_up_work > 0;
    if ((series.rigor == QN_NOISY || starts_slowly) && isfinite(self->least_exponent)) {
        return series.count >= (starts_slowly ? 3 : QN_LEAST_JUDGED_SIZES) &&
               tells_enough(measured, qn_last_point(measured)) &&
               qn_series_ends_steeply(&series, bound) && qn_series_gains(&series, bound);
    }
    return qn_grows_beyond(measured, row, bound) &&
           qn_class_of_series(&series).exponent >= self->least_exponent;
}

static bool has_looked_enough(const growth_test *self) {
    const qn_point *last = qn_last_point(&self->causes->measured);
    return (!self->is_careful && shows_growth(self)) ||
           (last->n >= self->n && last->extent.quantity >= LEEWAY * self->quantity) ||
           (self->causes->measured.model.judges_blocks && last->n >= LEEWAY * self->n);
}

static bool may_shrink(qn_causes *self) {
    return self->measured.spent < self->last_shrinking_work &&
           qn_subject_time_left(self->subject, 1) > 0 && !qn_has_hung(self->subject);
}

/* With a slow start, each member counts. Most candidates are refuted by their largest. */
static void measure_last_three(const growth_test *self) {
    qn_measurement *measured = &self->causes->measured;
    const uint64_t most =
        QN_MIN(measured->greatest, qn_pattern_greatest(measured->space, measured->pattern,
                                                       (uint64_t)(LEEWAY * self->quantity)));
    uint64_t n = QN_MIN(self->n, most);
    bool is_costly = qn_measure_at(measured, n) && tells_enough(measured, qn_last_point(measured));
    while (!is_costly && measured->count > 0 && 3 * n < 2 * most && n > 0) {
        n = QN_MIN(2 * n, most);
        is_costly = qn_measure_at(measured, n) && tells_enough(measured, qn_last_point(measured));
    }
    for (uint64_t part = 2; is_costly && measured->count < 3 && part <= n; part *= 2) {
        is_costly = qn_measure_at(measured, (measured->points[0].n + 1) / 2);
    }
}

static bool grows_alike(qn_pattern_test *test, const qn_tree *candidate) {
    const growth_test *self = (const growth_test *)test;
    if (!may_shrink(self->causes)) {
        return false;
    }
    qn_measurement *measured = &self->causes->measured;
    qn_measure_begin(measured, candidate);
    if (measured->model.start_up_work > 0 && isfinite(self->least_exponent)) {
        measure_last_three(self);
    } else {
        while (qn_measure_next(measured, most_confirming_work) && !has_looked_enough(self)) {
        }
    }
    qn_end_measuring(self->causes);
    return shows_growth(self);
}

/* A test that runs the least members that show this row's growth. */
static growth_test test_of(qn_causes *self, const qn_cost_row *row) {
    const qn_measurement *measured = &self->measured;
    qn_series series;
    qn_series_of_row(measured, row, &series);
    const double least_exponent = qn_class_of_series(&series).exponent - most_lost_exponent;
    double quantity = 0;
    do {
        quantity = series.sizes[--series.count];
    } while (
        qn_series_exceeds(&series, self->subject->bound) &&
        qn_class_of_series(&series).exponent >= least_exponent &&
        (series.rigor != QN_NOISY || tells_enough(measured, &measured->points[series.count - 1])));
    return (growth_test){{grows_alike},  self,     row->id,
                         least_exponent, quantity, measured->points[series.count].n,
                         false};
}

/* A counted cost that exceeds is followed further, in case it is steep only within a window. */
static double work_to_be_sure(const qn_causes *self, uint64_t id) {
    const qn_cost_row *row = qn_find_row(&self->measured, id);
    if (self->measured.model.is_noisy || !qn_row_exceeds(self, row) ||
        qn_subject_time_left(self->subject, 1) == 0) {
        return 0;
    }
    qn_series series;
    qn_series_of_row(&self->measured, row, &series);
    return qn_series_wanes(&series, self->subject->bound) ? most_doubting_work : most_deciding_work;
}

static const qn_cost_row *confirm(qn_causes *self, const qn_tree *pattern, uint64_t id) {
    qn_measure_in_full(self, pattern);
    while (self->measured.count > 0 &&
           qn_measure_next(&self->measured, work_to_be_sure(self, id))) {
    }
    qn_end_measuring(self);
    const qn_cost_row *row = qn_find_row(&self->measured, id);
    return qn_row_exceeds(self, row) ? row : NULL;
}

/* The last resort of shrinking: a few candidates, each measured in full. */
typedef struct confirming_test {
    qn_pattern_test test;
    qn_causes *causes;
    uint64_t row;
    int candidates_left;
} confirming_test;

static bool is_confirmed(qn_pattern_test *test, const qn_tree *candidate) {
    confirming_test *self = (confirming_test *)test;
    return self->candidates_left-- > 0 && may_shrink(self->causes) &&
           confirm(self->causes, candidate, self->row) != NULL;
}

/* The greatest n up to which the row that was measured last exceeded, or 0. */
static uint64_t end_of_window(const qn_causes *self, uint64_t id) {
    const qn_cost_row *row = qn_find_row(&self->measured, id);
    qn_series series = {0};
    if (row != NULL && !self->measured.model.is_noisy) {
        qn_series_of_row(&self->measured, row, &series);
    }
    const double size = qn_series_exceeded_up_to(&series, self->subject->bound);
    return qn_pattern_greatest(self->measured.space, self->measured.pattern, (uint64_t)size);
}

/* For a pattern whose shrunk form was steep only while it was small. It leaves `shrunk` measured in
 * full, and returns its row; NULL if the pattern itself is no better. */
static const qn_cost_row *shrink_with_care(growth_test test, const qn_tree *pattern,
                                           qn_tree *shrunk) {
    qn_causes *self = test.causes;
    /* A longer unit may only put the end of the same window out of reach. */
    const uint64_t window = end_of_window(self, test.row);
    if (confirm(self, pattern, test.row) == NULL ||
        qn_last_point(&self->measured)->n < LEEWAY * window) {
        return NULL;
    }
    test.quantity *= FURTHER;
    test.n *= FURTHER;
    test.is_careful = true;
    qn_tree_copy(shrunk, pattern);
    qn_pattern_simplify(&self->subject->space, shrunk, &test.test);
    const qn_cost_row *row = confirm(self, shrunk, test.row);
    if (row != NULL) {
        return row;
    }
    confirming_test full = {{is_confirmed}, self, test.row, MOST_CONFIRMED_CANDIDATES};
    qn_tree_copy(shrunk, pattern);
    qn_pattern_simplify(&self->subject->space, shrunk, &full.test);
    return confirm(self, shrunk, test.row);
}

const qn_cost_row *qn_pursue(qn_causes *self, const qn_tree *pattern, const qn_cost_row *row,
                             qn_tree *shrunk) {
    growth_test test = test_of(self, row);
    self->last_shrinking_work = self->measured.spent + most_shrinking_work;
    qn_tree_copy(shrunk, pattern);
    qn_pattern_simplify(&self->subject->space, shrunk, &test.test);
    row = confirm(self, shrunk, test.row);
    return row != NULL ? row : shrink_with_care(test, pattern, shrunk);
}
