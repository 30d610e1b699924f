/* quench/machine.h: a run is an open list of alternatives, each with its command's draws, so every
 * move and pass applies. A proposed command that cannot run is left out of the record. */
#include <quench/machine.h>

#include "choice/named.h"
#include "choice/scalar.h"
#include "gen/gen.h"
#include "state/pool.h"
#include "state/script.h"

#include <quench/case.h>

#define CALLS "calls"

enum {
    NO_COMMAND = -1
};

typedef struct sequence {
    qn_running *run;
    qn_machine machine;
    void *state;
    qn_shape turn;
    uint32_t first_class; /* of the commands' counts, in the outcome */
    double *odds;         /* in this case; NULL until a command is drawn afresh */
} sequence;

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
    }
}

static bool may_run(const sequence *self, size_t index) {
    bool (*when)(const void *state) = self->machine.commands[index].when;
    self->run->in_pure_function = true;
    const bool may = when == NULL || when(self->state);
    self->run->in_pure_function = false;
    return may;
}

/* Half of the cases switch some commands off, so that long runs of one kind occur. One that is off
 * still runs when no other can. */
static void choose_odds(sequence *self, qn_rng *rng) {
    static const double off = 1e-9;
    const bool switches = !self->run->filler.is_typical && qn_rng_one_in(rng, 2);
    self->odds = qn_case_take(self->run, self->machine.command_count * sizeof *self->odds);
    for (size_t i = 0; i < self->machine.command_count; i++) {
        const double weight = self->machine.commands[i].weight;
        self->odds[i] = (weight > 0 ? weight : 1) * (switches && qn_rng_one_in(rng, 2) ? off : 1);
    }
}

static int64_t fresh_command(sequence *self) {
    qn_filler *filler = &self->run->filler;
    if (!filler->simplest && self->odds == NULL) {
        choose_odds(self, qn_filler_rng(filler));
    }
    int64_t chosen = NO_COMMAND;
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

static int64_t choose_command(sequence *self, qn_slot slot) {
    if (!qn_proposes(self->run, slot, QN_NODE_ALTERNATIVE)) {
        return fresh_command(self);
    }
    const int64_t place =
        qn_choice_in(&self->turn, qn_proposed_shape(self->run, slot), slot.proposed->value.integer);
    if (place == QN_NO_PLACE) {
        return NO_COMMAND;
    }
    const int64_t index = qn_clamp_integer(&self->turn, place);
    return may_run(self, (size_t)index) && qn_pools_have(self->run, slot.proposed) ? index
                                                                                   : NO_COMMAND;
}

static void check_invariant(const sequence *self) {
    if (self->machine.invariant != NULL) {
        self->machine.invariant(self->state);
    }
}

/* `numbers`, unless it is NULL, has those of a qn_command_call. */
static void run_command(sequence *self, qn_slot slot, int64_t index, const long double *numbers) {
    qn_running *run = self->run;
    const qn_command *command = &self->machine.commands[index];
    const qn_shape draws = {.kind = QN_NODE_GROUP, .tag = qn_key_of(command->name)};
    qn_learn_key(run->key_names, draws.tag, command->name); /* for a pattern's notation */
    qn_span span;
    qn_span_open(run, &span, slot, &self->turn, index);
    const size_t outer_sealed = run->sealed_frames;
    const size_t frames = qn_frame_open(run, qn_span_next(&span), &draws);
    run->sealed_frames = frames;
    ++*qn_calls_so_far(run);
    run->outcome->classes.items[self->first_class + index].count++;
    qn_print_token(run->printed, QN_TOKEN_RECORD, command->name);
    run->script = numbers;
    run->script_left = numbers != NULL ? QN_CALL_NUMBERS : 0;
    run->script_frames = (uint32_t)run->frames.len;
    command->run(self->state);
    run->script_left = 0;
    check_invariant(self);
    qn_frames_close(run, frames);
    run->sealed_frames = outer_sealed;
    qn_span_close(run, &span);
}

static void follow_proposal(sequence *self, qn_span *span, uint32_t turns) {
    for (; turns > 0; turns--) {
        const qn_slot slot = qn_span_next(span);
        const int64_t index = choose_command(self, slot);
        if (index != NO_COMMAND) {
            run_command(self, slot, index, NULL);
        }
    }
}

static void follow_script(sequence *self, qn_sequence script, size_t most) {
    for (size_t i = 0; i < script.len && *qn_calls_so_far(self->run) < most; i++) {
        const qn_command_call *call = &script.items[i];
        const size_t index = qn_command_of(self->run, &self->machine, call);
        if (may_run(self, index)) {
            run_command(self, (qn_slot){.proposed = call->origin_}, (int64_t)index, call->numbers);
        }
    }
}

void *qn_run_machine_(size_t machine_size, const qn_machine *machine) {
    qn_running *run = qn_running_for("qn_run_machine");
    if (run == NULL) {
        return NULL;
    }
    sequence self = {.run = run, .first_class = (uint32_t)run->outcome->classes.len};
    if (machine != NULL) {
        memcpy(&self.machine, machine, QN_MIN(machine_size, sizeof self.machine));
    }
    check_machine(run, &self.machine);
    self.turn =
        qn_span_shape(QN_NODE_ALTERNATIVE, QN_TAG_MACHINE, 0, self.machine.command_count - 1);
    qn_name_choices(&self.turn, QN_SHAPE_COMMAND, &self.machine.commands->name, sizeof(qn_command),
                    self.machine.command_count);
    for (size_t i = 0; i < self.machine.command_count; i++) {
        qn_add_command_class(run->outcome, self.machine.commands[i].name);
    }
    self.state = qn_alloc(self.machine.state_size);
    if (self.machine.state_size == 0) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_run_machine: .state_size is 0; give the size of the state");
    }
    if (self.machine.set_up != NULL) {
        self.machine.set_up(self.state);
    }
    if (self.machine.tear_down != NULL) {
        qn_defer(self.machine.tear_down, self.state);
    }
    check_invariant(&self);

    const size_t most = qn_most_commands(run, &self.machine);
    const qn_shape list =
        qn_span_shape(QN_NODE_LIST, qn_tag_mix(QN_TAG_MACHINE, UINT32_MAX), 0, most);
    qn_span span;
    qn_slot slot = qn_find_named(run, CALLS);
    slot.flags |= self.machine.neighbor != NULL ? QN_SHAPE_STEERED : 0;
    qn_sequence script;
    const bool is_scripted = qn_find_script(run, &self.machine, slot, &script);
    const uint32_t turns = qn_list_open(run, &span, slot, &list, UINT64_MAX);
    qn_print_token(run->printed, QN_TOKEN_CALLS, "");
    *qn_calls_so_far(run) = 0;
    if (is_scripted) {
        follow_script(&self, script, most);
    } else {
        follow_proposal(&self, &span, turns);
    }
    qn_print_end(run->printed);
    qn_span_close(run, &span);
    qn_tree_close_list(run->record, span.node);
    return self.state;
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
    qn_print_token(run->printed, QN_TOKEN_NAME, QN_RETURNED);
    qn_print_token(run->printed, QN_TOKEN_WORD, qn_text_string(&text));
    QN_RELEASE(&text);
}
