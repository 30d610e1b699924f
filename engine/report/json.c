#include "report/json.h"

#include "base/file.h"
#include "report/figures.h"
#include "report/history.h"
#include "report/terminal.h"
#include "run/trial.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum {
    MOST_BYTES = 1 << 30,
    /* Jansson reads no more than 2,048 levels, and a value can take two. */
    DEEPEST_VALUE = 1000
};

static const char *const causes[QN_CAUSE_COUNT] = {
    "assertion", "signal", "stack_overflow", "exit",     "address", "undefined",
    "leak",      "hang",   "memory",         "coverage", "growth",  "regression"};

/* JSON has no room for bytes that are not UTF-8, so those become C escapes. */
static json_t *json_of_text(const char *bytes, size_t len) {
    json_t *string = json_stringn(bytes, len);
    if (string == NULL) {
        qn_text escaped = {0};
        qn_text_add_printable(&escaped, bytes);
        string = json_string(qn_text_string(&escaped));
        QN_RELEASE(&escaped);
    }
    return string;
}

json_t *qn_json_of_string(const char *string) {
    return json_of_text(string, strlen(string));
}

/* Integers past 2^63, which Jansson cannot hold, become strings. */
static json_t *json_of_digits(const char *digits) {
    errno = 0;
    const long long integer = strtoll(digits, NULL, 10);
    return errno == 0 ? json_integer(integer) : json_string(digits);
}

static json_t *json_of_count(uint64_t count) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, count);
    return json_of_digits(digits);
}

static json_t *json_of_real(double real) {
    return isfinite(real) ? json_real(real) : json_string(qn_real_numeral(real).text);
}

json_t *qn_json_of_utility(double utility) {
    const bool is_whole = fabs(utility) < 0x1p53 && utility == trunc(utility);
    return is_whole ? json_integer((json_int_t)utility) : json_of_real(utility);
}

json_t *qn_json_of_number(double number) {
    return isnan(number) ? json_null() : qn_json_of_utility(number);
}

typedef struct reader {
    const qn_printed *printed;
    size_t at;
    size_t depth;
} reader;

static qn_token next_token(reader *self) {
    qn_token token;
    do {
        token = qn_printed_read(self->printed, &self->at);
    } while (qn_is_aside(token.kind));
    return token;
}

static json_t *read_value(reader *self, qn_token token);

/* A name that is drawn more than once has an array of its values. */
static json_t *read_record(reader *self) {
    json_t *record = json_object();
    for (qn_token name; (name = next_token(self)).kind == QN_TOKEN_NAME;) {
        if (json_object_get(record, name.text) == NULL) {
            json_object_set_new(record, name.text, json_array());
        }
        json_array_append_new(json_object_get(record, name.text),
                              read_value(self, next_token(self)));
    }
    for (void *member = json_object_iter(record); member != NULL;
         member = json_object_iter_next(record, member)) {
        const json_t *values = json_object_iter_value(member);
        if (json_array_size(values) == 1) {
            json_object_iter_set(record, member, json_array_get(values, 0));
        }
    }
    return record;
}

static json_t *read_list(reader *self) {
    json_t *list = json_array();
    for (qn_token token; (token = next_token(self)).kind != QN_TOKEN_END;) {
        json_array_append_new(list, read_value(self, token));
    }
    return list;
}

static json_t *json_of_bytes(qn_token token) {
    json_t *list = json_array();
    for (size_t i = 0; i < token.len; i++) {
        json_array_append_new(list, json_integer((unsigned char)token.text[i]));
    }
    return list;
}

static json_t *named(const char *name, json_t *value) {
    return name[0] != '\0' ? json_pack("{so}", name, value) : value;
}

static json_t *read_compound(reader *self, qn_token token) {
    if (self->depth == DEEPEST_VALUE) {
        for (size_t open = 1; open > 0;) {
            const qn_token_kind kind = next_token(self).kind;
            open = open + (kind >= QN_TOKEN_LIST) - (kind == QN_TOKEN_END);
        }
        return json_string("...");
    }
    self->depth++;
    json_t *value = token.kind == QN_TOKEN_RECORD ? read_record(self) : read_list(self);
    self->depth--;
    return named(token.text, value);
}

