/* Users' text in XML and HTML. */
#ifndef QN_REPORT_MARKUP_H
#define QN_REPORT_MARKUP_H

#include "run/result.h"

/* Adds `pattern`, with each $ replaced by the next string, which stays text in an element or in a
 * quoted attribute. */
void qn_text_add_markup(qn_text *text, const char *pattern, ...);

/* Whether a draw is one text or byte string, which only a result that was not read back can tell.
 */
bool qn_find_drawn_bytes(const qn_printed *printed, const char *name, qn_token *bytes);

/* Adds its place and its message. */
void qn_text_add_failure(qn_text *text, const qn_verdict *verdict);
/* Adds the warnings, the comparisons, what the case wrote, and the remarks. */
void qn_text_add_side_notes(qn_text *text, const qn_result *result);
/* Adds the hottest places, and "name = value" for each draw, with long values folded or cut. */
void qn_text_add_draw_lines(qn_text *text, const qn_reported_case *reported);
/* The same, and then the notes. */
void qn_text_add_case_lines(qn_text *text, const qn_reported_case *reported);
/* Adds the lines that explain a result: its message, its case and its commands. */
void qn_text_add_details(qn_text *text, const qn_result *result);

#endif
