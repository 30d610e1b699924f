/* Forking an unchanged program where it first reads its input, so that its start-up is paid once.
 *
 * At first the input is an empty pipe, so the program blocks when it reads or opens that. It is
 * then sent a signal, whose handler is in a preloaded library, preloaded/fork_library.c. The
 * handler forks for each input, which is by then a plain file. Each child returns from it, and the
 * kernel restarts the call that was blocked. */
#ifndef QN_PLATFORM_FORK_POINT_H
#define QN_PLATFORM_FORK_POINT_H

#include "platform/supervisor.h"

#include <limits.h>
#include <signal.h>
#include <sys/resource.h>

#define QN_FORK_SIGNAL (SIGRTMAX - 3)

enum {
    /* The library's end of a socket. It is far from the numbers that programs use. */
    QN_FORK_DESCRIPTOR = 197
};

/* The library first sends a bool: whether it can fork. Then it gets this, once. */
typedef struct qn_fork_setup {
    char standard_input[PATH_MAX]; /* empty if the program opens its input itself */
} qn_fork_setup;

/* From then on, each byte asks for a run, and this is the answer. */
typedef struct qn_fork_result {
    int status;
    struct rusage usage;
} qn_fork_result;

/* For the programs that this process starts, while it lives. Returns false and sets errno. */
bool qn_preload(qn_embedded_file library);

/* Whether a process is blocked in reading its standard input, or in opening this pipe. */
bool qn_waits_for_input(pid_t process, const char *pipe_path);

#endif
