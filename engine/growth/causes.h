/* The slow families of a subject, one for each cause. A suspect becomes one in three steps: it is
 * confirmed at light sizes, shrunk, and followed to the end. */
#ifndef QN_GROWTH_CAUSES_H
#define QN_GROWTH_CAUSES_H

#include "growth/known.h"
#include "store/saved_case.h"

#define QN_UNMEASURED_FAMILY "a saved family could not be measured; fix its file, or delete it"

typedef struct qn_causes {
    qn_subject *subject;
    qn_knowns known;
    qn_slow_families families;
    qn_trees patterns;   /* of those that have one */
    double levelled_at;  /* the greatest size up to which a count was steep, and then no longer */
    qn_text levelled;    /* the pattern of that */
    qn_text doubt;       /* why a pass would be unsure; empty if it would not */
    uint64_t overrun_at; /* the least size at which a case passed a limit of time or memory; or 0 */

    QN_VEC(const qn_saved_case *) leftovers; /* files that have other causes than their own */

    qn_curves curves; /* of the family in hand */
    qn_curves shrunk;
} qn_causes;

qn_causes *qn_causes_new(qn_subject *subject);
void qn_causes_free(qn_causes *causes);

/* Finds all of a pattern's causes. `work` is that of a member which was seen to be steep, or 0. */
void qn_consider_pattern(qn_causes *causes, const qn_tree *pattern, double work);
/* The same with no shrinking. The causes' curves then have its costs. */
void qn_consider_as_it_is(qn_causes *causes, const qn_tree *pattern);
/* For the pattern of a case, if it has one. */
void qn_consider_case(qn_causes *causes, const qn_tree *record);
/* For a case that failed on a leash, and its pattern if that is known. One that only passed a limit
 * is of a family whose curve foretells that; or else it is a failure if it also passes the
 * property's own limits. */
void qn_consider_failure(qn_causes *causes, const qn_findings *failure, const qn_tree *pattern);

/* For curves that have been followed to the end: makes a row that is still unclear the doubt. */
void qn_note_doubt(qn_causes *causes, const qn_curves *curves, bool is_final);
bool qn_knows_explosion(const qn_causes *causes);

/* A row that exceeds the bound, and what it exceeds it by. */
typedef struct qn_excess_row {
    const qn_cost_row *row; /* NULL for none */
    qn_judgment judgment;
} qn_excess_row;

/* The worst that no family accounts for, and that is not among `passed`, which may be NULL. */
qn_excess_row qn_new_excess(const qn_causes *causes, qn_curves *curves, bool is_final,
                            const qn_index *passed);
/* Where its cost is spent. `name` must be empty. */
void qn_name_cause(qn_curves *curves, uint64_t id, qn_cause_name *name);

/* Makes a row's cause known, and takes its name over. Unless a family has that cause already, it
 * adds one. */
void qn_add_family(qn_causes *causes, qn_curves *curves, uint64_t id, qn_judgment judgment,
                   qn_cause_name *name, const qn_saved_case *saved);

/* family.c */

/* The curves' pattern, or words for a series that has none. */
void qn_text_add_family_name(qn_text *text, const qn_curves *curves);
/* What a report says of one. It has no place or file yet. */
qn_slow_family qn_family_of_row(const qn_curves *curves, const qn_cost_row *row,
                                qn_growth_class growth);
/* Gives it those, and takes it over as the last of the families. `saved` may be NULL. */
void qn_report_family(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                      const qn_cause_name *name, const qn_saved_case *saved);
/* Adds the curves' pattern to a family, as another way in. `saved` is its file, or NULL. */
void qn_add_way(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                const qn_saved_case *saved);

/* ways.c: looks for those among patterns that are known to be slow, which it reorders. */
void qn_find_ways(qn_causes *causes, qn_trees *slow);

/* shrinking.c */

/* For a large case that has failed: makes it a least failing member of a plainer pattern, and
 * remarks on that. To shrink it item by item would take far longer. */
void qn_shrink_failing_member(qn_curves *scratch, const qn_tree *pattern, qn_findings *failure);
/* Makes the curves' pattern as plain as leaves the row as steep, and no better known. */
void qn_shrink_pattern(const qn_knowns *known, const qn_curves *curves, const qn_cost_row *row,
                       bool is_exponential, qn_curves *scratch, qn_tree *shrunk);

/* saved.c */

/* Measures a saved family. The findings' remarks say if it is fixed. */
void qn_consider_saved(qn_causes *causes, const qn_saved_case *saved);
/* Once all the files have their own causes, this finds the others that they have. */
void qn_consider_leftovers(qn_causes *causes);
/* For cases of rising sizes that have no pattern. `saved` has them as a family's file would. */
void qn_consider_series(qn_causes *causes, const qn_saved_case *saved);

/* For the report: the longest sample, or with none a typical case. */
void qn_measure_ordinary_input(qn_subject *subject, qn_slow_family *family);

#endif
