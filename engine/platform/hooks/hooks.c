#include "platform/hooks/hooks.h"

#include "platform/hooks/counters.h"

_Thread_local qn_counters qn_counters_;
qn_common_counters qn_all_threads;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
extern void __gcov_dump(void) __attribute__((weak));
extern int __llvm_profile_write_file(void) __attribute__((weak));
/* The linker gives these the bounds of the section. */
extern const char __start_qn_stand_ins[] __attribute__((weak));
extern const char __stop_qn_stand_ins[] __attribute__((weak));
void __sanitizer_cov_trace_pc(void);
QN_API_ void __asan_on_error(void);
QN_API_ void __ubsan_on_report(void);
QN_API_ void __tsan_on_report(const void *report);

void __asan_on_error(void) {
    if (qn_hooks_.on_address_error != NULL) {
        qn_hooks_.on_address_error(__builtin_return_address(0));
    }
}

void __ubsan_on_report(void) {
    if (qn_hooks_.on_undefined_behavior != NULL) {
        qn_hooks_.on_undefined_behavior();
    }
}

void __tsan_on_report(const void *report) {
    (void)report;
    if (qn_hooks_.on_race != NULL) {
        qn_hooks_.on_race();
    }
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void save_coverage(void) {
    if (__gcov_dump != NULL) {
        __gcov_dump();
    }
    if (__llvm_profile_write_file != NULL) {
        __llvm_profile_write_file();
    }
}

/* This makes the linker take blocks.c, for instrumented libraries that it has not met yet. By this
 * name it does not where a fuzzer's runtime has hooks of its own, and then nothing is counted. */
__attribute__((used)) static void (*const wanted)(void) = __sanitizer_cov_trace_pc;

static bool counts_no_blocks(void) {
    return false;
}

static bool is_stand_in(uintptr_t address) {
    return address >= (uintptr_t)__start_qn_stand_ins && address < (uintptr_t)__stop_qn_stand_ins;
}

qn_hooks qn_hooks_ = {
    .save_coverage = save_coverage, .counts_blocks = counts_no_blocks, .is_stand_in = is_stand_in};
