/* A result's Pareto front, for people. Both add nothing if it has none. */
#ifndef QN_REPORT_FRONT_H
#define QN_REPORT_FRONT_H

#include "run/result.h"

/* Unless `is_whole`, a long one is thinned evenly. */
void qn_text_add_front(qn_text *text, const qn_result *result, bool is_whole);
/* A plot for each two axes, and a table. */
void qn_text_add_front_html(qn_text *text, const qn_result *result);

#endif
