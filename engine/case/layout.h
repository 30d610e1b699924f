/* Breaking a value into lines. Its text is written as one line with marks in it, which cannot be
 * mistaken for the value's own bytes, since control characters in those are escaped. */
#ifndef QN_CASE_LAYOUT_H
#define QN_CASE_LAYOUT_H

#include "base/text.h"

/* Round the members of a list or a record, whose further lines are indented. */
#define QN_MARK_OPEN "\1"
#define QN_MARK_CLOSE "\2"
/* A space, or a new line if the next member does not fit whole. */
#define QN_MARK_GAP "\3"
/* Always a new line. */
#define QN_MARK_BREAK "\4"

/* Adds a marked text as ended lines, of 80 columns where it has the gaps for that. The text may
 * stop before its last marks are closed. */
void qn_text_add_laid_out(qn_text *text, const char *marked, const char *indent);

#endif
