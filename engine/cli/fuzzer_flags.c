/* libFuzzer's arguments. Each of its flags is done, or cannot matter here, or is refused. */
#include "cli/fuzzer.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/names.h"
#include "cli/black_box.h"
#include "platform/clock.h"
#include "platform/system.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_STATUS = 255,
    MOST_JOBS = 256,
    MOST_LIST_BYTES = 1 << 26
};

typedef struct fuzzer_flag {
    const char *name;
    bool (*take)(qn_invocation *command, const struct fuzzer_flag *flag, const char *value,
                 qn_text *error);
    size_t offset;       /* of its field in the command */
    qn_option_id option; /* that it sets instead */
    const char *zeros;   /* that turn its unit into the option's */
    const char *if_off;  /* the option's value, for a number that is not above 0 */
    bool is_repeated;    /* by the commands that a report prints, since it bears on the verdict */
} fuzzer_flag;

static bool parse_number(const char *value, int64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(value, &end, 10);
    return errno == 0 && end != value && *end == '\0';
}

static bool set_option(qn_invocation *command, qn_option_id option, const char *text,
                       const char *origin, qn_text *error) {
    return qn_source_add_option(&command->overrides.given, &qn_option_table[option], text, origin,
                                error);
}

static bool take_option(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                        qn_text *error) {
    int64_t number = 0;
    const bool is_number = flag->zeros != NULL && parse_number(value, &number);
    qn_text text = {0};
    qn_text_format(&text, "%s%s", value, is_number ? flag->zeros : "");
    const bool is_valid = set_option(
        command, flag->option, is_number && number <= 0 ? flag->if_off : qn_text_string(&text),
        flag->name, error);
    QN_RELEASE(&text);
    return is_valid;
}

/* It is only a ceiling, so one past ours asks for nothing that cannot be done. */
static bool take_max_len(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                         qn_text *error) {
    int64_t number = 0;
    const bool is_past = parse_number(value, &number) && number > QN_MAX_LENGTH;
    return take_option(command, flag, is_past ? qn_real_numeral(QN_MAX_LENGTH).text : value, error);
}

static bool take_number(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                        qn_text *error) {
    if (!parse_number(value, (int64_t *)((char *)command + flag->offset))) {
        qn_text_format(error, "%s cannot be \"%s\"; expected a whole number", flag->name, value);
    }
    return error->len == 0;
}

/* No option can say that there is to be no search. */
static bool take_run_count(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                           qn_text *error) {
    if (take_number(command, flag, value, error) && command->fuzzer.runs == 0) {
        *QN_PUSH(&command->box->own_arguments) = "-runs=0";
    }
    return error->len == 0;
}

static bool take_status(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                        qn_text *error) {
    int64_t status = 0;
    if (!parse_number(value, &status) || status < 0 || status > MOST_STATUS) {
        qn_text_format(error, "%s cannot be \"%s\"; expected a status from 0 to %d", flag->name,
                       value, MOST_STATUS);
    }
    return error->len == 0 && take_number(command, flag, value, error);
}

static bool take_path(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                      qn_text *error) {
    (void)error;
    *(const char **)((char *)command + flag->offset) = value[0] != '\0' ? value : NULL;
    return true;
}

/* Paths with commas between them, or @ and a file that has those. */
static bool take_seed_inputs(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                             qn_text *error) {
    qn_text list = {0};
    qn_text why = {0};
    if (value[0] != '@') {
        qn_text_add(&list, value);
    } else if (!qn_read_file(value + 1, MOST_LIST_BYTES, &list, &why)) {
        qn_text_format(error, "%s: %s", flag->name, why.items);
    }
    char *rest = NULL;
    for (const char *path = list.len > 0 ? strtok_r(list.items, ",\r\n", &rest) : NULL;
         path != NULL && error->len == 0; path = strtok_r(NULL, ",\r\n", &rest)) {
        set_option(command, QN_OPTION_CORPUS, path, "--corpus", error);
    }
    QN_RELEASE(&list);
    QN_RELEASE(&why);
    return error->len == 0;
}

