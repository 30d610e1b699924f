/* The parent's side of a worker: starting it, and watching it for a death, a hang or a blow-up. */
#ifndef QN_EXEC_WORKER_H
#define QN_EXEC_WORKER_H

#include "exec/inside.h"
#include "exec/process.h"

typedef enum qn_output_use {
    QN_OUTPUT_DROPPED,
    QN_OUTPUT_PASSED_ON, /* to standard error */
    QN_OUTPUT_CAPTURED
} qn_output_use;

/* All zeros is no worker. */
typedef struct qn_worker {
    qn_process process;
    qn_shared_memory *shared;
    int output; /* the pipe that is captured, or -1 */
    qn_text captured;
    uint64_t uncaptured_bytes; /* from the middle of it */

    uint64_t bytes_at_start; /* of resident memory; 0 until it is first looked at */
    uint64_t progress;       /* as last seen */
    double stalled_ms;
    double core_wait_ms; /* in all, as of the last look */
    double slowest_ms;   /* of the cases that ended */
    uint64_t served;     /* single cases */
} qn_worker;

/* Returns false and sets errno on failure. The shared memory is kept from worker to worker. */
bool qn_worker_start(qn_worker *worker, qn_body body, const qn_plan *plan, qn_output_use output);

typedef struct qn_limits {
    double case_ms;
    double memory_bytes;     /* beyond what the worker had at its start */
    bool draws_are_progress; /* so a case may take longer in all, while it keeps drawing */
} qn_limits;

typedef enum qn_worker_event {
    QN_WORKER_IS_BUSY,
    QN_WORKER_ANSWERED, /* in the process's inbox */
    QN_WORKER_DIED,
    QN_WORKER_HUNG,
    QN_WORKER_OVER_MEMORY
} qn_worker_event;

/* Waits for an event, but for no longer than one tick. */
qn_worker_event qn_worker_watch(qn_worker *worker, const qn_limits *limits);

/* Ends the process, if there is one, and returns its status. */
int qn_worker_stop(qn_worker *worker);
/* Adds what a worker that has stopped wrote. The middle of a long output is left out. */
void qn_worker_take_output(qn_worker *worker, qn_text *output);
void qn_worker_release(qn_worker *worker);

#endif
