/* Running a pattern's members, and keeping each cost that they have: every label's, and each
 * block's.
 */
#ifndef QN_PATTERN_MEASURE_H
#define QN_PATTERN_MEASURE_H

#include "pattern/pattern.h"
#include "pattern/series.h"
#include "pattern/work.h"

enum {
    QN_MOST_POINTS = 48
};

typedef struct qn_point {
    uint64_t n;
    qn_extent extent;
    double work;
    double ms;       /* by the clock, if the measurement is timed */
    uint32_t column; /* of the costs */
} qn_point;

/* One label or block, and what it came to in each member. */
typedef struct qn_cost_row {
    uint64_t id;
    bool is_block;
    uint64_t round; /* of the measurement that it was last seen in */
    qn_text label;
    double costs[QN_MOST_POINTS];
} qn_cost_row;

/* The first five members are the caller's to set, and the rest start as zeros. It serves one
 * pattern after another. */
typedef struct qn_measurement {
    const qn_space *space;
    qn_executor *executor; /* that gives work */
    qn_cost_model model;
    uint32_t repeats; /* of each noisy member, of which the least cost counts */
    bool is_timed;

    const qn_tree *pattern;
    uint64_t greatest;     /* n that fits */
    double fixed_quantity; /* at an n of 0 */
    size_t count;
    qn_point points[QN_MOST_POINTS]; /* by rising n */
    QN_VEC(uint32_t) seen;           /* the rows of this pattern */
    bool has_changing_units;         /* so that its mix of items shifts as it grows */
    bool lengthens;                  /* so that its size is quadratic in n */
    double spent;                    /* on all patterns */

    /* Of the last member. If that did not pass, nothing more is run of this pattern. */
    qn_tree record;
    qn_outcome outcome;

    QN_VEC(qn_cost_row) rows;
    qn_index row_places;
    uint64_t round;
    qn_tree proposal;
    qn_nodes scratch;
} qn_measurement;

void qn_measure_begin(qn_measurement *self, const qn_tree *pattern);
void qn_measurement_release(qn_measurement *self);

/* Runs one member. Returns false if it did not pass. */
bool qn_measure_at(qn_measurement *self, uint64_t n);
/* Runs the next: of twice the size, or less where the cost explodes. Returns false if there is none
 * that fits, or that is expected to take at most this much work. */
bool qn_measure_next(qn_measurement *self, double most_work);

static inline const qn_point *qn_last_point(const qn_measurement *self) {
    return &self->points[self->count - 1];
}

static inline bool qn_has_failed(const qn_measurement *self) {
    const qn_verdict_kind kind = self->outcome.verdict.kind;
    return kind != QN_VERDICT_PASSED && !qn_is_discard(kind);
}

static inline bool qn_has_only_discards(const qn_measurement *self) {
    return self->count == 0 && qn_is_discard(self->outcome.verdict.kind);
}

/* Whether a row's growth decides anything. Otherwise it only guides the search. */
static inline bool qn_is_judged(const qn_measurement *self, const qn_cost_row *row) {
    return !row->is_block || self->model.judges_blocks;
}

static inline double qn_cost_at(const qn_measurement *self, const qn_cost_row *row, size_t point) {
    return row->costs[self->points[point].column];
}

/* One of the `seen` rows. */
static inline const qn_cost_row *qn_seen_row(const qn_measurement *self, size_t index) {
    return &self->rows.items[self->seen.items[index]];
}

/* NULL if this pattern has no such cost. */
const qn_cost_row *qn_find_row(const qn_measurement *self, uint64_t id);
void qn_series_of_row(const qn_measurement *self, const qn_cost_row *row, qn_series *series);
/* Whether the row grows faster than the class, along this pattern. */
bool qn_grows_beyond(const qn_measurement *self, const qn_cost_row *row, qn_growth bound);

#endif
