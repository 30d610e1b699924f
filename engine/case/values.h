/* A case's values as text, in the manner of C. */
#ifndef QN_CASE_VALUES_H
#define QN_CASE_VALUES_H

#include "case/printed.h"

/* Adds "x = 1, y = [2, 3]", whole, with no notes. */
void qn_text_add_values(qn_text *text, const qn_printed *printed);

/* The same for the draws that another case lacks, or has other values for. */
void qn_text_add_changed_values(qn_text *text, const qn_printed *printed, const qn_printed *other);

/* Adds the lines of each draw and each note. Unless `whole`, long values lose their middles;
 * returns whether any did. */
bool qn_text_add_value_lines(qn_text *text, const qn_printed *printed, const char *indent,
                             bool whole);

/* Adds the lines of each token of one kind, such as the callers. */
void qn_text_add_asides(qn_text *text, const qn_printed *printed, qn_token_kind kind,
                        const char *first_indent, const char *indent);

#endif
