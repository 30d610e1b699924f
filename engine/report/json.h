/* Results as JSON. docs/test-program.md has the format. */
#ifndef QN_REPORT_JSON_H
#define QN_REPORT_JSON_H

#include "run/result.h"

#include <jansson.h>

enum {
    QN_JSON_FORMAT = 1
};

/* One item of `properties`. `command` may be NULL. */
json_t *qn_json_of_result(const qn_result *result, const char *command);

/* Adds the whole document. */
void qn_text_add_json(qn_text *text, json_t *properties);

#endif
