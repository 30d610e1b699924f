/* The subcommand `replay`: one saved case, by default in this process, for debuggers and profilers.
 */
#include "cli/black_box.h"

#include "archive/hot_spots.h"
#include "base/file.h"
#include "base/folder.h"
#include "exec/death.h"
#include "growth/growth.h"
#include "growth/subject.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "report/terminal.h"
#include "run/conclusion.h"
#include "run/fit.h"
#include "run/samples.h"

#include <fnmatch.h>
#include <unistd.h>

enum {
    /* So that /dev/zero is an error. */
    MOST_FILE_BYTES = 1 << 30
};

/* A hot spot's file has a label that no case gives. */
static void add_hot_spot(qn_result *result, const qn_saved_case *saved, const qn_outcome *outcome) {
    qn_places places = {0};
    const qn_feature *block =
        qn_is_saved_hot_spot(saved)
            ? qn_find_hot_spot(outcome, qn_text_string(&saved->place), &places)
            : NULL;
    if (block != NULL) {
        qn_target_result *target = QN_PUSH(&result->targets);
        *target = (qn_target_result){
            .record.rating = {
                .id = block->id, .score = block->score, .step = 1, .kind = block->kind}};
        qn_text_add(&target->record.label, saved->label.items);
        qn_text_add(&target->record.place, qn_place_of_block(&places, qn_block_of(block->id)));
    }
    qn_places_release(&places);
}

static void fill_result(qn_result *result, const qn_outcome *outcome) {
    const qn_verdict_kind kind = outcome->verdict.kind;
    result->status = kind == QN_VERDICT_FAILED   ? QN_FAILED
                     : kind == QN_VERDICT_MISUSE ? QN_ERROR
                     : qn_is_discard(kind)       ? QN_GAVE_UP
                                                 : QN_PASSED;
    if (kind != QN_VERDICT_PASSED) {
        result->verdict = outcome->verdict;
        qn_death_locate(&result->verdict);
    }
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *given = &outcome->targets.items[i];
        qn_target_result *target = QN_PUSH(&result->targets);
        *target = (qn_target_result){
            .record.rating = {
                .id = given->id, .score = given->score, .minimized = given->minimized, .step = 1}};
        qn_text_add(&target->record.label, qn_label_of(outcome, given));
    }
}

/* Only the first run shows its values, so that a profile of many has little of that. */
static qn_result *replay(const qn_trial *trial, const qn_saved_case *saved, uint64_t repeats) {
    qn_result *result = QN_NEW(qn_result);
    qn_text_add(&result->name, trial->property->name);
    result->is_replay = true;
    result->final.is_set = true;
    qn_setup setup = qn_trial_setup(trial);
    setup.passes_on_output = true;
    qn_runner runner;
    qn_runner_init(&runner, &setup);
    const qn_input input = qn_replay_of(&saved->tree, saved->size);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    runner.output = &result->output;
    runner.executor.execute(&runner.executor, &input, &record, &outcome, &result->final.printed);
    if (saved->kind == QN_SAVED_FAILURE && outcome.verdict.kind == QN_VERDICT_PASSED) {
        qn_check_fixed(saved, &outcome.verdict, &record, &result->final.printed,
                       &result->findings.remarks);
    } else {
        qn_remark_on_fit(&result->findings.remarks, saved, &record);
    }
    fill_result(result, &outcome);
    add_hot_spot(result, saved, &outcome);
    qn_tree_copy(&result->final.tree, &record);

    const qn_verdict first = outcome.verdict;
    uint64_t others = 0;
    for (result->findings.tally.cases = 1; result->findings.tally.cases < repeats;
         result->findings.tally.cases++) {
        runner.executor.execute(&runner.executor, &input, &record, &outcome, NULL);
        others += !qn_is_same_verdict(&outcome.verdict, &first);
        if (result->status == QN_PASSED && outcome.verdict.kind == QN_VERDICT_FAILED) {
            result->status = QN_FLAKY;
            result->verdict = outcome.verdict;
        }
    }
    if (others > 0) {
        qn_text_add_count(&result->findings.remarks, others, "run");
        qn_text_add(&result->findings.remarks, " did not end as the first did\n");
    }
    qn_runner_release(&runner);
    qn_tree_release(&record);
    qn_outcome_release(&outcome);
    return result;
}

