/* The one table of options. It feeds qn_options, the config file, the QUENCH_* variables, the flags
 * and --help. */
#ifndef QN_CONFIG_OPTIONS_H
#define QN_CONFIG_OPTIONS_H

#include "base/text.h"

#include <quench/options.h>
#include <quench/strategy.h>

typedef enum qn_option_id {
    QN_OPTION_TESTS,
    QN_OPTION_STEPS,
    QN_OPTION_RESTARTS,
    QN_OPTION_STRATEGY,
    QN_OPTION_SEED,
    QN_OPTION_MAX_SIZE,
    QN_OPTION_MAX_SHRINKS,
    QN_OPTION_TIME_LIMIT_MS,
    QN_OPTION_STOP_AT,
    QN_OPTION_SHRINK_LIMIT_MS,
    QN_OPTION_ISOLATION,
    QN_OPTION_CASE_TIMEOUT_MS,
    QN_OPTION_MEMORY_LIMIT_MB,
    QN_OPTION_GROWTH,
    QN_OPTION_DESCRIPTIONS,
    QN_OPTION_MAX_DESCRIPTIONS,
    QN_OPTION_CORPUS,
    QN_OPTION_DICTIONARY,
    QN_OPTION_SYNC_MS,
    QN_OPTION_GRAMMAR,
    QN_OPTION_GUIDED,
    QN_OPTION_PARETO,
    QN_OPTION_STRICT,
    QN_OPTION_KEEP_GOING,
    QN_OPTION_COUNT
} qn_option_id;

typedef enum qn_value_kind {
    QN_VALUE_COUNT, /* `none` is 0 */
    QN_VALUE_LIMIT, /* `none` is QN_UNLIMITED */
    QN_VALUE_SEED,
    QN_VALUE_LEVEL, /* any number, or `none` */
    QN_VALUE_NUMBER,
    QN_VALUE_NAME,
    QN_VALUE_SWITCH, /* true or false, whose count is 1 or 0; its flag needs no value */
    QN_VALUE_PATHS, /* with colons between them, or `none`; the setting's name is the text itself */
    QN_VALUE_GROWTH /* a name or `none`, whose count is its qn_growth */
} qn_value_kind;

/* What may be written as a value. */
typedef struct qn_domain {
    qn_value_kind kind;
    double min;
    double max;
    const char *const *(*names)(void);
} qn_domain;

typedef struct qn_option {
    const char *name;
    size_t offset; /* in qn_options */
    qn_domain domain;
    const char *default_text;
    const char *help;
} qn_option;

extern const qn_option qn_option_table[QN_OPTION_COUNT];

/* A value of an option or of a key. */
typedef struct qn_setting {
    bool is_set; /* false for `auto`, and for a level that is `none` */
    uint64_t count;
    double number; /* for a count too */
    const char *name;
} qn_setting;

extern const qn_domain qn_move_weights;

/* By a name that is the table's own string. Any other key counts as a number. */
qn_value_kind qn_kind_of_option(const char *key);
bool qn_takes_none(const qn_domain *domain);
qn_domain qn_domain_of_key(const qn_key *key);

/* Reads a value as people write it. If it is wrong, this adds what was expected to `error`. */
bool qn_setting_parse(const qn_domain *domain, const char *text, qn_setting *setting,
                      qn_text *error);

/* Adds the text of an option's value in a qn_options. Returns false if it is left at its default.
 */
bool qn_option_text(const qn_option *option, const qn_options *options, qn_text *text);

/* Adds an option's name as a flag, "--max-size", or as a variable, "QUENCH_MAX_SIZE". */
void qn_text_add_flag(qn_text *text, const char *name);
void qn_text_add_variable(qn_text *text, const char *name);

/* The classes of growth as people write them, from QN_O_1 on, and ending with NULL. */
extern const char *const qn_growth_names[];

static inline const char *qn_growth_name(qn_growth growth) {
    return qn_growth_names[growth - QN_O_1];
}

#endif
