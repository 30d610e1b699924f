/* qn_run_parallel. The calls of all threads are one list, in the order in which they began, and
 * each draws its thread. So every move and pass applies, and a crash loses none. */
#include "threads/scheduler.h"

#include "gen/gen.h"
#include "state/machine.h"
#include "state/script.h"
#include "threads/serial.h"

#define THREAD "thread"

enum {
    /* A long prefix seldom leaves the state near empty or full, where races are. */
    USUAL_PREFIX = 10
};

typedef struct parallel_run {
    qn_machine_run machine;
    qn_shape thread_shape;
    uint32_t turns;
    qn_slot slots[QN_MOST_PARALLEL_CALLS];
    size_t threads[QN_MOST_PARALLEL_CALLS];
    qn_machine_call *drawing; /* the call that has reached no switch point yet, or NULL */
    qn_past_calls history;
} parallel_run;

/* A call that has no thread, as one from the prefix, gets any. */
static size_t thread_of(const parallel_run *self, qn_slot slot) {
    qn_running *run = self->machine.run;
    const uint64_t most = (uint64_t)self->thread_shape.max.integer;
    if (qn_proposes(run, slot, QN_NODE_ALTERNATIVE) && slot.proposed->size > 2) {
        const qn_node *first = slot.proposed + 2;
        const qn_shape *shape = &run->proposed_shapes[first->shape];
        if (shape->key == qn_key_of(THREAD) && shape->kind == QN_NODE_INTEGER) {
            return QN_MIN((uint64_t)first->value.integer, most);
        }
    }
    return run->filler.simplest ? 0 : qn_rng_up_to(qn_filler_rng(&run->filler), most);
}

/* Another thread's call could not be recorded inside this one. */
static void stop_drawing(void *user) {
    parallel_run *self = user;
    if (self->drawing != NULL) {
        qn_close_call(&self->machine, self->drawing);
        self->drawing = NULL;
        self->machine.run->has_stopped_drawing = true;
    }
}

static void make_call(parallel_run *self, size_t thread, qn_slot slot, int64_t index) {
    qn_running *run = self->machine.run;
    qn_past_calls *history = &self->history;
    qn_past_call *past = &history->calls[history->len++];
    *past = (qn_past_call){.after = history->returned};
    run->has_stopped_drawing = false;
    self->drawing = &past->call;
    qn_open_call(&self->machine, &past->call, slot, index);

    slot = qn_find_named(run, THREAD);
    qn_choose_scalar(run, (qn_slot){.key = slot.key}, &self->thread_shape);
    QN_LAST(&run->record->nodes)->value = qn_integer((int64_t)thread);
    qn_print_number(&QN_TYPE(size_t), &thread, run->printed);

    past->call.command->run(self->machine.state);
    stop_drawing(self);
    history->returned |= 1U << (past - history->calls);
}

static void run_branch(size_t thread, void *user) {
    parallel_run *self = user;
    bool has_called = false;
    for (uint32_t turn = 0; turn < self->turns; turn++) {
        if (self->threads[turn] != thread) {
            continue;
        }
        if (has_called) { /* so that another's call can come wholly between the two */
            qn_sync_(&(qn_sync_call){.operation = QN_SYNC_ATOMIC});
        }
        const int64_t index = qn_choose_command(&self->machine, self->slots[turn]);
        if (index != QN_NO_COMMAND) {
            make_call(self, thread, self->slots[turn], index);
            has_called = true;
        }
    }
}

static void run_branches(parallel_run *self, size_t threads) {
    qn_running *run = self->machine.run;
    const qn_threads_job job = {threads, run_branch, stop_drawing, self, qn_draw_schedule(threads)};
    const qn_shape list = qn_calls_shape(QN_MOST_PARALLEL_CALLS);
    qn_span span;
    self->turns = qn_list_open(run, &span, qn_find_named(run, "parallel_calls"), &list, UINT64_MAX);
    for (uint32_t turn = 0; turn < self->turns; turn++) {
        self->slots[turn] = qn_span_next(&span);
        self->threads[turn] = thread_of(self, self->slots[turn]);
    }
    qn_print_token(run->printed, QN_TOKEN_CALLS, "");
    run->has_stopped_drawing = true;
    qn_run_job(run, &job);
    run->has_stopped_drawing = false;
    qn_print_end(run->printed);
    qn_span_close(run, &span);
    qn_tree_close_list(run->record, span.node);
}

void *qn_run_parallel_(size_t threads, size_t machine_size, const qn_machine *machine) {
    qn_running *run = qn_running_for_threads("qn_run_parallel");
    if (run == NULL) {
        return NULL;
    }
    if (threads < 2 || threads > 3) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_run_parallel takes 2 or 3 threads, not %zu",
                    threads);
    }
    parallel_run *self = qn_case_take(run, sizeof *self);
    *self = (parallel_run){.thread_shape =
                               qn_span_shape(QN_NODE_INTEGER, QN_TAG_INTEGER, 0, threads - 1)};
    self->thread_shape.flags = QN_SHAPE_NOMINAL;
    qn_begin_machine(&self->machine, run, machine_size, machine);
    const qn_machine *checked = &self->machine.machine;
    for (size_t i = 0; i < checked->command_count; i++) {
        if (checked->commands[i].fits == NULL) {
            qn_end_case(run, QN_VERDICT_MISUSE, "qn_run_parallel: the command %s needs .fits",
                        checked->commands[i].name);
        }
    }
    qn_run_commands(&self->machine, qn_most_commands(run, checked, USUAL_PREFIX));
    run_branches(self, threads);
    if (!qn_find_serial_order(run, &self->history, qn_model_of(&self->machine),
                              checked->model_size)) {
        qn_end_case(run, QN_VERDICT_FAILED,
                    "no serial order of the parallel calls explains their results");
    }
    return self->machine.state;
}
