/* The slow families of a subject, one for each cause. A pattern becomes one by being confirmed at
 * large sizes, shrunk, and confirmed again. */
#ifndef QN_STUDY_CAUSES_H
#define QN_STUDY_CAUSES_H

#include "feedback/places.h"
#include "pattern/probe.h"
#include "study/subject.h"

typedef struct qn_causes {
    qn_subject *subject;
    qn_slow_families families;
    qn_trees patterns;  /* of those */
    qn_trees promising; /* the patterns that the hunt goes on from */
    qn_known known;
    double levelled_at;    /* the greatest size up to which a cost was steep, and then no longer */
    bool has_unfit_family; /* a saved one could not be measured */

    qn_measurement measured;
    double last_shrinking_work; /* what that may have spent, for the pattern in hand */
    qn_places places;
    qn_index regions;     /* of the code, where noisy families spend their time */
    qn_index refutations; /* by block */
    qn_index unplaced;    /* by label, how many families have no place to tell them apart by */
} qn_causes;

/* `causes` must not move after this. */
void qn_causes_init(qn_causes *causes, qn_subject *subject);
void qn_causes_release(qn_causes *causes);

/* These return whether the pattern grows too fast, even if its cause was known. A failure on the
 * way is set aside. */
bool qn_consider_pattern(qn_causes *causes, const qn_tree *pattern);
/* For the pattern of a case, if it has one. */
bool qn_consider_case(qn_causes *causes, const qn_tree *record);
/* The family keeps its pattern and its file. The findings' remarks say if it is fixed, or unfit. */
bool qn_consider_saved(qn_causes *causes, const qn_saved_case *saved);

/* Whether an exponential family fails the gate. It is then taken to explain any case that hangs. */
bool qn_knows_explosion(const qn_causes *causes);
/* A case that a search left for its size is either of a family, or a failure if it also passes the
 * property's own limits, or else only slow. */
void qn_explain_failure(qn_causes *causes, qn_tree *slow_case);

/* family_figures.c */

/* Of a row that grows too fast. It has no place yet. */
qn_slow_family qn_family_of_row(const qn_measurement *measured, const qn_cost_row *row);

/* hunt.c */

/* Searches for patterns, until its work or its share of the time is spent. Returns how many it
 * tried. */
uint64_t qn_hunt(qn_causes *causes);

#endif
