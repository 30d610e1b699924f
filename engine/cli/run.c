/* The subcommand `run`, whose way of running and reporting the studies share. */
#include "cli/black_box.h"

#include "base/file.h"
#include "cli/live.h"
#include "cli/tuned_config.h"
#include "platform/interrupt.h"
#include "report/fields.h"
#include "run/campaign.h"
#include "run/shards.h"
#include "study/parts.h"
#include "study/study.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* A trial's share of a sharded campaign. */
typedef struct share {
    size_t position; /* among all the properties that were selected */
    qn_parts parts;
} share;

typedef struct session {
    qn_campaign campaign;
    const qn_invocation *command;
    QN_VEC(qn_trial) trials;
    QN_VEC(share) shares;
    qn_results results;
    int trace;
    qn_report_style style;
} session;

/* Variables become flags, so that the command is all that it takes. */
static void add_rerun(qn_text *text, const qn_invocation *command, const qn_result *result) {
    const qn_source *given = &command->overrides.given;
    qn_text_add_shell_word(text, command->program);
    if (command->subcommand != qn_subcommands) {
        qn_text_format(text, " %s", command->subcommand->name);
    }
    if (command->box == NULL) {
        qn_text_add(text, " --filter ");
        qn_text_add_shell_word(text, qn_text_string(&result->name));
    }
    qn_text_format(text, " --seed %" PRIu64, result->seed);
    if (command->slow_input != NULL) {
        qn_text_add(text, " --from ");
        qn_text_add_shell_word(text, command->slow_input);
    }
    if (command->subcommand->run == qn_tune_subcommand) {
        qn_text_format(text, " --budget %" PRIu64 " --write -", command->budget);
    }
    if (command->grid != NULL) {
        qn_text_add(text, " --grid ");
        qn_text_add_shell_word(text, command->grid);
    }
    for (size_t i = 0; i < command->overrides.configs.len; i++) {
        qn_text_add(text, " --config ");
        qn_text_add_shell_word(text, command->overrides.configs.items[i].path);
    }
    for (size_t i = 0; i < given->assignments.len; i++) {
        const qn_assignment *assignment = &given->assignments.items[i];
        if (assignment->key != qn_option_table[QN_OPTION_SEED].name) {
            qn_text_add(text, " ");
            qn_text_add_flag(text, assignment->key);
            qn_text_add(text, qn_kind_of_option(assignment->key) == QN_VALUE_SWITCH ? "=" : " ");
            qn_text_add_shell_word(text, assignment->text);
        }
    }
    qn_text_add(text, command->near_misses != NULL ? " --near-misses" : "");
    qn_text_add(text, command->octets != NULL ? " --octets" : "");
    qn_text_add_black_box(text, command);
}

static void add_commands(const qn_invocation *command, qn_result *result) {
    const bool is_for_family =
        result->growth != NULL && result->growth->families.len > 0 &&
        (result->verdict.kind != QN_VERDICT_FAILED || result->verdict.cause == QN_CAUSE_GROWTH);
    const qn_text *path =
        is_for_family ? &result->growth->families.items[0].path : &qn_main_case(result)->path;
    if (path->len > 0) {
        qn_text_add_shell_word(&result->replay, command->program);
        qn_text_add(&result->replay, " replay ");
        qn_text_add_shell_word(&result->replay, path->items);
        qn_text_add_black_box(&result->replay, command);
    }
    if (!result->findings.used_saved_cases) {
        add_rerun(&result->rerun, command, result);
    }
}

static void explored(qn_campaign *campaign, size_t trial, uint64_t index,
                     const qn_findings *findings) {
    const session *self = (const session *)campaign;
    *QN_PUSH(&self->shares.items[trial].parts) = qn_part_of(index, findings);
}

/* The descriptions of one property make a table, under its name. */
static void add_row(qn_text *text, const session *self, size_t trial, const qn_result *result) {
    const qn_trial *trials = self->trials.items;
    const char *head = trials[trial].property->head_name;
    size_t width = 0;
    for (size_t i = 0; i < self->trials.len; i++) {
        width = trials[i].property->head_name == head
                    ? QN_MAX(width, strlen(trials[i].property->name))
                    : width;
    }
    if (trial == 0 || trials[trial - 1].property->head_name != head) {
        qn_text_add_line(text, "%s", head);
    }
    qn_text_add_row(text, result, width - result->head_len - 1, &self->style);
}

