/* The subcommand `replay`: one saved case, by default in this process, for debuggers and profilers.
 */
#include "cli/command.h"

#include "archive/hot_spots.h"
#include "base/names.h"
#include "exec/death.h"
#include "report/terminal.h"
#include "run/revisit.h"
#include "run/trial.h"

static const qn_property *find_property(const qn_saved_case *saved, const qn_selection *all) {
    qn_words names = {0};
    const qn_property *found = NULL;
    for (size_t i = 0; i < all->len; i++) {
        *QN_PUSH(&names) = all->items[i]->name;
        found = strcmp(all->items[i]->name, qn_text_string(&saved->property)) == 0 ? all->items[i]
                                                                                   : found;
    }
    *QN_PUSH(&names) = NULL;
    if (found == NULL) {
        const char *close = qn_closest_name(names.items, qn_text_string(&saved->property));
        qn_complain("%s is a case of %s, which is no property of this program%s%s",
                    saved->path.items, qn_text_string(&saved->property),
                    close != NULL ? "; if it was renamed, change `property` in the file to " : "",
                    close != NULL ? close : "");
    }
    QN_RELEASE(&names);
    return found;
}

/* In the files of 0.1.0, the hottest places follow the values. They change with the code. */
static bool are_same_values(const qn_text *values, const char *saved) {
    static const char hottest[] = "hottest: ";
    return strncmp(saved, qn_text_string(values), values->len) == 0 &&
           (saved[values->len] == '\0' ||
            strncmp(saved + values->len, hottest, strlen(hottest)) == 0);
}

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

static void note_changes(qn_result *result, const qn_saved_case *saved, const qn_tree *record) {
    qn_text values = {0};
    qn_text_add_saved_values(&values, &result->final.printed);
    qn_remark_on_fit(&result->findings.remarks, saved, record);
    if (result->findings.remarks.len == 0 && saved->values.len > 0 &&
        !are_same_values(&values, saved->values.items)) {
        qn_text_add_line(&result->findings.remarks,
                         "the same choices gave other values or notes when %s was saved",
                         saved->path.items);
    }
    QN_RELEASE(&values);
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
    qn_fail_on_undefined_behavior();
    const qn_input input = qn_replay_of(&saved->tree, saved->size);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    runner.output = &result->output;
    runner.executor.execute(&runner.executor, &input, &record, &outcome, &result->final.printed);
    note_changes(result, saved, &record);
    fill_result(result, &outcome);
    add_hot_spot(result, saved, &outcome);
    if (trial->settings.of[QN_OPTION_GROWTH].is_set) {
        qn_text_add(&result->findings.remarks,
                    "one case does not check the growth; a run of the property does\n");
    }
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

static int replay_and_report(const qn_invocation *command, const qn_trial *trial,
                             const qn_saved_case *saved) {
    /* If the case crashes, this is all that is printed. */
    qn_text text = {0};
    qn_text_add_line(&text, "replaying %s", saved->path.items);
    qn_print_report(command, &text);

    qn_result *result = replay(trial, saved, command->repeat_count);
    qn_save_result(result, command->store, false);
    const qn_report_style style = qn_report_style_of(command);
    qn_text_add_report(&text, result, &style);
    qn_print_report(command, &text);
    qn_results results = {0};
    *QN_PUSH(&results.list) = result;
    const int status = qn_finish_results(command, &results);
    qn_results_release(&results);
    return status;
}

int qn_replay_subcommand(const qn_invocation *command) {
    if (command->operands.len != 1) {
        return qn_complain("replay takes one file: a case that was saved under %s", command->store);
    }
    qn_saved_case saved = {0};
    qn_text error = {0};
    qn_selection all = {0};
    const qn_property *property = NULL;
    int status = QN_EXIT_MISUSE;
    if (!qn_saved_case_read(&saved, command->operands.items[0], &error)) {
        qn_complain("%s", error.items);
    } else if (qn_select_properties(command, &all)) {
        property = find_property(&saved, &all);
    }
    if (property != NULL) {
        qn_trial trial;
        qn_trial_init(&trial, property, &command->overrides);
        trial.is_isolated = qn_source_sets(&command->overrides.given, QN_OPTION_ISOLATION);
        status = trial.error.len > 0 ? qn_complain("%s", trial.error.items)
                                     : replay_and_report(command, &trial, &saved);
        qn_trial_release(&trial);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
    QN_RELEASE(&all);
    return status;
}
