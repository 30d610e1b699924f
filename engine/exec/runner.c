#include "exec/runner.h"

#include "choice/scalar.h"
#include "exec/death.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "search/wires.h"

#include <errno.h>
#include <inttypes.h>

enum {
    BYTES_PER_MB = 1 << 20,
    /* After an interrupt, a case still gets this long to draw its values. */
    DRAWING_MS = 1000
};

const char *const qn_isolation_names[] = {"worker", "case", "none", NULL};

qn_limits qn_limits_of(const qn_setup *setup) {
    return (qn_limits){.case_ms = (double)setup->case_timeout_ms,
                       .memory_bytes = (double)setup->memory_limit_mb * BYTES_PER_MB};
}

double qn_short_timeout(const qn_setup *setup, double slowest_ms) {
    static const double least_ms = 50;
    const double timeout_ms = (double)setup->case_timeout_ms;
    const double guess_ms = QN_MAX(QN_MAX(timeout_ms / 100, least_ms), 4 * slowest_ms);
    return QN_MIN(guess_ms, timeout_ms);
}

void qn_judge_worker(qn_worker *worker, const qn_setup *setup, qn_worker_event event,
                     qn_verdict *verdict) {
    const int status = qn_worker_stop(worker);
    if (qn_shared_take_crash_record(worker->shared, verdict)) {
        return;
    }
    if (event == QN_WORKER_HUNG) {
        qn_verdict_fail(verdict, QN_CAUSE_HANG, 0,
                        "hung: it did not end within case_timeout_ms, %" PRIu64 " ms",
                        setup->case_timeout_ms);
    } else if (event == QN_WORKER_OVER_MEMORY) {
        qn_verdict_fail(verdict, QN_CAUSE_MEMORY, 0,
                        "ran out of memory: it used more than memory_limit_mb, %" PRIu64 " MB",
                        setup->memory_limit_mb);
    } else if (event == QN_WORKER_ANSWERED) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, 0, "overwrote memory that is Quench's");
    } else {
        qn_death_explain(status, verdict);
    }
}

void qn_refuse_worker(qn_verdict *verdict) {
    qn_verdict_set(verdict, QN_VERDICT_MISUSE, NULL, 0,
                   "cannot start a worker: %s; it takes a fork and %zu MB of address space, which "
                   "`isolation: none` does without",
                   strerror(errno), sizeof(qn_shared_memory) / BYTES_PER_MB);
}

static qn_worker_event await_answer(qn_runner *self) {
    qn_limits limits = qn_limits_of(&self->setup);
    if (self->short_timeout_ms > 0) {
        limits.case_ms = self->short_timeout_ms;
        limits.draws_are_progress = true;
    }
    const double drawn_by_ms = qn_now_ms() + DRAWING_MS;
    qn_worker_event event = QN_WORKER_IS_BUSY;
    while (event == QN_WORKER_IS_BUSY && !(qn_is_interrupted() && qn_now_ms() >= drawn_by_ms)) {
        event = qn_worker_watch(&self->worker, &limits);
    }
    return event;
}

/* Returns what the answer comes to: a peak between two looks at the worker counts too. */
static qn_worker_event read_answer(qn_runner *self, qn_outcome *outcome, bool *is_sound) {
    qn_wire *inbox = &self->worker.process.inbox;
    uint64_t growth = 0;
    qn_wire_outcome(inbox, outcome);
    QN_WIRE(inbox, growth);
    const bool is_over_memory_limit = (double)growth > qn_limits_of(&self->setup).memory_bytes;
    *is_sound = !inbox->is_broken && !is_over_memory_limit;
    return is_over_memory_limit ? QN_WORKER_OVER_MEMORY : QN_WORKER_ANSWERED;
}

static void forget_case(qn_outcome *outcome) {
    outcome->targets.len = 0;
    outcome->features.len = 0;
    outcome->classes.len = 0;
    outcome->has_no_candidate = false;
}

