/* The commands that a report prints. Each repeats the verdict when it is pasted, so it has every
 * flag that can change one. Variables become flags. */
#include "cli/black_box.h"

#include "compare/estimate.h"
#include "config/printing.h"
#include "store/store.h"

#include <inttypes.h>
#include <unistd.h>

/* `value` may be NULL, for a flag that was not given. */
static void add_flag(qn_text *text, const char *flag, const char *value) {
    if (value != NULL) {
        /* A word that begins with two dashes would be taken for the next flag. */
        qn_text_format(text, " %s%s", flag, strncmp(value, "--", 2) == 0 ? "=" : " ");
        qn_text_add_shell_word(text, value);
    }
}

static void add_switch(qn_text *text, const char *flag, const char *value) {
    if (value != NULL) {
        qn_text_format(text, " %s", flag);
    }
}

/* These say only how to search, and where, which is nothing to a replay. */
static bool is_for_searching(const qn_assignment *assignment) {
    static const qn_option_id options[] = {
        QN_OPTION_TESTS,   QN_OPTION_STEPS,      QN_OPTION_RESTARTS,    QN_OPTION_STRATEGY,
        QN_OPTION_STOP_AT, QN_OPTION_SYNC_MS,    QN_OPTION_MAX_SHRINKS, QN_OPTION_SHRINK_LIMIT_MS,
        QN_OPTION_PARETO,  QN_OPTION_KEEP_GOING, QN_OPTION_GUIDED,      QN_OPTION_TIME_LIMIT_MS,
        QN_OPTION_CORPUS,  QN_OPTION_DICTIONARY, QN_OPTION_ISOLATION};
    bool is = false;
    for (size_t i = 0; i < QN_COUNT(options); i++) {
        is |= assignment->key == qn_option_table[options[i]].name;
    }
    return is;
}

static void add_settings(qn_text *text, const qn_invocation *command, bool searches) {
    const qn_source *given = &command->overrides.given;
    for (size_t i = 0; i < command->overrides.configs.len; i++) {
        add_flag(text, "--config", command->overrides.configs.items[i].path);
    }
    for (const qn_assignment *each = given->assignments.items; each < QN_END(&given->assignments);
         each++) {
        if (each->key != qn_option_table[QN_OPTION_SEED].name &&
            (searches || !is_for_searching(each))) {
            qn_text_add(text, " ");
            qn_text_add_flag(text, each->key);
            qn_text_add(text, qn_kind_of_option(each->key) == QN_VALUE_SWITCH ? "=" : " ");
            qn_text_add_shell_word(text, each->text);
        }
    }
    add_switch(text, "--near-misses", command->near_misses);
    add_switch(text, "--octets", command->octets);
}

static bool has_folder(const char *store, const char *property) {
    qn_text folder = {0};
    qn_text_add_folder(&folder, store, property);
    const bool has = access(folder.items, F_OK) == 0;
    QN_RELEASE(&folder);
    return has;
}

/* Saved findings count in any run. A shard's store is about to be merged into another. */
static void add_store(qn_text *text, const qn_invocation *command, const qn_result *result) {
    if (command->shard.count > 0) {
        return;
    }
    if (command->no_store == NULL) {
        add_flag(text, "--out",
                 strcmp(command->store, QN_DEFAULT_STORE) != 0 ? command->store : NULL);
    } else if (has_folder(QN_DEFAULT_STORE, result->name.items)) {
        qn_text_add(text, " --no-store");
    }
}

/* A name is no glob, though a description's may have the signs of one. */
static void add_filter(qn_text *text, const char *name) {
    qn_text glob = {0};
    qn_text_add_name_pattern(&glob, name);
    add_flag(text, "--filter", qn_text_string(&glob));
    QN_RELEASE(&glob);
}

static void add_start(qn_text *text, const qn_invocation *command) {
    qn_text_add_shell_word(text, command->program);
    if (command->subcommand != qn_subcommands) {
        qn_text_format(text, " %s", command->subcommand->name);
    }
    for (size_t i = 0; i < command->operands.len; i++) {
        qn_text_add(text, " ");
        qn_text_add_shell_word(text, command->operands.items[i]);
    }
    if (command->baseline != NULL || (qn_is_subcommand(command, "compare") &&
                                      command->threshold_percent != QN_COMPARE_THRESHOLD)) {
        add_flag(text, "--threshold", qn_real_numeral(command->threshold_percent).text);
    }
}

