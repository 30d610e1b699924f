/* The report of a harness's case that ends the program's own process. */
#include "cli/harness.h"

#include "exec/watchdog.h"
#include "run/conclusion.h"

static struct {
    const qn_invocation *command;
    qn_results *replayed;
    uint64_t seed;
} watched;

static int report(const qn_verdict *verdict, const qn_running *run) {
    const qn_invocation *command = watched.command;
    qn_result *result = QN_NEW(qn_result);
    qn_text_add(&result->name, command->box->name.items);
    result->status = QN_FAILED;
    result->verdict = *verdict;
    result->seed = watched.seed;
    result->is_replay = watched.replayed != NULL;
    result->findings.tally.cases = run->input->step + 1;
    result->final.is_set = true;
    result->final.size = run->input->size;
    qn_tree_copy(&result->final.tree, run->record);
    qn_tree_seal(&result->final.tree);
    if (run->printed != NULL) {
        qn_text_add_bytes(&result->final.printed.stream, run->printed->stream.items,
                          run->printed->stream.len);
    }
    if (!result->is_replay) {
        qn_text_add(&result->findings.remarks,
                    "this case is not shrunk, since it ran in the program's own process\n");
        qn_black_box_review(command, result);
    }
    const qn_report_style style = qn_report_style_of(command);
    qn_text text = {0};
    qn_text_add_report(&text, result, &style);
    qn_print_report(command, &text);
    qn_results results = {0};
    if (watched.replayed != NULL) {
        QN_ASSIGN(&results.list, &watched.replayed->list);
    }
    *QN_PUSH(&results.list) = result;
    return qn_finish_results(command, &results);
}

void qn_watch_own_process(const qn_invocation *command, qn_trial *trial, qn_results *replayed) {
    qn_initialize_harness();
    watched.command = command;
    watched.replayed = replayed;
    watched.seed = qn_trial_count(trial, QN_OPTION_SEED);
    const qn_setup setup = qn_trial_setup(trial);
    if (!qn_watchdog_start(&setup, report)) {
        qn_text_add(&trial->error, "cannot start the thread that enforces the limits");
    }
}
