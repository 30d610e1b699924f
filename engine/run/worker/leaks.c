#include "run/worker/leaks.h"

#include "base/pages.h"
#include "base/sanitizers.h"

#include <stdatomic.h>

enum {
    MOST_BLOCKS = 1 << 22,
    SCRUBBED_BYTES = 1 << 16
};

static struct {
    /* What the case has allocated. LeakSanitizer does not look for pointers in mapped pages. */
    const volatile void **blocks;
    atomic_size_t count;
    atomic_bool is_in_case;
    size_t bytes_before;
    bool has_older_leaks; /* which every check would report again */
} leaks;

static void on_malloc(const volatile void *block, size_t size) {
    (void)size;
    const size_t place = leaks.is_in_case ? leaks.count++ : MOST_BLOCKS;
    if (place < MOST_BLOCKS) {
        leaks.blocks[place] = block;
    }
}

static void on_free(const volatile void *block) {
    (void)block;
}

bool qn_leaks_watch(void) {
    if (leaks.blocks == NULL && __lsan_do_recoverable_leak_check != NULL) {
        leaks.blocks = qn_pages_map(MOST_BLOCKS * sizeof *leaks.blocks, false);
        __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    }
    return leaks.blocks != NULL;
}

void qn_leaks_begin_case(void) {
    leaks.count = 0;
    leaks.is_in_case = true;
    leaks.bytes_before = __sanitizer_get_current_allocated_bytes();
}

static void forgive_case(void) {
    const size_t count = leaks.count;
    for (size_t i = 0; i < QN_MIN(count, (size_t)MOST_BLOCKS); i++) {
        if (__sanitizer_get_ownership(leaks.blocks[i])) {
            __lsan_ignore_object((const void *)leaks.blocks[i]);
        }
    }
}

/* A pointer that is left in a dead frame would hide its block from the check. */
__attribute__((noinline, no_sanitize_address)) static void scrub_stack(void) {
    char below[SCRUBBED_BYTES];
    explicit_bzero(below, sizeof below);
}

void qn_leaks_end_case(qn_running *run, qn_verdict *verdict) {
    leaks.is_in_case = false;
    if (leaks.has_older_leaks || __sanitizer_get_current_allocated_bytes() <= leaks.bytes_before) {
        return;
    }
    if (verdict->kind != QN_VERDICT_PASSED) {
        forgive_case();
        return;
    }
    /* So would one in the case's own memory, until that is poisoned. */
    qn_arena_reset(&run->values);
    scrub_stack();
    if (__lsan_do_recoverable_leak_check() != 0) {
        forgive_case();
        leaks.has_older_leaks = __lsan_do_recoverable_leak_check() != 0;
        if (!leaks.has_older_leaks) {
            qn_verdict_fail(verdict, QN_CAUSE_LEAK, 0, "LeakSanitizer: the case leaked memory");
        }
    }
}
