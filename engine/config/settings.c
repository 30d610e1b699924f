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

/* From the weakest to the strongest. */
typedef QN_VEC(qn_assignment) assignment_list;

/* The names that a pattern may match. */
typedef struct names {
    const char *whole;
    const char *head; /* of a description's name, the part that is its property's */
} names;

static bool is_for(const qn_assignment *assignment, names of) {
    return fnmatch(assignment->pattern, of.whole, 0) == 0 ||
           (of.head != NULL && fnmatch(assignment->pattern, of.head, 0) == 0);
}

static void collect(assignment_list *list, const qn_source *source, names of) {
    const size_t first = list->len;
    for (int with_pattern = 0; with_pattern < 2; with_pattern++) {
        for (size_t i = 0; i < source->assignments.len; i++) {
            qn_assignment each = source->assignments.items[i];
            if (each.pattern == NULL ? !with_pattern : with_pattern && is_for(&each, of)) {
                const bool goes_on = list->len > first && QN_LAST(list)->pattern == each.pattern;
                each.rank = goes_on ? QN_LAST(list)->rank : list->len;
                *QN_PUSH(list) = each;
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

static bool is_overridden(const assignment_list *list, const qn_assignment *assignment) {
    for (const qn_assignment *later = assignment + 1; later < QN_END(list); later++) {
        if (assigns(later, assignment->section, assignment->key)) {
            return true;
        }
    }
    return false;
}

static const char *kept_text(qn_source *kept, const char *text) {
    return text != NULL ? qn_arena_copy_string(&kept->arena, text) : NULL;
}

static void keep_winners(qn_source *kept, const assignment_list *list) {
    for (const qn_assignment *each = list->items; each < QN_END(list); each++) {
        if (!is_overridden(list, each)) {
            qn_assignment *winner = QN_PUSH(&kept->assignments);
            *winner = *each;
            winner->pattern = kept_text(kept, each->pattern);
            winner->text = kept_text(kept, each->text);
            winner->origin = kept_text(kept, each->origin);
            winner->value.name = each->value.name == each->text ? winner->text : each->value.name;
        }
    }
}

static void gather_section(qn_key_values *values, const qn_source *in_force, const char *section) {
    for (size_t i = 0; i < in_force->assignments.len; i++) {
        const qn_assignment *each = &in_force->assignments.items[i];
        if (each->value.is_set && assigns(each, section, each->key)) {
            *QN_PUSH(values) = (qn_key_value){each->key, each->value.number, each->value.name};
        }
    }
}

static void reset_strategy_config(assignment_list *list) {
    for (qn_assignment *each = list->items; each < QN_END(list); each++) {
        each->value.is_set &= !qn_configures_strategy(each);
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

static bool apply(qn_settings *settings, const assignment_list *list, bool is_from_grid,
                  qn_text *error) {
    keep_winners(&settings->in_force, list);
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        const qn_option *option = &qn_option_table[id];
        const qn_assignment *assignment = qn_settings_find(settings, NULL, option->name);
        settings->is_given[id] = assignment != NULL && assignment->value.is_set;
        if (settings->is_given[id]) {
            settings->of[id] = assignment->value;
        } else {
            qn_setting_parse(&option->domain, option->default_text, &settings->of[id], error);
        }
    }
    settings->strategy = qn_find_strategy(settings->of[QN_OPTION_STRATEGY].name);
    const bool is_valid = qn_settle_conflicts(settings, is_from_grid, error);
    gather_section(&settings->keys, &settings->in_force, settings->strategy->name);
    gather_section(&settings->move_weights, &settings->in_force, QN_MOVES_SECTION);
    return is_valid;
}

bool qn_settings_resolve(qn_settings *settings, const char *property, const qn_options *options,
                         const qn_overrides *overrides, qn_text *error) {
    qn_source own = {0};
    qn_source own_config = {0};
    bool is_valid =
        read_options(&own, options, error) &&
        (options->config == NULL || qn_source_read_config(&own_config, options->config, error));
    if (is_valid) {
        qn_text head = {0};
        if (options->described != NULL) {
            qn_text_add_bytes(&head, property, strcspn(property, "/"));
        }
        const names of = {property, head.items};
        assignment_list list = {0};
        collect(&list, &own, of);
        collect(&list, &own_config, of);
        for (size_t i = 0; i < overrides->configs.len; i++) {
            collect(&list, &overrides->configs.items[i], of);
        }
        collect(&list, &overrides->given, of);
        if (overrides->strategy_config != NULL) {
            reset_strategy_config(&list);
            collect(&list, overrides->strategy_config, of);
        }
        is_valid = apply(settings, &list, overrides->strategy_config != NULL, error);
        QN_RELEASE(&head);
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
