#include "report/codec.h"

#include "report/json_values.h"

#include <math.h>

void qn_put_json(qn_codec *codec, const char *key, json_t *value) {
    if (key != NULL) {
        json_object_set_new(codec->json, key, value);
    } else {
        json_array_append_new(codec->json, value);
    }
}

json_t *qn_get_json(qn_codec *codec, const char *key) {
    return key != NULL ? json_object_get(codec->json, key)
                       : json_array_get(codec->json, codec->next++);
}

void qn_pass_count(qn_codec *codec, const char *key, uint64_t *count) {
    if (codec->wire != NULL) {
        QN_WIRE(codec->wire, *count);
    } else if (codec->is_reading) {
        const json_t *value = qn_get_json(codec, key);
        *count = json_is_string(value) ? strtoull(json_string_value(value), NULL, 10)
                                       : (uint64_t)json_integer_value(value);
    } else {
        qn_put_json(codec, key, qn_json_of_count(*count));
    }
}

void qn_pass_flag(qn_codec *codec, const char *key, bool *flag) {
    if (codec->wire != NULL) {
        qn_wire_flag(codec->wire, flag);
    } else if (codec->is_reading) {
        const json_t *value = qn_get_json(codec, key);
        *flag = json_is_true(value);
    } else {
        qn_put_json(codec, key, json_boolean(*flag));
    }
}

void qn_pass_number(qn_codec *codec, const char *key, double *number) {
    if (codec->wire != NULL) {
        QN_WIRE(codec->wire, *number);
    } else if (codec->is_reading) {
        const json_t *value = qn_get_json(codec, key);
        *number = json_is_number(value) ? json_number_value(value) : NAN;
        if (json_is_string(value)) {
            qn_parse_real(json_string_value(value), number);
        }
    } else {
        qn_put_json(codec, key, isnan(*number) ? json_null() : qn_json_of_number(*number));
    }
}

void qn_pass_numbers(qn_codec *codec, const char *key, qn_numbers *numbers) {
    qn_codec list;
    QN_PASS_LEN(codec, key, numbers, &list);
    for (size_t i = 0; i < numbers->len; i++) {
        qn_pass_number(&list, NULL, &numbers->items[i]);
    }
}

void qn_pass_text(qn_codec *codec, const char *key, qn_text *text) {
    if (codec->wire != NULL) {
        qn_wire_text(codec->wire, text);
    } else if (codec->is_reading) {
        const json_t *value = qn_get_json(codec, key);
        qn_text_add_bytes(text, json_string_value(value), json_string_length(value));
    } else {
        qn_put_json(codec, key,
                    text->len > 0 ? qn_json_of_text(text->items, text->len) : json_null());
    }
}

void qn_pass_chars(qn_codec *codec, const char *key, char *chars, size_t size) {
    if (codec->wire != NULL) {
        qn_wire_chars(codec->wire, chars, size);
    } else if (codec->is_reading) {
        const char *string = json_string_value(qn_get_json(codec, key));
        string = string != NULL ? string : "";
        (void)snprintf(chars, size, "%.*s", (int)qn_fitting_len(string, size - 1), string);
    } else {
        qn_put_json(codec, key, qn_json_of_text(chars, strlen(chars)));
    }
}

static void enter(qn_codec *codec, const char *key, json_t *(*create)(void), qn_codec *inner) {
    *inner = (qn_codec){.is_reading = codec->is_reading, .wire = codec->wire};
    if (qn_reads_json(codec)) {
        inner->json = qn_get_json(codec, key);
    } else if (qn_writes_json(codec)) {
        inner->json = create();
        qn_put_json(codec, key, inner->json);
    }
}

bool qn_pass_object(qn_codec *codec, const char *key, bool is_there, qn_codec *inner) {
    enter(codec, key, is_there ? json_object : json_null, inner);
    if (codec->wire == NULL) {
        return json_is_object(inner->json);
    }
    qn_wire_flag(codec->wire, &is_there);
    return is_there;
}

size_t qn_pass_list(qn_codec *codec, const char *key, size_t len, qn_codec *inner) {
    enter(codec, key, json_array, inner);
    return codec->wire != NULL ? qn_wire_count(codec->wire, len, 1)
           : codec->is_reading ? json_array_size(inner->json)
                               : len;
}
