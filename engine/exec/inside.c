#include "exec/inside.h"

#include "base/file.h"
#include "exec/death.h"
#include "exec/leaks.h"
#include "exec/process.h"
#include "platform/hooks/hooks.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "search/wires.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

void (*qn_on_worker_start)(void);

typedef struct watched {
    qn_executor executor;
    qn_running *run;
    qn_shared_memory *shared;
    bool checks_leaks;
} watched;

static void beat(qn_shared_memory *shared) {
    const uint64_t heartbeat = atomic_load_explicit(&shared->heartbeat, memory_order_relaxed);
    atomic_store_explicit(&shared->heartbeat, heartbeat + 1, memory_order_release);
}

static inline void execute_watched(const watched *self, const qn_input *input, qn_tree *record,
                                   qn_outcome *outcome, qn_printed *printed) {
    if (self->checks_leaks) {
        qn_leaks_begin_case();
    }
    beat(self->shared);
    self->run->executor.execute(&self->run->executor, input, record, outcome, printed);
    beat(self->shared);
    if (self->checks_leaks) {
        qn_leaks_end_case(self->run, &outcome->verdict);
    }
}

/* Member by member, for the reason that qn_tree_intern_as gives. */
static void post_input(volatile qn_input *posted, const qn_input *input) {
    posted->proposal = input->proposal;
    posted->mode = input->mode;
    posted->seed = input->seed;
    posted->size = input->size;
    posted->reach = input->reach;
    posted->start = input->start;
    posted->most_bytes = input->most_bytes;
    posted->is_guided = input->is_guided;
    posted->chances = input->chances;
    posted->held_seed = input->held_seed;
    posted->step = input->step;
    posted->temperature = input->temperature;
}

static void execute_posted(qn_executor *executor, const qn_input *input, qn_tree *record,
                           qn_outcome *outcome, qn_printed *printed) {
    const watched *self = (const watched *)executor;
    qn_shared_memory *shared = self->shared;
    post_input(&shared->input, input);
    if (input->proposal != NULL && input->proposal != &shared->tree) {
        qn_tree_copy(&shared->tree, input->proposal);
    }
    execute_watched(self, input, record, outcome, printed);
}

/* The parent kills a worker as soon as it has its last answer. */
static bool answer(const watched *self, int channel, const qn_wire *message, bool is_last) {
    (void)fflush(NULL);
    if (is_last) {
        qn_hooks_.save_coverage();
    }
    const bool is_sent = qn_send(channel, message);
    if (!is_sent && (errno == EBADF || errno == ENOTSOCK)) {
        qn_verdict_set(&self->shared->crash_record, QN_VERDICT_MISUSE, NULL, 0,
                       "the property closed descriptor %d, by which its worker answers. Spare "
                       "that, or use `isolation: none`",
                       channel);
        self->shared->has_crash_record = true;
    }
    return is_sent;
}

static void explore(watched *self, int channel, qn_plan plan) {
    qn_wire message = {0};
    plan.workspace = &self->shared->tree;
    plan.journal = &self->shared->journal;
    qn_explore(&plan, &self->executor, &self->shared->findings);
    qn_leaks_end_exploration(&self->shared->findings);
    qn_wire_findings(&message, &self->shared->findings);
    answer(self, channel, &message, true);
    QN_RELEASE(&message.bytes);
    qn_findings_release(&self->shared->findings);
}

static void serve(const watched *self, int channel) {
    const uint64_t bytes_at_start = qn_peak_resident_bytes();
    qn_shared_memory *shared = self->shared;
    qn_wire message = {0};
    qn_tree proposal = {0};
    qn_outcome outcome = {0};
    for (bool goes_on = true; goes_on && qn_receive(channel, &message);) {
        qn_request request;
        qn_input input = {0};
        QN_WIRE(&message, request);
        qn_wire_input(&message, &input);
        qn_shared_move_tree(shared, &proposal);
        input.proposal = proposal.nodes.len > 0 ? &proposal : NULL;
        execute_watched(self, &input, &shared->tree, &outcome,
                        request.shows ? &shared->printed : NULL);

        uint64_t growth = qn_peak_resident_bytes() - bytes_at_start;
        qn_wire_begin_writing(&message);
        qn_wire_outcome(&message, &outcome);
        QN_WIRE(&message, growth);
        goes_on = answer(self, channel, &message, request.is_last);
        qn_wire_begin_writing(&message);
    }
    QN_RELEASE(&message.bytes);
    qn_tree_release(&proposal);
    qn_outcome_release(&outcome);
}

void qn_worker_main(int channel, void *arguments) {
    const qn_worker_arguments *given = arguments;
    qn_interrupts_release();
    qn_go_to_folder(given->body.folder);
    dup2(given->output, STDOUT_FILENO);
    dup2(given->output, STDERR_FILENO);
    if (given->is_captured) {
        (void)setvbuf(stdout, NULL, _IONBF, 0);
    }
    qn_death_catch(given->shared, given->is_captured);
    if (qn_on_worker_start != NULL) {
        qn_on_worker_start();
    }

    watched self = {{execute_posted},
                    qn_running_create(given->body),
                    given->shared,
                    qn_leaks_watch(given->body.notices)};
    if (given->plan != NULL) {
        explore(&self, channel, *given->plan);
    } else {
        serve(&self, channel);
    }
    qn_running_destroy(self.run);
}
