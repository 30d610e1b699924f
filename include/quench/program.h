/* Running another program on an input. docs/programs.md has an example, and the limits.
 *
 * This is no sandbox. Never give a generated input to a program that would execute it, or write
 * files or open connections as it says. */
#ifndef QUENCH_PROGRAM_H
#define QUENCH_PROGRAM_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* Costs include the program's children, and are less what it takes on an empty input. */
typedef struct qn_program_run {
    int status; /* that it exited with */
    double cpu_ns;
    double peak_memory;  /* resident, in bytes */
    double output_bytes; /* on standard output and error together */

    /* The first 16 MB of each, and then a zero byte. */
    const char *output;
    size_t output_len;
    const char *errors;
    size_t errors_len;
} qn_program_run;

/* Runs a command, which ends with NULL, in a scratch folder and with no shell. The input is on
 * standard input, or else in a file whose path stands for @@. A signal, a hang, or too much memory
 * or output fails the case. The result lives until the case ends; outside a case it is NULL. */
QN_API_ const qn_program_run *qn_run_program(const char *const *command, const void *input,
                                             size_t len);

QN_END_DECLS_

#endif
