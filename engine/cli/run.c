/* The subcommand `run`, whose way of running and reporting the studies share. */
#include "cli/black_box.h"

#include "base/file.h"
#include "cli/live.h"
#include "cli/tuned_config.h"
#include "descriptions/parts.h"
#include "growth/growth.h"
#include "platform/interrupt.h"
#include "report/fields.h"
#include "run/campaign.h"
#include "run/shards.h"

#include <errno.h>
#include <fcntl.h>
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
    /* The results that come before those. Packed they are small, which keeps forks quick. */
    qn_wire earlier;
    int trace;
    qn_report_style style;
    size_t width; /* of the names in the table of descriptions that is being printed */

    /* Of the trials that are running. */
    qn_fixture fixture;
    size_t last_trial;
    size_t delivered; /* the trials before this have their results */
} session;

static void explored(qn_campaign *campaign, size_t trial, uint64_t index,
                     const qn_findings *findings) {
    const session *self = (const session *)campaign;
    *QN_PUSH(&self->shares.items[trial].parts) = qn_part_of(index, findings);
}

/* The descriptions of one property make a table, under its name. */
static void add_row(qn_text *text, session *self, size_t trial, const qn_result *result) {
    const qn_trial *trials = self->trials.items;
    const char *head = trials[trial].property->head_name;
    if (trial == 0 || trials[trial - 1].property->head_name != head) {
        qn_text_add_line(text, "%s", head);
        self->width = 0;
        for (size_t i = trial; i < self->trials.len && trials[i].property->head_name == head; i++) {
            self->width = QN_MAX(self->width, strlen(trials[i].property->name));
        }
    }
    qn_text_add_row(text, result, self->width - result->head_len - 1, &self->style);
}

/* Only for a result of this run: one that is read back may name any file. */
static void read_listings(qn_result *result) {
    for (size_t i = 0; result->growth != NULL && i < result->growth->families.len; i++) {
        qn_slow_family *family = &result->growth->families.items[i];
        qn_read_listing(&family->listing, &family->source, &family->place);
    }
    for (size_t i = 0; result->comparison != NULL && i < result->comparison->changes.len; i++) {
        qn_change *change = &result->comparison->changes.items[i];
        qn_read_listing(&change->listing, &change->source, &change->place);
    }
}

static void pack(qn_campaign *campaign, size_t trial, qn_result *result, qn_wire *packed) {
    const qn_invocation *command = ((const session *)campaign)->command;
    if (result->tuning == NULL) {
        qn_black_box_review(command, result);
        read_listings(result);
        qn_save_result(result, command->store, command->no_store == NULL);
        qn_add_commands(command, &campaign->trials[trial], result);
    }
    qn_archive_release(&result->findings.archive); /* what is left in it is for the store alone */
    qn_pass_result(&(qn_codec){.wire = packed}, result);
}

static void pass_whole(qn_codec *codec, qn_result *result) {
    qn_pass_result(codec, result);
    qn_pass_share(codec, result);
}

static void pack_results(session *self) {
    for (size_t i = 0; i < self->results.list.len; i++) {
        pass_whole(&(qn_codec){.wire = &self->earlier}, self->results.list.items[i]);
        qn_result_free(self->results.list.items[i]);
    }
    self->results.list.len = 0;
}

static void unpack_results(session *self) {
    pack_results(self);
    qn_wire_begin_reading(&self->earlier);
    while (self->earlier.at < self->earlier.bytes.len && !self->earlier.is_broken) {
        *QN_PUSH(&self->results.list) = QN_NEW(qn_result);
        pass_whole(&(qn_codec){.wire = &self->earlier, .is_reading = true},
                   *QN_LAST(&self->results.list));
    }
    QN_RELEASE(&self->earlier.bytes);
}

/* For the trials that an interrupt kept from beginning. */
static void skip_to(session *self, size_t trial) {
    for (; self->delivered < trial; self->delivered++) {
        qn_results_add(&self->results, self->trials.items[self->delivered].property->name,
                       QN_INTERRUPTED, "it had not begun")
            ->position = self->shares.items[self->delivered].position;
    }
}

