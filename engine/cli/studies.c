/* The subcommands `growth` and `bench`. */
#include "cli/command.h"

#include "report/json.h"
#include "study/study.h"

static bool plan_growth(qn_trial *trial, void *context) {
    (void)context;
    trial->study = qn_study_growth;
    return trial->property->kind == QN_KIND_TARGETED_ ||
           trial->settings.of[QN_OPTION_GROWTH].is_set;
}

int qn_growth_subcommand(const qn_invocation *command) {
    return qn_run_trials(command, plan_growth, NULL);
}

typedef struct bench_plan {
    const qn_invocation *command;
    json_t *earlier; /* the baseline's document, or NULL */
    qn_arena baselines;
} bench_plan;

static const json_t *find_earlier(const bench_plan *plan, const char *name) {
    const json_t *properties = json_object_get(plan->earlier, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (json_is_object(json_object_get(property, "bench")) &&
            (name == NULL || strcmp(qn_json_string_at(property, "name"), name) == 0)) {
            return property;
        }
    }
    return NULL;
}

static bool plan_bench(qn_trial *trial, void *context) {
    bench_plan *plan = context;
    const json_t *earlier = find_earlier(plan, trial->property->name);
    trial->study = qn_study_bench;
    if (trial->property->kind != QN_KIND_TARGETED_) {
        return false;
    }
    if (earlier == NULL) {
        if (plan->earlier != NULL) {
            qn_complain("warning: %s has no figures of %s", plan->command->baseline,
                        trial->property->name);
        }
        return true;
    }
    const json_t *figures = json_object_get(earlier, "bench");
    const qn_baseline baseline = {
        .path = plan->command->baseline,
        .threshold = plan->command->threshold_percent / 100,
        .median = qn_json_number_at(figures, "median"),
        .found = qn_json_number_at(figures, "found"),
        .spread = json_number_value(
            json_object_get(json_array_get(json_object_get(earlier, "targets"), 0), "spread")),
        .worst_case = qn_json_string_at(figures, "worst_case"),
    };
    trial->study_context = qn_arena_copy(&plan->baselines, &baseline, sizeof baseline);
    /* With the same seed, unchanged code gets the same cases, and so the same figures. */
    const json_t *seed = json_object_get(earlier, "seed");
    if (!trial->settings.is_given[QN_OPTION_SEED]) {
        trial->settings.of[QN_OPTION_SEED].count = json_is_string(seed)
                                                       ? strtoull(json_string_value(seed), NULL, 10)
                                                       : (uint64_t)json_integer_value(seed);
    }
    return true;
}

int qn_bench_subcommand(const qn_invocation *command) {
    bench_plan plan = {.command = command};
    qn_text error = {0};
    if (command->baseline != NULL) {
        plan.earlier = qn_json_read_results(command->baseline, &error);
    }
    if (plan.earlier != NULL && find_earlier(&plan, NULL) == NULL) {
        qn_text_format(&error, "%s has no figures; a baseline is what `bench --json` writes",
                       command->baseline);
    }
    const int status = error.len > 0 ? qn_complain("--baseline: %s", error.items)
                                     : qn_run_trials(command, plan_bench, &plan);
    json_decref(plan.earlier);
    qn_arena_release(&plan.baselines);
    QN_RELEASE(&error);
    return status;
}
