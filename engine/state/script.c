#include "state/script.h"

#include "choice/scalar.h"
#include "gen/gen.h"
#include "state/pool.h"

/* `*items` is above the number of each item that is added. */
static qn_command_call call_of(const qn_running *run, const qn_machine *machine,
                               const qn_node *turn, int64_t *items) {
    const size_t index = QN_MIN((size_t)turn->value.integer, machine->command_count - 1);
    qn_command_call call = {.command = machine->commands[index].name, .item = -1, .origin_ = turn};
    size_t count = 0;
    for (const qn_node *draw = turn + 2; draw < turn + turn->size; draw += draw->size) {
        const qn_shape *shape = &run->proposed_shapes[draw->shape];
        if ((shape->flags & QN_SHAPE_ADDITION) != 0) {
            call.item = call.item < 0 ? draw->value.integer : call.item;
            *items = QN_MAX(*items, draw->value.integer + 1);
        } else if (count < QN_CALL_NUMBERS &&
                   (qn_is_variable(shape) || (shape->flags & QN_SHAPE_REFERENCE) != 0)) {
            call.numbers[count++] = qn_number_of(shape, draw->value);
        }
    }
    return call;
}

static qn_sequence neighbor_of(qn_running *run, const qn_machine *machine, const qn_node *list) {
    qn_sequence calls = {qn_case_take(run, (size_t)list->value.integer * sizeof(qn_command_call)),
                         0};
    int64_t items = 0;
    for (const qn_node *turn = list + 1;
         turn < list + list->size && calls.len < (size_t)list->value.integer; turn += turn->size) {
        calls.items[calls.len++] = call_of(run, machine, turn, &items);
    }
    const qn_checkpoint before = qn_checkpoint_of(run);
    qn_call_neighbor(run, machine->neighbor, &calls, machine->neighbor_user);
    qn_rewind_record(run, before);
    qn_pools_follow_script(run, items);
    return calls;
}

static void check_starts(qn_running *run, const qn_machine *machine) {
    if (machine->start_count > QN_MAX_LENGTH ||
        (machine->starts == NULL && machine->start_count > 0)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_run_machine: .starts must be an array of .start_count sequences");
    }
}

size_t qn_most_commands(qn_running *run, const qn_machine *machine, size_t usual) {
    check_starts(run, machine);
    const size_t limit = machine->max_commands > 0 ? machine->max_commands : QN_MAX_LENGTH;
    size_t most = machine->max_commands > 0 ? machine->max_commands : usual;
    for (size_t i = 0; i < machine->start_count; i++) {
        if (machine->starts[i].len > limit) {
            qn_end_case(
                run, QN_VERDICT_MISUSE,
                "qn_run_machine: start %zu has %zu calls, but .max_commands allows only %zu", i + 1,
                machine->starts[i].len, limit);
        }
        most = QN_MAX(most, machine->starts[i].len);
    }
    return most;
}

bool qn_find_script(qn_running *run, const qn_machine *machine, qn_slot slot, qn_sequence *script) {
    const uint32_t start =
        qn_offer_starts(run, qn_hash_string(machine->commands->name), machine->start_count);
    if (start > 0) {
        *script = machine->starts[start - 1];
        qn_pools_follow_script(run, 0);
        return true;
    }
    if (machine->neighbor != NULL && run->mode == QN_MODE_SEARCH &&
        qn_proposes(run, slot, QN_NODE_LIST) &&
        (qn_proposed_shape(run, slot)->flags & QN_SHAPE_CALL_NEIGHBOR) != 0) {
        *script = neighbor_of(run, machine, slot.proposed);
        return true;
    }
    return false;
}

size_t qn_command_of(qn_running *run, const qn_machine *machine, const qn_command_call *call) {
    const char *name = call->command != NULL ? call->command : "NULL";
    for (size_t index = 0; index < machine->command_count; index++) {
        if (strcmp(machine->commands[index].name, name) == 0) {
            return index;
        }
    }
    qn_end_case(
        run, QN_VERDICT_MISUSE,
        "qn_run_machine: a start or a neighbor calls %s, which is no command of the machine", name);
}