static void deliver(qn_campaign *campaign, size_t trial, qn_wire *packed, const qn_text *output) {
    session *self = (session *)campaign;
    skip_to(self, trial);
    self->delivered++;
    qn_result *result = QN_NEW(qn_result);
    qn_pass_result(&(qn_codec){.wire = packed, .is_reading = true}, result);
    result->position = self->shares.items[trial].position;
    QN_SWAP(&result->parts, &self->shares.items[trial].parts);
    *QN_PUSH(&self->results.list) = result;
    if (trial == self->last_trial) {
        qn_end_fixture(&self->fixture, self->trials.items[trial].property, &self->results);
    }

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
    pack_results(self);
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
        self->results.shard_work =
            qn_hash_mix(qn_hash_mix(self->results.shard_work, qn_hash_string(trial.property->name)),
                        units) >>
            32;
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

/* A fixture is torn down before its last trial is reported, since that may change the verdict. */
static void run_with_fixtures(session *self) {
    qn_trial *trials = self->trials.items;
    for (size_t first = 0, end = 1; first < self->trials.len && !qn_is_interrupted();
         first = end++) {
        while (end < self->trials.len &&
               may_run_together(trials[first].property, trials[end].property)) {
            end++;
        }
        self->last_trial = end - 1;
        qn_fixture_begin(&self->fixture, trials + first, end - first);
        qn_campaign_run(&self->campaign, first, end);
        if (self->delivered < end) {
            qn_end_fixture(&self->fixture, trials[first].property, &self->results);
        }
    }
    skip_to(self, self->trials.len);
    unpack_results(self);
    if (qn_is_interrupted() && qn_results_with(&self->results, QN_INTERRUPTED) == 0) {
        qn_results_add(&self->results, self->command->program, QN_INTERRUPTED,
                       "the verdicts were in, but their cases may not be wholly shrunk");
    }
}

/* The error takes the place of the property's pass, and stands beside any other verdict. */
bool qn_end_fixture(qn_fixture *fixture, const qn_property *property, qn_results *results) {
    qn_text error = {0};
    const bool has_worked = qn_fixture_end(fixture, &error);
    qn_result *last = results != NULL && results->list.len > 0 ? *QN_LAST(&results->list) : NULL;
    if (!has_worked) {
        qn_complain("%s: %s", property->name, error.items);
    }
    if (!has_worked && last != NULL && qn_has_held(last) && last->tuning == NULL &&
        strcmp(last->name.items, property->name) == 0) {
        last->status = QN_ERROR;
        qn_verdict_set(&last->verdict, QN_VERDICT_MISUSE, property->file, property->line, "%s",
                       error.items);
        QN_RELEASE(&last->replay);
    } else if (!has_worked && results != NULL) {
        qn_results_add(results, property->name, QN_ERROR, error.items);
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
    qn_settle_strays(command, &selection, &self.results);
    for (size_t i = 0; i < self.results.list.len; i++) {
        qn_text report = {0};
        qn_text_add_brief(&report, self.results.list.items[i]);
        qn_print_report(command, &report);
    }
    plan_trials(&self, &selection, plan, context);
    QN_RELEASE(&selection);
    if (self.trials.len == 0 && command->shard.count == 0) {
        qn_results_release(&self.results);
        return qn_complain("%s is for a QN_FORALL_TARGETED%s, and none was selected",
                           command->subcommand->name,
                           command->subcommand->run == qn_tune_subcommand ? " or a QN_EXISTS" : "");
    }
    self.campaign = (qn_campaign){self.trials.items, command->job_count,
                                  command->shard.count > 0 ? explored : NULL, pack, deliver};
    make_shards_store(command);
    qn_interrupts_catch();
    run_with_fixtures(&self);
    qn_live_clear();

    qn_text summary = {0};
    qn_text_add_summary(&summary, &self.results);
    qn_print_report(command, &summary);
    if (!qn_write_tuned_config(command, &self.results)) {
        qn_results_add(&self.results, command->tuned_config, QN_ERROR, "it could not be written");
    }
    const int status = qn_finish_results(command, &self.results);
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
    return status;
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
