/* The subcommand `compare`, of the `quench` command. */
#ifndef QN_CLI_COMPARE_H
#define QN_CLI_COMPARE_H

#include "cli/outsiders.h"
#include "compare/pair.h"

/* All zeros is not open. */
typedef struct qn_versions {
    qn_version_pair pair;
    const qn_invocation *command;
    qn_outsider sides[QN_SIDES];
    qn_words words[QN_SIDES]; /* each ends with NULL */
    qn_texts owned;
    qn_text work_tree; /* of --revision */
} qn_versions;

/* Names the box, and builds and tries both. They must be released even on failure. */
bool qn_versions_open(qn_versions *self, qn_black_box *box, qn_text *error);
void qn_versions_release(qn_versions *self);

/* revision.c */

/* Makes a copy of the repository at --revision in a new `work_tree`, and runs --build there. `here`
 * gets the folder of it that stands for the working one. */
bool qn_build_revision(const qn_invocation *command, qn_text *work_tree, qn_text *here,
                       qn_text *error);
void qn_remove_work_tree(qn_text *work_tree);

#endif
