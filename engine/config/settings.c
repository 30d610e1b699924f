#include "config/settings.h"

#include "platform/system.h"
#include "search/registry.h"

#include <fnmatch.h>
#include <unistd.h>

/* A copy of an assignment's text. Paths from one origin add up, as when a flag is repeated. */
static const char *whole_text(qn_source *source, const qn_assignment *assignment,
                              const qn_domain *domain) {
    qn_text text = {0};
    for (size_t i = 0; i < source->assignments.len && domain->kind == QN_VALUE_PATHS; i++) {
        qn_assignment *earlier = &source->assignments.items[i];
        if (earlier->key == assignment->key && strcmp(earlier->origin, assignment->origin) == 0) {
            qn_text_format(&text, "%s:", earlier->text);
            memmove(earlier, earlier + 1, (--source->assignments.len - i) * sizeof *earlier);
        }
    }
    qn_text_add(&text, assignment->text);
    const char *copy = qn_arena_copy_string(&source->arena, qn_text_string(&text));
    QN_RELEASE(&text);
    return copy;
}

bool qn_source_add(qn_source *source, qn_assignment assignment, const qn_domain *domain,
                   qn_text *error) {
    const size_t before = error->len;
    assignment.text = whole_text(source, &assignment, domain);
    qn_text_format(error, "%s: %s ", assignment.origin, assignment.key);
    if (!qn_setting_parse(domain, assignment.text, &assignment.value, error)) {
        return false;
    }
    qn_text_truncate(error, before);
    assignment.origin = qn_arena_copy_string(&source->arena, assignment.origin);
    *QN_PUSH(&source->assignments) = assignment;
    return true;
}

bool qn_source_add_option(qn_source *source, const qn_option *option, const char *text,
                          const char *origin, qn_text *error) {
    const qn_assignment assignment = {.key = option->name, .text = text, .origin = origin};
    return qn_source_add(source, assignment, &option->domain, error);
}

bool qn_source_sets(const qn_source *source, qn_option_id option) {
    for (size_t i = 0; i < source->assignments.len; i++) {
        if (source->assignments.items[i].key == qn_option_table[option].name) {
            return source->assignments.items[i].value.is_set;
        }
    }
    return false;
}

void qn_source_release(qn_source *source) {
    QN_RELEASE(&source->assignments);
    QN_RELEASE(&source->patterns);
    qn_arena_release(&source->arena);
}

void qn_overrides_add_config(qn_overrides *overrides, const char *path) {
    *QN_PUSH(&overrides->configs) = (qn_source){.path = path};
}

bool qn_overrides_finish(qn_overrides *overrides, qn_text *error) {
    /* 32 bits are few enough to type. */
    uint32_t seed = (uint32_t)getpid();
    qn_get_entropy(&seed, sizeof seed);
    overrides->seed = seed;
    bool is_valid = true;
    for (size_t i = 0; i < overrides->configs.len && is_valid; i++) {
        qn_source *config = &overrides->configs.items[i];
        is_valid = qn_source_read_config(config, config->path, error);
    }
    return is_valid;
}

void qn_overrides_release(qn_overrides *overrides) {
    qn_source_release(&overrides->given);
    for (size_t i = 0; i < overrides->configs.len; i++) {
        qn_source_release(&overrides->configs.items[i]);
    }
    QN_RELEASE(&overrides->configs);
}

static bool read_options(qn_source *source, const qn_options *options, qn_text *error) {
    bool is_valid = true;
    for (size_t id = 0; id < QN_OPTION_COUNT && is_valid; id++) {
        const qn_option *option = &qn_option_table[id];
        qn_text text = {0};
        is_valid =
            !qn_option_text(option, options, &text) ||
            qn_source_add_option(source, option, qn_text_string(&text), QN_OWN_OPTIONS, error);
        QN_RELEASE(&text);
    }
    return is_valid;
}

typedef QN_VEC(const qn_assignment *) assignment_list;

static void collect(assignment_list *list, const qn_source *source, const char *property) {
    for (int with_pattern = 0; with_pattern < 2; with_pattern++) {
        for (size_t i = 0; i < source->assignments.len; i++) {
            const qn_assignment *assignment = &source->assignments.items[i];
            if (assignment->pattern == NULL
                    ? !with_pattern
                    : with_pattern && fnmatch(assignment->pattern, property, 0) == 0) {
                *QN_PUSH(list) = assignment;
            }
        }
    }
}

static bool assigns(const qn_assignment *assignment, const char *section, const char *key) {
    const bool in_section = section == NULL || assignment->section == NULL
                                ? section == assignment->section
                                : strcmp(section, assignment->section) == 0;
    return in_section && strcmp(assignment->key, key) == 0;
}

