/* Failures as the workflow commands by which GitHub Actions marks lines. */
#include "report/alerts.h"
#include "report/formats.h"

static void add_escaped(qn_text *text, const char *string, const char *signs) {
    qn_text lines = {0};
    qn_text_add_lines(&lines, string, "");
    for (size_t i = 0; i + 1 < lines.len; i++) {
        qn_text_format(text, strchr(signs, lines.items[i]) != NULL ? "%%%02X" : "%c",
                       lines.items[i]);
    }
    QN_RELEASE(&lines);
}

void qn_text_add_annotations(qn_text *text, const qn_results *results, const char *program) {
    (void)program;
    qn_alerts alerts = qn_alerts_of(results);
    for (const qn_alert *alert = alerts.items; alert < QN_END(&alerts); alert++) {
        if (alert->acceptance != NULL) {
            continue;
        }
        qn_text_add(text, "::error ");
        if (alert->file.len > 0) {
            qn_text_add(text, "file=");
            add_escaped(text, alert->file.items, "%\n:,");
            qn_text_format(text, ",line=%d,", alert->line);
        }
        qn_text_add(text, "title=");
        add_escaped(text, qn_text_string(&alert->result->name), "%\n:,");
        qn_text_add(text, "%3A ");
        add_escaped(text, qn_text_string(&alert->title), "%\n:,");
        qn_text_add(text, "::");
        add_escaped(text, qn_text_string(&alert->details), "%\n");
        qn_text_add(text, "\n");
    }
    qn_alerts_release(&alerts);
}
