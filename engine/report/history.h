/* How a search went: for --verbose, and as JSON for plots. */
#ifndef QN_REPORT_HISTORY_H
#define QN_REPORT_HISTORY_H

#include "run/result.h"

#include <jansson.h>

/* Of the search that did best, if any was followed. */
void qn_text_add_history(qn_text *text, const qn_result *result);
/* An array, with an item for each search that was followed. */
json_t *qn_json_of_histories(const qn_result *result);

#endif
