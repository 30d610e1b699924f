#include "report/settings.h"

#include "config/settings.h"
#include "mutate/mutator.h"
#include "report/json_values.h"
#include "search/registry.h"

#include <math.h>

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
    for (size_t i = 0; qn_move_name(i) != NULL; i++) {
        json_array_append_new(moves, json_string(qn_move_name(i)));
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
