#include "report/settings.h"

#include "mutate/mutator.h"
#include "report/json_values.h"
#include "search/registry.h"

#include <inttypes.h>
#include <math.h>

enum {
    COMMENT_COLUMN = 36
};

/* The value as it was understood, however it was spelt. */
/* JSON's strings are YAML's too. */
static void add_quoted(qn_text *text, const char *paths) {
    json_t *string = qn_json_of_text(paths, strlen(paths));
    char *quoted = qn_allocated(json_dumps(string, JSON_ENCODE_ANY));
    qn_text_add(text, quoted);
    free(quoted);
    json_decref(string);
}

static void add_value(qn_text *text, const qn_assignment *given, bool is_seed) {
    const qn_setting *value = &given->value;
    const bool is_paths = qn_kind_of_option(given->key) == QN_VALUE_PATHS;
    if (is_paths && value->name != NULL) {
        add_quoted(text, value->name);
    } else if (is_paths) {
        qn_text_add(text, "none");
    } else if (value->name != NULL) {
        qn_text_add(text, value->name);
    } else if (is_seed) {
        qn_text_format(text, "%" PRIu64, value->count);
    } else {
        qn_text_add(text,
                    value->count == QN_UNLIMITED ? "none" : qn_real_numeral(value->number).text);
    }
}

typedef struct writer {
    qn_text *text;
    const qn_settings *settings;
    int indent;
    bool explains;
} writer;

static void add_setting(const writer *self, const char *section, const char *key,
                        const char *otherwise) {
    const qn_assignment *given = qn_settings_find(self->settings, section, key);
    const bool is_seed = section == NULL && strcmp(key, "seed") == 0;
    /* A config that repeated the source would override a later change to it. */
    if (!self->explains &&
        (given == NULL || is_seed || strcmp(given->origin, QN_OWN_OPTIONS) == 0)) {
        return;
    }
    qn_text *text = self->text;
    const size_t start = text->len;
    qn_text_format(text, "%*s%s: ", self->indent + (section != NULL ? 2 : 0), "", key);
    if (given != NULL) {
        add_value(text, given, is_seed);
    } else {
        qn_text_add(text, otherwise);
    }
    if (self->explains) {
        qn_text_format(text, "%*s# ", QN_MAX(COMMENT_COLUMN - (int)(text->len - start), 1), "");
        qn_text_add_printable(text, given != NULL ? given->origin : "the default");
    }
    qn_text_add(text, "\n");
}

/* A pattern that matches just this name. */
static void add_pattern(qn_text *text, const char *name) {
    qn_text_add(text, "  '");
    for (; *name != '\0'; name++) {
        qn_text_add(text, *name == '\'' ? "'" : strchr("*?[\\", *name) != NULL ? "\\" : "");
        qn_text_add_bytes(text, name, 1);
    }
    qn_text_add(text, "':\n");
}

void qn_text_add_settings(qn_text *text, const qn_settings *settings, const char *property,
                          bool is_only_one, bool explains) {
    const writer self = {text, settings, is_only_one ? 0 : 4, explains};
    const qn_strategy *strategy = settings->strategy;
    if (!is_only_one) {
        add_pattern(text, property);
    }
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        const qn_option *option = &qn_option_table[id];
        if (id == QN_OPTION_STRATEGY && !explains) {
            qn_text_format(text, "%*sstrategy: %s\n", self.indent, "", strategy->name);
        } else {
            add_setting(&self, NULL, option->name, option->default_text);
        }
    }
    if (explains ? strategy->key_count > 0 : settings->keys.len > 0) {
        qn_text_format(text, "%*s%s:\n", self.indent, "", strategy->name);
    }
    for (size_t i = 0; i < strategy->key_count; i++) {
        add_setting(&self, strategy->name, strategy->keys[i].name, "auto");
    }
    if (settings->move_weights.len > 0) {
        qn_text_format(text, "%*s" QN_MOVES_SECTION ":\n", self.indent, "");
    }
    for (size_t i = 0; i < settings->move_weights.len; i++) {
        add_setting(&self, QN_MOVES_SECTION, settings->move_weights.items[i].key, "1");
    }
}

