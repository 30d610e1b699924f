/* quench/machine.h: a run is an open list of alternatives, each with its command's draws, so every
 * move and pass applies. A proposed command that cannot run is left out of the record. */
#include "state/machine.h"

#include "choice/named.h"
#include "choice/scalar.h"
#include "gen/gen.h"
#include "state/pool.h"
#include "state/script.h"

#include <quench/case.h>
#include <quench/threads.h>

#define CALLS "calls"

enum {
    USUAL_MAX_COMMANDS = 50
};

/* The call that each thread is in; the property's own thread comes first. */
typedef struct running_calls {
    qn_local local;
    qn_machine_call *of_thread[1 + QN_MAX_THREADS];
} running_calls;

static running_calls *running_calls_of(qn_running *run) {
    static const size_t kind = sizeof(running_calls);
    return (running_calls *)qn_case_local(run, &kind);
}

static void check_machine(qn_running *run, const qn_machine *machine) {
    if (machine->commands == NULL || machine->command_count == 0) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_run_machine: the machine has no commands");
    }
    const qn_gen *refusal = qn_gen_refuse_lengths(0, machine->max_commands, "qn_run_machine");
    if (refusal != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s", refusal->mistake);
    }
    for (size_t i = 0; i < machine->command_count; i++) {
        const qn_command *command = &machine->commands[i];
        if (command->name == NULL || command->run == NULL || !(command->weight >= 0) ||
            isinf(command->weight)) {
            qn_end_case(run, QN_VERDICT_MISUSE,
                        "qn_run_machine: command %zu needs a name, a function, and a finite weight "
                        "of 0 or more",
                        i + 1);
        }
        if (command->fits != NULL &&
            (machine->model_size == 0 || machine->model_size > machine->state_size ||
             machine->model_offset > machine->state_size - machine->model_size)) {
            qn_end_case(run, QN_VERDICT_MISUSE,
                        "qn_run_machine: %s has .fits, so QN_MODEL must name a part of the state",
                        command->name);
        }
    }
}

static bool may_run(const qn_machine_run *self, size_t index) {
    bool (*when)(const void *state) = self->machine.commands[index].when;
    self->run->in_pure_function = true;
    const bool may = when == NULL || when(self->state);
    self->run->in_pure_function = false;
    return may;
}

/* Half of the cases switch some commands off, so that long runs of one kind occur. One that is off
 * still runs when no other can. */
static void choose_odds(qn_machine_run *self, qn_rng *rng) {
    static const double off = 1e-9;
    const bool switches = !self->run->filler.is_typical && qn_rng_one_in(rng, 2);
    self->odds = qn_case_take(self->run, self->machine.command_count * sizeof *self->odds);
    for (size_t i = 0; i < self->machine.command_count; i++) {
        const double weight = self->machine.commands[i].weight;
        self->odds[i] = (weight > 0 ? weight : 1) * (switches && qn_rng_one_in(rng, 2) ? off : 1);
    }
}

static int64_t fresh_command(qn_machine_run *self) {
    qn_filler *filler = &self->run->filler;
    if (!filler->simplest && self->odds == NULL) {
        choose_odds(self, qn_filler_rng(filler));
    }
    int64_t chosen = QN_NO_COMMAND;
    double total = 0;
    for (size_t i = 0; i < self->machine.command_count; i++) {
        if (!may_run(self, i)) {
            continue;
        }
        if (filler->simplest) {
            return (int64_t)i;
        }
        total += self->odds[i];
        chosen = qn_rng_unit(qn_filler_rng(filler)) * total <= self->odds[i] ? (int64_t)i : chosen;
    }
    return chosen;
}

int64_t qn_choose_command(qn_machine_run *self, qn_slot slot) {
    if (!qn_proposes(self->run, slot, QN_NODE_ALTERNATIVE)) {
        return fresh_command(self);
    }
    const int64_t place =
        qn_choice_in(&self->turn, qn_proposed_shape(self->run, slot), slot.proposed->value.integer);
    if (place == QN_NO_PLACE) {
        return QN_NO_COMMAND;
    }
    const int64_t index = qn_clamp_integer(&self->turn, place);
    return may_run(self, (size_t)index) && qn_pools_have(self->run, slot.proposed) ? index
                                                                                   : QN_NO_COMMAND;
}

