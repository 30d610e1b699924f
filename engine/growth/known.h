/* What has been followed to the end, and so need not be suspected again: families, accepted or not,
 * and costs that were steep for a while and then levelled off. */
#ifndef QN_GROWTH_KNOWN_H
#define QN_GROWTH_KNOWN_H

#include "growth/names.h"

/* Which symbols a text repeats, or which orders the neighbors in a list are in. */
typedef struct qn_signature {
    uint64_t bits[4];
} qn_signature;

typedef struct qn_known_row {
    uint64_t id;
    qn_series series;
} qn_known_row;

typedef struct qn_known {
    QN_VEC(qn_known_row) rows;
    qn_signature signature;
    qn_cause_name name;
    double exponent; /* of a family; NaN for a cost that levels off */
    bool is_accepted;
    bool is_original;            /* or else it is another pattern of a family's cause */
    size_t family;               /* its place among the families, or QN_ABSENT */
    _Atomic uint64_t *held_back; /* counts the patterns that it covered; shared with workers */
} qn_known;

/* A cost that follows a number in the input: amounts.h. */
typedef struct qn_known_amount {
    uint64_t row;     /* 0 if only a failure shows it */
    uint64_t least_n; /* that passes a limit; 0 if none does */
    size_t family;
} qn_known_amount;

typedef struct qn_knowns {
    QN_VEC(qn_known) list;
    QN_VEC(qn_known_amount) amounts;
    _Atomic uint64_t *counters;
} qn_knowns;

/* Records the curves' rows that `name` lists, and takes ownership of it. */
qn_known *qn_add_known(qn_knowns *known, const qn_curves *curves, qn_cause_name *name,
                       double exponent);
/* The same for curves that have the cause of the nth known. */
void qn_add_alias(qn_knowns *known, size_t nth, const qn_curves *curves, qn_cause_name *name);
/* Tells each family how many patterns its acceptance has covered. */
void qn_count_held_back(const qn_knowns *known, qn_slow_families *families);
void qn_knowns_release(qn_knowns *known);

/* Whether a row has been steep for some pattern, and then levelled off. */
bool qn_is_levelled(const qn_knowns *known, uint64_t id);
/* Whether a row that is unclear can be put down to a family: it is a block of that one's
 * function, or ends no higher than that has it. */
bool qn_is_under_family(const qn_knowns *known, const qn_curves *curves, const qn_cost_row *row);
/* The known cost that accounts for a row's at a point, or NULL. It may run that member again. */
const qn_known *qn_find_cover(const qn_knowns *known, qn_curves *curves, uint64_t id, size_t first,
                              size_t last);

/* The same among families alone, for a row that has been judged to have this exponent. */
const qn_known *qn_find_family(const qn_knowns *known, qn_curves *curves, uint64_t id,
                               double exponent);

/* The costliest row that is steep between two points, and that nothing known accounts for; or NULL.
 */
const qn_cost_row *qn_new_steep_row(const qn_knowns *known, qn_curves *curves, size_t first,
                                    size_t last);

/* Whether a family that has been followed has a known family's cause, at no higher class. */
bool qn_shares_cause(const qn_known *known, const qn_curves *curves, const qn_cost_row *row,
                     const qn_cause_name *name, double exponent);

#endif
