/* Numbers, users' texts and a case's values as JSON. docs/formats.md has the forms. */
#ifndef QN_REPORT_JSON_VALUES_H
#define QN_REPORT_JSON_VALUES_H

#include "run/result.h"

#include <jansson.h>

json_t *qn_json_of_text(const char *bytes, size_t len);
json_t *qn_json_of_count(uint64_t count);
/* An integer if it is whole, and a string if it is not finite. */
json_t *qn_json_of_number(double number);

/* Null if the case is not set. */
json_t *qn_json_of_values(const qn_reported_case *reported);
/* The reverse, for a case that has no values yet. It ignores anything but an object. */
void qn_values_from_json(qn_reported_case *reported, const json_t *values);

/* Adds it indented, and ends its last line. */
void qn_text_add_json_value(qn_text *text, const json_t *value);

#endif
