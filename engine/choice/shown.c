#include "choice/shown.h"

/* Each token is this, its text, and a zero. */
typedef struct header {
    uint32_t kind;
    uint32_t len;
} header;

void qn_show_bytes(qn_shown *shown, qn_token_kind kind, const void *bytes, size_t len) {
    if (shown == NULL) {
        return;
    }
    shown->is_full |= shown->cannot_grow &&
                      len + sizeof(header) + 1 >= shown->stream.capacity - shown->stream.len;
    if (shown->is_full) {
        return;
    }
    const header head = {.kind = kind, .len = (uint32_t)len};
    qn_text_add_bytes(&shown->stream, &head, sizeof head);
    qn_text_add_bytes(&shown->stream, bytes, head.len);
    qn_text_add_bytes(&shown->stream, "", 1);
}

size_t qn_shown_mark(const qn_shown *shown) {
    return shown != NULL ? shown->stream.len : 0;
}

void qn_shown_rewind(qn_shown *shown, size_t mark) {
    if (shown != NULL) {
        qn_text_truncate(&shown->stream, mark);
    }
}

qn_token qn_shown_read(const qn_shown *shown, size_t *at) {
    const size_t left = shown->stream.len - *at;
    header head = {0};
    if (left > sizeof head) {
        memcpy(&head, shown->stream.items + *at, sizeof head);
    }
    if (left <= sizeof head + head.len || head.kind > QN_TOKEN_CALL) {
        *at = shown->stream.len;
        return (qn_token){.kind = QN_TOKEN_END, .text = ""};
    }
    const char *text = shown->stream.items + *at + sizeof head;
    *at += sizeof head + head.len + 1;
    return (qn_token){.kind = (qn_token_kind)head.kind, .text = text, .len = head.len};
}
