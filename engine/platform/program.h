/* This program's own file. */
#ifndef QN_PLATFORM_PROGRAM_H
#define QN_PLATFORM_PROGRAM_H

#include <unistd.h>

/* Replaces the process by a new run of its program. Returns only on failure. */
static inline void qn_execute_own_program(char *const *arguments) {
    execv("/proc/self/exe", arguments);
}

#endif
