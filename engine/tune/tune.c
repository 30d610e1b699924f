#include "tune/tune.h"

#include "platform/clock.h"
#include "platform/interrupt.h"
#include "run/revisit.h"
#include "tune/grid.h"

#include <inttypes.h>
#include <math.h>

static bool has_finished_anything(const qn_race *race) {
    for (const qn_entrant *each = race->entrants.items; each < QN_END(&race->entrants); each++) {
        for (size_t i = 0; i < each->finishes.len; i++) {
            if (each->finishes.items[i].score > -INFINITY) {
                return true;
            }
        }
    }
    return false;
}

static void run(qn_race *race) {
    if (race->budget < qn_least_budget(race->entrants.len)) {
        qn_text_format(&race->error,
                       "%zu configurations need a --budget of at least %" PRIu64 " searches",
                       race->entrants.len, qn_least_budget(race->entrants.len));
        return;
    }
    qn_race_run(race);
    if (race->failed_entrant == NULL && !qn_is_interrupted() && !has_finished_anything(race)) {
        qn_text_add(&race->error, race->entrants.len > 1 ? "no search had a utility to compare"
                                                         : "the grid has nothing but the default");
    }
}

/* As an ordinary run would have, with the settings of the search that failed. */
static qn_result *conclude_early(const qn_trial *trial, qn_race *race) {
    qn_trial ordinary = *trial;
    ordinary.study = NULL;
    ordinary.error = race->error;
    if (race->failed_entrant != NULL) {
        ordinary.settings = race->failed_entrant->trial.settings;
        qn_text_add_line(&race->failure.remarks, "tune met this with %s",
                         race->failed_entrant->name.items);
    } else if (!qn_ends_trial(&race->failure) && qn_is_interrupted()) {
        race->failure.ending = QN_ENDED_BY_INTERRUPT;
        race->failure.tally.cases = race->cases;
    }
    return qn_trial_finish(&ordinary, &race->failure, race->failed_entrant != NULL);
}

qn_result *qn_study_tune(const qn_trial *trial) {
    const qn_tune_request *request = trial->study_context;
    qn_race race = {.budget = request->budget,
                    .jobs = request->jobs,
                    .show_progress = request->show_progress,
                    .started_ms = qn_now_ms()};
    qn_race_enter(&race, trial, request->overrides, request->grid);
    if (race.error.len == 0 && race.failed_entrant == NULL) {
        run(&race);
    }
    const bool has_winner =
        race.error.len == 0 && race.failed_entrant == NULL && !qn_is_interrupted();
    if (has_winner && trial->store != NULL) {
        const qn_setup setup = qn_trial_setup(trial);
        qn_revisit_failures(trial->store, trial->property->name, &setup, false, &race.failure);
    }
    qn_result *result = has_winner && !qn_ends_trial(&race.failure) ? qn_result_of_race(&race)
                                                                    : conclude_early(trial, &race);
    qn_race_release(&race);
    return result;
}
