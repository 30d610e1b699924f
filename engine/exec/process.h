/* A forked child in a process group of its own, and the messages between it and its parent. It dies
 * with its parent, and so does all that it spawns. */
#ifndef QN_EXEC_PROCESS_H
#define QN_EXEC_PROCESS_H

#include "base/wire.h"

#include <sys/types.h>

/* All zeros is no process. */
typedef struct qn_process {
    pid_t pid;
    int channel;
    int lifeline;
    bool has_hung_up; /* the channel is closed, so a death is near */
    qn_wire inbox;
} qn_process;

/* Call this before opening descriptors for a child. If the host has closed a standard stream, a new
 * one would take its number, and be lost when the child redirects that stream. */
void qn_fill_standard_streams(void);

/* Runs `main` in a child, whose standard input is empty, and which then exits. Returns false and
 * sets errno on failure. */
bool qn_process_start(qn_process *process, void (*main)(int channel, void *context), void *context);

/* Takes what has arrived, without waiting. Returns whether a whole message is in `inbox`, ready for
 * reading. The parent never waits for the channel's end, which a grandchild may hold open. */
bool qn_process_has_answered(qn_process *process);
bool qn_process_has_died(const qn_process *process);

enum {
    /* A host that ignores SIGCHLD gets no statuses. */
    QN_UNKNOWN_STATUS = -1
};

/* Kills the group, if there is a process, and returns its status as waitpid gives it. */
int qn_process_stop(qn_process *process);

/* These wait, and return false if the other side has gone. */
bool qn_send(int channel, const qn_wire *message);
bool qn_receive(int channel, qn_wire *message);

/* The most that the program had at a fork, besides the one that forked. */
unsigned qn_threads_left_behind(void);

#endif
