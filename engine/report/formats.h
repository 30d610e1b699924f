/* The files that results can be written as. Each format is one file here, and one row in
 * cli/output.c. */
#ifndef QN_REPORT_FORMATS_H
#define QN_REPORT_FORMATS_H

#include "run/result.h"

typedef void qn_format(qn_text *text, const qn_results *results, const char *program);

qn_format qn_text_add_json;
qn_format qn_text_add_junit;
qn_format qn_text_add_html;
qn_format qn_text_add_sarif;
qn_format qn_text_add_markdown;
qn_format qn_text_add_annotations;

/* Fills empty results. On failure it adds the place and the cause to `error`. */
bool qn_read_json(const char *path, qn_results *results, qn_text *error);

#endif
