/* Results as SARIF 2.1.0, for code scanning. */
#include "report/alerts.h"
#include "report/formats.h"
#include "report/json_values.h"

#include <ctype.h>
#include <inttypes.h>

/* In a message, brackets make a link and braces a placeholder. */
static json_t *message_of(const char *name, const char *text) {
    qn_text whole = {0};
    qn_text escaped = {0};
    qn_text_format(&whole, "%s%s%s", name, name[0] != '\0' ? ": " : "", text);
    for (const char *at = qn_text_string(&whole); *at != '\0'; at++) {
        qn_text_add(&escaped, strchr("[]\\", *at) != NULL ? "\\"
                              : *at == '{'                ? "{"
                              : *at == '}'                ? "}"
                                                          : "");
        qn_text_add_bytes(&escaped, at, 1);
    }
    json_t *message =
        json_pack("{so}", "text", qn_json_of_text(qn_text_string(&escaped), escaped.len));
    QN_RELEASE(&whole);
    QN_RELEASE(&escaped);
    return message;
}

/* Code scanning drops a result that has no location, so the program stands in for a file. */
static json_t *location_of(const qn_alert *alert, const char *program) {
    const char *path = alert->file.len > 0 ? alert->file.items : program;
    qn_text uri = {0};
    qn_text_add(&uri, path[0] == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++) {
        const bool is_plain = isascii(*at) && (isalnum(*at) || strchr("/-._~", *at) != NULL);
        qn_text_format(&uri, is_plain ? "%c" : "%%%02X", *at);
    }
    json_t *location =
        json_pack("{s{s{ss}s{si}}}", "physicalLocation", "artifactLocation", "uri",
                  qn_text_string(&uri), "region", "startLine", QN_MAX(alert->line, 1));
    QN_RELEASE(&uri);
    return location;
}

static json_t *result_of(const qn_alert *alert, const char *program) {
    qn_text text = {0};
    qn_text_format(&text, "%s\n%s", qn_text_string(&alert->title), qn_text_string(&alert->details));
    char fingerprint[17];
    (void)snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, alert->fingerprint);
    json_t *result = json_pack("{ss ss so s[o] s{ss}}", "ruleId", alert->rule, "level",
                               alert->acceptance == NULL ? "error" : "note", "message",
                               message_of(qn_text_string(&alert->result->name), text.items),
                               "locations", location_of(alert, program), "partialFingerprints",
                               "quenchCause/v1", fingerprint);
    if (alert->acceptance != NULL) {
        json_object_set_new(
            result, "suppressions",
            json_pack("[{ss so}]", "kind", "external", "justification",
                      qn_json_of_text(alert->acceptance, strlen(alert->acceptance))));
    }
    QN_RELEASE(&text);
    return result;
}

void qn_text_add_sarif(qn_text *text, const qn_results *results, const char *program) {
    qn_alerts alerts = qn_alerts_of(results);
    json_t *found = json_array();
    json_t *rules = json_array();
    qn_index ruled = {0};
    for (const qn_alert *alert = alerts.items; alert < QN_END(&alerts); alert++) {
        json_array_append_new(found, result_of(alert, program));
        if (++*qn_index_count(&ruled, qn_hash_string(alert->rule)) == 1) {
            json_array_append_new(rules, json_pack("{ss so}", "id", alert->rule, "shortDescription",
                                                   message_of("Quench", alert->rule)));
        }
    }
    const bool has_run =
        qn_results_with(results, QN_ERROR) + qn_results_with(results, QN_INTERRUPTED) == 0;
    json_t *document =
        json_pack("{ss ss s[{s{s{ss ss so}} s[{sb}] so}]}", "$schema",
                  "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs",
                  "tool", "driver", "name", "Quench", "version", QN_VERSION, "rules", rules,
                  "invocations", "executionSuccessful", has_run, "results", found);
    qn_text_add_json_value(text, document);
    json_decref(document);
    qn_index_release(&ruled);
    qn_alerts_release(&alerts);
}
