/* What --help prints. */
#include "cli/flags.h"

#include "base/names.h"

enum {
    HELP_COLUMN = 26
};

static void add_entry(qn_text *text, bool is_flag, const char *name, const char *value,
                      const char *help) {
    const size_t start = text->len;
    qn_text_add(text, "  ");
    (is_flag ? qn_text_add_flag : qn_text_add)(text, name);
    qn_text_format(text, " %s", value != NULL ? value : "");
    qn_text_format(text, "%*s%s\n", QN_MAX(HELP_COLUMN - (int)(text->len - start), 1), "", help);
}

static void add_option_entry(qn_text *text, const qn_option *option) {
    const bool is_name = option->domain.names != NULL;
    qn_text help = {0};
    qn_text_add(&help, option->help);
    if (is_name) {
        qn_text_add(&help, ": ");
        qn_text_add_choices(&help, option->domain.names());
    }
    qn_text_format(&help, " [%s]", option->default_text);
    add_entry(text, true, option->name,
              is_name                                  ? "NAME"
              : option->domain.kind == QN_VALUE_PATHS  ? "PATH"
              : option->domain.kind == QN_VALUE_SWITCH ? NULL
                                                       : "N",
              help.items);
    QN_RELEASE(&help);
}

void qn_text_add_help(qn_text *text, const qn_invocation *command) {
    qn_text_add(text, "Usage: ");
    qn_text_add_printable(text, command->program);
    qn_text_format(text, " %s\n\nSubcommands:\n",
                   command->box != NULL ? command->box->kind->usage : "[SUBCOMMAND] [FLAGS]");
    for (const qn_subcommand *known = qn_subcommands; known->name != NULL; known++) {
        add_entry(text, false, known->name, known->operands, known->help);
    }
    qn_text_add(text, "\nFlags:\n");
    for (size_t i = 0; i < (command->box != NULL ? QN_FLAG_COUNT : QN_PLAIN_FLAG_COUNT); i++) {
        qn_text help = {0};
        const char *only = qn_flags[i].subcommands;
        if (only != NULL) {
            qn_text_format(&help, "(%.*s) ", (int)strlen(only) - 2, only + 1);
        }
        qn_text_add(&help, qn_flags[i].help);
        add_entry(text, true, qn_flags[i].name, qn_flags[i].value, help.items);
        QN_RELEASE(&help);
    }
    qn_text_add(text,
                "\nOptions, with their defaults. A count or a limit may be `none`. Each is also "
                "a variable,\nsuch as QUENCH_STEPS, and a key of the config file:\n");
    for (size_t id = 0; id < QN_OPTION_COUNT; id++) {
        add_option_entry(text, &qn_option_table[id]);
    }
    qn_text_add(
        text, "\nExit status: 0 passed; 1 failed, flaky or gave up; 2 misuse; 130 interrupted.\n");
}
