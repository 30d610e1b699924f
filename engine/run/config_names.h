/* The names under `properties` in configs, against those that a program has. */
#ifndef QN_RUN_CONFIG_NAMES_H
#define QN_RUN_CONFIG_NAMES_H

#include "config/settings.h"
#include "run/property.h"

/* Refuses a name that is a property's, misspelt, in any config that these properties read. Other
 * names pass, since programs may share a config. */
bool qn_check_config_names(const qn_property *const *properties, size_t count,
                           const qn_overrides *overrides, qn_text *error);

#endif
