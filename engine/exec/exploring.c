/* A whole exploration in one worker, so that safety costs nothing until a case dies. The parent
 * then has that case's input, and the best cases. */
#include "exec/executors.h"

#include "exec/limits.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "search/wires.h"

/* Memory that no single case accounts for, such as a sanitizer's quarantine or the search's own
 * cases, may pass the limit by this much. */
static const double most_built_up_bytes = 0x1p31;

/* Runs the input that a worker was busy with in a fresh one, to learn what it draws. */
static qn_verdict run_again(const qn_setup *setup, const qn_input *input, double short_timeout_ms,
                            qn_findings *findings) {
    qn_outcome outcome = {0};
    qn_runner runner;
    qn_runner_init(&runner, setup);
    runner.short_timeout_ms = short_timeout_ms;
    runner.executor.execute(&runner.executor, input, &findings->tree, &outcome, NULL);
    findings->size = input->size;
    qn_runner_release(&runner);
    qn_outcome_release(&outcome);
    return outcome.verdict;
}

/* The case that a worker is busy with. */
typedef struct suspect {
    qn_input input;
    qn_tree proposal;
    bool is_over_memory; /* even when it runs alone */
} suspect;

/* Lets a worker that is past its memory go on, if its case is not when it runs alone. The worker is
 * not stopped meanwhile, since SIGSTOP makes such calls as epoll_wait fail. */
static bool passes_memory_recheck(const qn_setup *setup, const qn_worker *worker, qn_limits *limits,
                                  suspect *busy) {
    const double most_bytes = qn_limits_of(setup).memory_bytes + most_built_up_bytes;
    if (limits->memory_bytes >= most_bytes) {
        return false;
    }
    const uint64_t heartbeat = worker->shared->heartbeat;
    qn_shared_take_input(worker->shared, &busy->input, &busy->proposal);
    /* A case that ends even as it is copied is too short to have taken the memory. */
    if (worker->shared->heartbeat == heartbeat) {
        qn_findings alone = {0};
        const qn_verdict verdict = run_again(setup, &busy->input, 0, &alone);
        busy->is_over_memory =
            verdict.kind == QN_VERDICT_FAILED && verdict.cause == QN_CAUSE_MEMORY;
        qn_findings_release(&alone);
    }
    limits->memory_bytes = QN_MIN(2 * limits->memory_bytes, most_bytes);
    return !busy->is_over_memory;
}

static void recover_findings(const qn_setup *setup, qn_worker *worker, qn_worker_event event,
                             suspect *busy, qn_findings *findings) {
    qn_judge_worker(worker, setup, event, &findings->verdict);
    if (busy->is_over_memory) {
        /* Whatever the worker has met since, this came first. */
        qn_judge_memory(&findings->verdict, setup->memory_limit_mb);
    } else {
        qn_shared_take_input(worker->shared, &busy->input, &busy->proposal);
    }
    qn_shared_take_findings(worker->shared, findings);
    if (qn_is_interrupted()) {
        findings->verdict.kind = QN_VERDICT_PASSED;
        findings->ending = QN_ENDED_BY_INTERRUPT;
        /* The case in progress has not run. */
        findings->tally.cases -= QN_MIN(findings->tally.cases, worker->shared->heartbeat % 2);
        return;
    }
    findings->ending = QN_ENDED_BY_VERDICT;
    const bool has_hung = findings->verdict.cause == QN_CAUSE_HANG;
    run_again(setup, &busy->input, has_hung ? qn_short_timeout(setup, worker->slowest_ms) : 0,
              findings);
}

void qn_explore_in_worker(const qn_setup *setup, const qn_plan *plan, qn_findings *findings) {
    qn_worker worker = {0};
    if (!qn_worker_start(&worker, setup->body, plan,
                         setup->passes_on_output ? QN_OUTPUT_PASSED_ON : QN_OUTPUT_DROPPED)) {
        qn_refuse_worker(&findings->verdict);
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_worker_release(&worker);
        return;
    }
    qn_limits limits = qn_limits_of(setup);
    const qn_progress progress = {
        setup->name, plan, &worker.shared->findings, &worker.shared->journal, qn_now_ms(), NULL};
    suspect busy = {0};
    qn_worker_event event = QN_WORKER_IS_BUSY;
    while (event == QN_WORKER_IS_BUSY && !qn_is_interrupted()) {
        event = qn_worker_watch(&worker, &limits);
        if (event == QN_WORKER_OVER_MEMORY &&
            passes_memory_recheck(setup, &worker, &limits, &busy)) {
            event = QN_WORKER_IS_BUSY;
        } else if (event == QN_WORKER_IS_BUSY) {
            qn_tell_progress(setup, &progress);
        }
    }
    if (event == QN_WORKER_ANSWERED) {
        qn_wire_findings(&worker.process.inbox, findings);
    }
    if (event != QN_WORKER_ANSWERED || worker.process.inbox.is_broken) {
        qn_findings_release(findings);
        recover_findings(setup, &worker, event, &busy, findings);
    }
    qn_tree_release(&busy.proposal);
    findings->slowest_ms = worker.slowest_ms;
    qn_worker_release(&worker);
}
