/* Whether a saved case still means what it did. It does if every draw that it has is still made,
 * with the same value. The property may have gained others. */
#ifndef QN_RUN_FIT_H
#define QN_RUN_FIT_H

#include "feedback/verdict.h"
#include "store/saved_case.h"

/* Whether `whole` has every draw of `part`, with the same value. */
bool qn_has_draws_of(const qn_tree *whole, const qn_tree *part);

/* In these, `verdict`, `record` and `printed` are of the case's replay. */

/* For a case that has done its job anyway: adds a line if it no longer fits. */
void qn_remark_on_fit(qn_text *remarks, const qn_saved_case *saved, const qn_tree *record);
/* For a saved failure that did not fail. Returns whether that shows it to be fixed, and otherwise
 * adds a remark that takes a pass back, and says what to do. */
bool qn_check_fixed(const qn_saved_case *saved, const qn_verdict *verdict, const qn_tree *record,
                    const qn_printed *printed, qn_text *remarks);

#endif