static void add_rerun(qn_text *text, const qn_invocation *command, const qn_trial *trial,
                      const qn_result *result) {
    add_start(text, command);
    if (command->box == NULL) {
        add_filter(text, qn_text_string(&result->name));
    }
    qn_text_format(text, " --seed %" PRIu64, result->seed);
    for (size_t i = 0; i < command->slow_inputs.len; i++) {
        add_flag(text, "--from", command->slow_inputs.items[i]);
    }
    add_flag(text, "--grid", command->grid);
    if (command->subcommand->run == qn_tune_subcommand) {
        qn_text_format(text, " --budget %" PRIu64 " --write -", command->budget);
    }
    add_flag(text, "--baseline", command->baseline);
    add_settings(text, command, true);
    const uint64_t restarts = qn_trial_count(trial, QN_OPTION_RESTARTS);
    if (restarts > 0 && !trial->settings.is_given[QN_OPTION_RESTARTS]) {
        qn_text_format(text, " --restarts %" PRIu64, restarts); /* a black box's, for its jobs */
    }
    /* Its random cases may fail where the search did not. */
    add_switch(text, "--verbose", result->status != QN_PASSED ? command->verbose : NULL);
    add_store(text, command, result);
    qn_text_add_black_box(text, command);
}

/* The file that gives the result's verdict by itself, or NULL. */
static const char *file_of_verdict(const qn_result *result) {
    const qn_verdict *verdict = &result->verdict;
    const bool has_failed = verdict->kind == QN_VERDICT_FAILED;
    const bool is_of_growth = !has_failed || verdict->cause == QN_CAUSE_GROWTH;
    if (!has_failed && result->status != QN_PASSED && result->status != QN_INTERRUPTED) {
        return NULL;
    }
    if (is_of_growth && result->growth != NULL && result->growth->families.len > 0) {
        return result->growth->families.items[0].path.items;
    }
    return (has_failed ? &result->final : qn_main_case(result))->path.items;
}

/* `replay` runs in the program's own process, which these failures would end or get past. */
static bool takes_a_worker(const qn_verdict *verdict) {
    return verdict->kind == QN_VERDICT_FAILED && !qn_is_survived(verdict->cause) &&
           verdict->cause != QN_CAUSE_GROWTH;
}

/* `path` may be empty, and then nothing is added. */
static void add_comparison_of(qn_text *text, const qn_invocation *command, const qn_text *path) {
    if (path->len > 0) {
        add_start(text, command);
        add_flag(text, "--from", path->items);
        add_settings(text, command, false);
        qn_text_add_black_box(text, command);
    }
}

static void add_replay_of(qn_text *text, const qn_invocation *command, const char *path,
                          bool needs_worker) {
    if (path != NULL && path[0] != '\0') {
        qn_text_add_shell_word(text, command->program);
        qn_text_add(text, " replay ");
        qn_text_add_shell_word(text, path);
        add_settings(text, command, false);
        add_flag(text, "--isolation", needs_worker ? "worker" : NULL);
        qn_text_add_black_box(text, command);
    }
}

void qn_add_commands(const qn_invocation *command, const qn_trial *trial, qn_result *result) {
    if (result->comparison != NULL) {
        const qn_changes *changes = &result->comparison->changes;
        for (qn_change *each = changes->items; each < QN_END(changes); each++) {
            add_comparison_of(&each->command, command, &each->path);
        }
        add_comparison_of(&result->replay, command, &result->final.path);
    } else {
        add_replay_of(&result->replay, command, file_of_verdict(result),
                      takes_a_worker(&result->verdict));
    }
    for (size_t i = 0; result->growth != NULL && i < result->growth->families.len; i++) {
        qn_slow_family *family = &result->growth->families.items[i];
        add_replay_of(&family->command, command, family->path.items, false);
    }
    if (!result->findings.used_saved_cases) {
        add_rerun(&result->rerun, command, trial, result);
    }
}
