/* The subcommands `growth` and `bench`. */
#include "cli/command.h"

#include "base/file.h"
#include "bench/bench.h"
#include "growth/growth.h"
#include "report/formats.h"

static bool plan_growth(qn_trial *trial, void *context) {
    trial->study = qn_study_growth;
    trial->study_context = context;
    return trial->property->kind == QN_KIND_TARGETED_ ||
           trial->settings.of[QN_OPTION_GROWTH].is_set;
}

int qn_growth_subcommand(const qn_invocation *command) {
    if (command->slow_input == NULL) {
        return qn_run_trials(command, plan_growth, NULL);
    }
    qn_text input = {0};
    qn_text error = {0};
    const int status =
        qn_read_file(command->slow_input, QN_MOST_INPUT_BYTES, &input, &error)
            ? qn_run_trials(command, plan_growth, &(qn_growth_request){.input = &input})
            : qn_complain("--from: %s", error.items);
    QN_RELEASE(&input);
    QN_RELEASE(&error);
    return status;
}

typedef struct bench_plan {
    const qn_invocation *command;
    qn_results earlier; /* the baseline's */
    qn_arena baselines;
} bench_plan;

/* With no name, the first that has figures. */
static const qn_result *find_earlier(const bench_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->earlier.list.len; i++) {
        const qn_result *result = plan->earlier.list.items[i];
        if (result->bench != NULL &&
            (name == NULL || strcmp(qn_text_string(&result->name), name) == 0)) {
            return result;
        }
    }
    return NULL;
}

static bool plan_bench(qn_trial *trial, void *context) {
    bench_plan *plan = context;
    const qn_result *earlier = find_earlier(plan, trial->property->name);
    trial->study = qn_study_bench;
    if (trial->property->kind != QN_KIND_TARGETED_) {
        return false;
    }
    if (plan->command->baseline == NULL) {
        return true;
    }
    qn_baseline baseline = {.path = plan->command->baseline,
                            .threshold = plan->command->threshold_percent / 100};
    if (earlier != NULL && earlier->targets.len > 0) {
        baseline.targets = &earlier->targets;
        baseline.median = earlier->bench->median;
        baseline.found = earlier->bench->found;
        baseline.worst_case = qn_text_string(&earlier->bench->worst_case);
    }
    trial->study_context = qn_arena_copy(&plan->baselines, &baseline, sizeof baseline);
    /* With the same seed, unchanged code gets the same cases, and so the same figures. */
    if (earlier != NULL && !trial->settings.is_given[QN_OPTION_SEED]) {
        trial->settings.of[QN_OPTION_SEED].count = earlier->seed;
    }
    return true;
}

int qn_bench_subcommand(const qn_invocation *command) {
    bench_plan plan = {.command = command};
    qn_text error = {0};
    if (command->baseline != NULL && qn_read_json(command->baseline, &plan.earlier, &error) &&
        find_earlier(&plan, NULL) == NULL) {
        qn_text_format(&error, "%s has no figures; a baseline is what `bench --json` writes",
                       command->baseline);
    }
    const int status = error.len > 0 ? qn_complain("--baseline: %s", error.items)
                                     : qn_run_trials(command, plan_bench, &plan);
    qn_results_release(&plan.earlier);
    qn_arena_release(&plan.baselines);
    QN_RELEASE(&error);
    return status;
}
