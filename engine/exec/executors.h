/* Where cases run. Each kind of executor is one file, and one row in runner.c. */
#ifndef QN_EXEC_EXECUTORS_H
#define QN_EXEC_EXECUTORS_H

#include "exec/runner.h"

struct qn_isolation {
    /* Gives a runner, which has only its setup, its `execute`. */
    void (*begin)(qn_runner *runner);
    void (*explore)(const qn_setup *setup, const qn_plan *plan, qn_findings *findings);
};

extern const qn_isolation qn_isolation_worker;
extern const qn_isolation qn_isolation_case;
extern const qn_isolation qn_isolation_none;

/* The search runs in this process, and gives each case to the setup's executor: in_process.c. */
void qn_explore_here(const qn_setup *setup, const qn_plan *given, qn_findings *findings);
/* The search runs in a worker, along with its cases: exploring.c. */
void qn_explore_in_worker(const qn_setup *setup, const qn_plan *plan, qn_findings *findings);

#endif
