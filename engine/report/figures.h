/* The figures of the studies, as text and as JSON. */
#ifndef QN_REPORT_FIGURES_H
#define QN_REPORT_FIGURES_H

#include "run/result.h"

#include <jansson.h>

/* Lines of a report. These add nothing, or give null, for a result with no such figures. */
void qn_text_add_growth(qn_text *text, const qn_result *result);
void qn_text_add_bench(qn_text *text, const qn_result *result);
json_t *qn_json_of_growth(const qn_result *result);
json_t *qn_json_of_bench(const qn_result *result);

#endif
