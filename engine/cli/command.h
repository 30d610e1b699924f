/* The test program's command line, and the subcommands that act on it. */
#ifndef QN_CLI_COMMAND_H
#define QN_CLI_COMMAND_H

#include "run/property.h"
#include "run/settings.h"

enum {
    QN_EXIT_PASSED = 0,
    QN_EXIT_FAILED = 1,
    QN_EXIT_MISUSE = 2,
    QN_EXIT_INTERRUPTED = 130
};

typedef QN_VEC(const char *) qn_words;

typedef struct qn_command {
    const char *program;
    const struct qn_subcommand *subcommand;
    qn_words operands;
    qn_words filters;
    const char *json;
    const char *verbose; /* a flag with no value is not NULL if it was given */
    const char *help;
    const char *version;
    qn_overrides overrides;
} qn_command;

typedef struct qn_subcommand {
    const char *name;
    const char *operands; /* as --help names them; NULL if it takes none */
    const char *help;
    int (*run)(const qn_command *command);
} qn_subcommand;

/* Ends with one that has no name: program.c. */
extern const qn_subcommand qn_subcommands[];

/* flags.c */

/* `command` starts as zeros, and must be released even on failure. */
bool qn_command_parse(qn_command *command, int argc, char **argv, qn_text *error);
void qn_command_release(qn_command *command);
void qn_text_add_help(qn_text *text, const char *program);

/* program.c */

typedef QN_VEC(const qn_property *) qn_selection;

/* The properties that the filters match. Returns false, having complained, if there are none. */
bool qn_select_properties(const qn_command *command, qn_selection *selection);

/* Prints and empties the text. */
void qn_print(qn_text *text);
/* Prints "quench: " and a line on standard error, and returns QN_EXIT_MISUSE. */
int qn_complain(const char *format, ...) QN_PRINTF_(1, 2);

/* The subcommands, a file each. */
int qn_run_subcommand(const qn_command *command);

#endif
