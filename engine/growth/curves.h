/* The costs of one family at rising sizes: a row for each label, each block, and the clock. */
#ifndef QN_GROWTH_CURVES_H
#define QN_GROWTH_CURVES_H

#include "growth/subject.h"

/* The id of the row that has the time of code whose blocks are its cost. */
#define QN_CLOCK_ROW (QN_TOP_FEATURE - 1)

typedef struct qn_point {
    uint64_t n;
    qn_extent extent;
    double size; /* the part of its quantity that grows with n */
    double work;
    double ms;     /* 0 unless the curves are timed */
    double effort; /* its work, or more if the clock shows that much was not counted */
    double blocks; /* in all */
    uint32_t column;
} qn_point;

typedef struct qn_cost_row {
    uint64_t id;
    uint64_t round; /* of the family that it was last seen in */
    qn_precision precision;
    bool is_block;
    bool is_judged; /* otherwise it only guides the hunt */
    uint32_t nth;   /* among the rows of that family */
} qn_cost_row;

/* It serves one family after another. The first four members are the caller's to set. */
typedef struct qn_curves {
    qn_subject *subject;
    const qn_cost_kind *cost;
    qn_executor *executor; /* that gives work; NULL for the subject's single cases */
    bool is_timed;

    const qn_tree *pattern; /* NULL for a ladder's series, whose cases the caller gives */
    double fixed_quantity;
    bool is_mixed; /* its items differ from size to size */
    bool lengthens;
    bool is_past_windows; /* a cost that is still steep is no window that has yet to fill */
    bool has_verdict;     /* no larger member is needed */
    bool heeds_clock;
    bool is_at_end; /* no larger member can be had */
    size_t count;
    qn_point points[QN_MOST_SIZES]; /* by rising n */
    QN_VEC(uint32_t) seen;          /* the rows of this family */

    /* Of the last member. */
    qn_tree member;
    qn_input input;
    qn_tree *record;
    qn_outcome *outcome;
    bool notes_comparisons; /* in the first */
    bool skips_counts;      /* from the next on */
    bool defers_clock;      /* from the next family on, its row is not judged until it is heeded */
    double cutoff_ms;       /* for the next, if it is a single case */
    double spent;           /* work, on all families */

    QN_VEC(qn_cost_row) rows;
    QN_VEC(double) columns[QN_MOST_SIZES]; /* each has one point's cost in each row that was seen */
    qn_index row_places;
    uint64_t round;
    qn_nodes scratch;
    qn_tree own_record;
    qn_outcome own_outcome;
} qn_curves;

void qn_curves_begin(qn_curves *self, const qn_tree *pattern);
void qn_curves_release(qn_curves *self);

/* These run a member and add its point, and return false if it did not pass. A member that has a
 * point already gets the least of its noisy costs. */
bool qn_measure(qn_curves *self, uint64_t n);
bool qn_measure_case(qn_curves *self, const qn_tree *tree, uint64_t size);
/* Has the clock's row judged, for the rest of this family. */
void qn_heed_clock(qn_curves *self);
/* Runs the member that was last measured again, as this input, and adds nothing. */
bool qn_run_again(qn_curves *self, const qn_input *input, qn_printed *printed);

/* The greatest n whose member's growing part is at most this size, within max_size. */
uint64_t qn_turns_for(const qn_curves *self, double size);

/* So many turns, or as many as max_size allows. */
uint64_t qn_turns_within(const qn_curves *self, uint64_t n);

static inline const qn_point *qn_last_point(const qn_curves *self) {
    return &self->points[self->count - 1];
}

static inline double qn_cost_at(const qn_curves *self, const qn_cost_row *row, size_t point) {
    return self->columns[self->points[point].column].items[row->nth];
}

#define QN_FOR_ROWS(row, curves)                                                           \
    for (const qn_cost_row *row = NULL, *once_ = (curves)->rows.items; once_ != NULL;      \
         once_ = NULL)                                                                     \
        for (size_t nth_ = 0; nth_ < (curves)->seen.len &&                                 \
                              ((row) = &(curves)->rows.items[(curves)->seen.items[nth_]]); \
             nth_++)

/* NULL if this family has no such cost. */
const qn_cost_row *qn_find_row(const qn_curves *self, uint64_t id);
/* The last point that is at least so many times smaller than the largest; or the first. */
size_t qn_point_before(const qn_curves *self, double span);

/* Against the points' sizes. */
void qn_series_of_row(const qn_curves *self, const qn_cost_row *row, qn_series *series);

/* A row's excess between two points. */
double qn_row_excess(const qn_curves *self, const qn_cost_row *row, size_t first, size_t last);
/* Whether that calls for a closer look. */
bool qn_is_steep(const qn_curves *self, const qn_cost_row *row, size_t first, size_t last);
qn_judgment qn_judge_row(const qn_curves *self, const qn_cost_row *row, bool is_final);

/* follow.c */

/* Adds members of the pattern, each about 1.6 times the last, until one takes more than this work,
 * or else until every row has its verdict. A failure on the way is kept, unless the curves
 * predicted it. Returns whether no larger member can be had, as qn_judge_series asks. */
bool qn_follow(qn_curves *self, double most_work);
/* Whether the curves reach a limit that a member of this quantity has passed. */
bool qn_predicts(const qn_curves *self, double quantity, const qn_verdict *failure,
                 double limit_ms);

#endif