static json_t *read_value(reader *self, qn_token token) {
    double real = 0;
    switch (token.kind) {
    case QN_TOKEN_INTEGER:
        return json_of_digits(token.text);
    case QN_TOKEN_REAL:
        qn_parse_real(token.text, &real);
        return json_of_real(real);
    case QN_TOKEN_BOOL:
        return json_boolean(token.text[0] == 't');
    case QN_TOKEN_WORD:
    case QN_TOKEN_STRING:
        return json_of_text(token.text, token.len);
    case QN_TOKEN_BYTES:
        return json_of_bytes(token);
    case QN_TOKEN_LIST:
    case QN_TOKEN_ARROW:
    case QN_TOKEN_CALLS:
    case QN_TOKEN_CALL:
    case QN_TOKEN_RECORD:
        return read_compound(self, token);
    default:
        return json_null();
    }
}

json_t *qn_json_of_values(const qn_reported_case *reported) {
    reader values = {.printed = &reported->printed};
    return reported->is_set ? read_record(&values) : json_null();
}

static json_t *json_of_notes(const qn_printed *printed) {
    json_t *notes = json_array();
    for (size_t at = 0; at < printed->stream.len;) {
        const qn_token token = qn_printed_read(printed, &at);
        if (token.kind == QN_TOKEN_NOTE) {
            json_array_append_new(notes, json_of_text(token.text, token.len));
        }
    }
    return notes;
}

static void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

static json_t *text_or_null(const qn_text *text) {
    return text->len > 0 ? json_of_text(text->items, text->len) : json_null();
}

static void put_reported(json_t *object, const qn_reported_case *reported) {
    put(object, "notes", json_of_notes(&reported->printed));
    put(object, "saved", text_or_null(&reported->path));
    put(object, "shrinking",
        json_pack("{sososb}", "runs", json_of_count(reported->shrink_runs), "runs_to_result",
                  json_of_count(reported->runs_to_last_shrink), "cut_short",
                  reported->shrink_ending != QN_SHRUNK_FULLY));
}

static json_t *json_of_target(const qn_target_result *target) {
    const qn_rating *rating = &target->record.rating;
    json_t *object = json_object();
    put(object, "label", text_or_null(&target->record.label));
    put(object, "goal", json_string(rating->minimized ? "minimize" : "maximize"));
    put(object, "best", qn_json_of_utility(qn_utility_of(rating)));
    put(object, "spread", rating->samples > 0 ? json_of_real(rating->spread) : json_null());
    put(object, "samples", json_integer(QN_MAX(rating->samples, 1)));
    put(object, "step", json_of_count(rating->step));
    put(object, "values", qn_json_of_values(&target->best));
    put_reported(object, &target->best);
    return object;
}

static void put_tally(json_t *object, const qn_tally *tally) {
    put(object, "cases", json_of_count(tally->cases));
    put(object, "discards", json_of_count(tally->discards));
    put(object, "outside_domain", json_of_count(tally->outside_domain));
    put(object, "nans", json_of_count(tally->nans));
}

json_t *qn_json_of_classes(const qn_class_counts *classes) {
    json_t *list = json_array();
    for (size_t i = 0; i < classes->list.len; i++) {
        const qn_class_count *share = &classes->list.items[i];
        json_array_append_new(
            list,
            json_pack("{sbsososo}", "is_command", share->is_command, "label",
                      qn_json_of_string(qn_text_string(&share->label)), "cases",
                      json_of_count(share->count), "required_percent",
                      share->required > 0 ? qn_json_of_utility(share->required) : json_null()));
    }
    return list;
}

json_t *qn_json_of_part(uint64_t index, const qn_findings *findings) {
    json_t *targets = json_array();
    for (size_t i = 0; i < findings->archive.records.len; i++) {
        const qn_record *record = &findings->archive.records.items[i];
        if (record->rating.kind == QN_FEATURE_OBJECTIVE) {
            json_array_append_new(targets, json_of_target(&(qn_target_result){.record = *record}));
        }
    }
    json_t *object = json_pack("{sosbso}", "index", json_of_count(index), "ends",
                               qn_ends_trial(findings), "targets", targets);
    put_tally(object, &findings->tally);
    put(object, "labels", qn_json_of_classes(&findings->classes));
    return object;
}

