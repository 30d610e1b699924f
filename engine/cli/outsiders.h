/* Outside subjects, as the `quench` command's flags describe them. */
#ifndef QN_CLI_OUTSIDERS_H
#define QN_CLI_OUTSIDERS_H

#include "cli/black_box.h"
#include "exec/outside.h"

typedef struct qn_outsider {
    qn_outside outside;
    qn_words words; /* its whole command */
    qn_texts owned; /* those of them that were made for it */
} qn_outsider;

/* What runs: `command` ends with NULL, and `call` is FILE:FUNCTION or NULL. */
typedef struct qn_outsider_source {
    const char *const *command;
    const char *call;
    bool speaks;
    const char *folder; /* where a call's module is looked for; NULL for here */
} qn_outsider_source;

/* The name of its folder in the store. */
void qn_text_add_outsider_name(qn_text *name, qn_outsider_source source);

/* Checks the flags that say what a failure is. */
bool qn_check_failing_kinds(const qn_invocation *command, bool speaks, qn_text *error);

/* Tries it, with the box's limits. It must be released even on failure. */
bool qn_outsider_open(qn_outsider *self, qn_black_box *box, qn_outsider_source source,
                      bool wants_counts, qn_text *error);
/* The same as qn_outside_ask, but a rejection that the flags call a failure is one. */
const qn_reply *qn_outsider_ask(qn_outsider *self, const qn_invocation *command,
                                const qn_question *question);
void qn_outsider_release(qn_outsider *self);

#endif