static void pack(qn_campaign *campaign, qn_result *result, qn_wire *packed) {
    const qn_invocation *command = ((const session *)campaign)->command;
    if (result->tuning == NULL) {
        qn_black_box_review(command, result);
        qn_save_result(result, command->store, command->no_store == NULL);
        add_commands(command, result);
    }
    qn_archive_release(&result->findings.archive); /* what is left in it is for the store alone */
    qn_pass_result(&(qn_codec){.wire = packed}, result);
}

static void deliver(qn_campaign *campaign, size_t trial, qn_wire *packed, const qn_text *output) {
    session *self = (session *)campaign;
    qn_result *result = QN_NEW(qn_result);
    qn_pass_result(&(qn_codec){.wire = packed, .is_reading = true}, result);
    result->position = self->shares.items[trial].position;
    QN_SWAP(&result->parts, &self->shares.items[trial].parts);
    *QN_PUSH(&self->results.list) = result;

    qn_text report = {0};
    const bool is_row = result->head_len > 0;
    if (is_row) {
        add_row(&report, self, trial, result);
    }
    if (!is_row || result->status != QN_PASSED || self->style.is_verbose ||
        qn_first_warning(&result->findings.remarks) != NULL) {
        qn_text_add_report(&report, result, &self->style);
    }
    qn_live_clear();
    (void)fwrite(qn_text_string(output), 1, output->len, stderr);
    qn_print_report(self->command, &report);
}

/* Without a time limit, a growth run must do the same work however many hands there are. */
static bool can_be_shared(const qn_trial *trial) {
    return trial->study == qn_study_growth &&
           qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS) != QN_UNLIMITED;
}

/* The explorations of all the trials are dealt to the shards in turn. */
static void plan_trials(session *self, const qn_selection *selection,
                        bool (*plan)(qn_trial *trial, void *context), void *context) {
    const qn_invocation *command = self->command;
    const uint64_t shards = QN_MAX(command->shard.count, 1);
    uint64_t dealt = 0;
    for (size_t i = 0; i < selection->len; i++) {
        qn_trial trial;
        qn_trial_init(&trial, selection->items[i], &command->overrides);
        trial.store = command->no_store == NULL ? command->store : NULL;
        trial.reads_store = command->shard.count == 0 && !trial.settings.is_given[QN_OPTION_SEED];
        trial.is_verbose = command->verbose != NULL;
        trial.keeps_history = trial.is_verbose || command->html != NULL;
        trial.on_progress =
            !trial.is_verbose && qn_is_terminal(STDERR_FILENO) ? &qn_live_progress : NULL;
        trial.trace = self->trace;
        qn_black_box_plan(command, &trial);
        const uint64_t units = !plan(&trial, context)  ? 0
                               : can_be_shared(&trial) ? shards
                                                       : QN_MAX(qn_trial_explorations(&trial), 1);
        trial.first_index = (command->shard.index + shards - dealt % shards) % shards;
        trial.index_stride = shards;
        dealt += units;
        if (trial.first_index < units) {
            *QN_PUSH(&self->trials) = trial;
            *QN_PUSH(&self->shares) = (share){.position = i};
        } else {
            qn_trial_release(&trial);
        }
    }
    for (size_t i = 0; i < self->trials.len; i++) {
        self->trials.items[i].jobs = QN_MAX(command->job_count / self->trials.len, 1);
    }
}

/* Returns 0 for no path, and -1 on failure. */
static int open_trace(const char *path) {
    if (path == NULL) {
        return 0;
    }
    qn_fill_standard_streams();
    const int descriptor =
        strcmp(path, "-") == 0 ? dup(STDOUT_FILENO)
        : qn_make_folders(path)
            ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666)
            : -1;
    return descriptor >= 0 && write(descriptor, QN_TRACE_HEADER, strlen(QN_TRACE_HEADER)) > 0
               ? descriptor
               : -1;
}

/* One fixture may undo another, so a property that has one runs by itself, or with the other
 * descriptions of its kind. */
static bool may_run_together(const qn_property *a, const qn_property *b) {
    return (!qn_has_fixture(a) && !qn_has_fixture(b)) ||
           (a->head_name != NULL && a->head_name == b->head_name);
}

