/* qn_main, and the table of its subcommands. */
#include "cli/black_box.h"

#include "case/sanitizers.h"
#include "descriptions/parts.h"

#include <quench/run.h>

#include <stdio.h>

static int list(const qn_invocation *command) {
    qn_selection selection = {0};
    if (!qn_select_properties(command, &selection)) {
        return QN_EXIT_MISUSE;
    }
    qn_text text = {0};
    int status = QN_EXIT_PASSED;
    for (size_t i = 0; i < selection.len; i++) {
        const qn_property *property = selection.items[i];
        if (property->mistake != NULL) {
            status = qn_complain("%s: %s", property->name, property->mistake);
        }
        qn_text_add_printable(&text, property->name);
        if (command->verbose != NULL) {
            qn_text_add(&text, "\t");
            qn_text_add_printable(&text, property->file);
            qn_text_format(&text, ":%d", property->line);
        }
        qn_text_add(&text, "\n");
    }
    qn_print(&text);
    QN_RELEASE(&selection);
    return status;
}

const qn_subcommand qn_subcommands[] = {
    {"run", NULL, "run the properties (the default)", qn_run_subcommand},
    {"list", NULL, "print their names", list},
    {"bench", NULL, "compare random cases with the worst one, or with --baseline",
     qn_bench_subcommand},
    {"growth", NULL, "find the families of inputs whose cost grows too fast with qn_size()",
     qn_growth_subcommand},
    {"compare", "OLD NEW", "find the inputs that a new version made slower", qn_compare_subcommand},
    {"config", NULL, "print the settings in force, and where each came from", qn_config_subcommand},
    {"tune", NULL, "race configurations, and write the best as a config", qn_tune_subcommand},
    {"sample", "[WHAT]", "print random values of properties, or of an expression",
     qn_sample_subcommand},
    {"replay", "FILE...", "run saved cases or plain inputs, in this process", qn_replay_subcommand},
    {"accept", "FILE...", "let the causes of saved families pass the gate", qn_accept_subcommand},
    {"expand", "FILE", "print a saved case, or a member of a saved family", qn_expand_subcommand},
    {"merge", "PATH...", "merge stores into --out, and JSON results into --json",
     qn_merge_subcommand},
    {"speak", NULL, "let another Quench run this harness, by the protocol", qn_speak_subcommand},
    {NULL, NULL, NULL, NULL},
};

/* `box` is NULL for qn_main. */
int qn_black_box_main(qn_black_box *box, int argc, char **argv) {
    const char *refusal = qn_unsupported_sanitizer();
    if (refusal != NULL) {
        return qn_complain("%s", refusal);
    }
    qn_described_parts *families = NULL;
    qn_invocation command = {.box = box, .families = &families};
    qn_text text = {0};
    int status = QN_EXIT_PASSED;
    if (!qn_invocation_parse(&command, argc, argv, &text)) {
        status = qn_complain("%s", qn_text_string(&text));
    } else if (command.help != NULL) {
        qn_text_add_help(&text, &command);
        qn_print(&text);
    } else if (command.version != NULL) {
        qn_text_add(&text, "quench " QN_VERSION "\n");
        qn_print(&text);
    } else {
        status = qn_black_box_prepare(&command, &text) && qn_check_outputs(&command, &text)
                     ? command.subcommand->run(&command)
                     : qn_complain("%s", qn_text_string(&text));
    }
    (void)fputs(box != NULL ? qn_text_string(&box->details) : "", stderr);
    QN_RELEASE(&text);
    qn_described_parts_release(families);
    qn_invocation_release(&command);
    qn_black_box_release(box);
    return qn_has_printed_all() ? status : QN_MAX(status, QN_EXIT_MISUSE);
}

int qn_main(int argc, char **argv) {
    return qn_black_box_main(NULL, argc, argv);
}
