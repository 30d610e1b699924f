/* Config files: what the keys of a YAML document assign. */
#include "config/settings.h"

#include "base/names.h"
#include "config/yaml_reader.h"
#include "mutate/mutator.h"
#include "search/registry.h"

#include <stdio.h>

enum {
    CONFIG_FORMAT = 1
};

const qn_yaml_limits qn_config_limits = {.bytes = 1 << 20, .depth = 16, .nodes = 50000};

typedef struct config {
    qn_source *source;
    const char *path;
    qn_text *error;
} config;

typedef QN_VEC(const char *) name_list;

/* The keys that one mapping may have, and what to do with each. */
typedef struct section {
    const char *title;
    const char *pattern;
    const qn_strategy *strategy;
    name_list keys;
    bool (*read)(config *self, const struct section *in, size_t key, const qn_yaml *value);
} section;

static const char *origin_of(const config *self, const qn_yaml *node) {
    qn_text origin = {0};
    qn_text_format(&origin, "%s:%u:%u", self->path, node->line, node->column);
    const char *copy = qn_arena_copy_string(&self->source->arena, origin.items);
    QN_RELEASE(&origin);
    return copy;
}

static bool expect_mapping(config *self, const qn_yaml *node, const char *title) {
    return node->kind == QN_YAML_MAPPING || node->kind == QN_YAML_NULL ||
           qn_yaml_refuse(self->error, self->path, node, "expected `key: value` lines in %s",
                          title);
}

static bool read_pair(config *self, const section *in, const qn_yaml *mapping, uint32_t at) {
    const qn_yaml *key = &mapping->children[at];
    const size_t place = qn_name_place(in->keys.items, key->text);
    if (in->keys.items[place] == NULL) {
        qn_yaml_refuse(self->error, self->path, key, "unknown key \"%.100s\" in %s; ", key->text,
                       in->title);
        qn_text_add_suggestion(self->error, in->keys.items, key->text);
        return false;
    }
    for (const qn_yaml *earlier = mapping->children; earlier < key; earlier += 2) {
        if (qn_same_name(earlier->text, key->text)) {
            return qn_yaml_refuse(self->error, self->path, key,
                                  "%s is given twice; it is also on line %u", key->text,
                                  earlier->line);
        }
    }
    return key[1].kind == QN_YAML_NULL || in->read(self, in, place, &key[1]);
}

/* A config of 0.1 may name moves that have been removed. They are dropped here. */
static bool is_removed_move(const config *self, const section *in, const qn_yaml *key) {
    static const char *const removed[] = {"scatter", "stretch", "widen", NULL};
    const char *name = key->kind == QN_YAML_SCALAR && strcmp(in->title, QN_MOVES_SECTION) == 0
                           ? removed[qn_name_place(removed, key->text)]
                           : NULL;
    if (name != NULL) {
        qn_text remark = {0};
        qn_yaml_refuse(&remark, self->path, key, "the move %s has been removed, and is ignored",
                       name);
        (void)fprintf(stderr, "quench: %s\n", remark.items);
        QN_RELEASE(&remark);
    }
    return name != NULL;
}

/* Releases the section's keys. */
static bool read_section(config *self, section *in, const qn_yaml *mapping) {
    *QN_PUSH(&in->keys) = NULL;
    bool is_valid = expect_mapping(self, mapping, in->title);
    for (uint32_t i = 0; i < mapping->count && is_valid; i += 2) {
        is_valid =
            is_removed_move(self, in, &mapping->children[i]) || read_pair(self, in, mapping, i);
    }
    QN_RELEASE(&in->keys);
    return is_valid;
}

