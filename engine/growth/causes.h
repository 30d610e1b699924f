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
    qn_index examined; /* the failures whose patterns have been followed, by their cases */

    qn_curves curves; /* of the family in hand */
    qn_curves shrunk;
} qn_causes;

qn_causes *qn_causes_new(qn_subject *subject);
void qn_causes_free(qn_causes *causes);

/* Adds a family for each new cause that a pattern has. `work` is that of a member which was seen
 * to be steep, or 0. */
void qn_consider_pattern(qn_causes *causes, const qn_tree *pattern, double work);
/* The same with no shrinking. The causes' curves then have its costs. */
void qn_consider_as_it_is(qn_causes *causes, const qn_tree *pattern);
/* The same for the pattern that can be inferred from a case, if there is one. */
void qn_consider_case(qn_causes *causes, const qn_tree *record);
/* Decides what a case means that failed under a short timeout. `pattern` may be NULL. A hang or
 * a lack of memory belongs to a family if its curve predicts that. Otherwise the case runs again
 * under the full limits, and is kept if it fails. */
void qn_consider_failure(qn_causes *causes, const qn_findings *failure, const qn_tree *pattern);

/* Whether a family accounts for a failure that has been kept. Its own pattern may prove to be one.
 */
bool qn_is_explained(qn_causes *causes, const qn_findings *failure);

/* If a row of these fully followed curves is still unclear, makes that the reason to give up. */
void qn_note_doubt(qn_causes *causes, const qn_curves *curves, bool is_final);
bool qn_is_exponential(const qn_slow_family *family);
bool qn_has_exponential_family(const qn_causes *causes);

/* A row that exceeds the bound, and what it exceeds it by. */
typedef struct qn_excess_row {
    const qn_cost_row *row; /* NULL for none */
    qn_judgment judgment;
} qn_excess_row;

/* The worst such row that no family accounts for. Rows in `passed`, which may be NULL, are left
 * out. */
qn_excess_row qn_new_excess(const qn_causes *causes, qn_curves *curves, bool is_final,
                            const qn_index *passed);
/* Finds the function in which a row's cost is spent, and its callers. `name` must be empty. */
void qn_name_cause(qn_curves *curves, uint64_t id, qn_cause_name *name);

/* Records a row's cause, and adds a family for it unless there is one. It takes ownership of
 * `name`. */
void qn_add_family(qn_causes *causes, qn_curves *curves, uint64_t id, qn_judgment judgment,
                   qn_cause_name *name, const qn_saved_case *saved);

/* family.c */

/* The curves' pattern, or words for a series that has none. */
void qn_text_add_family_name(qn_text *text, const qn_curves *curves);
/* A family as reports show it, but for its place and its file. */
qn_slow_family qn_family_of_row(const qn_curves *curves, const qn_cost_row *row,
                                qn_growth_class growth);
/* Gives the family its place and its file, and moves it into the list. `saved` may be NULL. */
void qn_report_family(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                      const qn_cause_name *name, const qn_saved_case *saved);
/* Adds the curves' pattern to a family, as another way in. `saved` is its file, or NULL. */
void qn_add_way(qn_causes *causes, const qn_curves *curves, qn_slow_family *family,
                const qn_saved_case *saved);

/* ways.c: looks among slow patterns for other ways in to each family. It reorders them. */
void qn_find_ways(qn_causes *causes, qn_trees *slow);

/* shrinking.c */

/* Shrinks a large failing case by way of its pattern: first the pattern, and then n. Item by
 * item would take far longer. */
void qn_shrink_failing_member(qn_curves *scratch, const qn_tree *pattern, qn_findings *failure);
/* Shrinks the pattern for as long as the row stays steep, and does not turn into a cause that is
 * known. */
void qn_shrink_pattern(const qn_knowns *known, const qn_curves *curves, const qn_cost_row *row,
                       bool is_exponential, qn_curves *scratch, qn_tree *shrunk);

/* saved.c */

/* Measures a saved family. The findings' remarks say if it is fixed. */
void qn_consider_saved(qn_causes *causes, const qn_saved_case *saved);
/* A saved family may have causes besides its own. This finds them, once each file has been given
 * its own. */
void qn_consider_leftovers(qn_causes *causes);
/* For cases of rising sizes that have no pattern. `saved` has them as a family's file would. */
void qn_consider_series(qn_causes *causes, const qn_saved_case *saved);

/* For the report: the longest sample, or with none a typical case. */
void qn_measure_ordinary_input(qn_subject *subject, qn_slow_family *family);

#endif
