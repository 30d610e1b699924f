/* The subcommand `tune`. */
#include "cli/command.h"

#include "cli/live.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "report/figures.h"
#include "report/settings.h"
#include "study/grid.h"

#include <inttypes.h>
#include <math.h>

enum {
    BAR_COLUMNS = 24
};

typedef struct tuning {
    qn_race race;
    double started_ms;
} tuning;

static void show_progress(const qn_race *race) {
    const double started_ms = ((const tuning *)race)->started_ms;
    if (!qn_live_is_due(started_ms)) {
        return;
    }
    const double share = (double)race->searches / (double)race->budget;
    qn_text line = {0};
    qn_text_add(&line, "[");
    for (int column = 0; column < BAR_COLUMNS; column++) {
        qn_text_add(&line, column < share * BAR_COLUMNS ? "#" : "-");
    }
    qn_text_format(&line, "] %" PRIu64 "/%" PRIu64 " searches", race->searches, race->budget);
    qn_text_add_time_left(&line, started_ms, share);
    qn_live_show(&line);
}

static bool has_finished_anything(const qn_race *race) {
    for (size_t i = 0; i < race->entrants.len; i++) {
        const qn_standing standing = qn_standing_of(race, &race->entrants.items[i]);
        if (standing.breaks > 0 || !isnan(standing.mean)) {
            return true;
        }
    }
    return false;
}

/* Adds the property's lines to `config`, and its figures to `results`. */
static int tune(const qn_invocation *command, const qn_property *property, const char *folder,
                const qn_source *grid, bool is_only_one, qn_text *config, qn_results *results) {
    tuning self = {
        {.budget = command->budget, .jobs = command->job_count, .show_progress = show_progress},
        qn_now_ms()};
    qn_race *race = &self.race;
    qn_race_enter(race, property, &command->overrides, grid);
    for (size_t i = 0; i < race->entrants.len; i++) {
        race->entrants.items[i].trial.folder = folder;
    }
    if (race->error.len == 0 && race->budget < qn_least_budget(race->entrants.len)) {
        qn_text_format(&race->error,
                       "%zu configurations need a --budget of at least %" PRIu64 " searches",
                       race->entrants.len, qn_least_budget(race->entrants.len));
    }
    if (race->error.len == 0) {
        qn_race_run(race);
        qn_live_clear();
    }
    if (race->error.len == 0 && !qn_is_interrupted() && !has_finished_anything(race)) {
        qn_text_add(&race->error, race->entrants.len > 1 ? "no search had a utility to compare"
                                                         : "the grid has nothing but the default");
    }
    const int status = qn_is_interrupted() ? QN_EXIT_INTERRUPTED
                       : race->error.len > 0
                           ? qn_complain("%s: %s", property->name, race->error.items)
                           : QN_EXIT_PASSED;
    if (status == QN_EXIT_PASSED) {
        qn_text report = {0};
        qn_result *result = qn_result_of_race(race);
        *QN_PUSH(&results->list) = result;
        qn_text_add_tuning(&report, result);
        qn_print_report(command, &report);
        qn_text_format(config, "%s# %s\n", is_only_one ? "" : "  ", result->tuning->verdict.items);
        const qn_entrant *winner =
            &race->entrants.items[race->beats_default ? race->ranking.items[0] : 0];
        qn_text_add_settings(config, &winner->trial.settings, property->name, is_only_one, false);
    }
    qn_race_release(race);
    return status;
}

static int tune_all(const qn_invocation *command, const qn_selection *searches,
                    const qn_source *grid) {
    size_t declared = 0;
    qn_declared_properties(&declared);
    /* At the top level, the settings would be those of the program's other properties too. */
    const bool is_only_one = declared == 1;
    qn_text config = {0};
    qn_text_format(&config, "# Written by `tune`.\nformat: 1\n%s",
                   is_only_one ? "" : "properties:\n");
    qn_results results = {0};
    int status = QN_EXIT_PASSED;
    qn_interrupts_catch();
    for (size_t i = 0; i < searches->len && status != QN_EXIT_INTERRUPTED; i++) {
        qn_trial trial = {.property = searches->items[i], .owns_process = true};
        qn_fixture fixture;
        qn_fixture_begin(&fixture, &trial, 1);
        const int own =
            trial.error.len > 0
                ? qn_complain("%s: %s", trial.property->name, trial.error.items)
                : tune(command, trial.property, trial.folder, grid, is_only_one, &config, &results);
        const bool is_torn_down = qn_end_fixture(&fixture, trial.property);
        status = QN_MAX(status, is_torn_down ? own : QN_MAX(own, QN_EXIT_MISUSE));
        QN_RELEASE(&trial.error);
    }
    qn_interrupts_release();
    if (results.list.len > 0) {
        const bool is_written = qn_write_output("--write", command->tuned_config, &config);
        if (is_written && strcmp(command->tuned_config, "-") != 0) {
            qn_text_add(&config, "use it with --config ");
            qn_text_add_shell_word(&config, command->tuned_config);
            qn_text_add(&config, "\n");
            qn_print_report(command, &config);
        }
        status = qn_finish_results(command, &results) == QN_EXIT_PASSED && is_written
                     ? status
                     : QN_EXIT_MISUSE;
    }
    QN_RELEASE(&config);
    qn_results_release(&results);
    return status;
}

int qn_tune_subcommand(const qn_invocation *command) {
    qn_selection selection = {0};
    qn_source grid = {.takes_lists = true};
    qn_text error = {0};
    int status = QN_EXIT_MISUSE;
    if (command->grid != NULL && !qn_source_read_config(&grid, command->grid, &error)) {
        qn_complain("%s", error.items);
    } else if (qn_select_properties(command, &selection)) {
        size_t kept = 0;
        for (size_t i = 0; i < selection.len; i++) {
            const qn_property_kind_ kind = selection.items[i]->kind;
            selection.items[kept] = selection.items[i];
            kept += kind == QN_KIND_TARGETED_ || kind == QN_KIND_EXISTS_;
        }
        selection.len = kept;
        status =
            kept > 0
                ? tune_all(command, &selection, command->grid != NULL ? &grid : NULL)
                : qn_complain(
                      "tune is for a QN_FORALL_TARGETED or a QN_EXISTS, and none was selected");
    }
    qn_source_release(&grid);
    QN_RELEASE(&error);
    QN_RELEASE(&selection);
    return status;
}
