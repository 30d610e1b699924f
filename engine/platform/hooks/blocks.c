/* What code built with -fsanitize-coverage=trace-pc calls in each block. The linker takes this file
 * only for such code, which is how the engine knows that there is some. */
#include "platform/hooks/counters.h"

#ifdef __clang__
#define NOT_TRACED __attribute__((no_sanitize("coverage", "address", "undefined")))
#else
#define NOT_TRACED __attribute__((no_sanitize_coverage, no_sanitize("address", "undefined")))
#endif

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
QN_API_ NOT_TRACED void __sanitizer_cov_trace_pc(void) {
    qn_counters_.blocks++;
    qn_profile *profile = qn_counters_.profile;
    if (profile == NULL) {
        return;
    }
    const uintptr_t address = (uintptr_t)__builtin_return_address(0);
    uint32_t slot = (uint32_t)(address * UINT64_C(0x9E3779B97F4A7C15) >> (64 - QN_PROFILE_BITS));
    while (profile->blocks[slot].address != address) {
        if (profile->blocks[slot].address != 0) {
            slot = (slot + 1) % (1U << QN_PROFILE_BITS);
        } else if (profile->used < QN_PROFILE_BLOCKS) {
            profile->blocks[slot].address = address;
            profile->slots[profile->used++] = slot;
        } else {
            return;
        }
    }
    profile->blocks[slot].count++;
}
