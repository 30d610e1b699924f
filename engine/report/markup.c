#include "report/markup.h"

#include "report/json.h"

enum {
    MOST_VALUE_BYTES = 2000,
    MOST_CALLS = 500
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

static void add_value(qn_text *text, const json_t *value) {
    char *whole = qn_allocated(json_dumps(value, JSON_ENCODE_ANY));
    const size_t len = qn_fitting_len(whole, MOST_VALUE_BYTES);
    qn_text_format(text, "%.*s%s\n", (int)len, whole,
                   whole[len] != '\0' ? " ... (--json has it whole)" : "");
    free(whole);
}

void qn_text_add_json_values(qn_text *text, const json_t *values) {
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)values, name, value) {
        const bool are_calls = strcmp(name, "calls") == 0 &&
                               json_object_size(json_array_get(value, 0)) == 1 &&
                               json_array_size(value) <= MOST_CALLS;
        qn_text_format(text, are_calls ? "%s:\n" : "%s = ", name);
        for (size_t i = 0; are_calls && i < json_array_size(value); i++) {
            const json_t *call = json_array_get(value, i);
            void *command = json_object_iter((json_t *)call);
            qn_text_format(text, "  %zu. %s ", i + 1,
                           command != NULL ? json_object_iter_key(command) : "");
            add_value(text, command != NULL ? json_object_iter_value(command) : call);
        }
        if (!are_calls) {
            add_value(text, value);
        }
    }
}

static void add_warnings(qn_text *text, const json_t *property) {
    const json_t *labels = json_object_get(property, "labels");
    const bool has_passed = strcmp(qn_json_string_at(property, "status"), "passed") == 0;
    for (size_t i = 0; has_passed && i < json_array_size(labels); i++) {
        const json_t *label = json_array_get(labels, i);
        if (json_is_true(json_object_get(label, "is_command")) &&
            qn_json_number_at(label, "cases") == 0) {
            qn_text_add_line(text, "warning: %s never ran", qn_json_string_at(label, "label"));
        }
    }
}

static void add_comparisons(qn_text *text, const json_t *comparisons) {
    for (size_t i = 0; i < json_array_size(comparisons); i++) {
        const json_t *each = json_array_get(comparisons, i);
        qn_text_add_line(text, "against the baseline, %s: from %.6g to %.6g%s",
                         qn_json_string_at(each, "what"), qn_json_number_at(each, "before"),
                         qn_json_number_at(each, "now"),
                         json_is_true(json_object_get(each, "regression")) ? ", a regression" : "");
    }
}

static void add_field(qn_text *text, const char *heading, const char *string) {
    if (string[0] != '\0') {
        qn_text_add(text, heading);
        qn_text_add_lines(text, string, "");
    }
}

void qn_text_add_json_details(qn_text *text, const json_t *property) {
    const size_t start = text->len;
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
    add_warnings(text, property);
    add_comparisons(text, json_object_get(json_object_get(property, "bench"), "baseline"));
    add_field(text, "it wrote:\n", qn_json_string_at(property, "output"));
    add_field(text, "", qn_json_string_at(property, "remarks"));
    if (text->len > start || json_array_size(json_object_get(property, "targets")) > 0) {
        add_field(text, "replay: ", qn_json_string_at(property, "replay"));
    }
}
