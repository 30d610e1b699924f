/* Other forms of a JSON document of results. They are made from it, so that merged shards have them
 * too. */
#ifndef QN_REPORT_PAGES_H
#define QN_REPORT_PAGES_H

#include "base/text.h"

#include <jansson.h>

/* junit.c */
void qn_text_add_junit(qn_text *text, const json_t *document, const char *program);
/* html.c */
void qn_text_add_html(qn_text *text, const json_t *document, const char *program);

#endif
