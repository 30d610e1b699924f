/* A harness that is called with libFuzzer's arguments. */
#ifndef QN_CLI_FUZZER_H
#define QN_CLI_FUZZER_H

#include "cli/command.h"

/* fuzzer_flags.c */

/* What libFuzzer does when it is given no flag. */
qn_fuzzer_call qn_default_fuzzer_call(void);
/* For -name=value. */
bool qn_take_fuzzer_flag(qn_invocation *command, const char *argument, qn_text *error);
/* A folder is a corpus, and a file is to be replayed. */
void qn_take_fuzzer_path(qn_invocation *command, const char *path);
/* Call this after the last argument. It may pick the subcommand, and touches no file. */
bool qn_finish_fuzzer_call(qn_invocation *command, qn_text *error);
/* Makes those that are missing, which only -create_missing_dirs allows. */
bool qn_make_fuzzer_folders(const qn_invocation *command, qn_text *error);

/* fuzzer_merge.c and fuzzer_minimize.c */
extern const qn_subcommand qn_merge_corpora;
extern const qn_subcommand qn_minimize_crash;

/* fuzzer_ending.c */

/* The files of the folder that --add-to-corpus writes to, or 0 without that flag. */
size_t qn_count_added_to(const qn_invocation *command);
/* Prints what -print_final_stats asks for, and returns the exit status: the given
 * one, unless a flag has another for these results. */
int qn_end_fuzzer_call(const qn_invocation *command, const qn_results *results, int status);

#endif
