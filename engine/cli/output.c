/* Where the subcommands' words and results go. */
#include "cli/command.h"

#include "base/file.h"
#include "cli/live.h"
#include "report/json.h"
#include "report/pages.h"

#include <stdio.h>
#include <unistd.h>

void qn_print(qn_text *text) {
    (void)fputs(qn_text_string(text), stdout);
    (void)fflush(stdout);
    QN_RELEASE(text);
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

static bool is_standard_output(const char *path) {
    return path != NULL && strcmp(path, "-") == 0;
}

qn_report_style qn_report_style_of(const qn_invocation *command) {
    const char *refusal = getenv("NO_COLOR");
    return (qn_report_style){.is_verbose = command->verbose != NULL,
                             .has_flags = true,
                             .has_color = (refusal == NULL || refusal[0] == '\0') &&
                                          qn_is_terminal(STDOUT_FILENO)};
}

void qn_print_report(const qn_invocation *command, qn_text *text) {
    if (!is_standard_output(command->json) && !is_standard_output(command->junit) &&
        !is_standard_output(command->html)) {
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

bool qn_wants_results(const qn_invocation *command) {
    return command->json != NULL || command->junit != NULL || command->html != NULL;
}

bool qn_write_results(const qn_invocation *command, const json_t *document) {
    qn_text text = {0};
    const char *slash = strrchr(command->program, '/');
    const char *program = slash != NULL ? slash + 1 : command->program;
    bool is_written = true;
    if (command->json != NULL) {
        qn_text_add_json(&text, document);
        is_written &= qn_write_output("--json", command->json, &text);
    }
    if (command->junit != NULL) {
        qn_text_add_junit(&text, document, program);
        is_written &= qn_write_output("--junit", command->junit, &text);
    }
    if (command->html != NULL) {
        qn_text_add_html(&text, document, program);
        is_written &= qn_write_output("--html", command->html, &text);
    }
    return is_written;
}

int qn_exit_status(const size_t counts[QN_INTERRUPTED + 1]) {
    if (counts[QN_INTERRUPTED] > 0 || counts[QN_ERROR] > 0) {
        return counts[QN_INTERRUPTED] > 0 ? QN_EXIT_INTERRUPTED : QN_EXIT_MISUSE;
    }
    const size_t failures = counts[QN_FAILED] + counts[QN_FLAKY] + counts[QN_GAVE_UP];
    return failures > 0 ? QN_EXIT_FAILED : QN_EXIT_PASSED;
}
