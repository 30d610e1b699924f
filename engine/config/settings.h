/* Settings: what each source assigns, and what is then in force for one property.
 *
 * The last of these is the strongest: defaults, the property's options, its .config, QUENCH_CONFIG,
 * each --config, QUENCH_* variables, flags. Within a config, `properties` is the stronger part. */
#ifndef QN_CONFIG_SETTINGS_H
#define QN_CONFIG_SETTINGS_H

#include "base/arena.h"
#include "config/options.h"
#include "config/yaml_reader.h"
#include "search/explore.h"

/* The section of a config that has the weights of the moves. */
#define QN_MOVES_SECTION "moves"

typedef struct qn_assignment {
    const char *pattern; /* of the properties that it is for; NULL for all */
    const char *section; /* a strategy's name or QN_MOVES_SECTION; NULL for an option */
    const char *key;
    const char *text;
    const char *origin; /* such as "quench.yaml:3:8" or "--steps" */
    qn_setting value;
    size_t rank; /* once resolved: higher if stronger, and equal within one part of one source */
} qn_assignment;

/* Whether it says how to search: the strategy, its keys, or the moves. */
static inline bool qn_configures_strategy(const qn_assignment *assignment) {
    return assignment->section != NULL ||
           assignment->key == qn_option_table[QN_OPTION_STRATEGY].name;
}

static inline bool qn_is_one_name(const char *pattern) {
    return pattern != NULL && strpbrk(pattern, "*?[") == NULL;
}

/* All zeros is empty. */
typedef struct qn_source {
    QN_VEC(qn_assignment) assignments;
    QN_VEC(qn_assignment) patterns; /* each one that a config has, and its origin */
    const char *path;               /* of a config */
    bool takes_lists;               /* as a grid does: each value is then an assignment */
    qn_arena arena;
} qn_source;

/* Reads the assignment's text as its value, and adds it with copies of its text and origin. On
 * failure these functions add the place and the cause to `error`. */
bool qn_source_add(qn_source *source, qn_assignment assignment, const qn_domain *domain,
                   qn_text *error);
bool qn_source_add_option(qn_source *source, const qn_option *option, const char *text,
                          const char *origin, qn_text *error);
bool qn_source_sets(const qn_source *source, qn_option_id option);
/* config.c */
extern const qn_yaml_limits qn_config_limits;
bool qn_source_read_config(qn_source *source, const char *path, qn_text *error);
void qn_source_release(qn_source *source);

/* What comes from outside the program: variables, then flags, and the configs that they name. */
typedef struct qn_overrides {
    qn_source given;
    QN_VEC(qn_source) configs;        /* the weakest first */
    uint64_t seed;                    /* for the properties that are given none */
    const qn_source *strategy_config; /* if not NULL, it alone says how to search */
} qn_overrides;

/* Call this first: environment.c. */
bool qn_overrides_read_environment(qn_overrides *overrides, qn_text *error);
/* The value of a setting's or a flag's QUENCH_* variable. NULL if it is not set, or is empty. */
const char *qn_variable_value(const char *name);
/* Adds a layer over the earlier ones. The path is not copied. */
void qn_overrides_add_config(qn_overrides *overrides, const char *path);
/* Reads the configs. Call this once all are added. */
bool qn_overrides_finish(qn_overrides *overrides, qn_text *error);
void qn_overrides_release(qn_overrides *overrides);

typedef QN_VEC(qn_key_value) qn_key_values;

/* The origin of what a property says in its source. */
#define QN_OWN_OPTIONS "the property's options"

typedef struct qn_settings {
    qn_setting of[QN_OPTION_COUNT];
    bool is_given[QN_OPTION_COUNT]; /* by any source but the defaults */
    const qn_strategy *strategy;
    qn_key_values keys; /* of that strategy */
    qn_key_values move_weights;
    qn_source in_force; /* the assignments that won, with those that say `auto` */
} qn_settings;

/* NULL if no source has the key. */
const qn_assignment *qn_settings_find(const qn_settings *settings, const char *section,
                                      const char *key);

/* Refuses settings in force that cannot all take effect: conflicts.c. A key that a stronger source
 * makes needless becomes `auto`, and so with `is_from_grid` does any needless one. */
bool qn_settle_conflicts(qn_settings *settings, bool is_from_grid, qn_text *error);

/* `settings` starts as zeros, and must be released even on failure. */
bool qn_settings_resolve(qn_settings *settings, const char *property, const qn_options *options,
                         const qn_overrides *overrides, qn_text *error);
void qn_settings_release(qn_settings *settings);

#endif
