/* Reading the command line, and --help. */
#include "cli/black_box.h"

#include "base/folder.h"
#include "base/names.h"
#include "cli/fuzzer.h"
#include "compare/estimate.h"
#include "platform/system.h"
#include "store/store.h"

#include <math.h>
#include <unistd.h>

enum {
    SAMPLES = 10,
    SAMPLE_DEPTH = 2,
    THRESHOLD_PERCENT = 10,
    BUDGET = 1000
};

#define TUNED_CONFIG "quench-tuned.yaml"

/* The flags that are not options of a property. */
typedef struct flag {
    const char *name;
    const char *value; /* as --help names it; NULL if it takes none */
    /* Keeps the value in its field of the command, or adds to `error` what was expected. */
    bool (*take)(qn_invocation *command, void *field, const char *value, qn_text *error);
    size_t offset;
    const char *subcommands; /* that it is for, each between spaces; NULL for all */
    const char *help;
} flag;

static bool take_string(qn_invocation *command, void *field, const char *value, qn_text *error) {
    (void)command;
    (void)error;
    *(const char **)field = value;
    return true;
}

/* For a flag that may be repeated. */
static bool take_another(qn_invocation *command, void *field, const char *value, qn_text *error) {
    return take_string(command, QN_PUSH((qn_words *)field), value, error);
}

static bool take_config(qn_invocation *command, void *field, const char *value, qn_text *error) {
    (void)field;
    (void)error;
    qn_overrides_add_config(&command->overrides, value);
    return true;
}

static bool parse_count(const char *value, double most, uint64_t *count, qn_text *error) {
    qn_setting setting;
    const bool is_valid =
        qn_setting_parse(&(qn_domain){QN_VALUE_COUNT, 1, most, NULL}, value, &setting, error);
    *count = setting.is_set ? setting.count : 1;
    return is_valid;
}

static bool take_count(qn_invocation *command, void *field, const char *value, qn_text *error) {
    (void)command;
    return parse_count(value, 1e15, field, error);
}

static bool take_percent(qn_invocation *command, void *field, const char *value, qn_text *error) {
    (void)command;
    qn_text digits = {0};
    qn_text_add_bytes(&digits, value, strlen(value) - (value[strlen(value) - 1] == '%'));
    qn_setting setting;
    const bool is_valid = qn_setting_parse(&(qn_domain){QN_VALUE_NUMBER, 0, INFINITY, NULL},
                                           digits.items, &setting, error);
    *(double *)field = setting.is_set ? setting.number : NAN;
    QN_RELEASE(&digits);
    return is_valid;
}

static bool take_jobs(qn_invocation *command, void *field, const char *value, qn_text *error) {
    static const double most_jobs = 256;
    if (qn_same_name(value, "auto")) {
        command->job_count = qn_usable_cores();
        return true;
    }
    return parse_count(value, most_jobs, field, error);
}

static bool take_shard(qn_invocation *command, void *field, const char *value, qn_text *error) {
    (void)field;
    static const double most_shards = 1e6;
    const char *slash = strchr(value, '/');
    qn_text index = {0};
    qn_text ignored = {0};
    qn_text_add_bytes(&index, value, strcspn(value, "/"));
    const bool is_valid =
        slash != NULL && parse_count(slash + 1, most_shards, &command->shard.count, &ignored) &&
        parse_count(index.items, (double)command->shard.count, &command->shard.index, &ignored);
    if (!is_valid) {
        qn_text_format(error, "cannot be \"%s\"; expected I/N with I from 1 to N, such as 2/4",
                       value);
    }
    command->shard.index--;
    QN_RELEASE(&index);
    QN_RELEASE(&ignored);
    return is_valid;
}

#define STRING(field) take_string, offsetof(qn_invocation, field)
#define WORDS(field) take_another, offsetof(qn_invocation, field)

