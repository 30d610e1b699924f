/* What the hooks count for each thread, and the NaNs that stand for a meter that is unavailable. */
#ifndef QN_PLATFORM_HOOKS_COUNTERS_H
#define QN_PLATFORM_HOOKS_COUNTERS_H

#include "platform/hooks/comparisons.h"

#include <stdatomic.h>
#include <string.h>

#ifdef __clang__
#define QN_NOT_TRACED __attribute__((no_sanitize("coverage", "address", "undefined")))
#else
#define QN_NOT_TRACED __attribute__((no_sanitize_coverage, no_sanitize("address", "undefined")))
#endif

enum {
    QN_PROFILE_SLOTS = 1 << 18,
    QN_TRACED_SLOT = QN_PROFILE_SLOTS,
    /* Further blocks of one case count only towards the total. */
    QN_PROFILE_BLOCKS = 1 << 16,
    QN_TRACED_FRAMES = 256,
    /* So many bytes in libc take about as long as a block does. */
    QN_LIBC_BYTES_PER_BLOCK = 32
};

typedef struct qn_block {
    uintptr_t address; /* 0 in a free slot */
    uint64_t count;
} qn_block;

typedef struct qn_call_frames {
    int count;
    void *frames[QN_TRACED_FRAMES];
} qn_call_frames;

/* How often each block has run in one case. All zeros is empty. */
typedef struct qn_profile {
    qn_block slots[QN_PROFILE_SLOTS + 1];
    uint32_t used;
    uint32_t order[QN_PROFILE_BLOCKS]; /* the slots in use, as their blocks first ran */
    bool is_metered;
    bool counts_libc; /* each call of it is a block, whose count is the bytes that it went over */
    bool weighs_libc; /* or else the blocks that those are worth */
    uint64_t libc_bytes;
    uint64_t metered_blocks;
    bool is_timed;
    int64_t metered_ns; /* if so, of all threads and children */

    /* One block may be traced. The call stack is kept of a run in the second quarter of its runs,
     * since the first and the last are often of other callers than most. */
    uintptr_t traced;
    qn_call_frames stack;
    qn_call_frames latest_stack;
} qn_profile;

static inline void qn_profile_clear(qn_profile *profile) {
    for (uint32_t i = profile->used; i-- > 0;) {
        profile->slots[profile->order[i]] = (qn_block){0};
    }
    profile->used = 0;
    profile->stack.count = 0;
}

typedef struct qn_counters {
    uint64_t blocks;
    qn_profile *case_profile;    /* of the running case, or NULL */
    qn_profile *profile;         /* the same, but NULL once a meter has stopped */
    qn_comparisons *comparisons; /* NULL unless the running case notes them */

    /* Whether an allocation is to fail; NULL while none may. */
    bool (*refuses)(uintptr_t caller);

    bool is_metering;
    bool counts_heap;
    uint64_t allocations;
    int64_t heap_bytes;
    int64_t peak_heap_bytes;
} qn_counters;

QN_API_ extern _Thread_local qn_counters qn_counters_ __attribute__((tls_model("initial-exec")));

/* What is counted instead, or for blocks besides, while a meter of all threads runs. */
typedef struct qn_common_counters {
    atomic_bool is_counting;
    _Atomic uint64_t blocks; /* of the other threads */
    _Atomic uint64_t allocations;
    _Atomic int64_t heap_bytes;
    _Atomic int64_t peak_heap_bytes;
} qn_common_counters;

extern qn_common_counters qn_all_threads;

/* blocks.c, which a program lacks if it has a fuzzer's hooks. */
__attribute__((weak)) void qn_count_in_profile(qn_profile *profile, uintptr_t address,
                                               uint64_t count);
/* Referring to these makes the linker take blocks.c and libc.c. */
extern const bool qn_has_block_hooks;
extern const bool qn_counts_libc;

/* heap.c. Sets the counters going, and returns whether malloc then reaches them. */
bool qn_count_heap(void);

typedef enum qn_missing_meter {
    QN_NO_START = 1,
    QN_NO_BLOCKS,
    QN_NO_HEAP,
    QN_NO_STACK
} qn_missing_meter;

/* Arithmetic carries a NaN's low bits along. */
#define QN_MISSING_METER_BITS UINT64_C(0x7FF8514E00000000)

static inline double qn_missing_reading(qn_missing_meter meter) {
    const uint64_t bits = QN_MISSING_METER_BITS | meter;
    double reading = 0;
    memcpy(&reading, &bits, sizeof reading);
    return reading;
}

#endif
