/* Results as text for people. It has no times in it, so one seed gives one text. */
#ifndef QN_REPORT_TERMINAL_H
#define QN_REPORT_TERMINAL_H

#include "run/result.h"

typedef struct qn_report_style {
    bool is_verbose;
    bool has_flags; /* it is the test program's, so it may advise one */
    bool has_color;
} qn_report_style;

/* As in the JSON: "passed", "gave_up". */
const char *qn_status_name(qn_status status);
/* QN_ERROR for a name that is unknown. */
qn_status qn_status_named(const char *name);

void qn_text_add_report(qn_text *text, const qn_result *result, const qn_report_style *style);

/* One line for a description, whose name is padded to `width`. */
void qn_text_add_row(qn_text *text, const qn_result *result, size_t width,
                     const qn_report_style *style);

/* Its status, and the message and the command of one that did not pass. */
void qn_text_add_brief(qn_text *text, const qn_result *result);

/* The run's own remarks, and then a line that counts the statuses. */
void qn_text_add_summary(qn_text *text, const qn_results *results);

#endif
