/* Users' text in XML and HTML. */
#ifndef QN_REPORT_MARKUP_H
#define QN_REPORT_MARKUP_H

#include "base/text.h"

#include <jansson.h>

/* Adds `pattern`, with each $ replaced by the next string, which stays text in an element or in a
 * quoted attribute. */
void qn_text_add_markup(qn_text *text, const char *pattern, ...);

/* Adds a line "name = value" for each member of a JSON object, with long values cut. */
void qn_text_add_json_values(qn_text *text, const json_t *values);
/* Adds the lines that explain one item of `properties`: its message, its case and its commands. */
void qn_text_add_json_details(qn_text *text, const json_t *property);

#endif
