#include "feedback/told.h"

#include "base/hash.h"
#include "feedback/feature.h"
#include "platform/pages.h"

#include <stdatomic.h>
#include <stdio.h>

enum {
    SLOTS = 1 << 18,
    PROBES = 32,
    NAME_BYTES = 1 << 26
};

/* Every block of this process has this bit in its id. */
#define OWN_BLOCK (UINT64_C(1) << 32)

/* All workers share it. */
static struct table {
    _Atomic size_t used_bytes;
    struct slot {
        _Atomic uint64_t id;
        int line;
        _Atomic uint32_t names_end; /* 0 until the rest is there */
        uint32_t function;
        uint32_t file;
    } slots[SLOTS];
    char names[NAME_BYTES];
} * table;

void qn_expect_told_places(void) {
    table = table != NULL ? table : qn_allocated(qn_pages_map(sizeof *table, true));
}

bool qn_has_told_places(void) {
    return table != NULL;
}

static void fill(struct slot *slot, const char *function, const char *file, int line) {
    const size_t lens[] = {strnlen(function, QN_SYMBOL_BYTES - 1),
                           strnlen(file, QN_SYMBOL_BYTES - 1)};
    const size_t bytes = lens[0] + lens[1] + 2;
    const size_t start = atomic_fetch_add(&table->used_bytes, bytes);
    if (start + bytes <= NAME_BYTES) {
        slot->line = line;
        slot->function = (uint32_t)start;
        slot->file = (uint32_t)(start + lens[0] + 1);
        memcpy(table->names + slot->function, function, lens[0]);
        memcpy(table->names + slot->file, file, lens[1]);
        slot->names_end = (uint32_t)(start + bytes);
    }
}

uint64_t qn_tell_place(const char *function, const char *file, int line) {
    const uint64_t hash =
        qn_hash_mix(qn_hash_mix(qn_hash_string(function), qn_hash_string(file)), (uint64_t)line);
    const uint64_t id = qn_block_of(hash & ~OWN_BLOCK) | 1;
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        struct slot *slot = &table->slots[(id / 2 + probe) % SLOTS];
        uint64_t held = 0;
        if (atomic_compare_exchange_strong(&slot->id, &held, id)) {
            fill(slot, function, file, line);
        }
        if (held == 0 || held == id) {
            break;
        }
    }
    return id;
}

bool qn_find_told_place(uint64_t id, qn_symbol *symbol) {
    for (uint64_t probe = 0; table != NULL && (id & OWN_BLOCK) == 0 && probe < PROBES; probe++) {
        const struct slot *slot = &table->slots[(id / 2 + probe) % SLOTS];
        if (slot->id == id && slot->names_end != 0) {
            symbol->line = slot->line;
            symbol->offset = 0;
            symbol->calls_bodies = false;
            (void)snprintf(symbol->function, QN_SYMBOL_BYTES, "%.*s", QN_SYMBOL_BYTES - 1,
                           table->names + slot->function);
            (void)snprintf(symbol->file, QN_SYMBOL_BYTES, "%.*s", QN_SYMBOL_BYTES - 1,
                           table->names + slot->file);
            symbol->is_named = symbol->function[0] != '\0';
            return true;
        }
    }
    return false;
}

void qn_told_release(qn_told *told) {
    QN_RELEASE(&told->counts);
    QN_RELEASE(&told->samples);
    QN_RELEASE(&told->callers);
}