static const flag flags[] = {
    {"filter", "GLOB", WORDS(filters), NULL,
     "only the properties whose names match; may be repeated"},
    {"config", "FILE", take_config, 0, NULL,
     "read settings from YAML; may be repeated, and a later one wins"},
    {"json", "FILE", STRING(json), NULL, "write the results as JSON; - is standard output"},
    {"junit", "FILE", STRING(junit), NULL, "write them as JUnit XML"},
    {"html", "FILE", STRING(html), NULL, "write them as one page, with plots"},
    {"sarif", "FILE", STRING(sarif), NULL, "write the findings as SARIF, for code scanning"},
    {"markdown", "FILE", STRING(markdown), NULL,
     "write the results as Markdown, for a pull request"},
    {"out", "DIR", STRING(store), NULL, "where cases are saved, instead of " QN_DEFAULT_STORE},
    {"no_store", NULL, STRING(no_store), NULL, "neither read nor save cases"},
    {"jobs", "N", take_jobs, offsetof(qn_invocation, job_count), NULL,
     "work in so many processes; auto is one for each core"},
    {"shard", "I/N", take_shard, 0, " run growth ", "do only the Ith of N shares of the work"},
    {"repeat", "N", take_count, offsetof(qn_invocation, repeat_count), " replay ",
     "run the case so many times"},
    {"count", "N", take_count, offsetof(qn_invocation, sample_count), " sample ",
     "so many values, or candidates of each"},
    {"shrinks", NULL, STRING(shrinks), " sample ", "print the tree of a value's shrink candidates"},
    {"depth", "N", take_count, offsetof(qn_invocation, depth), " sample ", "of that tree"},
    {"baseline", "FILE", STRING(baseline), " bench ", "compare with the JSON of an earlier bench"},
    {"threshold", "PERCENT", take_percent, offsetof(qn_invocation, threshold_percent),
     " bench compare ", "by which a cost may get worse: 10, and for compare 100"},
    {"from", "PATH...", WORDS(slow_inputs), " growth compare ",
     "sort slow files, or folders of them, by their causes, instead of searching; or compare only "
     "those"},
    {"as", "LANGUAGE", STRING(code_language), " expand ",
     "print code that builds the input: c or python"},
    {"why", "TEXT", STRING(why), " accept ",
     "the reason, which is kept in each file and shown with it"},
    {"size", "N", take_count, offsetof(qn_invocation, member_size), " expand ",
     "of the member: bytes for a text, and otherwise qn_size()"},
    {"trace", "FILE", STRING(trace), " run bench ", "write every step of each search as CSV"},
    {"schema", NULL, STRING(schema), " config ", "print the JSON Schema of configs instead"},
    {"grid", "FILE", STRING(grid), " tune ",
     "the configurations to race: a config whose values may be lists"},
    {"budget", "N", take_count, offsetof(qn_invocation, budget), " tune ",
     "searches for each property"},
    {"write", "FILE", STRING(tuned_config), " tune ",
     "where the config goes, instead of " TUNED_CONFIG},
    {"verbose", NULL, STRING(verbose), NULL, "show long values whole, every label, and all output"},
    {"help", NULL, STRING(help), NULL, "show this"},
    {"version", NULL, STRING(version), NULL, "show Quench's version"},
    /* The rest are for a black box. */
    {"cost", "NAME", STRING(cost), NULL,
     "a harness: blocks, time, heap or stack; a program: time, memory or output; --call: blocks or "
     "time"},
    {"call", "FILE:FUNCTION", WORDS(calls), NULL,
     "call a function of a file or a module, in the Python or Node after --"},
    {"text", NULL, STRING(as_text), NULL, "give that function a string, not bytes"},
    {"fail_on", "LIST", STRING(failing_exceptions), NULL,
     "its exceptions that are failures, such as IndexError,KeyError, or any"},
    {"revision", "COMMIT", STRING(revision), " compare ", "the old version is this one of git's"},
    {"build", "COMMAND", STRING(build), " compare ", "that builds it, in a temporary work tree"},
    {"speaker", NULL, STRING(speaks), NULL, "the program stays running, and speaks the protocol"},
    {"artifact_prefix", "PATH", STRING(artifact_prefix), NULL,
     "what the names of findings' plain files begin with"},
    {"fail_on_exit", "LIST", STRING(failing_statuses), NULL,
     "the statuses of a program that are failures, such as 1,70, or any"},
    {"add_to_corpus", NULL, STRING(adds_to_corpus), " run ",
     "write the cases that reach new blocks to a harness's first folder"},
    {"near_misses", NULL, STRING(near_misses), NULL, "also try inputs just outside the grammar"},
    {"octets", NULL, STRING(octets), NULL,
     "the grammar's values are bytes, not characters in UTF-8"},
};

