/* The functions that libFuzzer gives a harness, and those that it looks for in one. */
#include "mains/harness.h"

#include "platform/hooks/comparisons.h"

#include <stdlib.h>

__attribute__((used)) static const bool *const wanted = &qn_notes_comparisons;

/* NOLINTBEGIN(readability-identifier-naming) */
__attribute__((weak)) qn_initializer LLVMFuzzerInitialize;
__attribute__((weak)) qn_custom_mutator LLVMFuzzerCustomMutator;
__attribute__((weak)) qn_custom_crossover LLVMFuzzerCustomCrossOver;

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t len, size_t most_len) {
    return qn_mutate_bytes_(bytes, len, most_len);
}

/* libFuzzer's ends the process, so its callers may well ignore what it returns. */
int LLVMFuzzerRunDriver(int *argc, char ***argv, qn_test_one_input *test) {
    exit(qn_run_harness_(argc, argv, test, true));
}
/* NOLINTEND(readability-identifier-naming) */

/* 101 is the earliest priority that is not reserved. */
__attribute__((constructor(101))) static void begin(void) {
    qn_harness_begin_(LLVMFuzzerInitialize, LLVMFuzzerCustomCrossOver);
}

int qn_run_harness_(int *argc, char ***argv, qn_test_one_input *test, bool has_own_main) {
    qn_harness_initialize_(argc, argv, has_own_main);
    return qn_harness_main_(*argc, *argv, test, LLVMFuzzerCustomMutator);
}
