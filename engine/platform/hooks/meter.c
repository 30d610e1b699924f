/* quench/meter.h: starting and stopping. It is here so that only programs that use a meter link
 * heap.c and libc.c. */
#include <quench/meter.h>

#include "platform/clock.h"
#include "platform/hooks/counters.h"
#include "platform/hooks/hooks.h"
#include "platform/sanitizers.h"
#include "platform/stack_depth.h"

#include <math.h>

enum {
    /* No more of a stack is painted, and none of its end, where a fault must stay the code's own.
     */
    MOST_PAINTED_BYTES = 1 << 23,
    STACK_END_BYTES = 1 << 16,
    /* To look for work elsewhere takes longer than a meter does. So only the first runs look, and
     * then one in so many. */
    RUNS_PER_LOOK = 64,
    /* Such work counts from this time on, and from one part in so many of the thread's own. */
    LEAST_OTHER_NS = 50000,
    OTHER_PARTS = 4
};

static _Thread_local struct {
    bool has_heap;
    bool has_all_threads;
    bool has_moved_locals; /* to the stack, from where ASan had them */
    uint64_t runs;
    uint64_t blocks;
    int64_t wall_ns;
    int64_t cpu_ns;
    int64_t other_ns;    /* negative if this run does not look at that */
    uintptr_t stack_top; /* 0 if the stack is not painted */
    uintptr_t stack_bottom;
} start;

/* Of the other threads, and of the children that have been waited for. It errs low at a run's end,
 * and high at its start. */
static int64_t cpu_ns_elsewhere(bool is_start) {
    const int64_t own_before = qn_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    const int64_t all = qn_all_cpu_ns();
    return all - (is_start ? own_before : qn_clock_ns(CLOCK_THREAD_CPUTIME_ID));
}

/* A case that leaves early never stops its meter, so each start does this too. */
static void end_modes(void) {
    if (start.has_all_threads) {
        qn_all_threads.is_counting = start.has_all_threads = false;
    }
    if (start.has_moved_locals) {
        __asan_option_detect_stack_use_after_return = 1;
        start.has_moved_locals = false;
    }
}

static void start_meters(void) {
    start.has_heap = qn_count_heap();
    qn_counters *counters = &qn_counters_;
    counters->is_metering = true;
    counters->allocations = 0;
    counters->heap_bytes = counters->peak_heap_bytes = 0;
    qn_profile *profile = counters->profile = counters->case_profile;
    if (profile != NULL && !profile->is_metered) {
        profile->counts_libc &= qn_counts_libc;
        qn_profile_clear(profile); /* what ran before was the set-up */
        profile->is_metered = true;
    }
    const bool looks = start.has_all_threads || (profile != NULL && profile->is_timed) ||
                       ++start.runs < RUNS_PER_LOOK || start.runs % RUNS_PER_LOOK == 0;
    start.other_ns = looks ? cpu_ns_elsewhere(true) : -1;
    start.blocks = counters->blocks;
    start.cpu_ns = qn_clock_ns(CLOCK_THREAD_CPUTIME_ID);
    start.wall_ns = qn_clock_ns(CLOCK_MONOTONIC);
}

void qn_meter_start(void) {
    end_modes();
    start.stack_top = 0;
    start_meters();
}

void qn_meter_start_with_threads(void) {
    qn_meter_start(); /* so that what its first call does is not counted */
    qn_all_threads.blocks = qn_all_threads.allocations = 0;
    qn_all_threads.heap_bytes = qn_all_threads.peak_heap_bytes = 0;
    qn_all_threads.is_counting = start.has_all_threads = true;
    start_meters();
}

void qn_meter_start_with_stack(void) {
    const uintptr_t top = (uintptr_t)__builtin_frame_address(0);
    const uintptr_t end = qn_stack_end();
    qn_meter_start(); /* so that what its first call does leaves no mark */
    if (end != 0 && top - end > 2 * STACK_END_BYTES) {
        const size_t bytes = top - end - STACK_END_BYTES;
        start.stack_bottom =
            qn_paint_stack(bytes < MOST_PAINTED_BYTES ? bytes : MOST_PAINTED_BYTES);
        start.stack_top = top;
    }
    if (&__asan_option_detect_stack_use_after_return != NULL &&
        __asan_option_detect_stack_use_after_return != 0) {
        __asan_option_detect_stack_use_after_return = 0;
        start.has_moved_locals = true;
    }
    start_meters();
}

static double peak_stack(void) {
    return (double)(start.stack_top - qn_deepest_write(start.stack_bottom, start.stack_top));
}

static void add_other_threads(qn_cost *cost, int64_t other_ns) {
    cost->cpu_ns += (double)other_ns;
    cost->blocks += (double)qn_all_threads.blocks;
    cost->allocations += (double)qn_all_threads.allocations;
    cost->peak_heap += (double)qn_all_threads.peak_heap_bytes;
}

qn_cost qn_meter_stop(void) {
    const int64_t wall_ns = qn_clock_ns(CLOCK_MONOTONIC);
    const int64_t cpu_ns = qn_clock_ns(CLOCK_THREAD_CPUTIME_ID) - start.cpu_ns;
    qn_counters *counters = &qn_counters_;
    counters->counts_heap = false;
    if (!counters->is_metering) {
        const double none = qn_missing_reading(QN_NO_START);
        return (qn_cost){none, none, none, none, none, none};
    }
    counters->is_metering = false;
    counters->profile = NULL;
    const double no_heap = qn_missing_reading(QN_NO_HEAP);
    qn_cost cost = {
        .wall_ns = (double)(wall_ns - start.wall_ns),
        .cpu_ns = (double)cpu_ns,
        .blocks = qn_hooks_.counts_blocks() ? (double)(counters->blocks - start.blocks)
                                            : qn_missing_reading(QN_NO_BLOCKS),
        .allocations = start.has_heap ? (double)counters->allocations : no_heap,
        .peak_heap = start.has_heap ? (double)counters->peak_heap_bytes : no_heap,
        .peak_stack = start.stack_top != 0 ? peak_stack() : qn_missing_reading(QN_NO_STACK),
    };
    const int64_t other_ns = start.other_ns >= 0 ? cpu_ns_elsewhere(false) - start.other_ns : 0;
    if (start.has_all_threads) {
        add_other_threads(&cost, other_ns > 0 ? other_ns : 0);
    } else if (other_ns > LEAST_OTHER_NS && other_ns > cpu_ns / OTHER_PARTS &&
               qn_hooks_.on_unmetered_work != NULL) {
        qn_hooks_.on_unmetered_work();
    }
    if (counters->case_profile != NULL && !isnan(cost.blocks)) {
        counters->case_profile->metered_blocks = (uint64_t)cost.blocks;
        counters->case_profile->metered_ns += cpu_ns + (other_ns > 0 ? other_ns : 0);
    }
    end_modes();
    return cost;
}
