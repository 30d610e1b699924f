/* Another program as a black box: the `quench` command. */
#include "cli/black_box.h"

#include "platform/pages.h"

#include <quench/quench.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    STATUSES = 256,
    COMPLAINT_BYTES = 200
};

/* What the workers have seen of the program's answers. */
typedef struct answers {
    _Atomic bool has_accepted;
    int status;
    char complaint[COMPLAINT_BYTES];
} answers;

typedef struct program {
    qn_black_box box;
    bool fails[STATUSES];
    answers *answers;
} program;

/* A harness's word for memory does too. */
static const char *const costs[] = {"time", "memory", "output", "heap", NULL};

static bool take_statuses(program *self, const char *list, qn_text *error) {
    for (int status = 1; list != NULL && status < STATUSES; status++) {
        self->fails[status] = strcmp(list, "any") == 0;
    }
    for (const char *at = self->fails[1] ? NULL : list; at != NULL;) {
        char *end = NULL;
        const long status = strtol(at, &end, 10);
        if (end == at || status < 0 || status >= STATUSES || (*end != ',' && *end != '\0')) {
            qn_text_format(error,
                           "--fail-on-exit cannot be \"%s\"; expected any, or statuses from 0 to "
                           "255 such as 1,70",
                           list);
            return false;
        }
        self->fails[status] = true;
        at = *end == ',' ? end + 1 : NULL;
    }
    return true;
}

/* Two commands of one program must not share their saved cases. */
static void add_name(qn_text *name, const char *const *words) {
    const char *slash = strrchr(words[0], '/');
    qn_text_add_printable(name, slash != NULL ? slash + 1 : words[0]);
    uint64_t hash = 0;
    for (const char *const *word = words + 1; *word != NULL; word++) {
        hash = qn_hash_mix(hash, qn_hash_string(*word));
    }
    if (words[1] != NULL) {
        qn_text_format(name, "-%06" PRIx64, hash >> 40);
    }
}

static bool prepare(qn_black_box *box, const qn_invocation *command, qn_text *error) {
    const char *subcommand = command->subcommand->name;
    if (command->subject.len > 1) {
        add_name(&box->name, command->subject.items);
    } else if (strstr("accept expand merge config sample", subcommand) != NULL) {
        qn_text_add(&box->name, "program");
    } else {
        qn_text_format(error,
                       "%s needs a program after --, such as: quench %s%s -- wc; --help says more",
                       subcommand, subcommand, strcmp(subcommand, "replay") == 0 ? " FILE" : "");
        return false;
    }
    return qn_choose_cost(box, costs, error) &&
           take_statuses((program *)box, command->failing_statuses, error);
}

static void note_answer(answers *seen, const qn_program_run *run) {
    if (run->status == 0) {
        seen->has_accepted = true;
    } else if (run->errors_len > 0 && seen->status == 0) {
        seen->status = run->status;
        (void)snprintf(seen->complaint, sizeof seen->complaint, "%.*s",
                       (int)strcspn(run->errors, "\n"), run->errors);
    }
}

static void qn_body_of_program(void *user) {
    const program *self = user;
    const qn_invocation *command = self->box.command;
    const qn_input_bytes input = qn_draw_input(&self->box, qn_inputs_of(&self->box, qn_size()));
    if (command->subject.len <= 1 || strcmp(command->subcommand->name, "sample") == 0) {
        qn_maximize(0); /* only the draw is wanted, but a property of growth must have a cost */
        return;
    }
    const qn_program_run *run = qn_run_program(command->subject.items, input.items, input.len);
    if (self->fails[run->status]) {
        qn_verdict_fail(&qn_current->outcome->verdict, QN_CAUSE_EXIT, (uint64_t)run->status,
                        "the program exited with the status %d", run->status);
        return;
    }
    if (input.len > 0 && self->answers != NULL) {
        note_answer(self->answers, run);
    }
    const double readings[] = {run->cpu_ns, run->peak_memory, run->output_bytes, run->peak_memory};
    qn_maximize_as(costs[self->box.cost], readings[self->box.cost]);
}

/* A status with no complaint may be an answer, as grep's is. */
static void explain_rejection(const qn_black_box *box, const qn_result *result, qn_text *why) {
    (void)result;
    const answers *seen = ((const program *)box)->answers;
    if (seen != NULL && !seen->has_accepted && seen->status != 0) {
        qn_text_format(
            why,
            "the program rejected every input; check its arguments, or give it some that it "
            "accepts with --corpus\nit exited with the status %d, and wrote: %.*s",
            seen->status, COMPLAINT_BYTES, seen->complaint);
    }
}

int qn_command_main_(int argc, char **argv) {
    static const qn_black_box_kind kind = {.usage =
                                               "[SUBCOMMAND] [FLAGS] [-- PROGRAM [ARGUMENT...]]",
                                           .prepare = prepare,
                                           .body = qn_body_of_program,
                                           .explain_rejection = explain_rejection};
    program self = {{.kind = &kind}, .answers = qn_pages_map(sizeof(answers), true)};
    const int status = qn_black_box_main(&self.box, argc, argv);
    qn_pages_unmap(self.answers, sizeof(answers));
    return status;
}
