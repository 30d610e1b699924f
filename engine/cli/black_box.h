/* A black box: a fuzz harness or another program, which stands in for a test program's properties.
 */
#ifndef QN_CLI_BLACK_BOX_H
#define QN_CLI_BLACK_BOX_H

#include "cli/command.h"
#include "cli/entries.h"

typedef struct qn_black_box qn_black_box;

typedef struct qn_black_box_kind {
    const char *usage;
    /* Names the box, and checks its flags. */
    bool (*prepare)(qn_black_box *box, const qn_invocation *command, qn_text *error);
    void (*body)(void *box);
    /* For a pass: adds why it means nothing, if the code took no input as valid. */
    void (*explain_rejection)(const qn_black_box *box, const qn_result *result, qn_text *why);
    bool is_harness;
} qn_black_box_kind;

struct qn_black_box {
    const qn_black_box_kind *kind;
    qn_text name;
    size_t cost;         /* its place among the kind's */
    bool wants_coverage; /* in this subcommand */
    qn_key_name draw;    /* the name of its input */
    const qn_invocation *command;

    /* Of the grammar, if there is one. */
    qn_text grammar_path;
    qn_text grammar;
    const char *start_rule;
};

/* All that a test program's main() does. */
int qn_black_box_main(qn_black_box *box, int argc, char **argv);

/* black_box.c. These do nothing for a command that has no black box. */

/* Declares its property. */
bool qn_black_box_prepare(const qn_invocation *command, qn_text *error);
/* Gives a trial the defaults that suit it. */
void qn_black_box_plan(const qn_invocation *command, qn_trial *trial);
/* Writes the findings as plain files, and does not let a box pass that rejected everything. */
void qn_black_box_review(const qn_invocation *command, qn_result *result);
void qn_black_box_release(qn_black_box *box);
/* Ends a command line with what it needs to mean the same box. */
void qn_text_add_black_box(qn_text *text, const qn_invocation *command);

/* For a kind's functions. */

typedef struct qn_input_bytes {
    uint8_t *items;
    size_t len;
} qn_input_bytes;

/* Any bytes up to the size, or those of the grammar. */
const qn_gen *qn_inputs_of(const qn_black_box *box, size_t size);
qn_input_bytes qn_draw_input(const qn_black_box *box, const qn_gen *gen);
/* `names` ends with NULL. With no --cost, the box's stays as it is. */
bool qn_choose_cost(qn_black_box *box, const char *const *names, qn_text *error);

/* fuzzer_flags.c: libFuzzer's arguments. */

/* For -name=value. */
bool qn_take_fuzzer_flag(qn_invocation *command, const char *argument, qn_text *error);
/* A folder is a corpus, and a file is to be replayed. */
bool qn_take_fuzzer_path(qn_invocation *command, const char *path, qn_text *error);

#endif
