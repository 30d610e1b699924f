/* Results as JSON. docs/test-program.md has the format. */
#ifndef QN_REPORT_JSON_H
#define QN_REPORT_JSON_H

#include "run/result.h"

#include <jansson.h>

enum {
    QN_JSON_FORMAT = 1
};

/* One item of `properties`. */
json_t *qn_json_of_result(const qn_result *result);
/* One item of the `parts` that a shard adds to that. */
json_t *qn_json_of_part(uint64_t index, const qn_findings *findings);
json_t *qn_json_of_string(const char *string);
json_t *qn_json_of_utility(double utility);
/* The same, but null for NaN. */
json_t *qn_json_of_number(double number);
json_t *qn_json_of_values(const qn_reported_case *reported);
json_t *qn_json_of_classes(const qn_class_counts *classes);
/* This takes the array over. */
json_t *qn_json_document(json_t *properties);

void qn_text_add_json(qn_text *text, const json_t *value);

/* Reads a document of results. On failure it returns NULL, and adds the place and the cause to
 * `error`. */
json_t *qn_json_read_results(const char *path, qn_text *error);

/* The string under a key; empty if there is none. */
const char *qn_json_string_at(const json_t *object, const char *key);
/* The number under a key, which may be "inf"; NaN if there is none. */
double qn_json_number_at(const json_t *object, const char *key);

#endif
