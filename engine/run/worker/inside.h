/* The worker's side: it runs one whole exploration, or single cases on request. */
#ifndef QN_RUN_WORKER_INSIDE_H
#define QN_RUN_WORKER_INSIDE_H

#include "choice/running.h"
#include "run/worker/board.h"
#include "search/explore.h"

/* What a worker is forked with. */
typedef struct qn_errand {
    qn_body body;
    qn_board *board;
    int output;          /* where the property's standard output and error go */
    bool is_captured;    /* it is the final case's, so it must be whole however the worker dies */
    const qn_plan *plan; /* for an exploration, whose findings are the one answer */
} qn_errand;

/* Otherwise each request is this and an input. Its record and what it shows are left on the board,
 * and the answer is its outcome, and how far the worker's memory has grown at its peak. */
typedef struct qn_request {
    bool shows;
    bool is_last;
} qn_request;

/* For qn_process_start. */
void qn_worker_main(int channel, void *errand);

#endif
