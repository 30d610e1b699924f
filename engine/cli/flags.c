/* Reading the command line, and --help. */
#include "cli/command.h"

#include "base/names.h"

/* The flags that are not options of a property. */
typedef struct flag {
    const char *name;
    const char *value; /* as --help names it; NULL if it takes none */
    size_t offset;     /* of its string in qn_command; 0 for --filter, which may be repeated */
    const char *help;
} flag;

static const flag flags[] = {
    {"filter", "GLOB", 0, "only the properties whose names match; may be repeated"},
    {"config", "FILE", offsetof(qn_command, overrides.given.config), "read settings from YAML"},
    {"json", "FILE", offsetof(qn_command, json), "write the results as JSON; - is standard output"},
    {"verbose", NULL, offsetof(qn_command, verbose), "show long values whole, and every label"},
    {"help", NULL, offsetof(qn_command, help), "show this"},
    {"version", NULL, offsetof(qn_command, version), "show Quench's version"},
};

enum {
    FLAG_COUNT = QN_COUNT(flags),
    HELP_COLUMN = 26
};

typedef struct parser {
    qn_command *command;
    char **next;
    char **end;
    qn_text *error;
} parser;

static const char *name_at(size_t place) {
    return place < FLAG_COUNT ? flags[place].name : qn_option_table[place - FLAG_COUNT].name;
}

static bool refuse_flag(parser *self, const char *written) {
    qn_text spellings[FLAG_COUNT + QN_OPTION_COUNT] = {0};
    const char *names[QN_COUNT(spellings) + 1] = {0};
    for (size_t i = 0; i < QN_COUNT(spellings); i++) {
        qn_text_add_flag(&spellings[i], name_at(i));
        names[i] = spellings[i].items;
    }
    const char *close = qn_closest_name(names, written);
    qn_text_format(self->error, "unknown flag %s; ", written);
    qn_text_format(self->error, close != NULL ? "did you mean %s?" : "%s lists the flags",
                   close != NULL ? close : "--help");
    for (size_t i = 0; i < QN_COUNT(spellings); i++) {
        QN_RELEASE(&spellings[i]);
    }
    return false;
}

/* `value` is what followed an equals sign, or NULL. */
static bool take_flag(parser *self, const char *written, const char *value) {
    size_t place = 0;
    while (place < FLAG_COUNT + QN_OPTION_COUNT &&
           !(strncmp(written, "--", 2) == 0 && qn_same_name(name_at(place), written + 2))) {
        place++;
    }
    if (place == FLAG_COUNT + QN_OPTION_COUNT) {
        return refuse_flag(self, written);
    }
    const bool takes_value = place >= FLAG_COUNT || flags[place].value != NULL;
    if (takes_value && value == NULL && self->next != self->end &&
        strncmp(*self->next, "--", 2) != 0) {
        value = *self->next++;
    }
    if (takes_value != (value != NULL) || (takes_value && value[0] == '\0')) {
        qn_text_format(self->error, "%s %s", written,
                       takes_value ? "needs a value" : "takes no value");
        return false;
    }
    if (place >= FLAG_COUNT) {
        return qn_source_add_option(&self->command->overrides.given,
                                    &qn_option_table[place - FLAG_COUNT], value, written,
                                    self->error);
    }
    const char **field = flags[place].offset != 0
                             ? (const char **)(void *)((char *)self->command + flags[place].offset)
                             : QN_PUSH(&self->command->filters);
    *field = takes_value ? value : "";
    return true;
}

static bool take_word(parser *self, const char *word) {
    qn_command *command = self->command;
    if (command->subcommand != NULL) {
        *QN_PUSH(&command->operands) = word;
        if (command->subcommand->operands == NULL) {
            qn_text_format(self->error,
                           "%s takes only flags, not %s; to pick properties, use --filter",
                           command->subcommand->name, word);
        }
        return command->subcommand->operands != NULL;
    }
    qn_words names = {0};
    for (const qn_subcommand *known = qn_subcommands; names.len == 0 || *QN_LAST(&names) != NULL;
         known++) {
        *QN_PUSH(&names) = known->name;
    }
    command->subcommand = &qn_subcommands[qn_name_place(names.items, word)];
    if (command->subcommand->name == NULL) {
        qn_text_format(self->error, "unknown subcommand %s (to pick properties, use --filter); ",
                       word);
        qn_text_add_suggestion(self->error, names.items, word);
    }
    QN_RELEASE(&names);
    return command->subcommand->name != NULL;
}

static bool take_argument(parser *self) {
    const char *argument = *self->next++;
    if (argument[0] != '-' || argument[1] == '\0') {
        return take_word(self, argument);
    }
    const char *equals = strchr(argument, '=');
    qn_text written = {0};
    qn_text_add_bytes(&written, argument, strcspn(argument, "="));
    const bool is_valid = take_flag(self, strcmp(argument, "-h") == 0 ? "--help" : written.items,
                                    equals != NULL ? equals + 1 : NULL);
    QN_RELEASE(&written);
    return is_valid;
}

bool qn_command_parse(qn_command *command, int argc, char **argv, qn_text *error) {
    parser self = {command, argv + (argc > 0), argv + argc, error};
    command->program = argc > 0 ? argv[0] : "quench";
    bool is_valid = qn_source_read_environment(&command->overrides.given, error);
    while (is_valid && self.next != self.end) {
        is_valid = take_argument(&self);
    }
    if (command->subcommand == NULL) {
        command->subcommand = &qn_subcommands[0];
    }
    return is_valid && qn_overrides_finish(&command->overrides, error);
}

void qn_command_release(qn_command *command) {
    QN_RELEASE(&command->operands);
    QN_RELEASE(&command->filters);
    qn_overrides_release(&command->overrides);
}

static void add_entry(qn_text *text, bool is_flag, const char *name, const char *value,
                      const char *help) {
    const size_t start = text->len;
    qn_text_add(text, "  ");
    (is_flag ? qn_text_add_flag : qn_text_add)(text, name);
    qn_text_format(text, " %s", value != NULL ? value : "");
    qn_text_format(text, "%*s%s\n", QN_MAX(HELP_COLUMN - (int)(text->len - start), 1), "", help);
}

static void add_option_entry(qn_text *text, const qn_option *option) {
    const bool is_name = option->domain.kind == QN_VALUE_NAME;
    qn_text help = {0};
    qn_text_add(&help, option->help);
    if (is_name) {
        qn_text_add(&help, ": ");
        qn_text_add_choices(&help, option->domain.names());
    }
    qn_text_format(&help, " [%s]", option->default_text);
    add_entry(text, true, option->name, is_name ? "NAME" : "N", help.items);
    QN_RELEASE(&help);
}

void qn_text_add_help(qn_text *text, const char *program) {
    qn_text_add(text, "Usage: ");
    qn_text_add_printable(text, program);
    qn_text_add(text, " [SUBCOMMAND] [FLAGS]\n\nSubcommands:\n");
    for (const qn_subcommand *known = qn_subcommands; known->name != NULL; known++) {
        add_entry(text, false, known->name, known->operands, known->help);
    }
    qn_text_add(text, "\nFlags:\n");
    for (size_t i = 0; i < FLAG_COUNT; i++) {
        add_entry(text, true, flags[i].name, flags[i].value, flags[i].help);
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
