/* quench/label.h: the classes that a case is in, to be counted. */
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
    qn_add_class(run->outcome, label, is_met, required);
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
