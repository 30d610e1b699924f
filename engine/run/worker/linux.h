/* What workers need that only Linux has. A port rewrites linux.c. */
#ifndef QN_RUN_WORKER_LINUX_H
#define QN_RUN_WORKER_LINUX_H

#include "choice/execution.h"

#include <sys/types.h>

/* Has this process's whole group killed when its parent dies, however that happens. `lifeline` is
 * the reading end of a pipe whose writing end the parent holds. */
void qn_die_with_parent(pid_t parent, int lifeline);

/* The resident memory of a process, or 0 if it cannot be told. */
uint64_t qn_resident_bytes(pid_t process);
/* The most that this process has had. */
uint64_t qn_peak_resident_bytes(void);

/* A file with no name, or -1. */
int qn_memory_file(void);

/* Where the program's own code is, as against its shared libraries'. */
typedef struct qn_program_code {
    uintptr_t base;
    uintptr_t start;
    uintptr_t end;
    uintptr_t entry;
} qn_program_code;

qn_program_code qn_find_program_code(void);

#endif
