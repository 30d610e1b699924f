/* The whole of the library quench::harness. */
#include "cli/entries.h"
#include "platform/hooks/comparisons.h"

__attribute__((used)) static const bool *const wanted = &qn_notes_comparisons;

/* NOLINTBEGIN(readability-identifier-naming) */
qn_test_one_input LLVMFuzzerTestOneInput;
__attribute__((weak)) qn_custom_mutator LLVMFuzzerCustomMutator;
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t len, size_t most_len) {
    return qn_mutate_bytes_(bytes, len, most_len);
}
/* NOLINTEND(readability-identifier-naming) */

int main(int argc, char **argv) {
    if (LLVMFuzzerInitialize != NULL) {
        LLVMFuzzerInitialize(&argc, &argv);
    }
    return qn_harness_main_(argc, argv, LLVMFuzzerTestOneInput, LLVMFuzzerCustomMutator);
}
