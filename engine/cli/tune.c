/* The subcommand `tune`. */
#include "cli/command.h"

#include "cli/live.h"
#include "cli/tuned_config.h"
#include "tune/grid.h"
#include "tune/tune.h"

#include <inttypes.h>

enum {
    BAR_COLUMNS = 24
};

static void show_progress(const qn_race *race) {
    if (!qn_live_is_due(race->started_ms)) {
        return;
    }
    const double share = (double)race->searches / (double)race->budget;
    qn_text line = {0};
    qn_text_add(&line, "[");
    for (int column = 0; column < BAR_COLUMNS; column++) {
        qn_text_add(&line, column < share * BAR_COLUMNS ? "#" : "-");
    }
    qn_text_format(&line, "] %" PRIu64 "/%" PRIu64 " searches", race->searches, race->budget);
    qn_text_add_time_left(&line, race->started_ms, share);
    qn_live_show(&line);
}

static bool can_be_tuned(const qn_property *property) {
    return property->kind == QN_KIND_TARGETED_ || property->kind == QN_KIND_EXISTS_;
}

static bool plan_tune(qn_trial *trial, void *context) {
    trial->study = qn_study_tune;
    trial->study_context = context;
    return can_be_tuned(trial->property);
}

/* So that no race is run whose result could not be written. */
static bool check_destination(const qn_invocation *command, qn_text *error) {
    size_t count = 0;
    const qn_property *properties = qn_declared_properties(&count);
    qn_words names = {0};
    for (size_t i = 0; i < count; i++) {
        if (can_be_tuned(&properties[i]) && qn_is_wanted(command, &properties[i])) {
            *QN_PUSH(&names) = properties[i].name;
        }
    }
    const bool is_valid = qn_check_tuned_config(command->tuned_config, &names, error);
    QN_RELEASE(&names);
    return is_valid;
}

int qn_tune_subcommand(const qn_invocation *command) {
    qn_source grid = {.takes_lists = true};
    qn_text error = {0};
    const bool is_valid =
        (command->grid == NULL ||
         (qn_source_read_config(&grid, command->grid, &error) && qn_check_grid(&grid, &error))) &&
        check_destination(command, &error);
    qn_tune_request request = {&command->overrides, command->grid != NULL ? &grid : NULL,
                               command->budget, command->job_count, show_progress};
    /* One property races at a time, with all the jobs. */
    qn_invocation in_turn = *command;
    in_turn.job_count = 1;
    const int status =
        is_valid ? qn_run_trials(&in_turn, plan_tune, &request) : qn_complain("%s", error.items);
    qn_source_release(&grid);
    QN_RELEASE(&error);
    return status;
}
