#include "choice/buffer.h"

#include "platform/wide.h"

#include <stdatomic.h>

/* Stamps mean nothing to another process, so they never go on a wire. 0 is no stamp. */
static _Atomic uint64_t last_stamp;

static void reserve_stamps(qn_buffer *buffer, size_t pages) {
    while (buffer->stamps.len < pages) {
        *QN_PUSH(&buffer->stamps) = 0;
    }
}

void qn_buffer_stamp(qn_buffer *buffer, size_t at, size_t len) {
    const size_t end = (at + len + QN_PAGE_BYTES - 1) / QN_PAGE_BYTES;
    const uint64_t stamp = 1 + atomic_fetch_add_explicit(&last_stamp, 1, memory_order_relaxed);
    reserve_stamps(buffer, end);
    for (size_t page = at / QN_PAGE_BYTES; page < end; page++) {
        buffer->stamps.items[page] = stamp;
    }
}

static void copy_part_of_page(qn_buffer *to, const qn_buffer *from, size_t at, size_t end) {
    if (at < end) {
        memcpy(qn_buffer_write(to, at, end - at), from->bytes.items + at, end - at);
    }
}

/* The first page from `page` on whose stamps differ, or `end`. */
QN_WIDE static size_t find_change(const uint64_t *a, const uint64_t *b, size_t page, size_t end) {
    enum {
        STRIDE = 8
    };
    for (; page + STRIDE <= end; page += STRIDE) {
        uint64_t differences = 0;
        for (size_t i = 0; i < STRIDE; i++) {
            differences |= a[page + i] ^ b[page + i];
        }
        if (differences != 0) {
            break;
        }
    }
    while (page < end && a[page] == b[page]) {
        page++;
    }
    return page;
}

/* The bytes are at the same offset in both buffers, and there are more than a page of them. */
void qn_buffer_add_pages(qn_buffer *to, const qn_buffer *from, size_t len) {
    const size_t at = to->bytes.len;
    const size_t end_page = (at + len) / QN_PAGE_BYTES;
    size_t page = at / QN_PAGE_BYTES + 1;
    QN_RESERVE(&to->bytes, at + len);
    to->bytes.len += len;
    reserve_stamps(to, end_page);
    copy_part_of_page(to, from, at, page * QN_PAGE_BYTES);
    copy_part_of_page(to, from, end_page * QN_PAGE_BYTES, at + len);

    uint64_t *stamps = to->stamps.items;
    const uint64_t *wanted = from->stamps.items;
    while ((page = find_change(stamps, wanted, page, end_page)) < end_page) {
        const size_t first = page;
        for (; page < end_page && stamps[page] != wanted[page]; page++) {
            stamps[page] = wanted[page];
        }
        memcpy(to->bytes.items + first * QN_PAGE_BYTES, from->bytes.items + first * QN_PAGE_BYTES,
               (page - first) * QN_PAGE_BYTES);
    }
}

static bool is_page_equal(const qn_buffer *a, const qn_buffer *b, size_t page) {
    const size_t at = page * QN_PAGE_BYTES;
    return memcmp(a->bytes.items + at, b->bytes.items + at,
                  QN_MIN(a->bytes.len - at, (size_t)QN_PAGE_BYTES)) == 0;
}

bool qn_buffers_are_equal(const qn_buffer *a, const qn_buffer *b) {
    const size_t end = (a->bytes.len + QN_PAGE_BYTES - 1) / QN_PAGE_BYTES;
    bool are_equal = a->bytes.len == b->bytes.len;
    for (size_t page = 1; are_equal && page < end; page++) {
        page = find_change(a->stamps.items, b->stamps.items, page, end);
        are_equal = page == end || is_page_equal(a, b, page);
    }
    return are_equal && (end == 0 || is_page_equal(a, b, 0));
}

void qn_buffer_release(qn_buffer *buffer) {
    QN_RELEASE(&buffer->bytes);
    QN_RELEASE(&buffer->stamps);
}
