/* Cases, or a whole exploration, in this process. */
#include "exec/executors.h"

#include "base/file.h"
#include "exec/exits.h"
#include "exec/leaks.h"
#include "exec/watchdog.h"
#include "platform/clock.h"
#include "platform/pages.h"

#include <unistd.h>

/* An executor that tells of progress between cases. */
typedef struct reporting {
    qn_executor executor;
    qn_executor *inner;
    const qn_setup *setup;
    qn_progress progress;
    double told_at_ms;
} reporting;

static void execute_reporting(qn_executor *executor, const qn_input *input, qn_tree *record,
                              qn_outcome *outcome, qn_printed *printed) {
    reporting *self = (reporting *)executor;
    const double now_ms = qn_roughly_now_ms();
    if (now_ms != self->told_at_ms) {
        self->told_at_ms = now_ms;
        qn_tell_progress(self->setup, &self->progress);
    }
    self->inner->execute(self->inner, input, record, outcome, printed);
}

void qn_explore_here(const qn_setup *setup, const qn_plan *given, qn_findings *findings) {
    qn_plan plan = *given;
    qn_runner runner;
    qn_runner_init(&runner, setup);
    runner.setup.on_progress = NULL;
    qn_executor *inner =
        runner.local != NULL && !setup->owns_process ? &runner.local->executor : &runner.executor;
    plan.journal = setup->on_progress != NULL ? qn_pages_map(sizeof *plan.journal, false) : NULL;
    reporting outer = {{execute_reporting},
                       inner,
                       setup,
                       {setup->name, &plan, findings, plan.journal, qn_now_ms(), NULL},
                       0};
    qn_explore(&plan, plan.journal != NULL ? &outer.executor : inner, findings);
    qn_leaks_end_exploration(findings);
    qn_pages_unmap(plan.journal, sizeof *plan.journal);
    qn_runner_release(&runner);
}

static void execute_here(qn_executor *executor, const qn_input *input, qn_tree *record,
                         qn_outcome *outcome, qn_printed *printed) {
    const qn_runner *self = (qn_runner *)executor;
    const bool checks_leaks = self->setup.owns_process && !self->setup.body.is_fixture &&
                              qn_leaks_watch(self->setup.body.notices);
    qn_tell_progress(&self->setup, &(qn_progress){.name = self->setup.name});
    qn_go_to_folder(self->setup.body.folder);
    if (checks_leaks) {
        qn_leaks_begin_case();
    }
    qn_watchdog_begin_case(self->local);
    self->local->executor.execute(&self->local->executor, input, record, outcome, printed);
    qn_watchdog_end_case();
    if (checks_leaks) {
        qn_leaks_end_case(self->local, &outcome->verdict);
    }
    qn_go_to_folder(self->folder); /* the store and the results have paths from there */
}

static void begin_here(qn_runner *runner) {
    runner->executor.execute = execute_here;
    runner->local = qn_running_create(runner->setup.body);
    runner->folder = runner->setup.owns_process ? getcwd(NULL, 0) : NULL;
    qn_exits_catch();
}

const qn_isolation qn_isolation_none = {begin_here, qn_explore_here};
