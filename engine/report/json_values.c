#include "report/json_values.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum {
    /* Jansson reads no more than 2,048 levels, and a value can take two. */
    DEEPEST_VALUE = 1000
};

/* JSON has no room for bytes that are not UTF-8, so those become C escapes. */
json_t *qn_json_of_text(const char *bytes, size_t len) {
    json_t *string = json_stringn(bytes, len);
    if (string == NULL) {
        qn_text escaped = {0};
        qn_text_add_printable(&escaped, bytes);
        string = json_string(qn_text_string(&escaped));
        QN_RELEASE(&escaped);
    }
    return string;
}

/* Integers past 2^63, which Jansson cannot hold, become strings. */
static json_t *json_of_digits(const char *digits) {
    errno = 0;
    const long long integer = strtoll(digits, NULL, 10);
    return errno == 0 ? json_integer(integer) : json_string(digits);
}

json_t *qn_json_of_count(uint64_t count) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, count);
    return json_of_digits(digits);
}

static json_t *json_of_real(double real) {
    return isfinite(real) ? json_real(real) : json_string(qn_real_numeral(real).text);
}

json_t *qn_json_of_number(double number) {
    const bool is_whole = fabs(number) < 0x1p53 && number == trunc(number);
    return is_whole ? json_integer((json_int_t)number) : json_of_real(number);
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
    json_t *value = token.kind == QN_TOKEN_RECORD || token.kind == QN_TOKEN_EDGE ? read_record(self)
                                                                                 : read_list(self);
    self->depth--;
    return token.kind == QN_TOKEN_EDGE ? value : named(token.text, value);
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
        return qn_json_of_text(token.text, token.len);
    case QN_TOKEN_BYTES:
        return json_of_bytes(token);
    case QN_TOKEN_LIST:
    case QN_TOKEN_ARROW:
    case QN_TOKEN_CALLS:
    case QN_TOKEN_CALL:
    case QN_TOKEN_EDGE:
    case QN_TOKEN_RECORD:
        return read_compound(self, token);
    default:
        return json_null();
    }
}

json_t *qn_json_of_values(const qn_reported_case *reported) {
    reader values = {.printed = &reported->printed};
    const qn_token first = next_token(&values);
    if (first.kind == QN_TOKEN_JSON) {
        return json_loadb(first.text, first.len, JSON_ALLOW_NUL, NULL);
    }
    values.at = 0;
    return reported->is_set ? read_record(&values) : json_null();
}

void qn_values_from_json(qn_reported_case *reported, const json_t *values) {
    if (json_is_object(values) && !reported->is_set) {
        char *text = qn_allocated(json_dumps(values, JSON_COMPACT));
        qn_print_token(&reported->printed, QN_TOKEN_JSON, text);
        reported->is_set = true;
        free(text);
    }
}

static int add_chunk(const char *bytes, size_t len, void *text) {
    qn_text_add_bytes(text, bytes, len);
    return 0;
}

void qn_text_add_json_value(qn_text *text, const json_t *value) {
    json_dump_callback(value, add_chunk, text, JSON_INDENT(2));
    qn_text_add(text, "\n");
}
