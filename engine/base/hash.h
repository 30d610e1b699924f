/* Hashing, and a map from hashes to indexes. Seeds are derived with these functions, so changing
 * one changes what every seed does. */
#ifndef QN_BASE_HASH_H
#define QN_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* The odd number nearest 2^64 divided by the golden ratio. */
#define QN_GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* Folds a value into a hash, with SplitMix64's finalizer. */
static inline uint64_t qn_hash_mix(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash + 1) * QN_GOLDEN + value;
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

/* These are FNV-1a, which is quick on short names. */
#define QN_FNV_START UINT64_C(0xCBF29CE484222325)
#define QN_FNV_PRIME UINT64_C(0x100000001B3)

static inline uint64_t qn_hash_string(const char *string) {
    uint64_t hash = QN_FNV_START;
    for (; *string != '\0'; string++) {
        hash = (hash ^ (unsigned char)*string) * QN_FNV_PRIME;
    }
    return hash;
}

static inline uint64_t qn_hash_bytes(const void *bytes, size_t len) {
    uint64_t hash = QN_FNV_START;
    for (size_t i = 0; i < len; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * QN_FNV_PRIME;
    }
    return hash;
}

#define QN_ABSENT SIZE_MAX

/* All zeros is an empty map. */
typedef struct qn_index {
    struct qn_index_entry *entries;
    size_t capacity;
    size_t len;
} qn_index;

/* The value stored under a hash, which starts as QN_ABSENT. Valid until the next call. */
size_t *qn_index_at(qn_index *index, uint64_t hash);
/* The same, without adding the hash. */
size_t qn_index_find(const qn_index *index, uint64_t hash);
void qn_index_release(qn_index *index);

/* For an index of counts: the count of a key, which starts at 0. */
static inline size_t *qn_index_count(qn_index *index, uint64_t key) {
    size_t *count = qn_index_at(index, key);
    *count = *count != QN_ABSENT ? *count : 0;
    return count;
}

#endif
