/* Single cases in a worker, which is forked again after each death. */
#include "exec/executors.h"

#include "choice/scalar.h"
#include "exec/limits.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "search/wires.h"

enum {
    /* After an interrupt, a case still gets this long to draw its values. */
    DRAWING_MS = 1000
};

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
        .is_last = self->is_careful || self->output != NULL,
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
    if (input->proposal != NULL) {
        qn_tree_copy(&worker->shared->tree, input->proposal);
    }
    worker->progress = 0;
    worker->served++;
    qn_input sent = *input;
    qn_wire_begin_writing(&self->request);
    QN_WIRE(&self->request, request);
    qn_wire_input(&self->request, &sent);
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
    /* ThreadSanitizer reports each race once in a process. */
    if (!is_sound || request.is_last ||
        (outcome->verdict.kind == QN_VERDICT_FAILED && outcome->verdict.cause == QN_CAUSE_RACE)) {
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
    outcome->size = input->size;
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

static void begin_with_one_worker(qn_runner *runner) {
    runner->executor.execute = execute_in_worker;
}

static void begin_with_a_worker_each(qn_runner *runner) {
    runner->executor.execute = execute_in_worker;
    runner->is_careful = true;
}

const qn_isolation qn_isolation_worker = {begin_with_one_worker, qn_explore_in_worker};
const qn_isolation qn_isolation_case = {begin_with_a_worker_each, qn_explore_here};
