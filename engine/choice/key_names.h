/* The names behind the keys of choice trees, so that a case can be saved by a process that did not
 * draw it. One table serves the program and all that it forks. It takes no lock: a name is checked
 * against its key when it is read. */
#ifndef QN_CHOICE_KEY_NAMES_H
#define QN_CHOICE_KEY_NAMES_H

#include "choice/named.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    QN_KEY_NAME_SLOTS = 4096,
    QN_KEY_NAME_BYTES = 64
};

typedef struct qn_key_name {
    char text[QN_KEY_NAME_BYTES];
} qn_key_name;

typedef struct qn_key_names {
    _Atomic uint32_t keys[QN_KEY_NAME_SLOTS];
    qn_key_name names[QN_KEY_NAME_SLOTS];
    qn_name_lists lists;
} qn_key_names;

/* Call this once before forking. */
qn_key_names *qn_all_key_names(void);

void qn_learn_key_slowly(qn_key_names *table, uint32_t key, const char *name);

static inline void qn_learn_key(qn_key_names *table, uint32_t key, const char *name) {
    if (atomic_load_explicit(&table->keys[key % QN_KEY_NAME_SLOTS], memory_order_relaxed) != key) {
        qn_learn_key_slowly(table, key, name);
    }
}

/* Returns false if no name is known: it was too long, or the table was crowded. */
bool qn_find_key_name(uint32_t key, qn_key_name *name);

#endif
