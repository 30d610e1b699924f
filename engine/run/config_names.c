#include "run/config_names.h"

#include "base/hash.h"
#include "base/names.h"

typedef struct roster {
    QN_VEC(const char *) names;
    qn_index places;
} roster;

static bool has(const qn_index *index, const char *name) {
    return qn_index_find(index, qn_hash_string(name)) != QN_ABSENT;
}

/* Returns whether it is new. */
static bool add(qn_index *index, const char *name) {
    return name != NULL && ++*qn_index_count(index, qn_hash_string(name)) == 1;
}

/* A property that has an entry of its own was not the one that was meant. */
static const char *meant_by(const char *pattern, const roster *known, const qn_index *entries) {
    if (!qn_is_one_name(pattern) || has(&known->places, pattern)) {
        return NULL;
    }
    for (const char *const *name = known->names.items; name < QN_END(&known->names); name++) {
        if (qn_is_misspelling(pattern, *name) && !has(entries, *name)) {
            return *name;
        }
    }
    return NULL;
}

static bool check(const qn_source *config, const roster *known, qn_text *error) {
    qn_index entries = {0};
    for (size_t i = 0; i < config->patterns.len; i++) {
        add(&entries, config->patterns.items[i].pattern);
    }
    const char *meant = NULL;
    for (size_t i = 0; i < config->patterns.len && meant == NULL; i++) {
        const qn_assignment *entry = &config->patterns.items[i];
        meant = meant_by(entry->pattern, known, &entries);
        if (meant != NULL) {
            qn_text_format(error,
                           "%s: %s matches no property; did you mean %s? If it names another one, "
                           "give %s an entry too, which may be empty",
                           entry->origin, entry->pattern, meant, meant);
        }
    }
    qn_index_release(&entries);
    return meant == NULL;
}

/* If it cannot be read, that is the error of the properties that have it. */
static bool check_own(const char *path, const roster *known, qn_text *error) {
    qn_source config = {0};
    qn_text ignored = {0};
    const bool is_valid =
        !qn_source_read_config(&config, path, &ignored) || check(&config, known, error);
    qn_source_release(&config);
    QN_RELEASE(&ignored);
    return is_valid;
}

bool qn_check_config_names(const qn_property *const *properties, size_t count,
                           const qn_overrides *overrides, qn_text *error) {
    roster known = {0};
    for (size_t i = 0; i < count; i++) {
        if (add(&known.places, properties[i]->head_name)) {
            *QN_PUSH(&known.names) = properties[i]->head_name;
        }
        if (add(&known.places, properties[i]->name)) {
            *QN_PUSH(&known.names) = properties[i]->name;
        }
    }
    qn_index paths = {0};
    bool is_valid = true;
    for (size_t i = 0; i < count && is_valid; i++) {
        const char *path = properties[i]->options.config;
        is_valid = !add(&paths, path) || check_own(path, &known, error);
    }
    for (size_t i = 0; i < overrides->configs.len && is_valid; i++) {
        is_valid = check(&overrides->configs.items[i], &known, error);
    }
    qn_index_release(&paths);
    qn_index_release(&known.places);
    QN_RELEASE(&known.names);
    return is_valid;
}
