#include "run/trial.h"

void qn_trial_init(qn_trial *trial, const qn_property *property, const qn_overrides *overrides) {
    const qn_options *options = &property->options;
    *trial = (qn_trial){.property = property, .is_search = property->kind != QN_KIND_FORALL_};
    if (property->kind == QN_KIND_INFERRED_) {
        trial->is_search = options->steps != 0 || options->strategy != NULL;
    }
    if (qn_settings_resolve(&trial->settings, property->name, options, overrides, &trial->error) &&
        trial->is_search && qn_trial_count(trial, QN_OPTION_STEPS) == QN_UNLIMITED &&
        qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS) == QN_UNLIMITED &&
        !trial->settings.of[QN_OPTION_STOP_AT].is_set && property->kind != QN_KIND_EXISTS_) {
        qn_text_add(&trial->error,
                    "a search with no limit on its steps needs time_limit_ms or stop_at");
    }
}

void qn_trial_release(qn_trial *trial) {
    qn_settings_release(&trial->settings);
    QN_RELEASE(&trial->error);
}

uint64_t qn_trial_explorations(const qn_trial *trial) {
    if (trial->error.len > 0) {
        return 0;
    }
    return trial->is_search ? qn_trial_count(trial, QN_OPTION_RESTARTS) + 1 : 1;
}

static qn_plan plan_for(const qn_trial *trial, uint64_t index) {
    const qn_settings *settings = &trial->settings;
    const uint64_t seed = qn_trial_count(trial, QN_OPTION_SEED);
    return (qn_plan){
        .seed = qn_hash_mix(qn_hash_mix(seed, qn_hash_string(trial->property->name)), index),
        .budget = qn_trial_count(trial, trial->is_search ? QN_OPTION_STEPS : QN_OPTION_TESTS),
        .max_size = qn_trial_count(trial, QN_OPTION_MAX_SIZE),
        .time_limit_ms = qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS),
        .uses_starts = index == 0,
        .ends_on_target = trial->property->kind == QN_KIND_INFERRED_,
        .stop_at = {settings->of[QN_OPTION_STOP_AT].is_set, settings->of[QN_OPTION_STOP_AT].number},
        .strategy = trial->is_search ? settings->strategy : NULL,
        .keys = settings->keys.items,
        .key_count = settings->keys.len,
        .move_weights = settings->move_weights.items,
        .move_weight_count = settings->move_weights.len,
    };
}

void qn_trial_explore(const qn_trial *trial, uint64_t index, qn_findings *findings) {
    const qn_plan plan = plan_for(trial, index);
    qn_running *run = qn_running_create(trial->property->body);
    (trial->is_search ? qn_explore_by_search : qn_explore_at_random)(&plan, &run->executor,
                                                                     findings);
    qn_running_destroy(run);
}

qn_result *qn_trial_run(qn_trial *trial) {
    qn_findings all = {0};
    uint64_t done = 0;
    while (done < qn_trial_explorations(trial) && !qn_ends_trial(&all)) {
        qn_findings findings = {0};
        qn_trial_explore(trial, done, &findings);
        if (findings.ending == QN_ENDED_BY_TARGET) {
            trial->is_search = true;
            qn_findings_release(&findings);
        } else {
            qn_findings_merge(&all, &findings);
            done++;
        }
    }
    qn_result *result = qn_trial_conclude(trial, &all, done);
    qn_findings_release(&all);
    return result;
}
