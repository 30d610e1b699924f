/* Results as a document of JSON. */
#include "report/formats.h"

#include "base/file.h"
#include "report/fields.h"
#include "report/json_values.h"

enum {
    FORMAT = 1,
    MOST_BYTES = 1 << 30
};

static void pass_results(qn_codec *codec, qn_results *results) {
    qn_codec inner;
    if ((results->shard_count > 0 || codec->is_reading) &&
        qn_pass_object(codec, "shard", true, &inner)) {
        qn_pass_count(&inner, "index", &results->shard_index);
        qn_pass_count(&inner, "count", &results->shard_count);
        qn_pass_count(&inner, "work", &results->shard_work);
    }
    if (results->remarks.len > 0 || codec->is_reading) {
        qn_pass_text(codec, "remarks", &results->remarks);
    }
    qn_codec list;
    QN_PASS_LEN(codec, "properties", &results->list, &list);
    for (qn_result **result = results->list.items; result < QN_END(&results->list); result++) {
        *result = codec->is_reading ? QN_NEW(qn_result) : *result;
        qn_pass_object(&list, NULL, true, &inner);
        qn_pass_result(&inner, *result);
        if (results->shard_count > 0) {
            qn_pass_share(&inner, *result);
        }
    }
}

void qn_text_add_json(qn_text *text, const qn_results *results, const char *program) {
    (void)program;
    qn_codec codec = {.json = json_pack("{siss}", "format", FORMAT, "quench", QN_VERSION)};
    qn_results passed = *results;
    pass_results(&codec, &passed);
    qn_text_add_json_value(text, codec.json);
    json_decref(codec.json);
}

static json_t *read_document(const char *path, qn_text *error) {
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
    } else if (format > FORMAT) {
        qn_text_format(
            error, "%s: format %lld is from a newer Quench; this one, %s, reads up to format %d",
            path, format, QN_VERSION, FORMAT);
    } else if (format < 1 || !json_is_array(json_object_get(document, "properties"))) {
        qn_text_format(error, "%s: expected what --json writes, with `format` and `properties`",
                       path);
    } else {
        return document;
    }
    json_decref(document);
    return NULL;
}

bool qn_read_json(const char *path, qn_results *results, qn_text *error) {
    qn_codec codec = {.is_reading = true, .json = read_document(path, error)};
    if (codec.json == NULL) {
        return false;
    }
    pass_results(&codec, results);
    json_decref(codec.json);
    return true;
}
