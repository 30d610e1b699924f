/* The subcommand `config`. */
#include "cli/command.h"

#include "config/printing.h"
#include "report/json_values.h"
#include "report/settings.h"

int qn_config_subcommand(const qn_invocation *command) {
    qn_text text = {0};
    if (command->schema != NULL) {
        json_t *schema = qn_config_schema();
        qn_text_add_json_value(&text, schema);
        json_decref(schema);
        qn_print(&text);
        return QN_EXIT_PASSED;
    }
    qn_selection selection = {0};
    int status = qn_select_properties(command, &selection) ? QN_EXIT_PASSED : QN_EXIT_MISUSE;
    qn_text_add(&text, selection.len == 1 ? "format: 1\n" : "format: 1\nproperties:\n");
    for (size_t i = 0; i < selection.len && status == QN_EXIT_PASSED; i++) {
        qn_trial trial;
        qn_trial_init(&trial, selection.items[i], &command->overrides);
        if (trial.error.len > 0) {
            status = qn_complain("%s: %s", trial.property->name, trial.error.items);
        } else {
            if (selection.len > 1) {
                qn_text_add_entry_key(&text, trial.property->name);
            }
            qn_text_add_settings(&text, &trial.settings, selection.len > 1);
        }
        qn_trial_release(&trial);
    }
    if (status == QN_EXIT_PASSED) {
        qn_print(&text);
    }
    QN_RELEASE(&text);
    QN_RELEASE(&selection);
    return status;
}
