#include "case/printed.h"

/* Each token is this, its text, and a zero. */
typedef struct header {
    uint32_t kind;
    uint32_t len;
} header;

void qn_print_bytes(qn_printed *printed, qn_token_kind kind, const void *bytes, size_t len) {
    if (printed == NULL) {
        return;
    }
    printed->is_full |= printed->cannot_grow &&
                        len + sizeof(header) + 1 >= printed->stream.capacity - printed->stream.len;
    if (printed->is_full) {
        return;
    }
    const header head = {.kind = kind, .len = (uint32_t)len};
    qn_text_add_bytes(&printed->stream, &head, sizeof head);
    qn_text_add_bytes(&printed->stream, bytes, head.len);
    qn_text_add_bytes(&printed->stream, "", 1);
}

size_t qn_printed_mark(const qn_printed *printed) {
    return printed != NULL ? printed->stream.len : 0;
}

void qn_printed_rewind(qn_printed *printed, size_t mark) {
    if (printed != NULL) {
        qn_text_truncate(&printed->stream, mark);
    }
}

void qn_printed_move_back(qn_printed *printed, size_t mark, size_t earlier) {
    char *bytes = printed->stream.items;
    qn_text moved = {0};
    qn_text_add_bytes(&moved, bytes + mark, printed->stream.len - mark);
    memmove(bytes + earlier + moved.len, bytes + earlier, mark - earlier);
    memcpy(bytes + earlier, qn_text_string(&moved), moved.len);
    QN_RELEASE(&moved);
}

qn_token qn_printed_read(const qn_printed *printed, size_t *at) {
    const size_t left = printed->stream.len - *at;
    header head = {0};
    if (left > sizeof head) {
        memcpy(&head, printed->stream.items + *at, sizeof head);
    }
    if (left <= sizeof head + head.len || head.kind > QN_TOKEN_EDGE) {
        *at = printed->stream.len;
        return (qn_token){.kind = QN_TOKEN_END, .text = ""};
    }
    const char *text = printed->stream.items + *at + sizeof head;
    *at += sizeof head + head.len + 1;
    return (qn_token){.kind = (qn_token_kind)head.kind, .text = text, .len = head.len};
}