static bool run_with_fixtures(session *self) {
    qn_trial *trials = self->trials.items;
    bool is_torn_down = true;
    for (size_t first = 0, end = 1; first < self->trials.len && !qn_is_interrupted();
         first = end++) {
        while (end < self->trials.len &&
               may_run_together(trials[first].property, trials[end].property)) {
            end++;
        }
        qn_fixture fixture;
        qn_fixture_begin(&fixture, trials + first, end - first);
        qn_campaign_run(&self->campaign, first, end);
        is_torn_down &= qn_end_fixture(&fixture, trials[first].property);
    }
    return is_torn_down;
}

bool qn_end_fixture(qn_fixture *fixture, const qn_property *property) {
    qn_text error = {0};
    const bool has_worked = qn_fixture_end(fixture, &error);
    if (!has_worked) {
        qn_complain("%s: %s", property->name, error.items);
    }
    QN_RELEASE(&error);
    return has_worked;
}

/* `merge` is given it, whether or not a case is saved there. */
static void make_shards_store(const qn_invocation *command) {
    qn_text folder = {0};
    qn_text_format(&folder, "%s/", command->store);
    if (command->shard.count > 0 && command->no_store == NULL) {
        qn_make_folders(folder.items);
    }
    QN_RELEASE(&folder);
}

int qn_run_trials(const qn_invocation *command, bool (*plan)(qn_trial *trial, void *context),
                  void *context) {
    qn_selection selection = {0};
    if (!qn_select_properties(command, &selection)) {
        return QN_EXIT_MISUSE;
    }
    session self = {
        .command = command,
        .results = {.shard_index = command->shard.index + 1, .shard_count = command->shard.count},
        .trace = open_trace(command->trace),
        .style = qn_report_style_of(command)};
    if (self.trace < 0) {
        QN_RELEASE(&selection);
        return qn_complain("--trace: cannot write %s: %s", command->trace, strerror(errno));
    }
    plan_trials(&self, &selection, plan, context);
    QN_RELEASE(&selection);
    if (self.trials.len == 0 && command->shard.count == 0) {
        return qn_complain("%s is for a QN_FORALL_TARGETED%s, and none was selected",
                           command->subcommand->name,
                           command->subcommand->run == qn_tune_subcommand ? " or a QN_EXISTS" : "");
    }
    self.campaign = (qn_campaign){self.trials.items, command->job_count,
                                  command->shard.count > 0 ? explored : NULL, pack, deliver};
    make_shards_store(command);
    qn_interrupts_catch();
    const bool is_torn_down = run_with_fixtures(&self);
    qn_live_clear();

    qn_text summary = {0};
    qn_text_add_summary(&summary, &self.results, self.trials.len - self.results.list.len);
    qn_print_report(command, &summary);
    const bool is_tuned_written = qn_write_tuned_config(command, &self.results);
    const int status = qn_finish_results(command, &self.results);
    const bool was_interrupted = qn_is_interrupted();
    qn_interrupts_release();
    if (self.trace > 0) {
        close(self.trace);
    }
    qn_results_release(&self.results);
    for (size_t i = 0; i < self.trials.len; i++) {
        qn_trial_release(&self.trials.items[i]);
        qn_parts_release(&self.shares.items[i].parts);
    }
    QN_RELEASE(&self.trials);
    QN_RELEASE(&self.shares);
    return was_interrupted                    ? QN_EXIT_INTERRUPTED
           : is_torn_down && is_tuned_written ? status
                                              : QN_EXIT_MISUSE;
}

void qn_plan_own_study(qn_trial *trial) {
    if (trial->property->kind == QN_KIND_DESCRIBED_) {
        trial->study = qn_study_description;
    } else if (trial->is_search && trial->property->kind != QN_KIND_EXISTS_ &&
               trial->settings.of[QN_OPTION_GROWTH].is_set) {
        trial->study = qn_study_growth;
    }
}

static bool plan_run(qn_trial *trial, void *context) {
    (void)context;
    qn_plan_own_study(trial);
    return true;
}

int qn_run_subcommand(const qn_invocation *command) {
    return qn_run_trials(command, plan_run, NULL);
}