/* One case shows no growth, so this takes a study, in a worker. */
static qn_result *judge_growth(qn_trial trial, const qn_saved_case *saved) {
    const qn_growth_request request = {.saved = saved};
    trial.is_isolated = trial.is_search = true;
    trial.study_context = &request;
    return qn_study_growth(&trial);
}

/* A witness of a gate that failed gets the gate's verdict too, unless it is run for a profile. */
static qn_result *replay_any(const qn_trial *trial, const qn_saved_case *saved, uint64_t repeats) {
    if (saved->kind >= QN_SAVED_FAMILY) {
        qn_result *result = judge_growth(*trial, saved);
        result->is_replay = true;
        return result;
    }
    qn_result *result = replay(trial, saved, repeats);
    if (!trial->settings.of[QN_OPTION_GROWTH].is_set || result->status != QN_PASSED) {
        return result;
    }
    if (saved->kind == QN_SAVED_WITNESS && saved->message.len > 0 && repeats == 1) {
        qn_result *judged = judge_growth(*trial, saved);
        result->status = judged->status;
        result->verdict = judged->verdict;
        qn_result_free(judged);
    } else {
        qn_text_add(&result->findings.remarks,
                    "one case does not check the growth; a run of the property does\n");
    }
    return result;
}

static void replay_and_report(const qn_invocation *command, const qn_trial *trial,
                              const qn_saved_case *saved, bool is_plain, qn_results *results) {
    /* If the case crashes, this is all that is printed. */
    qn_text text = {0};
    qn_text_add_line(&text, "replaying %s", saved->path.items);
    qn_print_report(command, &text);

    qn_result *result = replay_any(trial, saved, command->repeat_count);
    if (is_plain && command->box != NULL && result->status == QN_GAVE_UP && !qn_is_interrupted()) {
        qn_text_add_line(&result->findings.remarks, "%s", result->verdict.message);
        result->status = QN_PASSED; /* a harness may reject a file, and has then dealt with it */
        result->verdict = (qn_verdict){0};
    }
    qn_review(trial, result);
    qn_save_result(result, command->store, false);
    const qn_report_style style = qn_report_style_of(command);
    qn_text_add_report(&text, result, &style);
    qn_print_report(command, &text);
    *QN_PUSH(&results->list) = result;
}

static const qn_property *only_property(const qn_invocation *command, const char *path,
                                        qn_text *error) {
    qn_selection all = {0};
    const qn_property *property = NULL;
    if (qn_select_properties(command, &all) && all.len > 1) {
        qn_text_format(
            error, "%s is no saved case, so say with --filter which one property it is an input of",
            path);
    } else if (all.len == 1) {
        property = all.items[0];
    }
    QN_RELEASE(&all);
    return property;
}

static void make_case_of_input(const qn_invocation *command, qn_trial *trial, const qn_text *bytes,
                               qn_saved_case *saved) {
    const char *path = saved->path.items;
    saved->kind = QN_SAVED_COVERAGE; /* unlike a failure, it has no meaning to lose */
    saved->size = qn_size_for_sample(trial, bytes);
    if (command->box != NULL && trial->property->body.user == command->box) {
        qn_make_input_case(trial, path, bytes, &saved->tree);
        return;
    }
    qn_setup setup = qn_trial_setup(trial);
    setup.isolation = qn_isolation_named("worker");
    qn_runner runner;
    qn_runner_init(&runner, &setup);
    if (bytes->len > QN_MAX_LENGTH) {
        qn_text_format(&trial->error, "%s is past the %d bytes that a generator can give", path,
                       QN_MAX_LENGTH);
    } else if (!qn_case_of_bytes(&runner.executor, bytes, &saved->tree)) {
        qn_text_format(&trial->error,
                       "%s is no saved case, and %s draws no text or bytes that it could be", path,
                       trial->property->name);
    }
    qn_runner_release(&runner);
}

