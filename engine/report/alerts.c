#include "report/alerts.h"

#include "feedback/places.h"
#include "report/fields.h"
#include "report/figures.h"
#include "report/markup.h"
#include "report/terminal.h"

#include <limits.h>
#include <unistd.h>

/* The nearest folder from here up that has a .git; or else this one. */
static void add_root(qn_text *root) {
    char here[PATH_MAX] = "";
    (void)!getcwd(here, sizeof here);
    qn_text_add(root, here);
    for (const char *slash = root->items + root->len; slash != NULL;
         slash = strrchr(root->items, '/')) {
        const size_t len = (size_t)(slash - root->items);
        qn_text_truncate(root, len);
        qn_text_add(root, "/.git");
        const bool is_root = access(root->items, F_OK) == 0;
        qn_text_truncate(root, len);
        if (is_root) {
            return;
        }
    }
    qn_text_add(root, here);
}

static void add_file(qn_text *file, const char *path) {
    char *whole = path[0] != '\0' ? realpath(path, NULL) : NULL;
    qn_text root = {0};
    add_root(&root);
    path = whole != NULL ? whole : path;
    const bool is_inside =
        strncmp(path, qn_text_string(&root), root.len) == 0 && path[root.len] == '/';
    qn_text_add(file, is_inside ? path + root.len + 1 : path);
    QN_RELEASE(&root);
    free(whole);
}

static qn_alert *add_alert(qn_alerts *alerts, const qn_result *result, const char *rule,
                           const char *file, int line) {
    qn_alert *alert = QN_PUSH(alerts);
    *alert = (qn_alert){result, rule, .line = line,
                        .fingerprint = qn_hash_mix(qn_hash_string(qn_text_string(&result->name)),
                                                   qn_hash_string(rule))};
    add_file(&alert->file, line > 0 ? file : "");
    return alert;
}

/* With no place, its input tells it from the others. */
static qn_alert *add_at_place(qn_alerts *alerts, const qn_result *result, qn_cause cause,
                              const qn_text *source, const qn_text *place, const qn_texts *callers,
                              const qn_text *input) {
    const char *own = qn_text_string(place);
    qn_alert *alert = add_alert(alerts, result, qn_cause_name(cause), qn_text_string(source),
                                qn_line_of_place(own));
    alert->fingerprint = qn_hash_mix(
        qn_hash_mix(alert->fingerprint, place->len > 0 ? qn_hash_of_function(own)
                                                       : qn_hash_string(qn_text_string(input))),
        callers->len > 0 ? qn_hash_of_function(qn_text_string(callers->items)) : 0);
    return alert;
}

static void add_family(qn_alerts *alerts, const qn_result *result, const qn_slow_family *family) {
    qn_alert *alert = add_at_place(alerts, result, QN_CAUSE_GROWTH, &family->source, &family->place,
                                   &family->callers, &family->pattern);
    qn_text_format(&alert->title, "the cost grows as %s", qn_text_string(&family->growth));
    qn_text_format(&alert->details, "%s\n", qn_text_string(&family->pattern));
    qn_text_add_family_facts(&alert->details, family);
    qn_text_format(&alert->details, "\n%s", qn_text_string(&family->path));
    alert->acceptance = family->is_accepted           ? qn_text_string(&family->why)
                        : result->status == QN_PASSED ? "the property has no gate"
                                                      : NULL;
}

static void add_change(qn_alerts *alerts, const qn_result *result, const qn_change *change) {
    qn_alert *alert = add_at_place(alerts, result, QN_CAUSE_REGRESSION, &change->source,
                                   &change->place, &change->callers, &change->input);
    qn_text_format(&alert->title, "the new version %s", qn_text_string(&change->summary));
    qn_text_add_change(&alert->details, change, qn_text_string(&result->comparison->cost), "");
}

/* Numbers in a message are mostly the case's, and its lines'. */
static void add_failure(qn_alerts *alerts, const qn_result *result, const qn_verdict *verdict,
                        const qn_reported_case *reported) {
    qn_alert *alert = add_alert(alerts, result,
                                verdict->kind == QN_VERDICT_FAILED ? qn_cause_name(verdict->cause)
                                                                   : qn_status_name(result->status),
                                verdict->file, verdict->line);
    qn_text_add_bytes(&alert->title, verdict->message, strcspn(verdict->message, "\n"));
    const char *values = strstr(verdict->message, " is false: ");
    for (const char *at = verdict->message; *at != '\0' && *at != '\n' && at != values; at++) {
        alert->fingerprint = *at >= '0' && *at <= '9'
                                 ? alert->fingerprint
                                 : qn_hash_mix(alert->fingerprint, (uint8_t)*at);
    }
    qn_text_add_lines(&alert->details, verdict->message, "");
    qn_text_add_case_lines(&alert->details, reported);
    const qn_text *command = result->replay.len > 0 ? &result->replay : &result->rerun;
    if (reported == &result->final && command->len > 0) {
        qn_text_add_line(&alert->details, "replay: %s", command->items);
    }
}

static void add_result(qn_alerts *alerts, const qn_result *result) {
    size_t failing = 0;
    for (size_t i = 0; result->growth != NULL && i < result->growth->families.len; i++) {
        add_family(alerts, result, &result->growth->families.items[i]);
        failing += QN_LAST(alerts)->acceptance == NULL;
    }
    for (size_t i = 0; result->comparison != NULL && i < result->comparison->changes.len; i++) {
        if (result->comparison->changes.items[i].fails) {
            add_change(alerts, result, &result->comparison->changes.items[i]);
            failing++;
        }
    }
    const qn_verdict *verdict = &result->verdict;
    const bool is_told =
        failing > 0 && verdict->kind == QN_VERDICT_FAILED &&
        (verdict->cause == QN_CAUSE_GROWTH || verdict->cause == QN_CAUSE_REGRESSION);
    if (result->status != QN_PASSED && !is_told) {
        add_failure(alerts, result, verdict, &result->final);
    }
    for (const qn_failure *each = result->other_failures.items;
         each < QN_END(&result->other_failures); each++) {
        add_failure(alerts, result, &each->verdict, &each->reported);
    }
}

qn_alerts qn_alerts_of(const qn_results *results) {
    qn_alerts alerts = {0};
    for (size_t i = 0; i < results->list.len; i++) {
        add_result(&alerts, results->list.items[i]);
    }
    return alerts;
}

void qn_alerts_release(qn_alerts *alerts) {
    for (qn_alert *each = alerts->items; each < QN_END(alerts); each++) {
        QN_RELEASE(&each->title);
        QN_RELEASE(&each->details);
        QN_RELEASE(&each->file);
    }
    QN_RELEASE(alerts);
}
