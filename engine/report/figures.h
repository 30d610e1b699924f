/* The figures of the studies, as lines of a report. */
#ifndef QN_REPORT_FIGURES_H
#define QN_REPORT_FIGURES_H

#include "run/result.h"

/* These add nothing for a result with no such figures. */
void qn_text_add_growth(qn_text *text, const qn_result *result);
void qn_text_add_bench(qn_text *text, const qn_result *result);
void qn_text_add_tuning(qn_text *text, const qn_result *result);

#endif
