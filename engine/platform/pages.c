#include "platform/pages.h"

#include <sys/mman.h>

enum {
    /* A multiple of every page size. */
    GUARD_BYTES = 1 << 16
};

static size_t with_guards(size_t bytes) {
    return (bytes / GUARD_BYTES + 3) * GUARD_BYTES;
}

void *qn_pages_map(size_t bytes, bool is_shared) {
    const size_t total = with_guards(bytes);
    char *start =
        mmap(NULL, total, PROT_READ | PROT_WRITE,
             (is_shared ? MAP_SHARED : MAP_PRIVATE) | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    mprotect(start, GUARD_BYTES, PROT_NONE);
    mprotect(start + total - GUARD_BYTES, GUARD_BYTES, PROT_NONE);
    return start + GUARD_BYTES;
}

void qn_pages_unmap(void *pages, size_t bytes) {
    if (pages != NULL) {
        munmap((char *)pages - GUARD_BYTES, with_guards(bytes));
    }
}
