#include "run/trial.h"

#include "config/corpus.h"
#include "run/conclusion.h"
#include "run/revisit.h"
#include "run/samples.h"

/* A property that had no search keeps its random cases, and gets the steps besides. */
static void guide(qn_trial *trial) {
    enum {
        GUIDED_STEPS = 10000
    };
    trial->is_guided = true;
    if (!trial->is_search) {
        qn_setting *steps = &trial->settings.of[QN_OPTION_STEPS];
        trial->is_search = true;
        trial->random_cases = qn_trial_count(trial, QN_OPTION_TESTS);
        if (!trial->settings.is_given[QN_OPTION_STEPS]) {
            steps->count = trial->settings.is_given[QN_OPTION_TIME_LIMIT_MS] &&
                                   qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS) != QN_UNLIMITED
                               ? QN_UNLIMITED
                               : GUIDED_STEPS + trial->random_cases;
        }
    }
}

void qn_trial_init(qn_trial *trial, const qn_property *property, const qn_overrides *overrides) {
    const qn_options *options = &property->options;
    *trial = (qn_trial){.property = property,
                        .is_search = property->kind != QN_KIND_FORALL_,
                        .is_isolated = true,
                        .owns_process = true,
                        .notices = qn_notices_new(),
                        .index_stride = 1,
                        .jobs = 1,
                        .search = qn_trial_search};
    if (qn_is_inferred(property)) {
        trial->is_search = options->steps != 0 || options->strategy != NULL;
    }
    const bool is_valid =
        qn_settings_resolve(&trial->settings, property->name, options, overrides, &trial->error);
    if (is_valid && property->mistake != NULL) {
        qn_text_add(&trial->error, property->mistake);
    }
    if (is_valid && property->kind != QN_KIND_DESCRIBED_ && property->head_name == NULL &&
        (options->described != NULL || options->expect != NULL || options->where != NULL)) {
        qn_text_add(&trial->error, ".described, .expect and .where are for a QN_FORALL_DESCRIBED");
    }
    trial->is_search |= trial->settings.of[QN_OPTION_GROWTH].is_set && options->growth > 0;
    if (is_valid && qn_trial_count(trial, QN_OPTION_GUIDED) &&
        property->kind != QN_KIND_DESCRIBED_ && property->head_name == NULL) {
        guide(trial);
    }
    if (trial->error.len == 0 &&
        qn_corpus_list(&trial->corpus, trial->settings.of[QN_OPTION_CORPUS].name, &trial->error) &&
        (property->kind != QN_KIND_FORALL_ || trial->is_guided)) {
        qn_corpus_load(&trial->corpus, trial->settings.of[QN_OPTION_DICTIONARY].name,
                       &trial->error);
    }
    if (trial->error.len == 0 && trial->is_search &&
        qn_trial_count(trial, QN_OPTION_STEPS) == QN_UNLIMITED &&
        qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS) == QN_UNLIMITED &&
        !trial->settings.of[QN_OPTION_STOP_AT].is_set && property->kind != QN_KIND_EXISTS_) {
        qn_text_add(&trial->error,
                    "a search with no limit on its steps needs time_limit_ms or stop_at");
    }
}

void qn_trial_release(qn_trial *trial) {
    qn_settings_release(&trial->settings);
    qn_corpus_release(&trial->corpus);
    QN_RELEASE(&trial->error);
}

qn_setup qn_trial_setup(const qn_trial *trial) {
    const char *isolation = trial->settings.of[QN_OPTION_ISOLATION].name;
    qn_body body = trial->property->body;
    body.folder = trial->folder;
    body.notices = trial->notices;
    body.case_timeout_ms = qn_trial_count(trial, QN_OPTION_CASE_TIMEOUT_MS);
    body.memory_limit_mb = qn_trial_count(trial, QN_OPTION_MEMORY_LIMIT_MB);
    return (qn_setup){
        .body = body,
        .isolation = qn_isolation_named(trial->is_isolated ? isolation : "none"),
        .case_timeout_ms = body.case_timeout_ms,
        .memory_limit_mb = body.memory_limit_mb,
        .passes_on_output = trial->is_verbose,
        .owns_process = trial->owns_process,
        .on_progress = trial->on_progress,
        .name = trial->property->name,
    };
}

