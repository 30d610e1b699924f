/* A black box's findings as plain files, under libFuzzer's names. */
#ifndef QN_CLI_ARTIFACTS_H
#define QN_CLI_ARTIFACTS_H

#include "cli/command.h"

/* "crash", "timeout" and so on. */
const char *qn_artifact_kind(const qn_verdict *failure);
/* Writes KIND-SHA1, or else the -exact_artifact_path, and leaves its path in `path`. The hash is
 * that of `named_for`. */
bool qn_write_artifact(const qn_invocation *command, const char *kind, const qn_text *named_for,
                       const qn_text *bytes, qn_text *path, qn_text *error);
/* Writes an input into a folder, under its SHA-1. */
bool qn_add_to_corpus(const char *folder, const qn_text *bytes, qn_text *error);

/* Writes all that the flags ask for, and notes the paths in the result. */
void qn_write_artifacts(const qn_invocation *command, qn_result *result);

#endif