/* libFuzzer's -ignore_crashes and its kin go on after a finding, and so does this. */
static bool take_going_on(qn_invocation *command, const fuzzer_flag *flag, const char *value,
                          qn_text *error) {
    return strcmp(value, "0") == 0 ||
           set_option(command, QN_OPTION_KEEP_GOING, "true", flag->name, error);
}

#define OPTION(id, unit, off) \
    take_option, .option = QN_OPTION_##id, .zeros = (unit), .if_off = (off)
#define FIELD(take, field) take, .offset = offsetof(qn_invocation, field)
#define NUMBER(field) FIELD(take_number, fuzzer.field)

static const fuzzer_flag done[] = {
    {"-artifact_prefix", FIELD(take_path, artifact_prefix)},
    {"-create_missing_dirs", NUMBER(create_missing_dirs)},
    {"-cross_over", NUMBER(cross_over), .is_repeated = true},
    {"-detect_leaks", NUMBER(detect_leaks), .is_repeated = true},
    {"-dict", OPTION(DICTIONARY, NULL, NULL)},
    {"-error_exitcode", FIELD(take_status, fuzzer.error_exitcode)},
    {"-exact_artifact_path", FIELD(take_path, fuzzer.exact_artifact_path)},
    {"-fork", NUMBER(fork)},
    {"-help", NUMBER(help)},
    {"-ignore_crashes", .take = take_going_on},
    {"-ignore_ooms", .take = take_going_on},
    {"-ignore_remaining_args", NUMBER(ignore_remaining_args), .is_repeated = true},
    {"-ignore_timeouts", .take = take_going_on},
    {"-jobs", NUMBER(jobs)},
    {"-malloc_limit_mb", NUMBER(malloc_limit_mb), .is_repeated = true},
    {"-max_len", take_max_len, .option = QN_OPTION_MAX_SIZE, .zeros = "", .if_off = "auto"},
    {"-max_total_time", OPTION(TIME_LIMIT_MS, "000", "auto")},
    {"-merge", NUMBER(merge)},
    {"-minimize_crash", NUMBER(minimize_crash)},
    {"-only_ascii", NUMBER(only_ascii), .is_repeated = true},
    {"-print_final_stats", NUMBER(print_final_stats)},
    {"-rss_limit_mb", OPTION(MEMORY_LIMIT_MB, "", "none")},
    {"-runs", FIELD(take_run_count, fuzzer.runs)},
    {"-seed", OPTION(SEED, "", "auto")},
    {"-seed_inputs", .take = take_seed_inputs},
    {"-set_cover_merge", NUMBER(set_cover_merge)},
    {"-timeout", OPTION(CASE_TIMEOUT_MS, "000", "none")},
    {"-timeout_exitcode", FIELD(take_status, fuzzer.timeout_exitcode)},
    {"-workers", NUMBER(workers)},
};

/* These tune libFuzzer's own search, its log, or how it survives a crash. */
static const char *const accepted[] = {"-close_fd_mask",
                                       "-cross_over_uniform_dist",
                                       "-entropic",
                                       "-entropic_feature_frequency_threshold",
                                       "-entropic_number_of_rarest_features",
                                       "-entropic_scale_per_exec_time",
                                       "-focus_function",
                                       "-fork_corpus_groups",
                                       "-handle_abrt",
                                       "-handle_bus",
                                       "-handle_fpe",
                                       "-handle_ill",
                                       "-handle_int",
                                       "-handle_segv",
                                       "-handle_term",
                                       "-handle_trap",
                                       "-handle_usr1",
                                       "-handle_usr2",
                                       "-handle_winexcept",
                                       "-handle_xfsz",
                                       "-keep_seed",
                                       "-len_control",
                                       "-merge_control_file",
                                       "-mutate_depth",
                                       "-prefer_small",
                                       "-print_corpus_stats",
                                       "-print_funcs",
                                       "-print_pcs",
                                       "-purge_allocator_interval",
                                       "-reduce_depth",
                                       "-reduce_inputs",
                                       "-reload",
                                       "-report_slow_units",
                                       "-shrink",
                                       "-shuffle",
                                       "-use_cmp",
                                       "-use_counters",
                                       "-use_memmem",
                                       "-use_value_profile",
                                       "-verbosity",
                                       NULL};

