/* qn_main, and what its subcommands share. */
#include "cli/command.h"

#include "base/names.h"

#include <quench/run.h>

#include <fnmatch.h>

static bool matches_any(const char *pattern, const qn_property *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(pattern, all[i].name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool refuse_filter(const char *filter, const qn_property *all, size_t count) {
    qn_words names = {0};
    for (size_t i = 0; i <= count; i++) {
        *QN_PUSH(&names) = i < count ? all[i].name : NULL;
    }
    const char *close = qn_closest_name(names.items, filter);
    qn_complain("--filter %s matches no property; %s%s%s", filter,
                close != NULL ? "did you mean " : "the subcommand list shows them",
                close != NULL ? close : "", close != NULL ? "?" : "");
    QN_RELEASE(&names);
    return false;
}

/* A name picks a property and seeds it, so two must not share one. */
static bool names_are_unique(const qn_property *all, size_t count) {
    qn_index places = {0};
    bool are_unique = true;
    for (size_t i = 0; i < count && are_unique; i++) {
        size_t *place = qn_index_at(&places, qn_hash_string(all[i].name));
        are_unique = *place == QN_ABSENT;
        if (!are_unique) {
            qn_complain("two properties are named %s: at %s:%d and at %s:%d", all[i].name,
                        all[*place].file, all[*place].line, all[i].file, all[i].line);
        }
        *place = i;
    }
    qn_index_release(&places);
    return are_unique;
}

bool qn_select_properties(const qn_command *command, qn_selection *selection) {
    size_t count = 0;
    const qn_property *all = qn_declared_properties(&count);
    if (count == 0) {
        qn_complain(
            "this program has no properties; if they are in a static library, link it whole "
            "(-Wl,--whole-archive), or the linker drops them");
    }
    if (count == 0 || !names_are_unique(all, count)) {
        return false;
    }
    for (size_t i = 0; i < command->filters.len; i++) {
        if (!matches_any(command->filters.items[i], all, count)) {
            return refuse_filter(command->filters.items[i], all, count);
        }
    }
    for (size_t i = 0; i < command->overrides.config.patterns.len; i++) {
        const qn_assignment *section = &command->overrides.config.patterns.items[i];
        if (!matches_any(section->pattern, all, count)) {
            qn_complain("%s: warning: %s matches no property", section->origin, section->pattern);
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool is_wanted = command->filters.len == 0;
        for (size_t filter = 0; filter < command->filters.len; filter++) {
            is_wanted |= matches_any(command->filters.items[filter], &all[i], 1);
        }
        if (is_wanted) {
            *QN_PUSH(selection) = &all[i];
        }
    }
    return true;
}

static int list(const qn_command *command) {
    qn_selection selection = {0};
    if (!qn_select_properties(command, &selection)) {
        return QN_EXIT_MISUSE;
    }
    qn_text text = {0};
    for (size_t i = 0; i < selection.len; i++) {
        const qn_property *property = selection.items[i];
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
    return QN_EXIT_PASSED;
}

const qn_subcommand qn_subcommands[] = {
    {"run", NULL, "run the properties (the default)", qn_run_subcommand},
    {"list", NULL, "print their names", list},
    {"bench", NULL, "compare random cases with the worst one, or with --baseline",
     qn_bench_subcommand},
    {"growth", NULL, "measure how the typical and the worst cost grow with qn_size()",
     qn_growth_subcommand},
    {"config", NULL, "print the settings in force, and where each came from", qn_config_subcommand},
    {"tune", NULL, "race ways to search, and write the best as a config", qn_tune_subcommand},
    {"sample", "[WHAT]", "print random values of properties, or of an expression",
     qn_sample_subcommand},
    {"replay", "FILE", "run one saved case, in this process", qn_replay_subcommand},
    {"merge", "PATH...", "merge stores into --out, and JSON results into --json",
     qn_merge_subcommand},
    {NULL, NULL, NULL, NULL},
};

int qn_main(int argc, char **argv) {
    qn_command command = {0};
    qn_text text = {0};
    int status = QN_EXIT_PASSED;
    if (!qn_command_parse(&command, argc, argv, &text)) {
        status = qn_complain("%s", qn_text_string(&text));
    } else if (command.help != NULL) {
        qn_text_add_help(&text, command.program);
        qn_print(&text);
    } else if (command.version != NULL) {
        qn_text_add(&text, "quench " QN_VERSION "\n");
        qn_print(&text);
    } else {
        status = command.subcommand->run(&command);
    }
    QN_RELEASE(&text);
    qn_command_release(&command);
    return status;
}
