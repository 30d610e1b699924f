/* The program's allocator, with counting. */
#ifndef QN_PLATFORM_HOOKS_HEAP_H
#define QN_PLATFORM_HOOKS_HEAP_H

#include "platform/hooks/hooks.h"

#include <stdint.h>
#include <string.h>

void *qn_heap_malloc(size_t size);
void *qn_heap_calloc(size_t nmemb, size_t size);
void *qn_heap_realloc(void *ptr, size_t size);
void *qn_heap_aligned_alloc(size_t alignment, size_t size);
void *qn_heap_memalign(size_t alignment, size_t size);
void *qn_heap_valloc(size_t size);
void *qn_heap_pvalloc(size_t size);
int qn_heap_posix_memalign(void **memptr, size_t alignment, size_t size);
void qn_heap_free(void *ptr);

/* `copy` may be NULL. */
static inline char *qn_fill_copy(char *copy, const char *string, size_t len) {
    if (copy != NULL) {
        memcpy(copy, string, len);
        copy[len] = '\0';
    }
    return copy;
}

/* More than can be had, if it overflows. */
static inline size_t qn_product(size_t count, size_t size) {
    size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes;
}

#endif
