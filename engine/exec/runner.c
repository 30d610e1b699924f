#include "exec/runner.h"

#include "base/names.h"
#include "exec/executors.h"
#include "exec/exits.h"

const char *const qn_isolation_names[] = {"worker", "case", "none", NULL};
static const qn_isolation *const isolations[] = {&qn_isolation_worker, &qn_isolation_case,
                                                 &qn_isolation_none};

const qn_isolation *qn_isolation_named(const char *name) {
    return isolations[qn_name_place(qn_isolation_names, name)];
}

void qn_explore_isolated(const qn_setup *setup, const qn_plan *plan, qn_findings *findings) {
    setup->isolation->explore(setup, plan, findings);
}

void qn_runner_init(qn_runner *runner, const qn_setup *setup) {
    *runner = (qn_runner){.setup = *setup};
    setup->isolation->begin(runner);
}

void qn_runner_release(qn_runner *runner) {
    if (runner->local != NULL) {
        qn_running_destroy(runner->local);
        qn_exits_release();
        free(runner->folder);
    }
    qn_worker_release(&runner->worker);
    QN_RELEASE(&runner->request.bytes);
}
