#include "platform/hooks/sizes.h"

#include "platform/hooks/counters.h"

#include <pthread.h>
#include <sys/mman.h>

enum {
    LEAST_BITS = 10
};

#define TAKEN SIZE_MAX

typedef struct entry {
    const void *block;
    size_t bytes;
    uint64_t era; /* an entry of an earlier one is free */
} entry;

typedef struct table {
    entry *entries;
    unsigned bits;
    size_t used;
    uint64_t era;
} table;

static _Thread_local table own_table __attribute__((tls_model("initial-exec"))) = {.era = 1};
/* For a meter of all threads, one of which may free what another has made. */
static table common_table = {.era = 1};
static pthread_mutex_t common_lock = PTHREAD_MUTEX_INITIALIZER;

static table *open_table(void) {
    if (!qn_all_threads.is_counting) {
        return &own_table;
    }
    pthread_mutex_lock(&common_lock);
    return &common_table;
}

static void close_table(const table *self) {
    if (self == &common_table) {
        pthread_mutex_unlock(&common_lock);
    }
}

static size_t capacity_of(const table *self) {
    return self->entries != NULL ? (size_t)1 << self->bits : 0;
}

static entry *entry_for(const table *self, const void *block) {
    size_t at = (size_t)((uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15) >> (64 - self->bits));
    while (self->entries[at].era == self->era && self->entries[at].block != block) {
        at = (at + 1) & (capacity_of(self) - 1);
    }
    return &self->entries[at];
}

static bool is_live(const table *self, const entry *each) {
    return each->era == self->era && each->bytes != TAKEN;
}

static bool make_room(table *self) {
    table larger = {.bits = LEAST_BITS, .era = self->era};
    for (size_t i = 0; i < capacity_of(self); i++) {
        larger.used += is_live(self, &self->entries[i]);
    }
    while ((size_t)1 << larger.bits < 4 * larger.used) {
        larger.bits++;
    }
    larger.entries = mmap(NULL, sizeof(entry) << larger.bits, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (larger.entries == MAP_FAILED) {
        return false;
    }
    for (size_t i = 0; i < capacity_of(self); i++) {
        if (is_live(self, &self->entries[i])) {
            *entry_for(&larger, self->entries[i].block) = self->entries[i];
        }
    }
    if (self->entries != NULL) {
        munmap(self->entries, sizeof(entry) << self->bits);
    }
    *self = larger;
    return true;
}

void qn_sizes_clear(void) {
    table *self = open_table();
    self->era++;
    self->used = 0;
    close_table(self);
}

void qn_sizes_put(const void *block, size_t bytes) {
    table *self = open_table();
    if (2 * self->used < capacity_of(self) || make_room(self)) {
        entry *place = entry_for(self, block);
        self->used += place->era != self->era;
        *place = (entry){block, bytes, self->era};
    }
    close_table(self);
}

bool qn_sizes_take(const void *block, size_t *bytes) {
    table *self = open_table();
    entry *place = self->entries != NULL ? entry_for(self, block) : NULL;
    const bool is_known = place != NULL && is_live(self, place);
    if (is_known) {
        *bytes = place->bytes;
        place->bytes = TAKEN;
    }
    close_table(self);
    return is_known;
}
