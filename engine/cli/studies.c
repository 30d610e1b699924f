/* The subcommands `growth` and `bench`. */
#include "cli/command.h"

#include "base/file.h"
#include "base/folder.h"
#include "bench/bench.h"
#include "growth/growth.h"
#include "report/formats.h"

static bool plan_growth(qn_trial *trial, void *context) {
    trial->study = qn_study_growth;
    trial->study_context = context;
    return trial->property->kind == QN_KIND_TARGETED_ ||
           trial->settings.of[QN_OPTION_GROWTH].is_set;
}

bool qn_read_slow_files(const qn_invocation *command, qn_slow_files *files, qn_text *error) {
    const qn_words *paths = &command->slow_inputs;
    qn_file_list list = {0};
    for (size_t i = 0; i < paths->len && error->len == 0; i++) {
        if (qn_is_folder(paths->items[i])) {
            qn_list_files(&list, paths->items[i], error);
        } else {
            qn_texts_add(&list.paths, paths->items[i]); /* it may be a pipe */
        }
    }
    QN_SWAP(&list.paths, &files->paths);
    qn_file_list_release(&list);
    if (files->paths.len == 0 && error->len == 0) {
        qn_text_format(error, "%s has no files", paths->items[0]);
    }
    for (size_t i = 0; i < files->paths.len && error->len == 0; i++) {
        *QN_PUSH(&files->contents) = (qn_text){0};
        qn_read_file(files->paths.items[i].items, QN_MOST_INPUT_BYTES, QN_LAST(&files->contents),
                     error);
    }
    return error->len == 0;
}

int qn_growth_subcommand(const qn_invocation *command) {
    if (command->slow_inputs.len == 0) {
        return qn_run_trials(command, plan_growth, NULL);
    }
    qn_slow_files files = {0};
    qn_text error = {0};
    const int status =
        qn_read_slow_files(command, &files, &error)
            ? qn_run_trials(command, plan_growth, &(qn_growth_request){.files = &files})
            : qn_complain("--from: %s", error.items);
    qn_texts_release(&files.paths);
    qn_texts_release(&files.contents);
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
    baseline.earlier = earlier != NULL && earlier->bench->inputs.len > 0 && earlier->targets.len > 0
                           ? earlier
                           : NULL;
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
