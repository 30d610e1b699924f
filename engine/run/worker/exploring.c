/* An exploration in each isolation. With `worker`, all of it runs in one, so that safety costs
 * nothing until a case dies; the parent then has that case's input, and the best cases. */
#include "run/worker/runner.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/pages.h"
#include "search/wires.h"

#include <signal.h>

/* Memory that no single case accounts for, such as a sanitizer's quarantine or the search's own
 * cases, may pass the limit by this much. */
static const double most_built_up_bytes = 0x1p31;

/* Runs the input that a worker was busy with in a fresh one, to learn what it draws. */
static qn_verdict run_again(const qn_setup *setup, const qn_worker *worker, double hasty_timeout_ms,
                            qn_findings *findings) {
    qn_input input;
    qn_tree proposal = {0};
    qn_outcome outcome = {0};
    qn_runner runner;
    qn_board_take_input(worker->board, &input, &proposal);
    qn_runner_init(&runner, setup);
    runner.hasty_timeout_ms = hasty_timeout_ms;
    runner.executor.execute(&runner.executor, &input, &findings->tree, &outcome, NULL);
    findings->size = input.size;
    qn_runner_release(&runner);
    qn_tree_release(&proposal);
    qn_outcome_release(&outcome);
    return outcome.verdict;
}

/* Lets a worker that is past its memory go on, if its case is not when it runs alone. */
static bool reprieve(const qn_setup *setup, qn_worker *worker, qn_limits *limits) {
    const double limit_bytes = qn_limits_of(setup).memory_bytes;
    if (limits->memory_bytes >= limit_bytes + most_built_up_bytes) {
        return false;
    }
    kill(-worker->process.pid, SIGSTOP);
    qn_findings alone = {0};
    const qn_verdict verdict = run_again(setup, worker, 0, &alone);
    qn_findings_release(&alone);
    if (verdict.kind == QN_VERDICT_FAILED && verdict.cause == QN_CAUSE_MEMORY) {
        return false;
    }
    limits->memory_bytes = QN_MIN(2 * limits->memory_bytes, limit_bytes + most_built_up_bytes);
    kill(-worker->process.pid, SIGCONT);
    return true;
}

static void salvage(const qn_setup *setup, qn_worker *worker, qn_worker_event event,
                    qn_findings *findings) {
    qn_judge_worker(worker, setup, event, &findings->verdict);
    qn_board_take_findings(worker->board, findings);
    if (qn_is_interrupted()) {
        findings->verdict.kind = QN_VERDICT_PASSED;
        findings->ending = QN_ENDED_BY_INTERRUPT;
        /* The case in progress has not run. */
        findings->tally.cases -= QN_MIN(findings->tally.cases, worker->board->beats % 2);
        return;
    }
    findings->ending = QN_ENDED_BY_VERDICT;
    const bool has_hung = findings->verdict.cause == QN_CAUSE_HANG;
    run_again(setup, worker, has_hung ? qn_hasty_timeout(setup, worker->slowest_ms) : 0, findings);
}

static void look(const qn_setup *setup, qn_onlooker *onlooker, const qn_progress *progress) {
    if (onlooker != NULL) {
        onlooker->look(onlooker, progress->journal);
    }
    if (setup->watch != NULL) {
        setup->watch(progress);
    }
}

static void explore_in_worker(const qn_setup *setup, const qn_plan *plan, qn_onlooker *onlooker,
                              qn_findings *findings) {
    qn_worker worker = {0};
    if (!qn_worker_start(&worker, setup->body, plan,
                         setup->passes_on_output ? QN_OUTPUT_PASSED_ON : QN_OUTPUT_DROPPED)) {
        qn_refuse_worker(&findings->verdict);
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_worker_release(&worker);
        return;
    }
    qn_limits limits = qn_limits_of(setup);
    const qn_progress progress = {setup->name, plan, &worker.board->findings,
                                  &worker.board->journal, qn_now_ms()};
    qn_worker_event event = QN_WORKER_IS_BUSY;
    while (event == QN_WORKER_IS_BUSY && !qn_is_interrupted()) {
        event = qn_worker_watch(&worker, &limits);
        if (event == QN_WORKER_SWELLED && reprieve(setup, &worker, &limits)) {
            event = QN_WORKER_IS_BUSY;
        } else if (event == QN_WORKER_IS_BUSY) {
            look(setup, onlooker, &progress);
        }
    }
    if (event == QN_WORKER_ANSWERED) {
        qn_wire_findings(&worker.process.inbox, findings);
    }
    if (event != QN_WORKER_ANSWERED || worker.process.inbox.is_broken) {
        qn_findings_release(findings);
        salvage(setup, &worker, event, findings);
    }
    findings->slowest_ms = worker.slowest_ms;
    qn_worker_release(&worker);
}

/* An executor that lets an onlooker look between cases. */
typedef struct observed {
    qn_executor executor;
    qn_executor *inner;
    qn_onlooker *onlooker;
    const qn_setup *setup;
    qn_progress progress;
    double looked_at_ms;
} observed;

static void execute_observed(qn_executor *executor, const qn_input *input, qn_tree *record,
                             qn_outcome *outcome, qn_shown *shown) {
    observed *self = (observed *)executor;
    const double now_ms = qn_roughly_now_ms();
    if (now_ms != self->looked_at_ms) {
        self->looked_at_ms = now_ms;
        look(self->setup, self->onlooker, &self->progress);
    }
    self->inner->execute(self->inner, input, record, outcome, shown);
}

static void explore_here(const qn_setup *setup, qn_plan plan, qn_onlooker *onlooker,
                         qn_findings *findings) {
    qn_runner runner;
    qn_runner_init(&runner, setup);
    runner.setup.watch = NULL;
    qn_executor *inner = runner.local != NULL ? &runner.local->executor : &runner.executor;
    plan.journal =
        onlooker != NULL || setup->watch != NULL ? qn_pages_map(sizeof *plan.journal, false) : NULL;
    observed outer = {{execute_observed},
                      inner,
                      onlooker,
                      setup,
                      {setup->name, &plan, findings, plan.journal, qn_now_ms()},
                      0};
    qn_explore(&plan, plan.journal != NULL ? &outer.executor : inner, findings);
    qn_pages_unmap(plan.journal, sizeof *plan.journal);
    qn_runner_release(&runner);
}

void qn_explore_isolated(const qn_setup *setup, const qn_plan *plan, qn_onlooker *onlooker,
                         qn_findings *findings) {
    if (setup->isolation == QN_ISOLATION_WORKER) {
        explore_in_worker(setup, plan, onlooker, findings);
    } else {
        explore_here(setup, *plan, onlooker, findings);
    }
}
