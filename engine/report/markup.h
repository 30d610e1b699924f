/* Users' text in XML and HTML. */
#ifndef QN_REPORT_MARKUP_H
#define QN_REPORT_MARKUP_H

#include "run/result.h"

/* Adds `pattern`, with each $ replaced by the next string, which stays text in an element or in a
 * quoted attribute. */
void qn_text_add_markup(qn_text *text, const char *pattern, ...);

/* Adds a line "name = value" for each draw, with long values cut, and then the notes. */
void qn_text_add_case_lines(qn_text *text, const qn_reported_case *reported);
/* Adds the lines that explain a result: its message, its case and its commands. */
void qn_text_add_details(qn_text *text, const qn_result *result);

#endif
