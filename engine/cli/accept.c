/* The subcommand `accept`. It changes only the lines of `accepted` and `why`, so that what a user
 * has written in a file stays. */
#include "cli/command.h"

#include "base/file.h"
#include "store/store.h"
#include "store/yaml_writer.h"

static void add_acceptance(qn_text *text, const char *why, const char *line_end) {
    qn_text yaml = {0};
    qn_text printable = {0};
    qn_text_add_printable(&printable, why);
    yaml_emitter_t emitter;
    qn_yaml_begin(&emitter, &yaml);
    qn_yaml_open_mapping(&emitter, false);
    qn_yaml_put_word(&emitter, "accepted");
    qn_yaml_put_word(&emitter, "true");
    if (printable.len > 0) {
        qn_yaml_put_word(&emitter, "why");
        qn_yaml_put_text(&emitter, printable.items);
    }
    qn_yaml_close_mapping(&emitter);
    qn_yaml_end(&emitter);
    for (const char *line = yaml.items; *line != '\0'; line += strcspn(line, "\n") + 1) {
        qn_text_format(text, "%.*s%s", (int)strcspn(line, "\n"), line, line_end);
    }
    QN_RELEASE(&printable);
    QN_RELEASE(&yaml);
}

static bool has_key(const char *line, const char *key) {
    return strncmp(line, key, strlen(key)) == 0 &&
           line[strlen(key) + strspn(line + strlen(key), " ")] == ':';
}

static void add_edited(qn_text *edited, const char *old, const char *why) {
    bool is_replaced = false;
    bool is_added = false;
    for (const char *line = old; *line != '\0';) {
        const size_t len = strcspn(line, "\n") + (strchr(line, '\n') != NULL);
        if (strchr(" \r\n", line[0]) == NULL) {
            is_replaced = has_key(line, "accepted") || has_key(line, "why");
        }
        const char *comment = has_key(line, "accepted") ? memchr(line, '#', len) : NULL;
        if (comment != NULL) {
            qn_text_add_bytes(edited, comment, len - (size_t)(comment - line));
        }
        if (!is_added && (is_replaced || has_key(line, "choices"))) {
            add_acceptance(edited, why, strstr(old, "\r\n") != NULL ? "\r\n" : "\n");
            is_added = true;
        }
        qn_text_add_bytes(edited, line, is_replaced ? 0 : len);
        line += len;
    }
}

static bool accept_family(const qn_saved_case *saved, const char *why, qn_text *error) {
    const char *path = saved->path.items;
    qn_text old = {0};
    qn_text edited = {0};
    qn_text ignored = {0};
    qn_saved_case check = {0};
    if (qn_read_file(path, SIZE_MAX / 2, &old, error)) {
        add_edited(&edited, qn_text_string(&old), why);
        if (!qn_saved_case_parse(&check, qn_text_string(&edited), path, &ignored) ||
            !check.is_accepted) {
            /* It has no such lines, as in UTF-16, so it is written anew. */
            qn_text_truncate(&old, 0);
            qn_text_truncate(&edited, 0);
            qn_text_add_saved_case(&old, saved);
            add_edited(&edited, old.items, why);
        }
        qn_write_file(path, edited.items, edited.len, QN_ON_DISK, error);
    }
    qn_saved_case_release(&check);
    QN_RELEASE(&old);
    QN_RELEASE(&edited);
    QN_RELEASE(&ignored);
    return error->len == 0;
}

int qn_accept_subcommand(const qn_invocation *command) {
    if (command->operands.len == 0) {
        return qn_complain("accept takes files: families that were saved under %s", command->store);
    }
    /* All are read first, so that a mistake changes none. */
    qn_saved_cases families = {0};
    qn_text error = {0};
    for (size_t i = 0; i < command->operands.len && error.len == 0; i++) {
        qn_saved_case *saved = QN_PUSH(&families);
        *saved = (qn_saved_case){0};
        if (qn_saved_case_read(saved, command->operands.items[i], &error) &&
            saved->kind != QN_SAVED_FAMILY) {
            qn_text_format(&error, "%s is a %s, and only a family can be accepted",
                           saved->path.items, qn_saved_kind_name(saved->kind));
        }
    }
    for (const qn_saved_case *each = families.items;
         each < QN_END(&families) && error.len == 0 &&
         accept_family(each, command->why != NULL ? command->why : qn_text_string(&each->why),
                       &error);
         each++) {
        qn_text line = {0};
        qn_text_add_line(&line, "accepted %s%s%s%s%s", each->path.items,
                         each->message.len > 0 ? ": " : "", qn_text_string(&each->message),
                         each->place.len > 0 ? ", in " : "", qn_text_string(&each->place));
        qn_print(&line);
    }
    const int status = error.len > 0 ? qn_complain("%s", error.items) : QN_EXIT_PASSED;
    qn_saved_cases_release(&families);
    QN_RELEASE(&error);
    return status;
}
