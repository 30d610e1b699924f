/* The schema of configs. */
#ifndef QN_REPORT_SETTINGS_H
#define QN_REPORT_SETTINGS_H

#include <jansson.h>

/* A JSON Schema, for editors. */
json_t *qn_config_schema(void);

#endif
