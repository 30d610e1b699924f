/* Whether a saved case still means what it did. */
#ifndef QN_RUN_FIT_H
#define QN_RUN_FIT_H

#include "store/saved_case.h"

/* Returns true if it does, and otherwise adds a remark, which for a failure is a warning. `record`
 * and `printed` are of its replay; `printed` may be NULL. */
bool qn_check_fit(qn_text *remarks, const qn_saved_case *saved, const qn_tree *record,
                  const qn_printed *printed);

#endif