/* Returns false if no worker could be started. */
static bool ask_worker(qn_runner *self, const qn_input *input, qn_outcome *outcome, bool shows) {
    qn_worker *worker = &self->worker;
    qn_request request = {
        .shows = shows,
        .is_last =
            self->is_careful || self->output != NULL || self->setup.isolation == QN_ISOLATION_CASE,
    };
    const qn_output_use output = self->output != NULL           ? QN_OUTPUT_CAPTURED
                                 : self->setup.passes_on_output ? QN_OUTPUT_PASSED_ON
                                                                : QN_OUTPUT_DROPPED;
    forget_case(outcome);
    if ((request.is_last || worker->process.pid == 0) &&
        !qn_worker_start(worker, self->setup.body, NULL, output)) {
        qn_refuse_worker(&outcome->verdict);
        return false;
    }
    qn_shared_clear(worker->shared);
    worker->progress = 0;
    worker->served++;
    qn_input sent = *input;
    qn_wire_begin_writing(&self->request);
    QN_WIRE(&self->request, request);
    qn_wire_input(&self->request, &sent, NULL);
    qn_send(worker->process.channel, &self->request);

    bool is_sound = false;
    qn_worker_event event = await_answer(self);
    if (event == QN_WORKER_ANSWERED) {
        event = read_answer(self, outcome, &is_sound);
    }
    if (event == QN_WORKER_IS_BUSY) {
        qn_verdict_set(&outcome->verdict, QN_VERDICT_DISCARDED, NULL, 0, "it was interrupted");
    } else if (!is_sound) {
        forget_case(outcome);
        qn_judge_worker(worker, &self->setup, event, &outcome->verdict);
    }
    if (!is_sound || request.is_last) {
        qn_worker_stop(worker);
    }
    return true;
}

static void execute_in_worker(qn_executor *executor, const qn_input *input, qn_tree *record,
                              qn_outcome *outcome, qn_printed *printed) {
    qn_runner *self = (qn_runner *)executor;
    qn_tell_progress(&self->setup, &(qn_progress){.name = self->setup.name});
    bool has_run = ask_worker(self, input, outcome, printed != NULL);
    if (has_run && self->worker.served > 1 && outcome->verdict.kind == QN_VERDICT_FAILED &&
        outcome->verdict.cause == QN_CAUSE_MEMORY) {
        /* The memory may be what earlier cases left. */
        has_run = ask_worker(self, input, outcome, printed != NULL);
    }
    qn_tree_clear(record);
    if (has_run) {
        qn_shared_take_tree(self->worker.shared, record);
    }
    if (has_run && printed != NULL) {
        qn_shared_take_printed(self->worker.shared, printed);
    }
    if (has_run && self->output != NULL) {
        qn_worker_take_output(&self->worker, self->output);
    }
    if (record->nodes.len == 0) {
        qn_tree_add(record, qn_tree_intern(record, (qn_shape){.kind = QN_NODE_GROUP}),
                    qn_integer(0));
    }
    self->output = NULL;
}

static void execute_here(qn_executor *executor, const qn_input *input, qn_tree *record,
                         qn_outcome *outcome, qn_printed *printed) {
    qn_executor *local = &((qn_runner *)executor)->local->executor;
    local->execute(local, input, record, outcome, printed);
}

void qn_runner_init(qn_runner *runner, const qn_setup *setup) {
    *runner = (qn_runner){.executor = {execute_in_worker}, .setup = *setup};
    if (setup->isolation == QN_ISOLATION_NONE) {
        runner->executor.execute = execute_here;
        runner->local = qn_running_create(setup->body);
    }
}

void qn_runner_release(qn_runner *runner) {
    if (runner->local != NULL) {
        qn_running_destroy(runner->local);
    }
    qn_worker_release(&runner->worker);
    QN_RELEASE(&runner->request.bytes);
}
