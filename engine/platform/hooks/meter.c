/* quench/meter.h: starting and stopping. It is here so that only programs that use a meter link
 * heap.c and libc.c. */
#include <quench/meter.h>

#include "platform/clock.h"
#include "platform/hooks/counters.h"
#include "platform/sanitizers.h"

#include <pthread.h>

enum {
    /* No more of a stack is painted, and none of its end, where a fault must stay the code's own.
     */
    MOST_PAINTED_BYTES = 1 << 23,
    STACK_END_BYTES = 1 << 16
};

#define PAINT UINT64_C(0xA5C3E187D2B4965A)
#define UNCHECKED __attribute__((noinline, no_sanitize("address", "undefined")))

static _Thread_local struct {
    bool is_running;
    bool has_heap;
    uint64_t blocks;
    int64_t wall_ns;
    int64_t cpu_ns;
    uintptr_t stack_top; /* 0 if the stack is not painted */
    uintptr_t stack_bottom;
} start;

static void start_meters(void) {
    start.is_running = true;
    start.has_heap = qn_count_heap();
    qn_counters *counters = &qn_counters_;
    counters->allocations = 0;
    counters->heap_bytes = counters->peak_heap_bytes = 0;
    qn_profile *profile = counters->profile = counters->case_profile;
    if (profile != NULL && !profile->is_metered) {
        profile->counts_libc &= qn_counts_libc;
        qn_profile_clear(profile); /* what ran before was the set-up */
        profile->is_metered = true;
    }
    start.blocks = counters->blocks;
    start.cpu_ns = qn_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    start.wall_ns = qn_clock_ns(CLOCK_MONOTONIC);
}

void qn_meter_start(void) {
    start.stack_top = 0;
    start_meters();
}

UNCHECKED static void paint_stack(size_t words) {
    volatile uint64_t below[words];
    for (size_t i = 0; i < words; i++) {
        below[i] = PAINT;
    }
    start.stack_bottom = (uintptr_t)below;
} /* NOLINT(clang-analyzer-core.StackAddressEscape): the paint is read after the frame is gone */

static uintptr_t stack_end(void) {
    static _Thread_local void *end;
    pthread_attr_t attributes;
    if (end == NULL && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &(size_t){0});
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)end;
}

void qn_meter_start_with_stack(void) {
    const uintptr_t top = (uintptr_t)__builtin_frame_address(0);
    const uintptr_t end = stack_end();
    qn_meter_start(); /* so that what its first call does leaves no mark */
    if (end != 0 && top - end > 2 * STACK_END_BYTES) {
        const size_t bytes = top - end - STACK_END_BYTES;
        paint_stack((bytes < MOST_PAINTED_BYTES ? bytes : MOST_PAINTED_BYTES) / sizeof(uint64_t));
        start.stack_top = top;
    }
    start_meters();
}

UNCHECKED static double peak_stack(void) {
    const volatile uint64_t *word = (const volatile uint64_t *)start.stack_bottom;
    while ((uintptr_t)word < start.stack_top && *word == PAINT) {
        word++;
    }
    return (double)(start.stack_top - (uintptr_t)word);
}

qn_cost qn_meter_stop(void) {
    const int64_t wall_ns = qn_clock_ns(CLOCK_MONOTONIC);
    const int64_t cpu_ns = qn_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    qn_counters *counters = &qn_counters_;
    counters->counts_heap = false;
    if (!start.is_running) {
        const double none = qn_missing_reading(QN_NO_START);
        return (qn_cost){none, none, none, none, none, none};
    }
    start.is_running = false;
    counters->profile = NULL;
    if (counters->case_profile != NULL) {
        counters->case_profile->metered_blocks = counters->blocks - start.blocks;
    }
    const double no_heap = qn_missing_reading(QN_NO_HEAP);
    return (qn_cost){
        .wall_ns = (double)(wall_ns - start.wall_ns),
        .cpu_ns = (double)(cpu_ns - start.cpu_ns),
        .blocks = __sanitizer_cov_trace_pc != NULL ? (double)(counters->blocks - start.blocks)
                                                   : qn_missing_reading(QN_NO_BLOCKS),
        .allocations = start.has_heap ? (double)counters->allocations : no_heap,
        .peak_heap = start.has_heap ? (double)counters->peak_heap_bytes : no_heap,
        .peak_stack = start.stack_top != 0 ? peak_stack() : qn_missing_reading(QN_NO_STACK),
    };
}
