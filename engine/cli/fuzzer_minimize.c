/* -minimize_crash: shrinks a file that fails, and writes the result. */
#include "cli/fuzzer.h"

#include "base/file.h"
#include "cli/artifacts.h"
#include "cli/black_box.h"
#include "run/samples.h"

/* Returns NULL, and says why, if the file gives no failure that can be shrunk. */
static qn_result *shrink_file(const qn_trial *trial, const char *path, const qn_text *bytes,
                              qn_text *error) {
    const qn_setup setup = qn_trial_setup(trial);
    qn_tree proposal = {0};
    qn_make_input_case(trial, path, bytes, &proposal);
    qn_findings findings = {0};
    if (setup.isolation == qn_isolation_named("none")) {
        qn_text_add(error, "the cases run in this process, which the first crash would end");
    } else if (qn_is_case_of_file(&proposal)) {
        qn_text_format(error, "%s is past %d bytes, or outside the grammar or -only_ascii", path,
                       QN_MAX_LENGTH);
    } else {
        const qn_input input = qn_replay_of(&proposal, qn_size_for_sample(trial, bytes));
        qn_tree record = {0};
        qn_outcome outcome = {0};
        qn_runner runner;
        qn_runner_init(&runner, &setup);
        runner.executor.execute(&runner.executor, &input, &record, &outcome, NULL);
        qn_runner_release(&runner);
        if (outcome.verdict.kind == QN_VERDICT_FAILED) {
            qn_findings_judge(&findings, &outcome, &record, input.size);
            findings.tally.cases = 1;
        } else if (outcome.verdict.kind == QN_VERDICT_MISUSE) {
            qn_text_add(error, outcome.verdict.message);
        } else {
            qn_text_format(error, "%s does not fail", path);
        }
        qn_tree_release(&record);
        qn_outcome_release(&outcome);
    }
    qn_result *result = error->len == 0 ? qn_trial_conclude(trial, &findings, 1) : NULL;
    qn_findings_release(&findings);
    qn_tree_release(&proposal);
    return result;
}

static void write_result(const qn_invocation *command, const qn_text *original,
                         const qn_result *result, qn_text *error) {
    qn_text bytes = {0};
    qn_text path = {0};
    if (qn_input_of_case(&result->final.tree, &bytes, error) &&
        qn_write_artifact(command, "minimized-from", original, &bytes, &path, error)) {
        const qn_report_style style = qn_report_style_of(command);
        qn_text text = {0};
        qn_text_add_report(&text, result, &style);
        qn_text_add_line(&text, "minimized from %zu bytes to %zu, in %s", original->len, bytes.len,
                         path.items);
        qn_print(&text);
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&path);
}

static int minimize(const qn_invocation *command) {
    const char *path = command->operands.items[0];
    qn_trial trial;
    qn_black_box_trial(command, &trial);
    qn_setting *settings = trial.settings.of;
    if (trial.settings.is_given[QN_OPTION_TIME_LIMIT_MS]) {
        settings[QN_OPTION_SHRINK_LIMIT_MS].count = settings[QN_OPTION_TIME_LIMIT_MS].count;
    }
    qn_text bytes = {0};
    qn_result *result = trial.error.len == 0 && qn_read_file(path, SIZE_MAX, &bytes, &trial.error)
                            ? shrink_file(&trial, path, &bytes, &trial.error)
                            : NULL;
    if (result != NULL) {
        write_result(command, &bytes, result, &trial.error);
        qn_result_free(result);
    }
    const int status = trial.error.len > 0 ? qn_complain("-minimize_crash: %s", trial.error.items)
                                           : QN_EXIT_PASSED;
    QN_RELEASE(&bytes);
    qn_trial_release(&trial);
    return status;
}

const qn_subcommand qn_minimize_crash = {"-minimize_crash", "one file", "", minimize};