static bool assign(config *self, qn_assignment assignment, const qn_domain *domain,
                   const qn_yaml *value) {
    assignment.origin = domain->kind == QN_VALUE_PATHS && assignment.origin != NULL
                            ? assignment.origin
                            : origin_of(self, value);
    if (value->kind == QN_YAML_SEQUENCE && value->count == 0 && domain->kind == QN_VALUE_PATHS) {
        assignment.text = "none";
        return qn_source_add(self->source, assignment, domain, self->error);
    }
    if (value->kind == QN_YAML_SEQUENCE && value->count > 0 &&
        (self->source->takes_lists || domain->kind == QN_VALUE_PATHS)) {
        bool is_valid = true;
        for (uint32_t i = 0; i < value->count && is_valid; i++) {
            is_valid = assign(self, assignment, domain, &value->children[i]);
        }
        return is_valid;
    }
    if (value->kind != QN_YAML_SCALAR) {
        return qn_yaml_refuse(self->error, self->path, value, "expected a single value for %s",
                              assignment.key);
    }
    assignment.text = value->text;
    return qn_source_add(self->source, assignment, domain, self->error);
}

static bool read_inner_key(config *self, const section *in, size_t key, const qn_yaml *value) {
    const qn_domain domain =
        in->strategy != NULL ? qn_domain_of_key(&in->strategy->keys[key]) : qn_move_weights;
    const qn_assignment assignment = {
        .pattern = in->pattern, .section = in->title, .key = in->keys.items[key]};
    return assign(self, assignment, &domain, value);
}

/* A strategy's section, or with none that of the moves. */
static bool read_inner_section(config *self, const char *pattern, const qn_strategy *strategy,
                               const qn_yaml *mapping) {
    section inner = {.title = strategy != NULL ? strategy->name : QN_MOVES_SECTION,
                     .pattern = pattern,
                     .strategy = strategy,
                     .read = read_inner_key};
    for (size_t i = 0; strategy != NULL ? i < strategy->key_count : qn_move_name(i) != NULL; i++) {
        *QN_PUSH(&inner.keys) = strategy != NULL ? strategy->keys[i].name : qn_move_name(i);
    }
    return read_section(self, &inner, mapping);
}

static bool read_settings(config *self, const char *pattern, const qn_yaml *mapping);

static bool read_properties(config *self, const qn_yaml *mapping) {
    bool is_valid = expect_mapping(self, mapping, "properties");
    for (uint32_t i = 0; i < mapping->count && is_valid; i += 2) {
        const qn_yaml *pattern = &mapping->children[i];
        *QN_PUSH(&self->source->patterns) =
            (qn_assignment){.pattern = pattern->text, .origin = origin_of(self, pattern)};
        is_valid = read_settings(self, pattern->text, pattern + 1);
    }
    return is_valid;
}

static bool read_outer_key(config *self, const section *in, size_t key, const qn_yaml *value) {
    const char *name = in->keys.items[key];
    if (key < QN_OPTION_COUNT) {
        const qn_assignment assignment = {.pattern = in->pattern, .key = name};
        return assign(self, assignment, &qn_option_table[key].domain, value);
    }
    if (strcmp(name, "properties") == 0) {
        return read_properties(self, value);
    }
    return strcmp(name, "format") == 0 ||
           read_inner_section(self, in->pattern, qn_find_strategy(name), value);
}

static bool read_settings(config *self, const char *pattern, const qn_yaml *mapping) {
    section outer = {.title = pattern != NULL ? "a property's settings" : "the config",
                     .pattern = pattern,
                     .read = read_outer_key};
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        *QN_PUSH(&outer.keys) = qn_option_table[id].name;
    }
    for (const char *const *name = qn_registered_names(QN_STRATEGIES); *name != NULL; name++) {
        *QN_PUSH(&outer.keys) = *name;
    }
    *QN_PUSH(&outer.keys) = QN_MOVES_SECTION;
    if (pattern == NULL) {
        *QN_PUSH(&outer.keys) = "properties";
        *QN_PUSH(&outer.keys) = "format";
    }
    return read_section(self, &outer, mapping);
}

bool qn_source_read_config(qn_source *source, const char *path, qn_text *error) {
    config self = {.source = source, .path = path, .error = error};
    source->path = path;
    const qn_yaml *root = qn_yaml_read(path, &qn_config_limits, &source->arena, error);
    return root != NULL && qn_yaml_check_format(root, CONFIG_FORMAT, path, error) &&
           read_settings(&self, NULL, root);
}
