/* What the main() of quench::harness and of the `quench` command call. Each is linked statically,
 * and built with the library, so users never see these. */
#ifndef QN_CLI_ENTRIES_H
#define QN_CLI_ENTRIES_H

#include <quench/base.h>

typedef int qn_test_one_input(const uint8_t *bytes, size_t len);
typedef int qn_initializer(int *argc, char ***argv);
typedef size_t qn_custom_mutator(uint8_t *bytes, size_t len, size_t most_len, unsigned seed);
typedef size_t qn_custom_crossover(const uint8_t *first, size_t first_len, const uint8_t *second,
                                   size_t second_len, uint8_t *out, size_t most_len, unsigned seed);

/* A harness calls these three in turn, and the first before any code of the user's runs. All of its
 * functions but `test` may be NULL. */
QN_API_ void qn_harness_begin_(qn_initializer *initialize, qn_custom_crossover *crossover);
/* Unless the program has its own main(), this may start it again. */
QN_API_ void qn_harness_initialize_(int *argc, char ***argv, bool has_own_main);
QN_API_ int qn_harness_main_(int argc, char **argv, qn_test_one_input *test,
                             qn_custom_mutator *mutator);
/* Makes one of the search's own moves, and returns the new length. */
QN_API_ size_t qn_mutate_bytes_(uint8_t *bytes, size_t len, size_t most_len);

/* What is built into the command, so that it needs no file beside it. */
typedef struct qn_command_files {
    const struct qn_embedded_file *fork_library;
    const struct qn_embedded_file *python_speaker;
    const struct qn_embedded_file *javascript_speaker;
} qn_command_files;

QN_API_ int qn_command_main_(int argc, char **argv, const qn_command_files *files);

#endif