static void check_invariant(const qn_machine_run *self) {
    if (self->machine.invariant != NULL) {
        self->machine.invariant(self->state);
    }
}

void qn_open_call(qn_machine_run *self, qn_machine_call *call, qn_slot slot, int64_t index) {
    qn_running *run = self->run;
    const qn_command *command = &self->machine.commands[index];
    const qn_shape draws = {.kind = QN_NODE_GROUP, .tag = qn_key_of(command->name)};
    qn_learn_key(run->key_names, draws.tag, command->name); /* for a pattern's notation */
    *call = (qn_machine_call){.command = command, .outer_sealed = run->sealed_frames};
    running_calls_of(run)->of_thread[run->thread] = call;
    qn_span_open(run, &call->span, slot, &self->turn, index);
    call->outer_frames = run->sealed_frames = qn_frame_open(run, qn_span_next(&call->span), &draws);
    ++*qn_calls_so_far(run);
    run->outcome->classes.items[self->first_class + index].count++;
    qn_print_token(run->printed, QN_TOKEN_RECORD, command->name);
}

void qn_close_call(qn_machine_run *self, qn_machine_call *call) {
    qn_running *run = self->run;
    qn_frames_close(run, call->outer_frames + 1);
    call->printed_end = qn_printed_mark(run->printed);
    qn_frames_close(run, call->outer_frames);
    run->sealed_frames = call->outer_sealed;
    qn_span_close(run, &call->span);
}

bool qn_call_fits(qn_running *run, const qn_machine_call *call, void *model) {
    run->in_pure_function = true;
    const bool fits = call->command->fits(model, call->kept);
    run->in_pure_function = false;
    return fits;
}

/* `numbers`, unless it is NULL, has those of a qn_command_call. */
static void run_command(qn_machine_run *self, qn_slot slot, int64_t index,
                        const long double *numbers) {
    qn_running *run = self->run;
    qn_machine_call *call = self->call;
    qn_open_call(self, call, slot, index);
    run->script = numbers;
    run->script_left = numbers != NULL ? QN_CALL_NUMBERS : 0;
    run->script_frames = (uint32_t)run->frames.len;
    call->command->run(self->state);
    run->script_left = 0;
    if (call->command->fits != NULL && !qn_call_fits(run, call, qn_model_of(self))) {
        qn_end_case(run, QN_VERDICT_FAILED, "the result of %s does not fit the model",
                    call->command->name);
    }
    check_invariant(self);
    qn_close_call(self, call);
    running_calls_of(run)->of_thread[run->thread] = NULL;
}

static void follow_proposal(qn_machine_run *self, qn_span *span, uint32_t turns) {
    for (; turns > 0; turns--) {
        const qn_slot slot = qn_span_next(span);
        const int64_t index = qn_choose_command(self, slot);
        if (index != QN_NO_COMMAND) {
            run_command(self, slot, index, NULL);
        }
    }
}

static void follow_script(qn_machine_run *self, qn_sequence script, size_t most) {
    for (size_t i = 0; i < script.len && *qn_calls_so_far(self->run) < most; i++) {
        const qn_command_call *call = &script.items[i];
        const size_t index = qn_command_of(self->run, &self->machine, call);
        if (may_run(self, index)) {
            run_command(self, (qn_slot){.proposed = call->origin_}, (int64_t)index, call->numbers);
        }
    }
}

