#include "report/markup.h"

#include "report/json.h"

enum {
    MOST_VALUE_BYTES = 2000
};

static void add_escaped(qn_text *text, const char *string) {
    qn_text lines = {0};
    qn_text_add_lines(&lines, string, "");
    const size_t len = lines.len - (lines.len > 0);
    for (size_t i = 0; i < len; i++) {
        const char *at = lines.items + i;
        if (strchr("<>&\"'", *at) != NULL) {
            qn_text_format(text, "&#%d;", *at);
        } else {
            qn_text_add_bytes(text, at, 1);
        }
    }
    QN_RELEASE(&lines);
}

void qn_text_add_markup(qn_text *text, const char *pattern, ...) {
    va_list strings;
    va_start(strings, pattern);
    for (const char *sign; (sign = strchr(pattern, '$')) != NULL; pattern = sign + 1) {
        qn_text_add_bytes(text, pattern, (size_t)(sign - pattern));
        add_escaped(text, va_arg(strings, const char *));
    }
    qn_text_add(text, pattern);
    va_end(strings);
}

void qn_text_add_json_values(qn_text *text, const json_t *values) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)values, name, value) {
        char *whole = qn_allocated(json_dumps(value, JSON_ENCODE_ANY));
        size_t len = strnlen(whole, MOST_VALUE_BYTES);
        while (qn_continues_character(whole[len])) {
            len--;
        }
        qn_text_format(text, "%s = %.*s%s\n", name, (int)len, whole,
                       whole[len] != '\0' ? " ... (--json has it whole)" : "");
        free(whole);
    }
}

static void add_field(qn_text *text, const char *heading, const char *string) {
    if (string[0] != '\0') {
        qn_text_add(text, heading);
        qn_text_add_lines(text, string, "");
    }
}

void qn_text_add_json_details(qn_text *text, const json_t *property) {
    const char *message = qn_json_string_at(property, "message");
    if (message[0] != '\0') {
        qn_text_format(text, "%s:%.0f: ", qn_json_string_at(property, "file"),
                       qn_json_number_at(property, "line"));
        qn_text_add_lines(text, message, "");
    }
    qn_text_add_json_values(text, json_object_get(property, "counterexample"));
    qn_text_add_json_values(text, json_object_get(property, "found"));
    const json_t *notes = json_object_get(property, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const char *note = json_string_value(json_array_get(notes, i));
        add_field(text, "", note != NULL ? note : "");
    }
    add_field(text, "it wrote:\n", qn_json_string_at(property, "output"));
    add_field(text, "", qn_json_string_at(property, "remarks"));
    add_field(text, "replay: ", qn_json_string_at(property, "replay"));
}
