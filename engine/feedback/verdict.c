#include "feedback/verdict.h"

#include "base/hash.h"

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
