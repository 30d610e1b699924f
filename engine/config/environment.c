/* The QUENCH_* variables. */
#include "config/settings.h"

#include "base/names.h"
#include "search/registry.h"

#include <ctype.h>
#include <unistd.h>

#define PREFIX "QUENCH_"

enum {
    /* A shorter part of a name, such as TEMP, may as well be a word of its own. */
    LEAST_PART_LEN = 5
};

const char *qn_variable_value(const char *name) {
    qn_text variable = {0};
    qn_text_add_variable(&variable, name);
    const char *value = getenv(variable.items);
    QN_RELEASE(&variable);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static void add_letters(qn_text *letters, const char *name) {
    for (; *name != '\0'; name++) {
        qn_text_add_bytes(letters, name, isalnum((unsigned char)*name) != 0);
    }
}

/* Whether it is the name misspelt, or with a part left out, as in TIMEOUT for case_timeout_ms. */
static bool resembles(const char *written, const char *name) {
    qn_text part = {0};
    qn_text whole = {0};
    add_letters(&part, written);
    add_letters(&whole, name);
    const bool does = qn_is_misspelling(written, name) ||
                      (part.len >= LEAST_PART_LEN && strcasestr(whole.items, part.items) != NULL);
    QN_RELEASE(&part);
    QN_RELEASE(&whole);
    return does;
}

/* The name that a variable sets, or else the first that it resembles, or NULL. */
static const char *option_like(const char *written) {
    const char *like = NULL;
    for (size_t id = 0; id <= QN_OPTION_COUNT; id++) {
        const char *name = id < QN_OPTION_COUNT ? qn_option_table[id].name : "config";
        if (qn_same_name(written, name) || (like == NULL && resembles(written, name))) {
            like = name;
        }
    }
    return like;
}

/* The section of a config that has a key like this, with or without the section's name; or NULL. */
static const char *section_with(const char *written) {
    for (const char *const *name = qn_registered_names(QN_STRATEGIES); *name != NULL; name++) {
        const qn_strategy *strategy = qn_find_strategy(*name);
        const size_t len = strlen(*name);
        const bool has_section = strncasecmp(written, *name, len) == 0 && written[len] == '_';
        for (size_t i = 0; i < strategy->key_count; i++) {
            if (resembles(has_section ? written + len + 1 : written, strategy->keys[i].name)) {
                return *name;
            }
        }
    }
    return NULL;
}

/* Builds and scripts have variables of their own, such as QUENCH_ROOT, so only one that looks like
 * a setting is refused. */
static bool check_variable(const char *variable, qn_text *error) {
    const char *option = option_like(variable + strlen(PREFIX));
    const char *section = section_with(variable + strlen(PREFIX));
    qn_text right = {0};
    qn_text_add_variable(&right, option != NULL ? option : "");
    const bool is_valid = option != NULL ? strcmp(variable, right.items) == 0 : section == NULL;
    if (!is_valid && option != NULL) {
        qn_text_format(error, "unknown variable %s; did you mean %s?", variable, right.items);
    } else if (!is_valid) {
        qn_text_format(error, "unknown variable %s; the keys of %s are set in a config", variable,
                       section);
    }
    QN_RELEASE(&right);
    return is_valid;
}

static bool check_variables(qn_text *error) {
    bool is_valid = true;
    for (char **each = environ; each != NULL && *each != NULL && is_valid; each++) {
        const char *equals = strchr(*each, '=');
        if (strncmp(*each, PREFIX, strlen(PREFIX)) == 0 && equals != NULL && equals[1] != '\0') {
            qn_text variable = {0};
            qn_text_add_bytes(&variable, *each, (size_t)(equals - *each));
            is_valid = check_variable(variable.items, error);
            QN_RELEASE(&variable);
        }
    }
    return is_valid;
}

bool qn_overrides_read_environment(qn_overrides *overrides, qn_text *error) {
    const char *config = qn_variable_value("config");
    if (config != NULL) {
        qn_overrides_add_config(overrides, config);
    }
    bool is_valid = check_variables(error);
    for (size_t id = 0; id < QN_OPTION_COUNT && is_valid; id++) {
        const qn_option *option = &qn_option_table[id];
        const char *value = qn_variable_value(option->name);
        qn_text variable = {0};
        qn_text_add_variable(&variable, option->name);
        is_valid = value == NULL ||
                   qn_source_add_option(&overrides->given, option, value, variable.items, error);
        QN_RELEASE(&variable);
    }
    return is_valid;
}