uint64_t qn_trial_explorations(const qn_trial *trial) {
    if (trial->error.len > 0 || trial->study != NULL) {
        return 0;
    }
    const uint64_t all = trial->is_search ? qn_trial_count(trial, QN_OPTION_RESTARTS) + 1 : 1;
    return (all - trial->first_index + trial->index_stride - 1) / trial->index_stride;
}

qn_plan qn_trial_plan(const qn_trial *trial, uint64_t index) {
    enum {
        /* A race needs the right values and the right switches at once. */
        TESTS_WITH_THREADS = 10000
    };
    const qn_settings *settings = &trial->settings;
    const uint64_t seed = qn_trial_count(trial, QN_OPTION_SEED);
    return (qn_plan){
        .seed = qn_hash_mix(qn_hash_mix(seed, qn_hash_string(trial->property->name)), index),
        .budget = qn_trial_count(trial, trial->is_search ? QN_OPTION_STEPS : QN_OPTION_TESTS),
        .max_size = qn_trial_count(trial, QN_OPTION_MAX_SIZE),
        .time_limit_ms = qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS),
        .uses_starts = index == 0,
        .ends_on_target = qn_is_inferred(trial->property),
        .budget_with_threads = settings->is_given[QN_OPTION_TESTS] ? 0 : TESTS_WITH_THREADS,
        .enough_cases = trial->known_case != NULL ? qn_trial_count(trial, QN_OPTION_TESTS) : 0,
        .stop_at = {settings->of[QN_OPTION_STOP_AT].is_set, settings->of[QN_OPTION_STOP_AT].number},
        .strategy = trial->is_search ? settings->strategy : NULL,
        .is_guided = trial->is_guided,
        .random_cases = trial->random_cases,
        .seeks_front = qn_trial_count(trial, QN_OPTION_PARETO) && trial->study == NULL,
        .corpus = &trial->corpus,
        .keys = settings->keys.items,
        .key_count = settings->keys.len,
        .move_weights = settings->move_weights.items,
        .move_weight_count = settings->move_weights.len,
    };
}

/* A search that is to repeat must not depend on the store, so its saved failures run after it. */
static void check_saved_failures(const qn_trial *trial, qn_findings *findings) {
    const qn_verdict_kind kind = findings->verdict.kind;
    const bool would_pass =
        kind == QN_VERDICT_PASSED || kind == QN_VERDICT_FOUND ||
        (kind == QN_VERDICT_FAILED && qn_is_expected(trial, &findings->verdict));
    if (trial->store == NULL || trial->reads_store || trial->error.len > 0 || !would_pass ||
        findings->ending == QN_ENDED_BY_INTERRUPT) {
        return;
    }
    const qn_setup setup = qn_trial_setup(trial);
    qn_findings checked = {0};
    qn_revisit_failures(trial->store, trial->property->name, &setup, false, &checked);
    if (qn_ends_trial(&checked)) {
        qn_findings_merge(findings, &checked);
    }
    qn_text_add(&findings->remarks, qn_text_string(&checked.remarks));
    qn_findings_release(&checked);
}

/* A description may be expected to fail, so it checks the samples in the run that it makes. */
static qn_result *check_and_study(const qn_trial *trial) {
    if (trial->property->kind == QN_KIND_DESCRIBED_) {
        return trial->study(trial);
    }
    qn_findings sampled = {0};
    qn_check_samples(trial, &sampled);
    qn_trial checked = *trial;
    checked.has_checked_samples = true;
    qn_result *result =
        qn_ends_trial(&sampled) ? qn_trial_conclude(trial, &sampled, 1) : trial->study(&checked);
    qn_findings_release(&sampled);
    return result;
}

qn_result *qn_trial_finish(const qn_trial *trial, qn_findings *findings, uint64_t explorations) {
    const bool studies = trial->study != NULL && trial->error.len == 0 && !qn_ends_trial(findings);
    if (!studies) {
        check_saved_failures(trial, findings);
    }
    qn_result *result =
        studies ? check_and_study(trial) : qn_trial_conclude(trial, findings, explorations);
    if (!studies && result->final.is_set && result->verdict.kind == QN_VERDICT_FAILED &&
        !qn_is_expected(trial, &result->verdict) && qn_trial_count(trial, QN_OPTION_KEEP_GOING)) {
        qn_keep_going(trial, result);
    }
    qn_review(trial, result);
    return result;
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
    qn_result *result = qn_trial_finish(trial, &all, done);
    qn_findings_release(&all);
    return result;
}
