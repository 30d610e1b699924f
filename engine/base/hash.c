#include "base/hash.h"

#include "base/memory.h"

#include <stdbool.h>

enum {
    FIRST_CAPACITY = 16
};

typedef struct qn_index_entry {
    uint64_t hash;
    size_t value;
    bool used;
} entry;

static entry *probe(const qn_index *index, uint64_t hash) {
    const size_t mask = index->capacity - 1;
    size_t at = (size_t)((hash * QN_GOLDEN) >> 32) & mask;
    while (index->entries[at].used && index->entries[at].hash != hash) {
        at = (at + 1) & mask;
    }
    return &index->entries[at];
}

static void grow(qn_index *index) {
    const qn_index old = *index;
    index->capacity = QN_MAX(2 * old.capacity, (size_t)FIRST_CAPACITY);
    index->entries = qn_allocated(calloc(index->capacity, sizeof(entry)));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].used) {
            *probe(index, old.entries[i].hash) = old.entries[i];
        }
    }
    free(old.entries);
}

size_t *qn_index_at(qn_index *index, uint64_t hash) {
    if (2 * index->len >= index->capacity) {
        grow(index);
    }
    entry *found = probe(index, hash);
    if (!found->used) {
        *found = (entry){.hash = hash, .value = QN_ABSENT, .used = true};
        index->len++;
    }
    return &found->value;
}

size_t qn_index_find(const qn_index *index, uint64_t hash) {
    const entry *found = index->len > 0 ? probe(index, hash) : NULL;
    return found != NULL && found->used ? found->value : QN_ABSENT;
}

void qn_index_release(qn_index *index) {
    free(index->entries);
    *index = (qn_index){0};
}
