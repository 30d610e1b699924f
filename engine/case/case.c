/* quench/case.h: what a body can ask of its running case. */
#include "case/threads.h"

#include <quench/case.h>

size_t qn_size(void) {
    const qn_running *run = qn_running_for("qn_size");
    if (run == NULL) {
        return 0;
    }
    run->outcome->has_read_size = true;
    return (size_t)run->input->size;
}

void qn_note(const char *format, ...) {
    const qn_running *run = qn_current;
    if (run != NULL && run->printed == NULL) {
        return;
    }
    qn_text note = {0};
    va_list arguments;
    va_start(arguments, format);
    if (run != NULL) {
        qn_text_vformat(&note, format, arguments);
        qn_print_token(run->printed, QN_TOKEN_NOTE, qn_text_string(&note));
    } else {
        qn_post_note(format, arguments);
    }
    va_end(arguments);
    QN_RELEASE(&note);
}

void qn_attach(const char *file_name, const void *bytes, size_t len) {
    qn_running *run = qn_running_for("qn_attach");
    if (run == NULL) {
        return;
    }
    if (file_name == NULL || (bytes == NULL && len > 0)) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_attach: the name or the bytes are NULL");
    }
    if (len > QN_MAX_ATTACHMENT) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_attach: %zu bytes are past the limit of %d", len,
                    QN_MAX_ATTACHMENT);
    }
    if (run->printed != NULL) {
        qn_text token = {0};
        qn_text_add_bytes(&token, file_name, strlen(file_name) + 1);
        qn_text_add_bytes(&token, bytes, len);
        qn_print_bytes(run->printed, QN_TOKEN_ATTACHMENT, token.items, token.len);
        QN_RELEASE(&token);
    }
}

void *qn_alloc(size_t bytes) {
    qn_running *run = qn_running_for("qn_alloc");
    return run != NULL ? memset(qn_case_take(run, bytes), 0, bytes) : NULL;
}

void qn_defer(void (*fn)(void *arg), void *arg) {
    qn_running *run = qn_running_for("qn_defer");
    if (run == NULL) {
        return;
    }
    if (fn == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_defer: the function is NULL");
    }
    *QN_PUSH(&run->deferred) = (qn_deferred){.fn = fn, .arg = arg};
}

void qn_undefer(void (*fn)(void *arg), void *arg) {
    qn_running *run = qn_running_for("qn_undefer");
    if (run == NULL) {
        return;
    }
    for (size_t i = run->deferred.len; i-- > 0;) {
        qn_deferred *entry = &run->deferred.items[i];
        if (entry->fn == fn && entry->arg == arg) {
            run->deferred.len--;
            memmove(entry, entry + 1, (run->deferred.len - i) * sizeof *entry);
            return;
        }
    }
    qn_end_case(run, QN_VERDICT_MISUSE,
                "qn_undefer: this case has not deferred that function with that argument");
}
