/* A body may build its generators for every case, so their languages are compiled only once. */
#include "language/automaton.h"

#include "base/hash.h"

#include <pthread.h>

enum {
    MOST_KEPT_BYTES = 64 << 20,
    SAMPLED_BYTES = 32
};

typedef struct entry {
    qn_text text;
    qn_text rest; /* of its source */
    qn_language *language;
} entry;

static struct {
    pthread_mutex_t lock;
    QN_VEC(entry) entries;
    qn_index places;
    size_t bytes;
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void release_scaffolding(qn_language *language) {
    for (size_t i = 0; i < language->rules.len; i++) {
        QN_RELEASE(&language->rules.items[i].name);
    }
    QN_RELEASE(&language->rules);
    QN_RELEASE(&language->order);
    language->source = NULL;
}

static qn_language *compile(const qn_language_source *source) {
    qn_language *language = QN_NEW(qn_language);
    language->source = source;
    language->encoding = source->encoding;
    language->tag = (uint32_t)qn_hash_string(source->text);
    *QN_PUSH(&language->terms) = (qn_term){.kind = QN_TERM_SEQUENCE};
    QN_RESERVE(&language->parts, 1);
    QN_RESERVE(&language->codes, 1);
    (source->notation == QN_REGEX ? qn_read_regex : qn_read_abnf)(language);
    qn_analyze(language);
    qn_make_automaton(language);
    qn_find_lengths(language);
    release_scaffolding(language);
    return language;
}

void qn_language_free(qn_language *language) {
    QN_RELEASE(&language->error);
    QN_RELEASE(&language->root_place);
    QN_RELEASE(&language->terms);
    QN_RELEASE(&language->parts);
    QN_RELEASE(&language->codes);
    QN_RELEASE(&language->ranked);
    QN_RELEASE(&language->states);
    free(language);
}

static void add_rest(qn_text *rest, const qn_language_source *source) {
    qn_text_add_bytes(
        rest, (const char[]){(char)('0' + source->notation), (char)('0' + source->encoding)}, 2);
    qn_text_add(rest, source->start != NULL ? source->start : "\n");
    for (size_t i = 0; i < source->replaced_count; i++) {
        qn_text_add(rest, "\n");
        qn_text_add(rest, source->replaced[i]);
    }
}

/* Hashing all of a long grammar would take longer than a case. */
static entry *find(const char *text, const qn_text *rest, uint64_t *hash) {
    const size_t len = strlen(text);
    *hash = qn_hash_string(rest->items) + len;
    for (size_t at = 0; at < len; at += len / SAMPLED_BYTES + 1) {
        *hash = *hash * QN_GOLDEN + (uint8_t)text[at];
    }
    for (size_t place;
         (place = qn_index_find(&cache.places, *hash = qn_hash_mix(*hash, 0))) != QN_ABSENT;) {
        entry *each = &cache.entries.items[place];
        if (strcmp(qn_text_string(&each->text), text) == 0 &&
            strcmp(each->rest.items, rest->items) == 0) {
            return each;
        }
    }
    return NULL;
}

qn_language *qn_language_of(const qn_language_source *source, bool *is_kept) {
    qn_text rest = {0};
    add_rest(&rest, source);
    uint64_t hash = 0;
    pthread_mutex_lock(&cache.lock);
    const entry *known = find(source->text, &rest, &hash);
    qn_language *language = known != NULL ? known->language : compile(source);
    *is_kept = known != NULL || cache.bytes < MOST_KEPT_BYTES;
    if (known == NULL && *is_kept) {
        *qn_index_at(&cache.places, hash) = cache.entries.len;
        *QN_PUSH(&cache.entries) = (entry){.rest = rest, .language = language};
        qn_text_add(&QN_LAST(&cache.entries)->text, source->text);
        cache.bytes += sizeof *language + strlen(source->text) +
                       language->terms.capacity * sizeof(qn_term) +
                       language->states.capacity * sizeof(qn_state);
        rest = (qn_text){0};
    }
    pthread_mutex_unlock(&cache.lock);
    QN_RELEASE(&rest);
    return language;
}
