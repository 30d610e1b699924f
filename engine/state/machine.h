/* The parts of a machine's run, for one that goes on in threads. */
#ifndef QN_STATE_MACHINE_H
#define QN_STATE_MACHINE_H

#include "case/span.h"

#include <quench/machine.h>

enum {
    QN_NO_COMMAND = -1
};

/* One call of a command. */
typedef struct qn_machine_call {
    const qn_command *command;
    const void *kept;
    size_t printed_end; /* where its result is to be shown, once it has stopped drawing; or 0 */

    qn_span span;
    size_t outer_frames;
    size_t outer_sealed;
} qn_machine_call;

typedef struct qn_machine_run {
    qn_running *run;
    qn_machine machine;
    void *state;
    qn_shape turn;
    qn_machine_call *call; /* that runs by itself */
    uint32_t first_class;  /* of the commands' counts, in the outcome */
    double *odds;          /* in this case; NULL until a command is drawn afresh */
} qn_machine_run;

/* Checks the machine, and sets it up. */
void qn_begin_machine(qn_machine_run *self, qn_running *run, size_t size,
                      const qn_machine *machine);
/* Draws and runs up to `most` commands. */
void qn_run_commands(qn_machine_run *self, size_t most);

/* The shape of a list of calls. */
qn_shape qn_calls_shape(size_t most);
/* The index of the command that a slot proposes, or of a fresh one; or QN_NO_COMMAND. */
int64_t qn_choose_command(qn_machine_run *self, qn_slot slot);
/* Between these two, draws are the call's. It is this thread's call until the next is opened. */
void qn_open_call(qn_machine_run *self, qn_machine_call *call, qn_slot slot, int64_t index);
void qn_close_call(qn_machine_run *self, qn_machine_call *call);

static inline void *qn_model_of(const qn_machine_run *self) {
    return (char *)self->state + self->machine.model_offset;
}

/* Applies a call that has returned to a model. */
bool qn_call_fits(qn_running *run, const qn_machine_call *call, void *model);

#endif
