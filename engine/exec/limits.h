/* A worker's limits, and the verdict for one that passes them. */
#ifndef QN_EXEC_LIMITS_H
#define QN_EXEC_LIMITS_H

#include "exec/runner.h"

qn_limits qn_limits_of(const qn_setup *setup);
/* A time in which nearly every case that ends does so, given the slowest that was seen. */
double qn_short_timeout(const qn_setup *setup, double slowest_ms);

/* Stops a worker that has passed its limits or died, and gives the verdict. */
void qn_judge_worker(qn_worker *worker, const qn_setup *setup, qn_worker_event event,
                     qn_verdict *verdict);
/* The verdict for a worker that could not be started, from errno. */
void qn_refuse_worker(qn_verdict *verdict);

/* The verdicts of a case that has passed a limit. */
void qn_judge_hang(qn_verdict *verdict, uint64_t timeout_ms);
void qn_judge_memory(qn_verdict *verdict, uint64_t limit_mb);

#endif
