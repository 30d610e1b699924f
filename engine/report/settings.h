/* Settings as a config, and the schema of configs. */
#ifndef QN_REPORT_SETTINGS_H
#define QN_REPORT_SETTINGS_H

#include "config/settings.h"

#include <jansson.h>

/* Adds a config's lines for a property. With `is_only_one` they are at the top level, and otherwise
 * under its name, for a `properties` section. With `explains`, they include the defaults, and say
 * where each came from; without, they leave out the seed. */
void qn_text_add_settings(qn_text *text, const qn_settings *settings, const char *property,
                          bool is_only_one, bool explains);

/* A JSON Schema, for editors. */
json_t *qn_config_schema(void);

#endif
