#include "case/execution.h"

#include <math.h>
#include <stdio.h>

void qn_verdict_set(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                    const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    qn_verdict_vset(verdict, kind, file, line, format, arguments);
    va_end(arguments);
}

void qn_verdict_vset(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                     const char *format, va_list arguments) {
    static const char ellipsis[] = "...";
    verdict->kind = kind;
    verdict->cause = QN_CAUSE_ASSERTION;
    verdict->code_offset = 0;
    verdict->line = line;
    (void)snprintf(verdict->file, sizeof verdict->file, "%s", file != NULL ? file : "");
    verdict->identity = qn_hash_mix(qn_hash_string(verdict->file) + kind, (uint64_t)line);
    if (vsnprintf(verdict->message, QN_MESSAGE_BYTES, format, arguments) >= QN_MESSAGE_BYTES) {
        memcpy(verdict->message + QN_MESSAGE_BYTES - sizeof ellipsis, ellipsis, sizeof ellipsis);
    }
}

void qn_verdict_fail(qn_verdict *verdict, qn_cause cause, uint64_t detail, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    qn_verdict_vset(verdict, QN_VERDICT_FAILED, NULL, 0, format, arguments);
    va_end(arguments);
    verdict->cause = cause;
    verdict->identity = qn_hash_mix(cause, detail);
}

double qn_outcome_score(const qn_outcome *outcome, uint64_t target) {
    if (qn_is_discard(outcome->verdict.kind)) {
        return -INFINITY;
    }
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *given = &outcome->targets.items[i];
        if (given->id == target && !isnan(given->score)) {
            return given->score;
        }
    }
    return -INFINITY;
}

void qn_outcome_release(qn_outcome *outcome) {
    QN_RELEASE(&outcome->targets);
    QN_RELEASE(&outcome->classes);
    QN_RELEASE(&outcome->labels);
}
