#include "choice/key_names.h"

#include "choice/tree.h"
#include "platform/pages.h"

#include <pthread.h>

enum {
    PROBES = 16
};

static qn_key_names *all_names;

static void map_names(void) {
    all_names = qn_allocated(qn_pages_map(sizeof *all_names, true));
}

qn_key_names *qn_all_key_names(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, map_names);
    return all_names;
}

void qn_learn_key_slowly(qn_key_names *table, uint32_t key, const char *name) {
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        const uint32_t slot = (key + probe) % QN_KEY_NAME_SLOTS;
        uint32_t held = table->keys[slot];
        if (held == 0 && atomic_compare_exchange_strong(&table->keys[slot], &held, key)) {
            memcpy(table->names[slot].text, name, strnlen(name, QN_KEY_NAME_BYTES - 1));
        }
        if (held == 0 || held == key) {
            return;
        }
    }
}

bool qn_find_key_name(uint32_t key, qn_key_name *name) {
    const qn_key_names *table = qn_all_key_names();
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        const uint32_t slot = (key + probe) % QN_KEY_NAME_SLOTS;
        if (table->keys[slot] == key) {
            *name = table->names[slot];
            name->text[QN_KEY_NAME_BYTES - 1] = '\0';
            return qn_key_of(name->text) == key;
        }
    }
    return false;
}
