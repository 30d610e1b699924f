/* A case's values as text, in the manner of C. */
#ifndef QN_CASE_VALUES_H
#define QN_CASE_VALUES_H

#include "case/printed.h"

/* Adds "x = 1, y = [2, 3]", whole, with no notes. */
void qn_text_add_values(qn_text *text, const qn_printed *printed);

/* The same for the draws that another case lacks, or has other values for. */
void qn_text_add_changed_values(qn_text *text, const qn_printed *printed, const qn_printed *other);

typedef enum qn_value_length {
    QN_WHOLE_VALUES,
    QN_CUT_VALUES,   /* long ones lose their middles */
    QN_FOLDED_VALUES /* long ones have their runs folded first */
} qn_value_length;

/* Adds the lines of each draw and each note. Returns whether any value is not whole. */
bool qn_text_add_value_lines(qn_text *text, const qn_printed *printed, const char *indent,
                             qn_value_length length);

/* Adds the lines of the one draw that has this name, if it has runs to fold. Returns whether it
 * does. */
bool qn_text_add_folded_draw(qn_text *text, const qn_printed *printed, const char *name);

/* Adds the lines of each token of one kind, such as the callers. */
void qn_text_add_asides(qn_text *text, const qn_printed *printed, qn_token_kind kind,
                        const char *first_indent, const char *indent);

#endif
