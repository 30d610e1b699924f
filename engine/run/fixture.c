#include "run/fixture.h"

#include <unistd.h>

static void take_step(void *fixture) {
    qn_fixture *self = fixture;
    self->step();
    free(self->folder);
    self->folder = getcwd(NULL, 0);
}

static bool run_step(qn_runner *runner, const char *name, qn_text *error) {
    const qn_input input = qn_replay_of(NULL, 0);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    runner->executor.execute(&runner->executor, &input, &record, &outcome, NULL);
    const qn_verdict *verdict = &outcome.verdict;
    const bool has_worked = verdict->kind == QN_VERDICT_PASSED && qn_tree_len(&record) == 1;
    if (verdict->kind != QN_VERDICT_PASSED) {
        qn_text_format(error, "%s failed", name);
        if (verdict->line > 0) {
            qn_text_format(error, " at %s:%d", verdict->file, verdict->line);
        }
        qn_text_format(error, ": %s", verdict->message);
    } else if (!has_worked) {
        qn_text_format(error, "%s must not draw, since it runs once for all the cases", name);
    }
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
    return has_worked;
}

void qn_fixture_begin(qn_fixture *fixture, qn_trial *trials, size_t count) {
    const qn_property *property = trials->property;
    *fixture = (qn_fixture){.options = &property->options, .step = property->options.set_up};
    if (!qn_has_fixture(property) || trials->error.len > 0) {
        return;
    }
    const qn_setup setup = {.body = {.call = take_step,
                                     .user = fixture,
                                     .language = property->body.language,
                                     .is_fixture = true},
                            .isolation = qn_isolation_named("none"),
                            .owns_process = trials->owns_process};
    qn_runner_init(&fixture->set_up, &setup);
    qn_text error = {0};
    fixture->is_set_up = fixture->step == NULL || run_step(&fixture->set_up, "set_up", &error);
    for (size_t i = 0; i < count; i++) {
        qn_text_add(&trials[i].error, qn_text_string(&error));
        trials[i].folder = setup.owns_process ? fixture->folder : NULL;
    }
    QN_RELEASE(&error);
}

bool qn_fixture_end(qn_fixture *fixture, qn_text *error) {
    bool has_worked = true;
    fixture->step = fixture->options->tear_down;
    if (fixture->is_set_up && fixture->step != NULL) {
        qn_setup setup = fixture->set_up.setup;
        setup.body.folder = setup.owns_process ? fixture->folder : NULL;
        qn_runner runner;
        qn_runner_init(&runner, &setup);
        has_worked = run_step(&runner, "tear_down", error);
        qn_runner_release(&runner);
    }
    qn_runner_release(&fixture->set_up);
    free(fixture->folder);
    return has_worked;
}
