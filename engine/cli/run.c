/* The subcommand `run`. */
#include "cli/command.h"

#include "base/file.h"
#include "report/json.h"
#include "report/terminal.h"
#include "run/trial.h"

#include <inttypes.h>

typedef struct campaign {
    const qn_command *command;
    size_t counts[QN_INTERRUPTED + 1];
    json_t *properties;
} campaign;

static bool json_is_printed(const qn_command *command) {
    return command->json != NULL && strcmp(command->json, "-") == 0;
}

static void show(const qn_command *command, qn_text *text) {
    if (!json_is_printed(command)) {
        qn_print(text);
    }
    QN_RELEASE(text);
}

/* Variables become flags, so that the command is all that it takes. */
static void add_rerun(qn_text *text, const qn_command *command, const qn_result *result) {
    const qn_source *given = &command->overrides.given;
    qn_text_add_shell_word(text, command->program);
    qn_text_add(text, " --filter ");
    qn_text_add_shell_word(text, qn_text_string(&result->name));
    qn_text_format(text, " --seed %" PRIu64, result->seed);
    if (given->config != NULL) {
        qn_text_add(text, " --config ");
        qn_text_add_shell_word(text, given->config);
    }
    for (size_t i = 0; i < given->assignments.len; i++) {
        const qn_assignment *assignment = &given->assignments.items[i];
        if (assignment->key != qn_option_table[QN_OPTION_SEED].name) {
            qn_text_add(text, " ");
            qn_text_add_flag(text, assignment->key);
            qn_text_add(text, " ");
            qn_text_add_shell_word(text, assignment->text);
        }
    }
}

static void report(campaign *self, const qn_result *result) {
    qn_text rerun = {0};
    qn_text text = {0};
    add_rerun(&rerun, self->command, result);
    const qn_report_style style = {self->command->verbose != NULL, rerun.items};
    qn_text_add_report(&text, result, &style);
    show(self->command, &text);
    self->counts[result->status]++;
    if (self->command->json != NULL) {
        json_array_append_new(self->properties, qn_json_of_result(result, rerun.items));
    }
    QN_RELEASE(&rerun);
}

static bool write_json(const campaign *self) {
    qn_text text = {0};
    qn_text error = {0};
    qn_text_add_json(&text, self->properties);
    if (json_is_printed(self->command)) {
        qn_print(&text);
    } else if (!qn_write_file(self->command->json, text.items, text.len, &error)) {
        qn_complain("--json: %s", error.items);
    }
    const bool is_written = error.len == 0;
    QN_RELEASE(&text);
    QN_RELEASE(&error);
    return is_written;
}

static int exit_status(const size_t *counts) {
    if (counts[QN_INTERRUPTED] > 0 || counts[QN_ERROR] > 0) {
        return counts[QN_INTERRUPTED] > 0 ? QN_EXIT_INTERRUPTED : QN_EXIT_MISUSE;
    }
    const size_t failures = counts[QN_FAILED] + counts[QN_FLAKY] + counts[QN_GAVE_UP];
    return failures > 0 ? QN_EXIT_FAILED : QN_EXIT_PASSED;
}

int qn_run_subcommand(const qn_command *command) {
    qn_selection selection = {0};
    if (!qn_select_properties(command, &selection)) {
        return QN_EXIT_MISUSE;
    }
    campaign self = {.command = command, .properties = json_array()};
    for (size_t i = 0; i < selection.len; i++) {
        qn_trial trial;
        qn_trial_init(&trial, selection.items[i], &command->overrides);
        qn_result *result = qn_trial_run(&trial);
        report(&self, result);
        qn_result_free(result);
        qn_trial_release(&trial);
    }
    qn_text summary = {0};
    qn_text_add_summary(&summary, self.counts);
    show(command, &summary);
    const bool is_written = command->json == NULL || write_json(&self);
    json_decref(self.properties);
    QN_RELEASE(&selection);
    return is_written ? exit_status(self.counts) : QN_EXIT_MISUSE;
}
