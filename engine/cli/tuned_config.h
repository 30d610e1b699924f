/* The config that `tune` writes. It changes only the lines that it wrote itself for the properties
 * that it has tuned again, so other properties' entries and whatever the user has added all stay.
 */
#ifndef QN_CLI_TUNED_CONFIG_H
#define QN_CLI_TUNED_CONFIG_H

#include "cli/command.h"

/* Whether these properties' entries can be written there, with nothing of the user's lost. */
bool qn_check_tuned_config(const char *path, const qn_words *properties, qn_text *error);

/* Writes the entries of the results that have been tuned, if any. Returns false, having complained,
 * if it cannot. */
bool qn_write_tuned_config(const qn_invocation *command, const qn_results *results);

#endif
