#include "gen/set.h"

enum {
    FIRST_CAPACITY = 32
};

static qn_set_entry *entry_for(const qn_set *set, uint64_t key) {
    size_t at = qn_hash_mix(0, key) & (set->capacity - 1);
    while (set->entries[at].value != NULL && set->entries[at].key != key) {
        at = (at + 1) & (set->capacity - 1);
    }
    return &set->entries[at];
}

void *qn_set_find(const qn_set *set, uint64_t key) {
    return set->len > 0 ? entry_for(set, key)->value : NULL;
}

static void grow(qn_set *set, qn_running *run) {
    const qn_set old = *set;
    set->capacity = QN_MAX(4 * old.capacity, (size_t)FIRST_CAPACITY);
    const size_t bytes = set->capacity * sizeof *set->entries;
    set->entries = memset(qn_case_take(run, bytes), 0, bytes);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value != NULL) {
            *entry_for(set, old.entries[i].key) = old.entries[i];
        }
    }
}

bool qn_set_add(qn_set *set, qn_running *run, uint64_t key, void *value) {
    if (2 * set->len >= set->capacity) {
        grow(set, run);
    }
    qn_set_entry *entry = entry_for(set, key);
    if (entry->value != NULL) {
        return false;
    }
    *entry = (qn_set_entry){key, value};
    set->len++;
    return true;
}
