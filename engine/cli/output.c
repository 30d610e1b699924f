/* Where the subcommands' words and results go. */
#include "cli/command.h"

#include "base/file.h"
#include "cli/fuzzer.h"
#include "cli/live.h"
#include "report/formats.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static int printing_error;

void qn_print(qn_text *text) {
    if (fwrite(qn_text_string(text), 1, text->len, stdout) < text->len || fflush(stdout) != 0) {
        printing_error = errno;
    }
    QN_RELEASE(text);
}

static bool has_printed_all(qn_text *error) {
    if (printing_error != 0) {
        qn_text_format(error, "cannot write the standard output: %s", strerror(printing_error));
    }
    printing_error = 0;
    return error->len == 0;
}

bool qn_has_printed_all(void) {
    qn_text error = {0};
    const bool has = has_printed_all(&error);
    if (!has) {
        qn_complain("%s", error.items);
    }
    QN_RELEASE(&error);
    return has;
}

int qn_complain(const char *format, ...) {
    qn_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    qn_text_vformat(&message, format, arguments);
    va_end(arguments);
    qn_text line = {0};
    qn_text_add_printable(&line, qn_text_string(&message));
    (void)fprintf(stderr, "quench: %s\n", qn_text_string(&line));
    QN_RELEASE(&message);
    QN_RELEASE(&line);
    return QN_EXIT_MISUSE;
}

void qn_add_error(qn_results *results, const char *name, const char *message) {
    qn_complain("%s", message);
    qn_results_add(results, name, QN_ERROR, message);
}

static bool is_standard_output(const char *path) {
    return path != NULL && strcmp(path, "-") == 0;
}

static bool has_results_on_standard_output(const qn_invocation *command) {
    return is_standard_output(command->json) || is_standard_output(command->junit) ||
           is_standard_output(command->html) || is_standard_output(command->sarif) ||
           is_standard_output(command->markdown);
}

qn_report_style qn_report_style_of(const qn_invocation *command) {
    const char *refusal = getenv("NO_COLOR");
    return (qn_report_style){.is_verbose = command->verbose != NULL,
                             .has_flags = true,
                             .has_color = (refusal == NULL || refusal[0] == '\0') &&
                                          qn_is_terminal(STDOUT_FILENO)};
}

void qn_print_report(const qn_invocation *command, qn_text *text) {
    if (!has_results_on_standard_output(command)) {
        qn_print(text);
    }
    QN_RELEASE(text);
}

bool qn_write_output(const char *flag, const char *path, qn_text *text) {
    qn_text error = {0};
    if (is_standard_output(path)) {
        qn_print(text);
    } else if (!qn_write_file(path, text->items, text->len, QN_ON_DISK, &error)) {
        qn_complain("%s: %s", flag, error.items);
    }
    const bool is_written = error.len == 0;
    QN_RELEASE(text);
    QN_RELEASE(&error);
    return is_written;
}

static int exit_status_of(const qn_results *results) {
    return qn_results_with(results, QN_INTERRUPTED) > 0              ? QN_EXIT_INTERRUPTED
           : qn_results_with(results, QN_ERROR) > 0                  ? QN_EXIT_MISUSE
           : qn_results_with(results, QN_PASSED) < results->list.len ? QN_EXIT_FAILED
                                                                     : QN_EXIT_PASSED;
}

typedef struct report_file {
    const char *flag;
    const char *path;
    qn_format *add;
} report_file;

/* One that cannot be written becomes an error among the results, and is not tried again. */
static bool write_report(report_file *file, qn_results *results, const char *program) {
    qn_text text = {0};
    qn_text error = {0};
    file->add(&text, results, program);
    qn_text_format(&error, "%s: ", file->flag);
    const bool is_written = qn_write_file(file->path, text.items, text.len, QN_ON_DISK, &error);
    if (!is_written) {
        qn_add_error(results, file->path, error.items);
        file->path = NULL;
    }
    QN_RELEASE(&text);
    QN_RELEASE(&error);
    return is_written;
}

int qn_finish_results(const qn_invocation *command, qn_results *results) {
    report_file files[] = {
        {"--junit", command->junit, qn_text_add_junit},
        {"--html", command->html, qn_text_add_html},
        {"--sarif", command->sarif, qn_text_add_sarif},
        {"--markdown", command->markdown, qn_text_add_markdown},
        {"--json", command->json, qn_text_add_json},
    };
    const char *slash = strrchr(command->program, '/');
    const char *program = slash != NULL ? slash + 1 : command->program;
    qn_text text = {0};
    if (!has_printed_all(&text)) {
        qn_add_error(results, program, text.items);
        qn_text_truncate(&text, 0);
    }
    for (size_t i = 0; i < QN_COUNT(files);) {
        report_file *file = &files[i++];
        if (file->path == NULL || is_standard_output(file->path)) {
            continue;
        }
        if (command->baseline != NULL && qn_is_same_file(file->path, command->baseline) &&
            exit_status_of(results) != QN_EXIT_PASSED) {
            qn_complain("%s stays as it was: it is the baseline, and this run did not pass",
                        file->path);
        } else if (!write_report(file, results, program)) {
            i = 0; /* so that the others have that error too */
        }
    }
    for (size_t i = 0; i < QN_COUNT(files); i++) {
        if (is_standard_output(files[i].path)) {
            files[i].add(&text, results, program);
        }
    }
    qn_print(&text);
    /* Its runner reads both streams, and this one has no results to spoil. */
    const char *actions = getenv("GITHUB_ACTIONS");
    if (actions != NULL && strcmp(actions, "true") == 0) {
        qn_text_add_annotations(&text, results, program);
        (void)fputs(qn_text_string(&text), stderr);
        QN_RELEASE(&text);
    }
    return qn_end_fuzzer_call(command, results, exit_status_of(results));
}