json_t *qn_json_of_result(const qn_result *result) {
    const bool has_passed = result->status == QN_PASSED && !result->has_failed_as_expected;
    const bool has_cause = result->verdict.kind == QN_VERDICT_FAILED;
    const qn_text *replay = result->replay.len > 0 ? &result->replay : &result->rerun;
    json_t *attachments = json_array();
    for (size_t i = 0; i < result->attachments.len; i++) {
        json_array_append_new(attachments, text_or_null(&result->attachments.items[i]));
    }
    json_t *targets = json_array();
    for (size_t i = 0; i < result->targets.len; i++) {
        json_array_append_new(targets, json_of_target(&result->targets.items[i]));
    }
    json_t *object = json_object();
    put(object, "name", text_or_null(&result->name));
    put(object, "description",
        result->head_len > 0 ? qn_json_of_string(result->name.items + result->head_len + 1)
                             : json_null());
    put(object, "expected_failure", json_boolean(result->has_failed_as_expected));
    put(object, "status", json_string(qn_status_name(result->status)));
    put_tally(object, &result->findings.tally);
    put(object, "seed", json_of_count(result->seed));
    put(object, "best",
        result->targets.len > 0 ? json_incref(json_object_get(json_array_get(targets, 0), "best"))
                                : json_null());
    put(object, "counterexample", has_passed ? json_null() : qn_json_of_values(&result->final));
    put(object, "found",
        has_passed && result->growth == NULL ? qn_json_of_values(&result->final) : json_null());
    put(object, "message", has_passed ? json_null() : qn_json_of_string(result->verdict.message));
    put(object, "cause", has_cause ? json_string(causes[result->verdict.cause]) : json_null());
    put(object, "file", qn_json_of_string(result->verdict.file));
    put(object, "line", json_integer(result->verdict.line));
    put_reported(object, &result->final);
    put(object, "strategy", text_or_null(&result->strategy));
    put(object, "searches", json_of_count(result->searches));
    put(object, "labels", qn_json_of_classes(&result->findings.classes));
    put(object, "targets", targets);
    put(object, "blocks_reached",
        result->blocks_reached > 0 ? json_of_count(result->blocks_reached) : json_null());
    put(object, "courses", qn_json_of_histories(result));
    put(object, "growth", qn_json_of_growth(result));
    put(object, "bench", qn_json_of_bench(result));
    put(object, "output", text_or_null(&result->output));
    put(object, "remarks", text_or_null(&result->findings.remarks));
    put(object, "attachments", attachments);
    put(object, "replay", text_or_null(replay));
    put(object, "rerun", text_or_null(&result->rerun));
    return object;
}

static int add_chunk(const char *bytes, size_t len, void *text) {
    qn_text_add_bytes(text, bytes, len);
    return 0;
}

json_t *qn_json_document(json_t *properties) {
    return json_pack("{sissso}", "format", QN_JSON_FORMAT, "quench", QN_VERSION, "properties",
                     properties);
}

void qn_text_add_json(qn_text *text, const json_t *value) {
    json_dump_callback(value, add_chunk, text, JSON_INDENT(2));
    qn_text_add(text, "\n");
}

json_t *qn_json_read_results(const char *path, qn_text *error) {
    qn_text bytes = {0};
    json_error_t why = {0};
    json_t *document = NULL;
    if (qn_read_file(path, MOST_BYTES, &bytes, error)) {
        static const char byte_order_mark[] = "\xEF\xBB\xBF";
        const size_t mark = strncmp(qn_text_string(&bytes), byte_order_mark, 3) == 0 ? 3 : 0;
        document =
            json_loadb(qn_text_string(&bytes) + mark, bytes.len - mark, JSON_ALLOW_NUL, &why);
    }
    QN_RELEASE(&bytes);
    const json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (error->len > 0) {
        return NULL;
    }
    if (document == NULL) {
        qn_text_format(error, "%s:%d:%d: %s", path, why.line, why.column, why.text);
    } else if (format > QN_JSON_FORMAT) {
        qn_text_format(
            error, "%s: format %lld is from a newer Quench; this one, %s, reads up to format %d",
            path, format, QN_VERSION, QN_JSON_FORMAT);
    } else if (format < 1 || !json_is_array(json_object_get(document, "properties"))) {
        qn_text_format(error, "%s: expected what --json writes, with `format` and `properties`",
                       path);
    } else {
        return document;
    }
    json_decref(document);
    return NULL;
}

const char *qn_json_string_at(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string != NULL ? string : "";
}

double qn_json_number_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (json_is_string(value)) {
        qn_parse_real(json_string_value(value), &number);
    }
    return number;
}
