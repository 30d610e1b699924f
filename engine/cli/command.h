/* The test program's command line, and the subcommands that act on it. */
#ifndef QN_CLI_COMMAND_H
#define QN_CLI_COMMAND_H

#include "report/terminal.h"
#include "run/fixture.h"
#include "run/trial.h"
#include "store/saved_case.h"

enum {
    QN_EXIT_PASSED = 0,
    QN_EXIT_FAILED = 1,
    QN_EXIT_MISUSE = 2,
    QN_EXIT_INTERRUPTED = 130
};

enum {
    /* Of a family's member, and of a file whose pattern is to be found. */
    QN_MOST_INPUT_BYTES = 1 << 20
};

typedef QN_VEC(const char *) qn_words;

/* What libFuzzer's arguments say, but for those that are options. Each number is its flag's. */
typedef struct qn_fuzzer_call {
    bool is_in_its_way; /* there are such arguments, and no subcommand */
    qn_words folders;
    const char *exact_artifact_path;
    int64_t create_missing_dirs, cross_over, detect_leaks, error_exitcode, fork, help,
        ignore_remaining_args, jobs, malloc_limit_mb, merge, minimize_crash, only_ascii,
        print_final_stats, runs, set_cover_merge, timeout_exitcode, workers;

    /* For the statistics. */
    double started_ms;
    size_t files_at_start;
} qn_fuzzer_call;

typedef struct qn_invocation {
    const char *program;
    const struct qn_subcommand *subcommand;
    qn_words operands;
    qn_words filters;
    const char *json;
    const char *junit;
    const char *html;
    const char *sarif;
    const char *markdown;
    const char *store;
    const char *no_store; /* a flag with no value is not NULL if it was given */
    const char *verbose;
    const char *help;
    const char *version;
    uint64_t job_count;
    uint64_t repeat_count;
    uint64_t sample_count;
    uint64_t depth;
    const char *shrinks;
    const char *trace;
    const char *schema;
    const char *grid;
    const char *tuned_config;
    uint64_t budget;
    const char *baseline;
    double threshold_percent;
    qn_words slow_inputs;
    const char *why;
    const char *code_language;
    uint64_t member_size; /* 0 if it is not given */
    struct {
        uint64_t index; /* from 0 */
        uint64_t count; /* 0 if the run is whole */
    } shard;
    qn_overrides overrides;

    struct qn_black_box *box; /* NULL in an ordinary test program */
    const char *cost;
    const char *artifact_prefix;
    const char *revision;
    const char *build;
    qn_words calls;
    const char *as_text;
    const char *speaks;
    const char *failing_statuses;
    const char *failing_exceptions;
    const char *near_misses;
    const char *octets;
    const char *adds_to_corpus;
    qn_fuzzer_call fuzzer;
    qn_words subject; /* the command after --, and then NULL; or empty */

    struct qn_described_parts **families; /* a list, which selecting properties adds to */
} qn_invocation;

typedef struct qn_subcommand {
    const char *name;
    const char *operands; /* as --help names them; NULL if it takes none */
    const char *help;
    int (*run)(const qn_invocation *command);
} qn_subcommand;

/* Ends with one that has no name: program.c. */
extern const qn_subcommand qn_subcommands[];

static inline bool qn_is_subcommand(const qn_invocation *command, const char *name) {
    return strcmp(command->subcommand->name, name) == 0;
}

/* arguments.c and help.c */

/* `command` starts as zeros, and must be released even on failure. */
bool qn_invocation_parse(qn_invocation *command, int argc, char **argv, qn_text *error);
void qn_invocation_release(qn_invocation *command);
void qn_text_add_help(qn_text *text, const qn_invocation *command);

/* selection.c */

typedef QN_VEC(const qn_property *) qn_selection;

bool qn_is_wanted(const qn_invocation *command, const qn_property *property);
/* The properties that the filters match. Returns false, having complained, if there are none. */
bool qn_select_properties(const qn_invocation *command, qn_selection *selection);

/* The one that a saved case is of. Returns NULL, having complained, if there is none. */
const qn_property *qn_property_of_saved(const qn_invocation *command, const qn_saved_case *saved);

/* output.c. Those that take a text release it. */

void qn_print(qn_text *text);
/* Complains if that has failed since this was last asked. */
bool qn_has_printed_all(void);
qn_report_style qn_report_style_of(const qn_invocation *command);
/* For a report, which gives way to results on standard output. */
void qn_print_report(const qn_invocation *command, qn_text *text);
/* Prints "quench: " and a line on standard error, and returns QN_EXIT_MISUSE. */
int qn_complain(const char *format, ...) QN_PRINTF_(1, 2);

/* Writes a file that a flag names; - is standard output. Returns false, having complained, if it
 * cannot. */
bool qn_write_output(const char *flag, const char *path, qn_text *text);
/* Complains, and adds that to the results as an error of the property or the file with this name.
 */
void qn_add_error(qn_results *results, const char *name, const char *message);
/* Writes the files that flags ask for, and returns the exit status. It follows from the results
 * alone, as those files do, so whatever went wrong must be among them. */
int qn_finish_results(const qn_invocation *command, qn_results *results);

/* commands.c */

/* Gives a result the commands that repeat its verdict. */
void qn_add_commands(const qn_invocation *command, const qn_trial *trial, qn_result *result);

/* strays.c: saved findings in a folder that no property has. */

/* Moves each that has a new description among the selected to its folder, and tells of the rest. */
void qn_settle_strays(const qn_invocation *command, const qn_selection *selection,
                      qn_results *results);
/* The description among the selected that a saved case of their property has today, or NULL. */
const qn_property *qn_description_of_saved(const qn_invocation *command,
                                           const qn_selection *selection,
                                           const qn_saved_case *saved);

/* overwrites.c */

/* Returns false, and says why, if an output would replace a file that the user needs. */
bool qn_check_outputs(const qn_invocation *command, qn_text *error);

/* saving.c */

/* Writes the attachments, and with `saves_cases` the cases, and notes their paths in the result. */
void qn_save_result(qn_result *result, const char *store, bool saves_cases);

/* run.c */

/* Runs the selected properties, and reports. `plan` may change each one's trial, or leave it out.
 */
int qn_run_trials(const qn_invocation *command, bool (*plan)(qn_trial *trial, void *context),
                  void *context);
/* Gives a trial the study that its property asks for in an ordinary run, if any. */
void qn_plan_own_study(qn_trial *trial);

/* studies.c: those of --from. */
struct qn_slow_files;
bool qn_read_slow_files(const qn_invocation *command, struct qn_slow_files *files, qn_text *error);

/* The subcommands. */
int qn_config_subcommand(const qn_invocation *command);
int qn_tune_subcommand(const qn_invocation *command);
int qn_growth_subcommand(const qn_invocation *command);
int qn_bench_subcommand(const qn_invocation *command);
int qn_run_subcommand(const qn_invocation *command);
int qn_replay_subcommand(const qn_invocation *command);
int qn_accept_subcommand(const qn_invocation *command);
int qn_expand_subcommand(const qn_invocation *command);
int qn_sample_subcommand(const qn_invocation *command);
int qn_merge_subcommand(const qn_invocation *command);
int qn_compare_subcommand(const qn_invocation *command);
int qn_speak_subcommand(const qn_invocation *command);

/* If that fails it complains, and adds an error to `results`, unless they are NULL. */
bool qn_end_fixture(qn_fixture *fixture, const qn_property *property, qn_results *results);

#endif