/* `bytes` is NULL unless the case is still to be made of them. */
static void replay_for(const qn_invocation *command, const qn_property *property,
                       qn_saved_case *saved, const qn_text *bytes, qn_results *results) {
    qn_trial trial;
    qn_trial_init(&trial, property, &command->overrides);
    trial.is_isolated = qn_source_sets(&command->overrides.given, QN_OPTION_ISOLATION);
    if (command->box != NULL && saved->kind != QN_SAVED_FAMILY && saved->kind != QN_SAVED_WITNESS) {
        trial.settings.of[QN_OPTION_GROWTH].is_set = false; /* its gate is only for those */
    }
    qn_fixture fixture;
    qn_fixture_begin(&fixture, &trial, 1);
    if (trial.error.len == 0 && bytes != NULL) {
        make_case_of_input(command, &trial, bytes, saved);
    }
    if (trial.error.len == 0 && command->box != NULL && command->box->kind->is_harness &&
        saved->kind < QN_SAVED_WITNESS &&
        qn_trial_setup(&trial).isolation == qn_isolation_named("none")) {
        qn_watch_own_process(command, &trial, results);
    }
    if (trial.error.len > 0) {
        qn_add_error(results, property->name, trial.error.items);
    } else {
        replay_and_report(command, &trial, saved, bytes != NULL, results);
    }
    qn_end_fixture(&fixture, property, results);
    qn_trial_release(&trial);
}

/* A broken saved case must not pass for an input, nor an input for a saved case, though it may be
 * YAML with the same keys. libFuzzer's way gives inputs, so there a file must prove the most. */
static bool is_saved_case(const qn_invocation *command, const qn_saved_case *saved, bool is_whole,
                          const qn_text *bytes) {
    const bool has_suffix = fnmatch("*.yaml", saved->path.items, 0) == 0;
    const bool has_heading = strstr(qn_text_string(bytes), " that Quench saved. ") != NULL;
    if (command->fuzzer.is_in_its_way) {
        return has_suffix && (has_heading || (is_whole && strcmp(qn_text_string(&saved->property),
                                                                 command->box->name.items) == 0));
    }
    return is_whole ||
           (command->box != NULL ? has_suffix && has_heading : has_suffix || has_heading);
}

/* A pipe can be read only once, so a copy in memory takes its place. Returns that, or else -1. */
static int copy_if_pipe(const char *path, const qn_text *bytes, qn_text *lasting_path,
                        qn_text *error) {
    if (qn_is_plain_file(path)) {
        qn_text_add(lasting_path, path);
        return -1;
    }
    const int copy = qn_memory_file();
    qn_text_format(lasting_path, "/dev/fd/%d", copy);
    qn_write_file(lasting_path->items, qn_text_string(bytes), bytes->len, QN_WHOLE, error);
    return copy;
}

static void replay_bytes(const qn_invocation *command, const char *path, const qn_text *bytes,
                         qn_results *results) {
    qn_saved_case saved = {0};
    qn_text error = {0};
    const bool is_whole = qn_saved_case_read(&saved, path, &error);
    const bool is_plain = !is_saved_case(command, &saved, is_whole, bytes);
    if (is_plain) {
        qn_saved_case_release(&saved);
        qn_text_add(&saved.path, path);
        QN_RELEASE(&error);
    }
    const qn_property *property = is_plain   ? only_property(command, path, &error)
                                  : is_whole ? qn_property_of_saved(command, &saved)
                                             : NULL;
    if (property != NULL) {
        replay_for(command, property, &saved, is_plain ? bytes : NULL, results);
    } else if (error.len > 0) {
        qn_add_error(results, path, error.items);
    } else {
        qn_results_add(results, path, QN_ERROR, "it is for no property that was selected");
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
}

static void replay_file(const qn_invocation *command, const char *path, qn_results *results) {
    qn_text bytes = {0};
    qn_text lasting_path = {0};
    qn_text error = {0};
    const int copy = qn_read_file(path, MOST_FILE_BYTES, &bytes, &error)
                         ? copy_if_pipe(path, &bytes, &lasting_path, &error)
                         : -1;
    if (error.len > 0) {
        qn_add_error(results, path, error.items);
    } else {
        replay_bytes(command, lasting_path.items, &bytes, results);
    }
    if (copy >= 0) {
        close(copy);
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&lasting_path);
    QN_RELEASE(&error);
}

int qn_replay_subcommand(const qn_invocation *command) {
    if (command->operands.len == 0) {
        return qn_complain("replay takes files: cases that were saved under %s, or plain inputs",
                           command->store);
    }
    qn_results results = {0};
    for (size_t i = 0; i < command->operands.len; i++) {
        replay_file(command, command->operands.items[i], &results);
    }
    const int status = qn_finish_results(command, &results);
    qn_results_release(&results);
    return status;
}
