/* Bytes that are cheap to copy over a near copy of themselves, as a search does at every step.
 *
 * A write gives each page that it touches a new stamp, and a copy of a whole page takes its stamp
 * along. So where two buffers have the same stamp, they have the same bytes. The first page has no
 * stamp, which spares small buffers the bookkeeping. */
#ifndef QN_CHOICE_BUFFER_H
#define QN_CHOICE_BUFFER_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    QN_PAGE_BYTES = 1024
};

/* All zeros is empty. Its length may be cut at will; all else goes through these functions. */
typedef struct qn_buffer {
    QN_VEC(uint8_t) bytes;
    QN_VEC(uint64_t) stamps;
} qn_buffer;

void qn_buffer_stamp(qn_buffer *buffer, size_t at, size_t len);

/* The address of some bytes that the caller is about to write. */
static inline uint8_t *qn_buffer_write(qn_buffer *buffer, size_t at, size_t len) {
    if (at + len > QN_PAGE_BYTES) {
        qn_buffer_stamp(buffer, at, len);
    }
    return buffer->bytes.items + at;
}

/* The same for new bytes at the end. This may move the buffer. */
static inline uint8_t *qn_buffer_add(qn_buffer *buffer, size_t len) {
    const size_t at = buffer->bytes.len;
    QN_RESERVE(&buffer->bytes, at + len);
    buffer->bytes.len += len;
    return qn_buffer_write(buffer, at, len);
}

void qn_buffer_add_pages(qn_buffer *to, const qn_buffer *from, size_t len);

/* Adds bytes from another buffer. */
static inline void qn_buffer_add_from(qn_buffer *to, const qn_buffer *from, size_t at, size_t len) {
    if (len > QN_PAGE_BYTES && at == to->bytes.len) {
        qn_buffer_add_pages(to, from, len);
    } else if (len > 0) {
        memcpy(qn_buffer_add(to, len), from->bytes.items + at, len);
    }
}

bool qn_buffers_are_equal(const qn_buffer *a, const qn_buffer *b);
void qn_buffer_release(qn_buffer *buffer);

#endif
