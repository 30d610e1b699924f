/* The worker's side: it runs one whole exploration, or single cases on request. */
#ifndef QN_EXEC_INSIDE_H
#define QN_EXEC_INSIDE_H

#include "case/running.h"
#include "exec/shared_memory.h"
#include "search/explore.h"

/* What a worker is forked with. */
typedef struct qn_worker_arguments {
    qn_body body;
    qn_shared_memory *shared;
    int output;          /* where the property's standard output and error go */
    bool is_captured;    /* it is the final case's, so it must be whole however the worker dies */
    const qn_plan *plan; /* for an exploration, whose findings are the one answer */
} qn_worker_arguments;

/* Otherwise each request is this and an input. Its proposal, its record and what it prints go by
 * the shared memory, and the answer is its outcome, and how far the worker's memory has grown at
 * its peak. */
typedef struct qn_request {
    bool shows;
    bool is_last;
} qn_request;

/* If set, each worker calls it before its first case, and outside that case's limits. */
extern void (*qn_on_worker_start)(void);

/* For qn_process_start. */
void qn_worker_main(int channel, void *arguments);

#endif