enum {
    FLAG_COUNT = QN_COUNT(flags),
    PLAIN_FLAG_COUNT = FLAG_COUNT - 12,
    HELP_COLUMN = 26
};

typedef struct parser {
    qn_invocation *command;
    char **next;
    char **end;
    qn_text *error;
    bool has_fuzzer_flag; /* anywhere among the arguments */
    bool has_own_flag;    /* likewise */
    bool is_given[FLAG_COUNT];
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

/* Past the last if it is none of ours. */
static size_t place_of_flag(const char *written) {
    size_t place = 0;
    while (place < FLAG_COUNT + QN_OPTION_COUNT &&
           !(strncmp(written, "--", 2) == 0 && qn_same_name(name_at(place), written + 2))) {
        place++;
    }
    return place;
}

/* `value` is what followed an equals sign, or NULL. */
static bool take_flag(parser *self, const char *written, const char *value) {
    const size_t place = place_of_flag(written);
    if (place == FLAG_COUNT + QN_OPTION_COUNT) {
        return refuse_flag(self, written);
    }
    if (place >= PLAIN_FLAG_COUNT && place < FLAG_COUNT && self->command->box == NULL) {
        qn_text_format(self->error, "%s is for a fuzz harness, or for the quench command", written);
        return false;
    }
    const bool takes_value = place >= FLAG_COUNT || flags[place].value != NULL;
    if (place >= FLAG_COUNT && qn_option_table[place - FLAG_COUNT].domain.kind == QN_VALUE_SWITCH) {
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
    if (place >= FLAG_COUNT) {
        return qn_source_add_option(&self->command->overrides.given,
                                    &qn_option_table[place - FLAG_COUNT], value, written,
                                    self->error);
    }
    qn_text why = {0};
    const bool is_valid = flags[place].take(
        self->command, (char *)self->command + flags[place].offset, takes_value ? value : "", &why);
    if (!is_valid) {
        qn_text_format(self->error, "%s %s", written, why.items);
    }
    self->is_given[place] = true;
    QN_RELEASE(&why);
    return is_valid;
}

/* Only options are variables. A script may keep a flag's value in one and then pass the flag, which
 * CTest does not do for `list`; and QUENCH_VERSION says which Quench to fetch. */
static void refuse_variable(const parser *self, const flag *absent) {
    if (absent->take != take_config && absent->offset != offsetof(qn_invocation, version) &&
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
    for (size_t i = 0; i < FLAG_COUNT && self->error->len == 0; i++) {
        const char *wanted = flags[i].subcommands;
        if (self->is_given[i] && wanted != NULL && strstr(wanted, word.items) == NULL) {
            qn_text_add_flag(self->error, flags[i].name);
            qn_text_format(self->error, " is not for %s, but for:%.*s",
                           self->command->subcommand->name, (int)strlen(wanted) - 1, wanted);
        } else if (!self->is_given[i] && (wanted == NULL || strstr(wanted, word.items) != NULL)) {
            refuse_variable(self, &flags[i]);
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
    const bool is_known = place_of_flag(qn_text_string(&written)) < FLAG_COUNT + QN_OPTION_COUNT;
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
        place_of_flag(written) < FLAG_COUNT + QN_OPTION_COUNT ||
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
    command->tuned_config = TUNED_CONFIG;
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
    for (size_t i = 0; i < (command->box != NULL ? FLAG_COUNT : PLAIN_FLAG_COUNT); i++) {
        qn_text help = {0};
        const char *only = flags[i].subcommands;
        if (only != NULL) {
            qn_text_format(&help, "(%.*s) ", (int)strlen(only) - 2, only + 1);
        }
        qn_text_add(&help, flags[i].help);
        add_entry(text, true, flags[i].name, flags[i].value, help.items);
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
