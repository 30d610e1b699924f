/* The flags that are not options of a property. */
#ifndef QN_CLI_FLAGS_H
#define QN_CLI_FLAGS_H

#include "cli/black_box.h"

#define QN_TUNED_CONFIG "quench-tuned.yaml"

typedef struct qn_flag {
    const char *name;
    const char *value; /* as --help names it; NULL if it takes none */
    /* Keeps the value in its field of the command, or adds to `error` what was expected. */
    bool (*take)(qn_invocation *command, void *field, const char *value, qn_text *error);
    size_t offset;
    const char *subcommands; /* that it is for, each between spaces; NULL for all */
    const char *help;
} qn_flag;

enum {
    /* These come first. The others are only for a harness, or for the quench command. */
    QN_PLAIN_FLAG_COUNT = 29,
    QN_FLAG_COUNT = 41
};

extern const qn_flag qn_flags[];

#endif
