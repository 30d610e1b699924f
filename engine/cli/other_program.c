/* An outside subject as a black box: the `quench` command. */
#include "cli/compare.h"

#include "base/names.h"
#include "exec/inside.h"
#include "platform/pages.h"

#include <quench/quench.h>

#include <math.h>
#include <stdio.h>

enum {
    COMPLAINT_BYTES = 300
};

/* What the workers have seen of the subject's answers. */
typedef struct answers {
    _Atomic bool has_accepted;
    char complaint[COMPLAINT_BYTES];
} answers;

typedef struct program {
    qn_black_box box;
    qn_outsider subject;
    qn_versions versions; /* instead, in a comparison */
    bool is_open;         /* otherwise only the draw is wanted */
    answers *answers;
} program;

static qn_outside *warmed;

static void warm(void) {
    qn_outside_warm(warmed);
}

static bool speaks(const qn_invocation *command) {
    return command->calls.len > 0 || command->speaks != NULL;
}

static bool choose_cost(qn_black_box *box, qn_text *error) {
    const char *cost = box->command->cost;
    box->cost = speaks(box->command) ? QN_COST_BLOCKS : QN_COST_TIME;
    if (cost != NULL && qn_same_name(cost, "heap")) { /* a harness's word */
        box->cost = QN_COST_MEMORY;
        return true;
    }
    return qn_choose_cost(box, qn_outside_cost_names, error);
}

static bool open_subject(program *self, qn_outsider_source source, qn_text *error) {
    qn_black_box *box = &self->box;
    if (!qn_outsider_open(&self->subject, box, source, box->cost == QN_COST_BLOCKS, error)) {
        return false;
    }
    if (box->cost == QN_COST_BLOCKS && self->subject.outside.reply.told.work_per_count == 0) {
        box->cost = QN_COST_TIME;
        if (box->command->cost != NULL) {
            qn_text_add(error, "--cost blocks needs --call, or a speaker that counts");
            return false;
        }
    }
    box->wants_coverage = box->cost == QN_COST_BLOCKS && qn_is_subcommand(box->command, "run");
    box->has_constants = !speaks(box->command);
    warmed = &self->subject.outside;
    qn_on_worker_start = warm;
    return self->is_open = true;
}

static bool prepare(qn_black_box *box, const qn_invocation *command, qn_text *error) {
    const char *subcommand = command->subcommand->name;
    const bool only_draws = strstr("accept expand merge config sample", subcommand) != NULL;
    const qn_outsider_source source = {command->subject.items,
                                       command->calls.len > 0 ? command->calls.items[0] : NULL,
                                       command->speaks != NULL, NULL};
    if (qn_is_subcommand(command, "compare")) {
        return qn_versions_open(&((program *)box)->versions, box, error);
    }
    if (command->calls.len > 1 || (source.call != NULL && source.speaks)) {
        qn_text_add(error, "there can be only one --call, or else --speaker");
    } else if (command->as_text != NULL && source.call == NULL) {
        qn_text_add(error, "--text is for --call");
    } else if (command->subject.len > 1 || (only_draws && source.call != NULL)) {
        qn_text_add_outsider_name(&box->name, source);
    } else if (only_draws) {
        qn_text_add(&box->name, "program");
    } else if (source.call != NULL) {
        qn_text_add(error, "--call needs an interpreter after --, such as: -- python3");
    } else {
        qn_text_format(error,
                       "%s needs a program after --, such as: quench %s%s -- wc; --help says more",
                       subcommand, subcommand, strcmp(subcommand, "replay") == 0 ? " FILE" : "");
    }
    return error->len == 0 && choose_cost(box, error) &&
           qn_check_failing_kinds(command, speaks(command), error) &&
           (only_draws || qn_is_subcommand(command, "list") ||
            open_subject((program *)box, source, error));
}

