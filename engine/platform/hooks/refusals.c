/* quench/allocation.h. These stand-ins are not weak, so that they come before ASan's. The linker
 * takes this file only for a program that asks for failures. */
#include <quench/allocation.h>

#include "platform/hooks/counters.h"
#include "platform/hooks/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#define STAND_IN QN_API_ QN_STANDS_IN
#define IS_REFUSED \
    (qn_counters_.refuses != NULL && qn_counters_.refuses((uintptr_t)__builtin_return_address(0)))
#define UNLESS_REFUSED(call) (IS_REFUSED ? (errno = ENOMEM, NULL) : (call))

STAND_IN void *malloc(size_t size) {
    return UNLESS_REFUSED(qn_heap_malloc(size));
}

STAND_IN void *calloc(size_t nmemb, size_t size) {
    return UNLESS_REFUSED(qn_heap_calloc(nmemb, size));
}

/* With no size, NULL would say that the block is freed. */
STAND_IN void *realloc(void *ptr, size_t size) {
    return size > 0 ? UNLESS_REFUSED(qn_heap_realloc(ptr, size)) : qn_heap_realloc(ptr, size);
}

STAND_IN void *reallocarray(void *ptr, size_t nmemb, size_t size) {
    const size_t bytes = qn_product(nmemb, size);
    return bytes > 0 ? UNLESS_REFUSED(qn_heap_realloc(ptr, bytes)) : qn_heap_realloc(ptr, bytes);
}

STAND_IN void *aligned_alloc(size_t alignment, size_t size) {
    return UNLESS_REFUSED(qn_heap_aligned_alloc(alignment, size));
}

STAND_IN void *memalign(size_t alignment, size_t size) {
    return UNLESS_REFUSED(qn_heap_memalign(alignment, size));
}

STAND_IN void *valloc(size_t size) {
    return UNLESS_REFUSED(qn_heap_valloc(size));
}

STAND_IN int posix_memalign(void **memptr, size_t alignment, size_t size) {
    return IS_REFUSED ? ENOMEM : qn_heap_posix_memalign(memptr, alignment, size);
}

STAND_IN char *strdup(const char *s) {
    const size_t len = strlen(s);
    return qn_fill_copy(UNLESS_REFUSED(qn_heap_malloc(len + 1)), s, len);
}

STAND_IN char *strndup(const char *string, size_t n) {
    const size_t len = strnlen(string, n);
    return qn_fill_copy(UNLESS_REFUSED(qn_heap_malloc(len + 1)), string, len);
}

void qn_fail_allocations(bool may_fail) {
    qn_choose_refusals_(may_fail, NULL);
}

void qn_fail_allocations_in(const char *library) {
    qn_choose_refusals_(true, library != NULL ? library : "");
}
