#include "exec/leaks.h"

#include "exec/process.h"
#include "platform/pages.h"
#include "platform/sanitizers.h"
#include "platform/system.h"

#include <stdatomic.h>

QN_WEAK void __lsan_disable(void); /* NOLINT(bugprone-reserved-identifier) */

enum {
    MOST_BLOCKS = 1 << 22,
    SCRUBBED_BYTES = 1 << 16
};

static struct {
    /* What the case has allocated. LeakSanitizer does not look for pointers in mapped pages. */
    const volatile void **blocks;
    atomic_size_t count;
    atomic_size_t frees;
    atomic_bool is_in_case;
    size_t bytes_before;
    bool has_kept;        /* a case of this exploration left memory that a later one could lose */
    bool has_older_leaks; /* which every check would report again */
    bool are_ignored;
    qn_notices *notices;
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
    leaks.frees++;
}

/* The engine's memory grows in a worker's first cases, which is no reason for a check. Nor may it
 * show in one, as it would if only a shared page points to it. */
static void on_own_block(const void *block) {
    __lsan_ignore_object(block);
    const size_t last = leaks.count - 1;
    if (last < MOST_BLOCKS && leaks.blocks[last] == block) {
        leaks.blocks[last] = NULL;
    }
}

void qn_leaks_ignore(void) {
    leaks.are_ignored = true;
    if (__lsan_disable != NULL) {
        __lsan_disable();
    }
}

bool qn_leaks_watch(qn_notices *notices) {
    if (leaks.are_ignored) {
        return false;
    }
    /* LeakSanitizer stops the threads as a debugger does, and a process can have only one. */
    if (__lsan_do_recoverable_leak_check != NULL && leaks.blocks == NULL && qn_is_traced()) {
        qn_give_notice(notices, QN_NOTICE_NO_LEAK_CHECK);
        return false;
    }
    if (leaks.blocks == NULL && __lsan_do_recoverable_leak_check != NULL) {
        leaks.blocks = qn_pages_map(MOST_BLOCKS * sizeof *leaks.blocks, false);
        __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
        qn_on_own_block = on_own_block;
    }
    leaks.notices = notices;
    return leaks.blocks != NULL;
}

void qn_leaks_begin_case(void) {
    leaks.count = leaks.frees = 0;
    leaks.is_in_case = true;
    leaks.bytes_before = __sanitizer_get_current_allocated_bytes();
}

/* The place of the case's next block that is still allocated; MOST_BLOCKS if there is none. */
static size_t next_kept(size_t from) {
    const size_t count = leaks.count;
    for (size_t i = from; i < QN_MIN(count, (size_t)MOST_BLOCKS); i++) {
        if (leaks.blocks[i] != NULL && __sanitizer_get_ownership(leaks.blocks[i])) {
            return i;
        }
    }
    return MOST_BLOCKS;
}

static void forgive_case(void) {
    for (size_t i = next_kept(0); i < MOST_BLOCKS; i = next_kept(i + 1)) {
        __lsan_ignore_object((const void *)leaks.blocks[i]);
    }
}

/* A pointer that is left in a dead frame would hide its block from the check. */
__attribute__((noinline, no_sanitize_address)) static void scrub_stack(void) {
    char below[SCRUBBED_BYTES];
    qn_wipe(below, sizeof below);
}

/* No one case is to blame. Every check would report it again, so there are no more. */
static void judge_older_leak(qn_verdict *verdict) {
    leaks.has_older_leaks = true;
    if (qn_threads_left_behind() > 0) {
        /* What only those point to looks leaked in a fork. */
        qn_give_notice(leaks.notices, QN_NOTICE_OLDER_LEAK);
    } else {
        qn_verdict_fail(verdict, QN_CAUSE_LEAK, 0,
                        "LeakSanitizer: memory has leaked that an earlier case or the set-up "
                        "allocated; --verbose shows where");
    }
}

static void judge_case(qn_running *run, qn_verdict *verdict) {
    /* So would one in the case's own memory, until that is poisoned. */
    qn_arena_reset(&run->values);
    scrub_stack();
    if (__lsan_do_recoverable_leak_check() == 0) {
        return;
    }
    forgive_case();
    if (__lsan_do_recoverable_leak_check() == 0) {
        qn_verdict_fail(verdict, QN_CAUSE_LEAK, 0, "LeakSanitizer: the case leaked memory");
    } else {
        judge_older_leak(verdict);
    }
}

/* LeakSanitizer counts no small block's bytes unless it is part of AddressSanitizer. */
static bool has_heap_grown(void) {
    return leaks.count > leaks.frees ||
           __sanitizer_get_current_allocated_bytes() > leaks.bytes_before;
}

void qn_leaks_end_case(qn_running *run, qn_verdict *verdict) {
    leaks.is_in_case = false;
    if (verdict->kind != QN_VERDICT_PASSED) {
        forgive_case();
    } else if (has_heap_grown() && next_kept(0) < MOST_BLOCKS) {
        leaks.has_kept = true;
        leaks.has_older_leaks ? qn_give_notice(leaks.notices, QN_NOTICE_OLDER_LEAK)
                              : judge_case(run, verdict);
    }
}

void qn_leaks_end_exploration(qn_findings *findings) {
    const bool must_check = leaks.has_kept && !leaks.has_older_leaks &&
                            findings->verdict.kind == QN_VERDICT_PASSED &&
                            findings->ending != QN_ENDED_BY_INTERRUPT;
    leaks.has_kept = false;
    if (!must_check) {
        return;
    }
    scrub_stack();
    if (__lsan_do_recoverable_leak_check() != 0) {
        judge_older_leak(&findings->verdict);
    }
    if (findings->verdict.kind == QN_VERDICT_FAILED) {
        qn_tree *tree = &findings->tree;
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_tree_clear(tree);
        qn_tree_add(tree, qn_tree_intern(tree, (qn_shape){.kind = QN_NODE_GROUP}), qn_integer(0));
    }
}
