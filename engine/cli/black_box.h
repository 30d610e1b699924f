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
    /* Has the last word on a trial. It may be NULL. */
    void (*plan)(const qn_invocation *command, qn_trial *trial);
} qn_black_box_kind;

struct qn_black_box {
    const qn_black_box_kind *kind;
    qn_text name;
    qn_text details;     /* lines that follow an error from `prepare` */
    size_t cost;         /* its place among the kind's */
    bool wants_coverage; /* in this subcommand */
    bool has_constants;  /* that are worth trying as words, in its program's file */
    qn_key_name draw;    /* the name of its input */
    const qn_invocation *command;
    const qn_command_files *files; /* NULL in a harness */
    bool reads_arguments;          /* so a flag that is not ours may be its own */
    qn_words own_arguments;        /* which printed commands repeat as they are */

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
/* Makes the trial of its property, with those defaults. */
void qn_black_box_trial(const qn_invocation *command, qn_trial *trial);
/* Writes the findings as plain files, and does not let a box pass that rejected everything. */
void qn_black_box_review(const qn_invocation *command, qn_result *result);
void qn_black_box_release(qn_black_box *box);
/* Ends a command line with what it needs to mean the same box. */
void qn_text_add_black_box(qn_text *text, const qn_invocation *command);

/* For a kind's `prepare`. `names` ends with NULL. With no --cost, the box's stays as it is. */
bool qn_choose_cost(qn_black_box *box, const char *const *names, qn_text *error);

/* inputs.c */

typedef struct qn_input_bytes {
    uint8_t *items;
    size_t len;
} qn_input_bytes;

/* Any bytes up to the size, or those of the grammar. */
const qn_gen *qn_inputs_of(const qn_black_box *box, size_t size);
/* For a kind's `body`. */
qn_input_bytes qn_draw_input(const qn_black_box *box, const qn_gen *gen);

/* Makes the case that runs a file's bytes, whole and unchanged. With no path, it runs what the
 * generator makes of them. */
void qn_make_input_case(const qn_trial *trial, const char *path, const qn_text *bytes,
                        qn_tree *proposal);
/* Whether a case only names its file. `tree` may be NULL. */
bool qn_is_case_of_file(const qn_tree *tree);
/* `bytes` must be empty. */
bool qn_input_of_case(const qn_tree *record, qn_text *bytes, qn_text *error);

/* own_process.c. From now on, a harness's case that crashes in this process or passes the trial's
 * limits is reported before the process ends. `replayed` has the results of a replay so far, and is
 * NULL in a search. A failure goes to the trial's `error`. */
void qn_watch_own_process(const qn_invocation *command, qn_trial *trial, qn_results *replayed);

#endif
