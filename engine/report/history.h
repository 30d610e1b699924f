/* How a search went, for --verbose. */
#ifndef QN_REPORT_HISTORY_H
#define QN_REPORT_HISTORY_H

#include "run/result.h"

/* Of the search that did best, if any has a history. */
void qn_text_add_history(qn_text *text, const qn_result *result);

#endif
