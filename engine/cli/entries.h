/* What the main() of quench::harness and of the `quench` command call. Each is linked statically,
 * and built with the library, so users never see these. */
#ifndef QN_CLI_ENTRIES_H
#define QN_CLI_ENTRIES_H

#include <quench/base.h>

typedef int qn_test_one_input(const uint8_t *bytes, size_t len);
typedef size_t qn_custom_mutator(uint8_t *bytes, size_t len, size_t most_len, unsigned seed);

/* `mutator` may be NULL. */
QN_API_ int qn_harness_main_(int argc, char **argv, qn_test_one_input *test,
                             qn_custom_mutator *mutator);
/* Makes one of the search's own moves, and returns the new length. */
QN_API_ size_t qn_mutate_bytes_(uint8_t *bytes, size_t len, size_t most_len);

QN_API_ int qn_command_main_(int argc, char **argv);

#endif
