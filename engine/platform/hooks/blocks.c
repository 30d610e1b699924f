/* What code calls in each block, if it is built with -fsanitize-coverage=trace-pc or with clang's
 * trace-pc-guard. */
#include "platform/hooks/callers.h"
#include "platform/hooks/counters.h"
#include "platform/hooks/hooks.h"
#include "platform/stack.h"

const bool qn_has_block_hooks = true;
/* Code that counts blocks may note its comparisons too. */
__attribute__((used)) static const bool *const wanted = &qn_notes_comparisons;

/* Calls are at least four bytes apart, so no two blocks within a megabyte of code share a slot. */
#define HOME_SLOT(address) ((uint32_t)((address) / 4 % QN_PROFILE_SLOTS))

/* For a block's first run in a case, for one whose slot another has, and for the traced one. */
QN_NOT_TRACED __attribute__((noinline)) void
qn_count_in_profile(qn_profile *profile, uintptr_t address, uint64_t count) {
    uint32_t slot = address == profile->traced ? QN_TRACED_SLOT : HOME_SLOT(address);
    while (profile->slots[slot].address != address && profile->slots[slot].address != 0) {
        slot = (slot + 1) % QN_PROFILE_SLOTS;
    }
    qn_block *block = &profile->slots[slot];
    if (block->address == 0) {
        if (profile->used == QN_PROFILE_BLOCKS) {
            return;
        }
        block->address = address;
        profile->order[profile->used++] = slot;
    }
    const uint64_t before = block->count;
    block->count += count;
    if (slot == QN_TRACED_SLOT && (block->count ^ before) > before) { /* it passed a power of two */
        qn_counters_.profile = NULL;
        profile->stack = profile->latest_stack;
        profile->latest_stack.count = qn_call_stack(profile->latest_stack.frames, QN_TRACED_FRAMES);
        profile->stack = before > 0 ? profile->stack : profile->latest_stack;
        qn_counters_.profile = profile;
    }
}

static atomic_bool has_callers;

QN_NOT_TRACED __attribute__((always_inline)) static inline void count_block(uintptr_t address) {
    qn_counters_.blocks++;
    qn_profile *profile = qn_counters_.profile;
    if (profile == NULL) {
        if (!has_callers) {
            has_callers = true;
        }
        if (qn_all_threads.is_counting && !qn_counters_.is_metering) {
            atomic_fetch_add_explicit(&qn_all_threads.blocks, 1, memory_order_relaxed);
        }
        return;
    }
    qn_block *block = &profile->slots[HOME_SLOT(address)];
    if (__builtin_expect(block->address == address, 1)) {
        block->count++;
    } else {
        qn_count_in_profile(profile, address, 1);
    }
}

/* NOLINTBEGIN: the names and the types are the compilers' */
QN_API_ QN_NOT_TRACED void __sanitizer_cov_trace_pc(void) {
    count_block((uintptr_t)__builtin_return_address(0));
}

QN_API_ QN_NOT_TRACED void __sanitizer_cov_trace_pc_guard(uint32_t *guard) {
    (void)guard;
    count_block((uintptr_t)__builtin_return_address(0));
}

QN_API_ QN_NOT_TRACED void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *end) {
    if (start < end) {
        has_callers = true;
    }
}
/* NOLINTEND: the names and the types are the compilers' */

/* The engine must know before any such code has run: a case may not reach it. */
static bool counts_blocks(void) {
    static qn_callee hook = {"__sanitizer_cov_trace_pc", (uintptr_t)__sanitizer_cov_trace_pc, 0};
    if (!has_callers && qn_has_new_caller(&hook)) {
        has_callers = true;
    }
    return has_callers;
}

/* To look now spares each worker its own look. The priority is the first that a program may use. */
__attribute__((constructor(101))) static void look_for_callers(void) {
    qn_hooks_.counts_blocks = counts_blocks;
    counts_blocks();
}
