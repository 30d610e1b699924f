/* Buffers skip the pages that they take to be unchanged, so they are checked against plain arrays.
 */
#include "choice/buffer.h"

#include <quench/quench.h>

enum {
    BUFFERS = 3,
    MOST_BYTES = 12 * QN_PAGE_BYTES
};

typedef struct modeled {
    qn_buffer buffer;
    uint8_t bytes[2 * MOST_BYTES];
} modeled;

static void release_all(void *all) {
    for (size_t i = 0; i < BUFFERS; i++) {
        qn_buffer_release(&((modeled *)all)[i].buffer);
    }
}

static size_t draw_up_to(size_t most) {
    QN_DRAW(uint64_t, number, qn_u64(0, most));
    return number;
}

static void edit(modeled *to, const modeled *from) {
    enum {
        CUT,
        ADD,
        WRITE,
        COPY
    };
    QN_DRAW(int, kind, qn_int(CUT, COPY + 1));
    const size_t len = to->buffer.bytes.len;
    const size_t at = draw_up_to(len);
    const int byte = (int)draw_up_to(2);
    if (kind == CUT) {
        to->buffer.bytes.len = at;
    } else if (kind == ADD) {
        const size_t added = draw_up_to(MOST_BYTES - len);
        memset(qn_buffer_add(&to->buffer, added), byte, added);
        memset(to->bytes + len, byte, added);
    } else if (kind == WRITE && at < len) {
        *qn_buffer_write(&to->buffer, at, 1) = to->bytes[at] = (uint8_t)byte;
    } else if (kind >= COPY) {
        const size_t kept = kind == COPY ? QN_MIN(at, from->buffer.bytes.len) : 0;
        to->buffer.bytes.len = kept;
        qn_buffer_add_from(&to->buffer, &from->buffer, kept, from->buffer.bytes.len - kept);
        memcpy(to->bytes + kept, from->bytes + kept, from->buffer.bytes.len - kept);
    }
}

QN_FORALL(buffers_hold_what_was_written_and_copied, .tests = 1000) {
    modeled *all = memset(qn_alloc(BUFFERS * sizeof *all), 0, BUFFERS * sizeof *all);
    qn_defer(release_all, all);
    QN_OPEN_LIST(edits, 0, 40);
    while (qn_more(&edits)) {
        const size_t index = draw_up_to(BUFFERS - 1);
        modeled *to = &all[index];
        const modeled *from = &all[(index + 1 + draw_up_to(BUFFERS - 2)) % BUFFERS];
        edit(to, from);
        const size_t len = to->buffer.bytes.len;
        QN_ASSERT(len == 0 || memcmp(to->buffer.bytes.items, to->bytes, len) == 0);
        QN_ASSERT_EQ(qn_buffers_are_equal(&to->buffer, &from->buffer),
                     len == from->buffer.bytes.len && memcmp(to->bytes, from->bytes, len) == 0);
    }
}