/* The reader takes other spellings too, such as Annealing or a number in quotes. */
static json_t *schema_of_value(const qn_domain *domain, const char *help) {
    if (domain->kind == QN_VALUE_PATHS) {
        return json_pack("{sss[sss]s{ss}}", "description", help, "type", "string", "array", "null",
                         "items", "type", "string");
    }
    if (domain->kind == QN_VALUE_SWITCH) {
        return json_pack("{sss[bbsn]}", "description", help, "enum", true, false, "auto");
    }
    json_t *words = json_pack("[sn]", "auto");
    for (size_t i = 0; domain->names != NULL && domain->names()[i] != NULL; i++) {
        json_array_insert_new(words, i, json_string(domain->names()[i]));
    }
    if (qn_takes_none(domain)) {
        json_array_append_new(words, json_string("none"));
    }
    if (domain->names != NULL) {
        return json_pack("{ssso}", "description", help, "enum", words);
    }
    const bool is_real = domain->kind == QN_VALUE_LEVEL || domain->kind == QN_VALUE_NUMBER;
    json_t *number = json_pack("{ss}", "type", is_real ? "number" : "integer");
    if (isfinite(domain->min)) {
        json_object_set_new(number, "minimum", qn_json_of_number(domain->min));
    }
    if (isfinite(domain->max) && domain->kind != QN_VALUE_SEED) {
        json_object_set_new(number, "maximum", qn_json_of_number(domain->max));
    }
    return json_pack("{sss[o{so}{ssss}]}", "description", help, "anyOf", number, "enum", words,
                     "type", "string", "pattern", "^[-+]?[0-9.][0-9_.eE+-]*$");
}

static json_t *schema_of_mapping(json_t *keys) {
    return json_pack("{s[ss]sosb}", "type", "object", "null", "properties", keys,
                     "additionalProperties", false);
}

static json_t *schema_of_keys(void) {
    json_t *keys = json_object();
    for (const qn_option *option = qn_option_table; option < qn_option_table + QN_OPTION_COUNT;
         option++) {
        json_object_set_new(keys, option->name, schema_of_value(&option->domain, option->help));
    }
    for (const char *const *name = qn_registered_names(QN_STRATEGIES); *name != NULL; name++) {
        const qn_strategy *strategy = qn_find_strategy(*name);
        json_t *own = json_object();
        for (size_t i = 0; i < strategy->key_count; i++) {
            const qn_key *key = &strategy->keys[i];
            const qn_domain domain = qn_domain_of_key(key);
            json_object_set_new(own, key->name,
                                schema_of_value(&domain, key->help != NULL ? key->help : ""));
        }
        json_object_set_new(keys, *name, schema_of_mapping(own));
    }
    json_t *moves = json_array();
    for (size_t i = 0; qn_move_key(i) != NULL; i++) {
        json_array_append_new(moves, json_string(qn_move_key(i)));
    }
    json_object_set_new(
        keys, QN_MOVES_SECTION,
        json_pack("{s[ss]s{so}so}", "type", "object", "null", "propertyNames", "enum", moves,
                  "additionalProperties",
                  schema_of_value(&qn_move_weights, "a factor for the move's odds")));
    return keys;
}

json_t *qn_config_schema(void) {
    json_t *keys = schema_of_keys();
    json_t *references = json_object();
    for (void *at = json_object_iter(keys); at != NULL; at = json_object_iter_next(keys, at)) {
        json_object_set_new(references, json_object_iter_key(at),
                            json_pack("{ss+}", "$ref", "#/properties/", json_object_iter_key(at)));
    }
    json_object_set_new(keys, "format", json_pack("{si}", "const", 1));
    json_object_set_new(
        keys, "properties",
        json_pack("{sss[ss]so}", "description", "settings for the properties that match a pattern",
                  "type", "object", "null", "additionalProperties", schema_of_mapping(references)));
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "A config of Quench");
    json_object_update_new(schema, schema_of_mapping(keys));
    return schema;
}
