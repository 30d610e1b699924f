#include "cli/flags.h"

#include "base/names.h"
#include "platform/system.h"
#include "store/store.h"

#include <math.h>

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

const qn_flag qn_flags[] = {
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
     "where the config goes, instead of " QN_TUNED_CONFIG},
    {"verbose", NULL, STRING(verbose), NULL, "show long values whole, every label, and all output"},
    {"help", NULL, STRING(help), NULL, "show this"},
    {"version", NULL, STRING(version), NULL, "show Quench's version"},
    [QN_PLAIN_FLAG_COUNT] = {"cost", "NAME", STRING(cost), NULL,
                             "a harness: blocks, time, heap or stack; a program: time, memory or "
                             "output; --call: blocks or "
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

_Static_assert(QN_COUNT(qn_flags) == QN_FLAG_COUNT, "flags.h counts every flag");