/* These ask for a result or an ending that Quench does not give, unless they are 0. */
static const char *const refused[] = {"-analyze_dict",
                                      "-cleanse_crash",
                                      "-collect_data_flow",
                                      "-data_flow_trace",
                                      "-dump_coverage",
                                      "-exit_on_item",
                                      "-exit_on_src_pos",
                                      "-features_dir",
                                      "-merge_inner",
                                      "-minimize_crash_internal_step",
                                      "-mutation_graph_file",
                                      "-print_coverage",
                                      "-print_full_coverage",
                                      "-stop_file",
                                      "-trace_malloc",
                                      "-use_clang_coverage",
                                      NULL};

qn_fuzzer_call qn_default_fuzzer_call(void) {
    return (qn_fuzzer_call){.runs = -1,
                            .cross_over = 1,
                            .detect_leaks = 1,
                            .error_exitcode = QN_EXIT_FAILED,
                            .timeout_exitcode = QN_EXIT_FAILED,
                            .started_ms = qn_now_ms()};
}

static bool is_among(const char *const *names, const char *name) {
    while (*names != NULL && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static void refuse_unknown(const char *name, qn_text *error) {
    const char *names[QN_COUNT(done) + 1] = {0};
    for (size_t i = 0; i < QN_COUNT(done); i++) {
        names[i] = done[i].name;
    }
    const char *close = qn_closest_name(names, name);
    qn_text_format(error, "%s is no flag of libFuzzer's; ", name);
    qn_text_format(error, close != NULL ? "did you mean %s?" : "put the harness's own after %s",
                   close != NULL ? close : "-ignore_remaining_args=1");
}

bool qn_take_fuzzer_flag(qn_invocation *command, const char *argument, qn_text *error) {
    const char *value = strchr(argument, '=') + 1;
    qn_text name = {0};
    qn_text_add_bytes(&name, argument, (size_t)(value - 1 - argument));
    command->fuzzer.is_in_its_way = true;
    const fuzzer_flag *flag = done;
    while (flag < done + QN_COUNT(done) && strcmp(flag->name, name.items) != 0) {
        flag++;
    }
    if (flag < done + QN_COUNT(done)) {
        if (flag->take(command, flag, value, error) && flag->is_repeated) {
            *QN_PUSH(&command->box->own_arguments) = argument;
        }
    } else if (is_among(refused, name.items)) {
        if (value[0] != '\0' && strcmp(value, "0") != 0) {
            qn_text_format(error, "libFuzzer's %s is not supported, so nothing was done",
                           name.items);
        }
    } else if (!is_among(accepted, name.items)) {
        refuse_unknown(name.items, error);
    }
    QN_RELEASE(&name);
    return error->len == 0;
}

void qn_take_fuzzer_path(qn_invocation *command, const char *path) {
    struct stat about;
    const bool is_file = stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
    qn_words *paths = is_file ? &command->operands : &command->fuzzer.folders;
    *QN_PUSH(paths) = path;
    command->fuzzer.is_in_its_way = true;
}

static bool pick_mode(qn_invocation *command, qn_text *error) {
    const qn_fuzzer_call *call = &command->fuzzer;
    const bool merges = call->merge != 0 || call->set_cover_merge != 0;
    const qn_subcommand *mode = merges                      ? &qn_merge_corpora
                                : call->minimize_crash != 0 ? &qn_minimize_crash
                                                            : NULL;
    if (mode == NULL) {
        return true;
    }
    if (command->subcommand != NULL || (merges && call->minimize_crash != 0)) {
        qn_text_format(error, "%s cannot go with %s", mode->name,
                       command->subcommand != NULL ? command->subcommand->name
                                                   : qn_minimize_crash.name);
    } else if (command->json != NULL || command->junit != NULL || command->html != NULL) {
        qn_text_format(error, "%s has no results for --json, --junit or --html", mode->name);
    } else if (merges ? call->folders.len == 0 || call->folders.len + command->operands.len < 2
                      : call->folders.len > 0 || command->operands.len != 1) {
        qn_text_format(error, "%s takes %s", mode->name, mode->operands);
    }
    command->subcommand = mode;
    return error->len == 0;
}

static bool take_folders(qn_invocation *command, qn_text *error) {
    const qn_words *folders = &command->fuzzer.folders;
    for (size_t i = 0; i < folders->len && error->len == 0; i++) {
        const char *folder = folders->items[i];
        const bool exists = access(folder, F_OK) == 0;
        if (!exists && command->fuzzer.create_missing_dirs == 0) {
            qn_text_format(error, "%s: %s", folder, strerror(errno));
        } else if (command->subcommand == &qn_merge_corpora) {
            continue;
        } else if (command->operands.len > 0 && command->subcommand == NULL) {
            qn_text_format(error, "%s is a folder and %s is a file; give only one kind", folder,
                           command->operands.items[0]);
        } else if (exists && qn_has_files(folder)) {
            /* libFuzzer is often given an empty one, for its own cases. */
            set_option(command, QN_OPTION_CORPUS, folder, "--corpus", error);
        }
    }
    if (error->len == 0 && command->adds_to_corpus != NULL && folders->len == 0) {
        qn_text_add(error, "--add-to-corpus needs a folder, given as it is to libFuzzer");
    }
    return error->len == 0;
}

/* Each of libFuzzer's jobs is a whole run, of which its workers make so many at once. */
static void take_jobs(qn_invocation *command) {
    const qn_fuzzer_call *call = &command->fuzzer;
    const int64_t workers = call->workers > 0 ? call->workers : (int64_t)qn_usable_cores();
    const int64_t jobs = call->fork > 0 ? call->fork : QN_MIN(call->jobs, workers);
    if (jobs > 0) {
        command->job_count = (uint64_t)QN_MIN(jobs, (int64_t)MOST_JOBS);
    }
}

static bool take_runs(qn_invocation *command, qn_text *error) {
    const int64_t runs = command->fuzzer.runs;
    if (runs >= 0 && command->operands.len > 0) {
        command->repeat_count = (uint64_t)QN_MAX(runs, 1);
    } else if (runs >= 0) {
        qn_text steps = {0};
        qn_text_format(&steps, "%" PRId64, QN_MAX(runs, 1));
        set_option(command, QN_OPTION_STEPS, steps.items, "-runs", error);
        QN_RELEASE(&steps);
    }
    return error->len == 0;
}

bool qn_finish_fuzzer_call(qn_invocation *command, qn_text *error) {
    command->fuzzer.is_in_its_way &= command->subcommand == NULL;
    if (command->fuzzer.help != 0) {
        command->help = "";
        return true;
    }
    take_jobs(command);
    command->fuzzer.files_at_start = qn_count_added_to(command);
    return pick_mode(command, error) && take_folders(command, error) && take_runs(command, error);
}

bool qn_make_fuzzer_folders(const qn_invocation *command, qn_text *error) {
    const qn_words *folders = &command->fuzzer.folders;
    for (size_t i = 0; i < folders->len && error->len == 0; i++) {
        qn_text inside = {0};
        qn_text_format(&inside, "%s/", folders->items[i]);
        if (access(inside.items, F_OK) != 0 && !qn_make_folders(inside.items)) {
            qn_text_format(error, "cannot make %s: %s", inside.items, strerror(errno));
        }
        QN_RELEASE(&inside);
    }
    return error->len == 0;
}
