/* The one check that a file which a flag names for output is not one that the user needs. It runs
 * before any subcommand does. */
#include "cli/command.h"

#include "base/file.h"
#include "report/formats.h"

#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    /* Each of our files shows what it is within so many bytes. */
    HEAD_BYTES = 512
};

typedef struct output {
    const char *flag;
    const char *path;
    const char *signature; /* that the files which it writes have near their start; may be NULL */
    bool replaces_only_its_own;
} output;

static bool is_earlier_output(const output *self) {
    qn_text head = {0};
    qn_text ignored = {0};
    qn_read_file(self->path, HEAD_BYTES, &head, &ignored);
    qn_text_truncate(&head, QN_MIN(head.len, (size_t)HEAD_BYTES));
    const bool is = strstr(qn_text_string(&head), self->signature) != NULL;
    QN_RELEASE(&head);
    QN_RELEASE(&ignored);
    return is;
}

/* A config that this program cannot load, such as another program's, is known by its name. */
static bool is_config_or_case(const char *path) {
    qn_source config = {.takes_lists = true};
    qn_saved_case saved = {0};
    qn_text ignored = {0};
    const bool is = fnmatch("*.yaml", path, 0) == 0 || fnmatch("*.yml", path, 0) == 0 ||
                    qn_saved_case_read(&saved, path, &ignored) ||
                    (qn_source_read_config(&config, path, &ignored) && config.assignments.len > 0);
    qn_source_release(&config);
    qn_saved_case_release(&saved);
    QN_RELEASE(&ignored);
    return is;
}

/* Whether the input is that file, or a folder above it. */
static bool holds(const char *input, const char *path) {
    qn_text above = {0};
    char *whole = realpath(path, NULL);
    qn_text_add(&above, whole != NULL ? whole : path);
    bool does = qn_is_same_file(input, above.items);
    for (const char *slash; !does && (slash = strrchr(above.items, '/')) != NULL;) {
        qn_text_truncate(&above, (size_t)(slash - above.items));
        does = qn_is_same_file(input, above.items);
    }
    QN_RELEASE(&above);
    free(whole);
    return does;
}

/* A setting has colons between its paths, which may have colons of their own. */
static bool setting_holds(const char *paths, const char *path) {
    bool does = false;
    qn_text part = {0};
    const size_t len = paths != NULL ? strlen(paths) : 0;
    for (size_t first = 0; first < len; first += strcspn(paths + first, ":") + 1) {
        for (size_t end = first; end < len; end++) {
            end += strcspn(paths + end, ":");
            qn_text_truncate(&part, 0);
            qn_text_add_bytes(&part, paths + first, end - first);
            does |= holds(qn_text_string(&part), path);
        }
    }
    QN_RELEASE(&part);
    return does;
}

static bool is_named_by_a_setting(const qn_invocation *command, const char *path) {
    static const qn_option_id inputs[] = {QN_OPTION_CORPUS, QN_OPTION_DICTIONARY,
                                          QN_OPTION_GRAMMAR};
    size_t count = 0;
    const qn_property *properties = qn_declared_properties(&count);
    bool is = false;
    for (const qn_property *each = properties; !is && count-- > 0; each++) {
        qn_settings settings = {0};
        qn_text ignored = {0};
        qn_settings_resolve(&settings, each->name, &each->options, &command->overrides, &ignored);
        for (size_t i = 0; i < QN_COUNT(inputs); i++) {
            is |= setting_holds(settings.of[inputs[i]].name, path);
        }
        qn_settings_release(&settings);
        QN_RELEASE(&ignored);
    }
    return is;
}

static bool is_among(const qn_words *inputs, const char *path,
                     bool (*is_in)(const char *input, const char *path)) {
    bool is = false;
    for (size_t i = 0; i < inputs->len; i++) {
        is |= inputs->items[i] != NULL && is_in(inputs->items[i], path);
    }
    return is;
}

static bool is_read(const qn_invocation *command, const char *path,
                    bool (*is_in)(const char *input, const char *path)) {
    const char *flags[] = {command->baseline, command->grid, command->program};
    return is_among(&(qn_words){flags, QN_COUNT(flags), 0}, path, is_in) ||
           is_among(&command->slow_inputs, path, is_in) ||
           is_among(&command->operands, path, is_in) || is_among(&command->subject, path, is_in);
}

/* Whether results that are read, to be merged or as a baseline, will all have their successors in
 * the new file. A shard's would not, since no later merge could take it as one. */
static bool is_carried_over(const qn_invocation *command, const char *path) {
    qn_results earlier = {0};
    qn_text ignored = {0};
    bool is = qn_read_json(path, &earlier, &ignored) && earlier.shard_count == 0;
    for (size_t i = 0; i < earlier.list.len && command->baseline != NULL; i++) {
        const qn_property named = {.name = qn_text_string(&earlier.list.items[i]->name)};
        is &= qn_is_wanted(command, &named);
    }
    qn_results_release(&earlier);
    QN_RELEASE(&ignored);
    return is;
}

/* Why the file must stay as it is, or NULL. */
static const char *objection(const qn_invocation *command, const output *self) {
    struct stat about;
    if (stat(self->path, &about) != 0 || !S_ISREG(about.st_mode) || about.st_size == 0) {
        return NULL;
    }
    if (self->signature != NULL && is_earlier_output(self)) {
        return is_read(command, self->path, qn_is_same_file) &&
                       !is_carried_over(command, self->path)
                   ? "this run reads it, and would not keep all that it has"
                   : NULL;
    }
    return is_read(command, self->path, holds) || is_named_by_a_setting(command, self->path)
               ? "this run reads it"
           : self->replaces_only_its_own   ? "tune did not write it"
           : is_config_or_case(self->path) ? "it is a config or a saved case"
                                           : NULL;
}

/* Devices and pipes, such as /dev/null, can take several outputs. */
static bool collide(const char *a, const char *b) {
    struct stat about;
    return stat(a, &about) == 0 ? S_ISREG(about.st_mode) && qn_is_same_file(a, b)
                                : strcmp(a, b) == 0;
}

bool qn_check_outputs(const qn_invocation *command, qn_text *error) {
    const bool tunes = command->subcommand->run == qn_tune_subcommand;
    const output outputs[] = {
        {"--json", command->json, "\"quench\":", false},
        {"--junit", command->junit, "<testsuites>\n  <testsuite name=", false},
        {"--html", command->html, " - Quench</title>", false},
        {"--sarif", command->sarif, "sarif-2.1.0.json", false},
        {"--markdown", command->markdown, "## Quench\n", false},
        {"--trace", command->trace, QN_TRACE_HEADER, false},
        {"--write", tunes ? command->tuned_config : NULL, "# Written by `tune`", true},
        {"-exact_artifact_path", command->fuzzer.exact_artifact_path, NULL, false},
    };
    for (const output *each = outputs; each < outputs + QN_COUNT(outputs); each++) {
        if (each->path == NULL || strcmp(each->path, "-") == 0) {
            continue;
        }
        const char *why = objection(command, each);
        for (const output *other = outputs; other < each; other++) {
            if (other->path != NULL && collide(other->path, each->path)) {
                why = "another output goes there too";
            }
        }
        if (why != NULL) {
            qn_text_format(error, "%s must not replace %s: %s. Name another file", each->flag,
                           each->path, why);
            return false;
        }
    }
    return true;
}