void qn_begin_machine(qn_machine_run *self, qn_running *run, size_t size,
                      const qn_machine *machine) {
    *self = (qn_machine_run){.run = run,
                             .first_class = (uint32_t)run->outcome->classes.len,
                             .call = qn_case_take(run, sizeof *self->call)};
    if (machine != NULL) {
        memcpy(&self->machine, machine, QN_MIN(size, sizeof self->machine));
    }
    check_machine(run, &self->machine);
    self->turn =
        qn_span_shape(QN_NODE_ALTERNATIVE, QN_TAG_MACHINE, 0, self->machine.command_count - 1);
    qn_name_choices(&self->turn, QN_SHAPE_COMMAND, &self->machine.commands->name,
                    sizeof(qn_command), self->machine.command_count);
    for (size_t i = 0; i < self->machine.command_count; i++) {
        qn_add_command_class(run->outcome, self->machine.commands[i].name);
    }
    self->state = qn_alloc(self->machine.state_size);
    if (self->machine.state_size == 0) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_run_machine: .state_size is 0; give the size of the state");
    }
    if (self->machine.set_up != NULL) {
        self->machine.set_up(self->state);
    }
    if (self->machine.tear_down != NULL) {
        qn_defer(self->machine.tear_down, self->state);
    }
    check_invariant(self);
}

qn_shape qn_calls_shape(size_t most) {
    return qn_span_shape(QN_NODE_LIST, qn_tag_mix(QN_TAG_MACHINE, UINT32_MAX), 0, most);
}

void qn_run_commands(qn_machine_run *self, size_t most) {
    qn_running *run = self->run;
    const qn_shape list = qn_calls_shape(most);
    qn_span span;
    qn_slot slot = qn_find_named(run, CALLS);
    slot.flags |= self->machine.neighbor != NULL ? QN_SHAPE_STEERED : 0;
    qn_sequence script;
    const bool is_scripted = qn_find_script(run, &self->machine, slot, &script);
    const uint32_t turns = qn_list_open(run, &span, slot, &list, UINT64_MAX);
    qn_print_token(run->printed, QN_TOKEN_CALLS, "");
    *qn_calls_so_far(run) = 0;
    if (is_scripted) {
        follow_script(self, script, most);
    } else {
        follow_proposal(self, &span, turns);
    }
    qn_print_end(run->printed);
    qn_span_close(run, &span);
    qn_tree_close_list(run->record, span.node);
}

void *qn_run_machine_(size_t machine_size, const qn_machine *machine) {
    qn_running *run = qn_running_for("qn_run_machine");
    if (run == NULL) {
        return NULL;
    }
    qn_machine_run self;
    qn_begin_machine(&self, run, machine_size, machine);
    qn_run_commands(&self, qn_most_commands(run, &self.machine, USUAL_MAX_COMMANDS));
    return self.state;
}

void qn_keep_result_(const void *value, size_t size) {
    qn_running *run = qn_running_for("QN_KEEP");
    if (run == NULL) {
        return;
    }
    qn_machine_call *call = running_calls_of(run)->of_thread[run->thread];
    if (call == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "QN_KEEP was called outside a machine's command");
    }
    call->kept = memcpy(qn_case_take(run, size), value, size);
}

/* Moves what was printed since `mark` into this thread's call, if other calls may have come since.
 */
static void move_into_call(qn_running *run, size_t mark) {
    qn_machine_call *const *calls = running_calls_of(run)->of_thread;
    const size_t end = calls[run->thread] != NULL ? calls[run->thread]->printed_end : 0;
    if (end == 0) {
        return;
    }
    for (size_t thread = 0; thread <= QN_MAX_THREADS; thread++) {
        if (calls[thread] != NULL && calls[thread]->printed_end >= end) {
            calls[thread]->printed_end += qn_printed_mark(run->printed) - mark;
        }
    }
    qn_printed_move_back(run->printed, mark, end);
}

void qn_returned(const char *format, ...) {
    qn_running *run = qn_running_for("qn_returned");
    if (run == NULL || run->printed == NULL) {
        return;
    }
    qn_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&text, format, arguments);
    va_end(arguments);
    const size_t mark = qn_printed_mark(run->printed);
    qn_print_token(run->printed, QN_TOKEN_NAME, QN_RETURNED);
    qn_print_token(run->printed, QN_TOKEN_WORD, qn_text_string(&text));
    move_into_call(run, mark);
    QN_RELEASE(&text);
}
