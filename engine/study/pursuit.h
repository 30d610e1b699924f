/* Measuring and shrinking one pattern, for causes.c. All of these use the causes' measurement. */
#ifndef QN_STUDY_PURSUIT_H
#define QN_STUDY_PURSUIT_H

#include "study/causes.h"

/* `row` may be NULL. */
bool qn_row_exceeds(const qn_causes *self, const qn_cost_row *row);
bool qn_any_row_exceeds(const qn_causes *self);

/* For as long as the members fit, and are not too slow. */
void qn_measure_in_full(qn_causes *self, const qn_tree *pattern);
/* Sets aside a failure that a member had, unless its growth explains that. */
void qn_end_measuring(qn_causes *self);

/* For a row that exceeds. It leaves `shrunk` measured in full, and returns that row of it; or NULL
 * if the growth is not confirmed. */
const qn_cost_row *qn_pursue(qn_causes *self, const qn_tree *pattern, const qn_cost_row *row,
                             qn_tree *shrunk);

#endif