/* A status with no complaint may be an answer, as grep's is. */
static void note_answer(answers *seen, const qn_reply *reply, bool is_speaker) {
    if (!reply->is_rejected) {
        seen->has_accepted = true;
    } else if (seen->complaint[0] == '\0' && is_speaker) {
        (void)snprintf(seen->complaint, COMPLAINT_BYTES, "it said: %s",
                       qn_text_string(&reply->complaint));
    } else if (seen->complaint[0] == '\0' && reply->complaint.len > 0) {
        (void)snprintf(seen->complaint, COMPLAINT_BYTES,
                       "it exited with the status %s, and wrote: %s", reply->kinds.items,
                       reply->complaint.items);
    }
}

static void qn_body_of_program(void *user) {
    program *self = user;
    qn_running *run = qn_current;
    const qn_input_bytes input = qn_draw_input(&self->box, qn_inputs_of(&self->box, qn_size()));
    if (self->versions.command != NULL) {
        qn_pair_run(&self->versions.pair, run, input.items, input.len);
        return;
    }
    if (!self->is_open) {
        qn_maximize(0); /* a property of growth must have a cost */
        return;
    }
    const bool is_speaker = speaks(self->box.command);
    const qn_reply *reply = qn_outsider_ask(
        &self->subject, self->box.command,
        &(qn_question){input.items, input.len, run->input->traced, run->input->profiling});
    run->outcome->has_run_program = !is_speaker;
    if (run->printed != NULL) {
        qn_outside_show_errors(&self->subject.outside);
    }
    if (reply->verdict.kind != QN_VERDICT_PASSED) {
        run->outcome->verdict = reply->verdict;
        return;
    }
    const char *cost = qn_outside_cost_names[self->box.cost];
    if (isnan(reply->costs[self->box.cost])) {
        qn_end_case(run, QN_VERDICT_MISUSE, "the subject does not give the cost \"%s\"", cost);
    }
    if (input.len > 0) {
        note_answer(self->answers, reply, is_speaker);
    }
    if (is_speaker) {
        qn_give_told(run, &reply->told, self->box.wants_coverage);
    }
    qn_maximize_as(cost, reply->costs[self->box.cost]);
}

static void explain_rejection(const qn_black_box *box, const qn_result *result, qn_text *why) {
    const program *self = (const program *)box;
    const qn_invocation *command = box->command;
    if (!self->answers->has_accepted && self->answers->complaint[0] != '\0') {
        qn_text_format(why,
                       "the %s rejected every input; %s, or give it some that it accepts with "
                       "--corpus\n%.*s",
                       command->calls.len > 0 ? "function" : "program",
                       command->calls.len == 0    ? "check its arguments"
                       : command->as_text != NULL ? "leave out --text if it takes bytes"
                                                  : "add --text if it takes a string",
                       COMPLAINT_BYTES, self->answers->complaint);
    } else if (result->status == QN_GAVE_UP && result->growth != NULL && self->is_open &&
               self->subject.outside.call.mode == QN_STARTED) {
        qn_text_format(why,
                       "%s\nthe program cannot be forked, so it starts again for each input; "
                       "--call runs a function of Python or JavaScript far faster",
                       result->verdict.message);
    }
}

int qn_command_main_(int argc, char **argv, const qn_command_files *files) {
    static const qn_black_box_kind kind = {.usage =
                                               "[SUBCOMMAND] [FLAGS] [-- PROGRAM [ARGUMENT...]]",
                                           .prepare = prepare,
                                           .body = qn_body_of_program,
                                           .explain_rejection = explain_rejection};
    program self = {{.kind = &kind, .files = files},
                    .answers = qn_allocated(qn_pages_map(sizeof(answers), true))};
    const int status = qn_black_box_main(&self.box, argc, argv);
    qn_outsider_release(&self.subject);
    qn_versions_release(&self.versions);
    qn_pages_unmap(self.answers, sizeof(answers));
    return status;
}
