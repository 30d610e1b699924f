#include "report/markup.h"

#include "case/excerpt.h"
#include "case/values.h"
#include "report/figures.h"
#include "report/json_values.h"

enum {
    MOST_VALUE_BYTES = 600,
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
    if (json_is_string(value)) {
        qn_text_add_excerpt(text, json_string_value(value), json_string_length(value), " ");
        qn_text_add(text, "\n");
        return;
    }
    char *whole = qn_allocated(json_dumps(value, JSON_ENCODE_ANY));
    const size_t len = qn_fitting_len(whole, MOST_VALUE_BYTES);
    qn_text_format(text, "%.*s%s\n", (int)len, whole,
                   whole[len] != '\0' ? " ... (--json has it whole)" : "");
    free(whole);
}

bool qn_find_drawn_bytes(const qn_printed *printed, const char *name, qn_token *bytes) {
    size_t found = 0;
    size_t depth = 0;
    bool is_wanted = false;
    for (size_t at = 0; at < printed->stream.len;) {
        const qn_token token = qn_printed_read(printed, &at);
        *bytes = is_wanted ? token : *bytes;
        is_wanted = depth == 0 && token.kind == QN_TOKEN_NAME && strcmp(token.text, name) == 0;
        found += is_wanted;
        depth = depth + (token.kind >= QN_TOKEN_LIST) - (token.kind == QN_TOKEN_END);
    }
    return found == 1 && (bytes->kind == QN_TOKEN_BYTES || bytes->kind == QN_TOKEN_STRING);
}

/* The values are written as JSON, since a result that was read back has no other form of them. */
void qn_text_add_draw_lines(qn_text *text, const qn_reported_case *reported) {
    qn_text_add_asides(text, &reported->printed, QN_TOKEN_HOTTEST, "hottest: ", "         ");
    json_t *values = qn_json_of_values(reported);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(values, name, value) {
        if (json_dumpb(value, NULL, 0, JSON_ENCODE_ANY) > MOST_VALUE_BYTES &&
            !json_is_string(value) &&
            !qn_find_drawn_bytes(&reported->printed, name, &(qn_token){0}) &&
            qn_text_add_folded_draw(text, &reported->printed, name)) {
            continue;
        }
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
        qn_token bytes = {0};
        if (qn_find_drawn_bytes(&reported->printed, name, &bytes)) {
            qn_text_add_excerpt(text, bytes.text, bytes.len, " ");
            qn_text_add(text, "\n");
        } else if (!are_calls) {
            add_value(text, value);
        }
    }
    json_decref(values);
}

void qn_text_add_case_lines(qn_text *text, const qn_reported_case *reported) {
    qn_text_add_draw_lines(text, reported);
    qn_text_add_asides(text, &reported->printed, QN_TOKEN_NOTE, "", "");
}

static void add_comparisons(qn_text *text, const qn_bench_figures *figures) {
    for (size_t i = 0; i < figures->comparisons.len; i++) {
        const qn_comparison *each = &figures->comparisons.items[i];
        qn_text_add_line(text, "against the baseline, %s: from %.6g to %.6g%s", each->what,
                         each->before, each->now, each->is_regression ? ", a regression" : "");
    }
}

static void add_field(qn_text *text, const char *heading, const qn_text *field) {
    if (field->len > 0) {
        qn_text_add(text, heading);
        qn_text_add_lines(text, field->items, "");
    }
}

void qn_text_add_failure(qn_text *text, const qn_verdict *verdict) {
    if (verdict->line > 0) {
        qn_text_format(text, "%s:%d: ", verdict->file, verdict->line);
    }
    qn_text_add_lines(text, verdict->message, "");
}

void qn_text_add_side_notes(qn_text *text, const qn_result *result) {
    if (result->bench != NULL) {
        add_comparisons(text, result->bench);
    }
    add_field(text, "it wrote:\n", &result->output);
    add_field(text, "", &result->findings.remarks);
}

void qn_text_add_details(qn_text *text, const qn_result *result) {
    const size_t start = text->len;
    if (!qn_has_held(result)) {
        qn_text_add_failure(text, &result->verdict);
    }
    qn_text_add_families(text, result, "");
    qn_text_add_changes(text, result, "");
    if (!qn_has_held(result) || result->growth == NULL) {
        qn_text_add_case_lines(text, &result->final);
    }
    add_field(text, "", &result->final.explanation);
    for (const qn_failure *each = result->other_failures.items;
         each < QN_END(&result->other_failures); each++) {
        qn_text_add(text, "also: ");
        qn_text_add_failure(text, &each->verdict);
        qn_text_add_case_lines(text, &each->reported);
    }
    qn_text_add_side_notes(text, result);
    if (text->len > start || result->targets.len > 0) {
        add_field(text, "replay: ", result->replay.len > 0 ? &result->replay : &result->rerun);
    }
}
