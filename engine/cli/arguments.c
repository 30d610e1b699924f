/* Reading the command line. */
#include "cli/flags.h"

#include "base/folder.h"
#include "base/names.h"
#include "cli/fuzzer.h"
#include "compare/estimate.h"
#include "store/store.h"

#include <math.h>
#include <unistd.h>

enum {
    SAMPLES = 10,
    SAMPLE_DEPTH = 2,
    THRESHOLD_PERCENT = 10,
    BUDGET = 1000
};

typedef struct parser {
    qn_invocation *command;
    char **next;
    char **end;
    qn_text *error;
    bool has_fuzzer_flag; /* anywhere among the arguments */
    bool has_own_flag;    /* likewise */
    bool is_given[QN_FLAG_COUNT];
} parser;

static const char *name_at(size_t place) {
    return place < QN_FLAG_COUNT ? qn_flags[place].name
                                 : qn_option_table[place - QN_FLAG_COUNT].name;
}

static bool refuse_flag(parser *self, const char *written) {
    qn_text spellings[QN_FLAG_COUNT + QN_OPTION_COUNT] = {0};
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

/* Past the last if it is none of ours. */
static size_t place_of_flag(const char *written) {
    size_t place = 0;
    while (place < QN_FLAG_COUNT + QN_OPTION_COUNT &&
           !(strncmp(written, "--", 2) == 0 && qn_same_name(name_at(place), written + 2))) {
        place++;
    }
    return place;
}

/* `value` is what followed an equals sign, or NULL. */
static bool take_flag(parser *self, const char *written, const char *value) {
    const size_t place = place_of_flag(written);
    if (place == QN_FLAG_COUNT + QN_OPTION_COUNT) {
        return refuse_flag(self, written);
    }
    if (place >= QN_PLAIN_FLAG_COUNT && place < QN_FLAG_COUNT && self->command->box == NULL) {
        qn_text_format(self->error, "%s is for a fuzz harness, or for the quench command", written);
        return false;
    }
    const bool takes_value = place >= QN_FLAG_COUNT || qn_flags[place].value != NULL;
    if (place >= QN_FLAG_COUNT &&
        qn_option_table[place - QN_FLAG_COUNT].domain.kind == QN_VALUE_SWITCH) {
        value = value != NULL ? value : "true";
    }
    if (takes_value && value == NULL && self->next != self->end &&
        strncmp(*self->next, "--", 2) != 0) {
        value = *self->next++;
    }
    if (takes_value != (value != NULL) || (takes_value && value[0] == '\0')) {
        qn_text_format(self->error, "%s %s", written,
                       takes_value ? "needs a value" : "takes no value");
        return false;
    }
    if (place >= QN_FLAG_COUNT) {
        return qn_source_add_option(&self->command->overrides.given,
                                    &qn_option_table[place - QN_FLAG_COUNT], value, written,
                                    self->error);
    }
    qn_text why = {0};
    const bool is_valid =
        qn_flags[place].take(self->command, (char *)self->command + qn_flags[place].offset,
                             takes_value ? value : "", &why);
    if (!is_valid) {
        qn_text_format(self->error, "%s %s", written, why.items);
    }
    self->is_given[place] = true;
    QN_RELEASE(&why);
    return is_valid;
}

/* Only options are variables. A script may keep a flag's value in one and then pass the flag, which
 * CTest does not do for `list`; and QUENCH_VERSION says which Quench to fetch. */
static void refuse_variable(const parser *self, const qn_flag *absent) {
    if (strcmp(absent->name, "config") != 0 && strcmp(absent->name, "version") != 0 &&
        strcmp(self->command->subcommand->name, "list") != 0 &&
        qn_variable_value(absent->name) != NULL) {
        qn_text_add(self->error, "unknown variable ");
        qn_text_add_variable(self->error, absent->name);
        qn_text_add(self->error, "; give the flag ");
        qn_text_add_flag(self->error, absent->name);
    }
}

static bool flags_suit_subcommand(const parser *self) {
    qn_text word = {0};
    qn_text_format(&word, " %s ", self->command->subcommand->name);
    for (size_t i = 0; i < QN_FLAG_COUNT && self->error->len == 0; i++) {
        const char *wanted = qn_flags[i].subcommands;
        if (self->is_given[i] && wanted != NULL && strstr(wanted, word.items) == NULL) {
            qn_text_add_flag(self->error, qn_flags[i].name);
            qn_text_format(self->error, " is not for %s, but for:%.*s",
                           self->command->subcommand->name, (int)strlen(wanted) - 1, wanted);
        } else if (!self->is_given[i] && (wanted == NULL || strstr(wanted, word.items) != NULL)) {
            refuse_variable(self, &qn_flags[i]);
        }
    }
    QN_RELEASE(&word);
    return self->error->len == 0;
}

static const qn_subcommand *subcommand_named(const char *name) {
    const qn_subcommand *known = qn_subcommands;
    while (known->name != NULL && !qn_same_name(known->name, name)) {
        known++;
    }
    return known->name != NULL ? known : NULL;
}

static bool is_harness(const qn_invocation *command) {
    return command->box != NULL && command->box->kind->is_harness;
}

static bool is_fuzzer_flag(const qn_invocation *command, const char *argument) {
    return is_harness(command) && argument[0] == '-' && argument[1] != '-' &&
           strchr(argument, '=') != NULL;
}

static bool is_own_flag(const char *argument) {
    qn_text written = {0};
    qn_text_add_bytes(&written, argument, strcspn(argument, "="));
    const bool is_known = place_of_flag(qn_text_string(&written)) < QN_FLAG_COUNT + QN_OPTION_COUNT;
    QN_RELEASE(&written);
    return is_known;
}

/* A path may have the name of a subcommand. It is taken for that only if it is the first word, in a
 * call that has a flag of ours and so was not written for libFuzzer. */
static bool is_fuzzer_path(const parser *self, const char *word) {
    const qn_invocation *command = self->command;
    if (!is_harness(command) || command->subcommand != NULL) {
        return is_harness(command) && command->subcommand->operands == NULL;
    }
    const bool exists = access(word, F_OK) == 0;
    const bool is_first = command->fuzzer.folders.len + command->operands.len == 0;
    return subcommand_named(word) != NULL
               ? exists && !(is_first && self->has_own_flag)
               : exists || self->has_fuzzer_flag || strpbrk(word, "/.-") != NULL;
}

/* libFuzzer leaves every --flag to the harness. Where none can have read it, it is a mistake. */
static bool leave_to_harness(const parser *self, const char *argument, const char *written) {
    qn_black_box *box = self->command->box;
    if (!is_harness(self->command) || strncmp(written, "--", 2) != 0 ||
        place_of_flag(written) < QN_FLAG_COUNT + QN_OPTION_COUNT ||
        !(box->reads_arguments || self->has_fuzzer_flag)) {
        return false;
    }
    qn_complain("%s is no flag of Quench's, and is left to the harness", written);
    if (box->reads_arguments) {
        *QN_PUSH(&box->own_arguments) = argument;
    }
    return true;
}

static bool take_word(parser *self, const char *word) {
    qn_invocation *command = self->command;
    if (command->subcommand != NULL && command->slow_inputs.len > 0) {
        *QN_PUSH(&command->slow_inputs) = word;
        return true;
    }
    if (is_fuzzer_path(self, word)) {
        /* A search from the folder could pass where the subcommand would fail, and the reverse. */
        if (subcommand_named(word) != NULL && command->subcommand == NULL &&
            command->fuzzer.folders.len == 0 && !self->has_fuzzer_flag && qn_is_folder(word)) {
            qn_text_format(self->error,
                           "%s is both a subcommand and a folder; write ./%s for the folder, or "
                           "add a flag such as --out " QN_DEFAULT_STORE " for the subcommand",
                           word, word);
            return false;
        }
        qn_take_fuzzer_path(command, word);
        return true;
    }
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
    command->subcommand = subcommand_named(word);
    if (command->subcommand == NULL) {
        qn_text_format(self->error, "unknown subcommand %s (to pick properties, use --filter); ",
                       word);
        qn_text_add_suggestion(self->error, names.items, word);
    }
    QN_RELEASE(&names);
    return command->subcommand != NULL;
}

static bool take_argument(parser *self) {
    const char *argument = *self->next++;
    qn_invocation *command = self->command;
    if (command->fuzzer.ignore_remaining_args != 0) {
        *QN_PUSH(&command->box->own_arguments) = argument;
        return true;
    }
    if (argument[0] != '-' || argument[1] == '\0') {
        return take_word(self, argument);
    }
    if (strcmp(argument, "--") == 0 && command->box != NULL && !is_harness(command)) {
        for (; self->next != self->end; self->next++) {
            *QN_PUSH(&command->subject) = *self->next;
        }
        *QN_PUSH(&command->subject) = NULL;
        return true;
    }
    const char *equals = strchr(argument, '=');
    if (is_fuzzer_flag(command, argument)) {
        return qn_take_fuzzer_flag(command, argument, self->error);
    }
    qn_text written = {0};
    qn_text_add_bytes(&written, argument, strcspn(argument, "="));
    const bool is_valid = leave_to_harness(self, argument, written.items) ||
                          take_flag(self, strcmp(argument, "-h") == 0 ? "--help" : written.items,
                                    equals != NULL ? equals + 1 : NULL);
    QN_RELEASE(&written);
    return is_valid;
}

bool qn_invocation_parse(qn_invocation *command, int argc, char **argv, qn_text *error) {
    parser self = {
        .command = command, .next = argv + (argc > 0), .end = argv + argc, .error = error};
    for (char **each = self.next; each != self.end; each++) {
        self.has_fuzzer_flag |= is_fuzzer_flag(command, *each);
        self.has_own_flag |= is_own_flag(*each);
    }
    command->fuzzer = qn_default_fuzzer_call();
    command->store = QN_DEFAULT_STORE;
    command->job_count = command->repeat_count = 1;
    command->sample_count = SAMPLES;
    command->depth = SAMPLE_DEPTH;
    command->budget = BUDGET;
    command->tuned_config = QN_TUNED_CONFIG;
    command->threshold_percent = NAN;
    command->program = argc > 0 ? argv[0] : "quench";
    bool is_valid = qn_overrides_read_environment(&command->overrides, error);
    while (is_valid && self.next != self.end) {
        is_valid = take_argument(&self);
    }
    is_valid = is_valid && qn_finish_fuzzer_call(command, error);
    if (command->subcommand == NULL) {
        command->subcommand = subcommand_named(command->operands.len > 0 ? "replay" : "run");
    } else if (is_valid && command->operands.len > 0 && command->subcommand->operands == NULL) {
        qn_text_format(error, "%s is a file; give it to %s with --corpus, or replay it",
                       command->operands.items[0], command->subcommand->name);
    }
    if (isnan(command->threshold_percent)) {
        command->threshold_percent = qn_is_subcommand(command, "compare")
                                         ? (double)QN_COMPARE_THRESHOLD
                                         : (double)THRESHOLD_PERCENT;
    }
    return is_valid && flags_suit_subcommand(&self) &&
           qn_overrides_finish(&command->overrides, error);
}

void qn_invocation_release(qn_invocation *command) {
    QN_RELEASE(&command->operands);
    QN_RELEASE(&command->slow_inputs);
    QN_RELEASE(&command->filters);
    QN_RELEASE(&command->calls);
    QN_RELEASE(&command->subject);
    QN_RELEASE(&command->fuzzer.folders);
    qn_overrides_release(&command->overrides);
}