/* The strongest assignment to a key, or NULL if there is none or it says `auto`. */
static const qn_assignment *in_force(const assignment_list *list, const char *section,
                                     const char *key) {
    for (size_t i = list->len; i-- > 0;) {
        const qn_assignment *assignment = list->items[i];
        if (assigns(assignment, section, key)) {
            return assignment->value.is_set ? assignment : NULL;
        }
    }
    return NULL;
}

static void gather_section(qn_key_values *values, const assignment_list *list,
                           const char *section) {
    for (size_t i = 0; i < list->len; i++) {
        const qn_assignment *assignment = list->items[i];
        if (in_force(list, section, assignment->key) == assignment) {
            *QN_PUSH(values) =
                (qn_key_value){assignment->key, assignment->value.number, assignment->value.name};
        }
    }
}

static bool check_temperatures(const assignment_list *list, const char *section, qn_text *error) {
    const qn_assignment *initial = in_force(list, section, "initial_temperature");
    const qn_assignment *final = in_force(list, section, "final_temperature");
    if (initial != NULL && final != NULL && final->value.number > initial->value.number) {
        qn_text_format(error,
                       "%s: final_temperature cannot be %s; expected at most the initial one, %s",
                       final->origin, final->text, initial->text);
        return false;
    }
    return true;
}

static void drop_strategy_config(assignment_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->len; i++) {
        list->items[kept] = list->items[i];
        kept += qn_configures_strategy(list->items[i]) ? 0 : 1;
    }
    list->len = kept;
}

static void keep_winners(qn_source *kept, const assignment_list *list) {
    for (size_t i = 0; i < list->len; i++) {
        const qn_assignment *each = list->items[i];
        if (in_force(list, each->section, each->key) == each) {
            *QN_PUSH(&kept->assignments) =
                (qn_assignment){.section = each->section,
                                .key = each->key,
                                .origin = qn_arena_copy_string(&kept->arena, each->origin),
                                .value = each->value};
            if (each->value.name == each->text) {
                QN_LAST(&kept->assignments)->value.name =
                    qn_arena_copy_string(&kept->arena, each->text);
            }
        }
    }
}

const qn_assignment *qn_settings_find(const qn_settings *settings, const char *section,
                                      const char *key) {
    for (size_t i = 0; i < settings->in_force.assignments.len; i++) {
        if (assigns(&settings->in_force.assignments.items[i], section, key)) {
            return &settings->in_force.assignments.items[i];
        }
    }
    return NULL;
}

static bool apply(qn_settings *settings, const assignment_list *list, qn_text *error) {
    keep_winners(&settings->in_force, list);
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        const qn_option *option = &qn_option_table[id];
        const qn_assignment *assignment = qn_settings_find(settings, NULL, option->name);
        settings->is_given[id] = assignment != NULL;
        if (assignment != NULL) {
            settings->of[id] = assignment->value;
        } else {
            qn_setting_parse(&option->domain, option->default_text, &settings->of[id], error);
        }
    }
    settings->strategy = qn_find_strategy(settings->of[QN_OPTION_STRATEGY].name);
    gather_section(&settings->keys, list, settings->strategy->name);
    gather_section(&settings->move_weights, list, QN_MOVES_SECTION);
    return check_temperatures(list, qn_annealing.name, error);
}

bool qn_settings_resolve(qn_settings *settings, const char *property, const qn_options *options,
                         const qn_overrides *overrides, qn_text *error) {
    qn_source own = {0};
    qn_source own_config = {0};
    bool is_valid =
        read_options(&own, options, error) &&
        (options->config == NULL || qn_source_read_config(&own_config, options->config, error));
    if (is_valid) {
        assignment_list list = {0};
        collect(&list, &own, property);
        collect(&list, &own_config, property);
        for (size_t i = 0; i < overrides->configs.len; i++) {
            collect(&list, &overrides->configs.items[i], property);
        }
        collect(&list, &overrides->given, property);
        if (overrides->strategy_config != NULL) {
            drop_strategy_config(&list);
            collect(&list, overrides->strategy_config, property);
        }
        is_valid = apply(settings, &list, error);
        QN_RELEASE(&list);
    }
    if (!settings->is_given[QN_OPTION_SEED]) {
        settings->of[QN_OPTION_SEED].count = overrides->seed;
    }
    qn_source_release(&own);
    qn_source_release(&own_config);
    return is_valid;
}

void qn_settings_release(qn_settings *settings) {
    qn_source_release(&settings->in_force);
    QN_RELEASE(&settings->keys);
    QN_RELEASE(&settings->move_weights);
}
