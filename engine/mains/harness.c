/* The main() of quench::harness. It has a file to itself, which the linker leaves out of a program
 * that has its own. */
#include "mains/harness.h"

qn_test_one_input LLVMFuzzerTestOneInput; /* NOLINT(readability-identifier-naming) */

int main(int argc, char **argv) {
    return qn_run_harness_(&argc, &argv, LLVMFuzzerTestOneInput, false);
}
