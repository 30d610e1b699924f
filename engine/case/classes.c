/* quench/label.h: the marks that a case leaves, to be counted. */
#include "case/running.h"

#include <quench/label.h>

#include <stdio.h>

enum {
    /* A label that is formatted is cut to this. */
    LABEL_BYTES = 256
};

static void classify(qn_running *run, const char *label, bool is_met, double required) {
    if (label == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_label or qn_cover: the label is NULL");
    }
    qn_outcome *outcome = run->outcome;
    const uint64_t id = qn_hash_string(label);
    qn_class *given = outcome->classes.items;
    while (given < QN_END(&outcome->classes) && given->id != id) {
        given++;
    }
    if (given == QN_END(&outcome->classes)) {
        if (outcome->classes.len > QN_MAX_SHARES && required == 0) {
            return;
        }
        given = QN_PUSH(&outcome->classes);
        *given = (qn_class){.id = id, .label = (uint32_t)outcome->labels.len};
        qn_text_add_bytes(&outcome->labels, label, strlen(label) + 1);
    }
    given->count |= is_met;
    given->required = QN_MAX(given->required, required);
}

void qn_add_command_class(qn_outcome *outcome, const char *name) {
    *QN_PUSH(&outcome->classes) = (qn_class){
        .id = qn_hash_string(name) + 1, .label = (uint32_t)outcome->labels.len, .is_command = true};
    qn_text_add_bytes(&outcome->labels, name, strlen(name) + 1);
}

void(qn_label)(const char *label) {
    qn_running *run = qn_running_for("qn_label");
    if (run != NULL) {
        classify(run, label, true, 0);
    }
}

void qn_labelf(const char *format, ...) {
    char label[LABEL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    qn_label(label);
}

void qn_cover(double percent, bool condition, const char *label) {
    qn_running *run = qn_running_for("qn_cover");
    if (run == NULL) {
        return;
    }
    if (!(percent >= 0 && percent <= 100)) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_cover: %g is not a percentage from 0 to 100",
                    percent);
    }
    classify(run, label, condition, percent);
}
