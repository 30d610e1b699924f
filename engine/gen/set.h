/* A map from 64-bit keys to pointers, in the running case's memory. */
#ifndef QN_GEN_SET_H
#define QN_GEN_SET_H

#include "case/running.h"

typedef struct qn_set_entry {
    uint64_t key;
    void *value; /* NULL in an entry that is free */
} qn_set_entry;

/* All zeros is empty. */
typedef struct qn_set {
    qn_set_entry *entries;
    size_t capacity;
    size_t len;
} qn_set;

void *qn_set_find(const qn_set *set, uint64_t key);
/* Returns false, having changed nothing, if the key is there already. `value` must not be NULL. */
bool qn_set_add(qn_set *set, qn_running *run, uint64_t key, void *value);

#endif
