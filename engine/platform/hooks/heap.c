/* Counts the heap, by standing in front of whichever malloc the program has; under a sanitizer, by
 * its hooks. The linker takes this file only for a program that uses a meter. Linux only. */
#include "platform/hooks/counters.h"
#include "platform/sanitizers.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#define STAND_IN QN_API_ __attribute__((weak, no_sanitize("address", "undefined")))

static struct {
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    void *(*realloc)(void *block, size_t size);
    void *(*aligned_alloc)(size_t alignment, size_t size);
    int (*posix_memalign)(void **block, size_t alignment, size_t size);
    void (*free)(void *block);
} next;

#define FIND(name) (*(void **)&next.name = dlsym(RTLD_NEXT, #name))

/* Returns whether this file is to count the call. */
__attribute__((no_sanitize("address", "undefined"))) static inline bool prepare(void) {
    if (next.free == NULL) {
        FIND(malloc);
        FIND(calloc);
        FIND(realloc);
        FIND(aligned_alloc);
        FIND(posix_memalign);
        FIND(free);
    }
    return qn_counters_.counts_heap && __sanitizer_install_malloc_and_free_hooks == NULL;
}

static void count_allocation(size_t bytes) {
    qn_counters *counters = &qn_counters_;
    counters->allocations++;
    counters->heap_bytes += (int64_t)bytes;
    if (counters->heap_bytes > counters->peak_heap_bytes) {
        counters->peak_heap_bytes = counters->heap_bytes;
    }
}

static void *counted(void *block) {
    if (block != NULL) {
        count_allocation(malloc_usable_size(block));
    }
    return block;
}

STAND_IN void *malloc(size_t size) {
    return prepare() ? counted(next.malloc(size)) : next.malloc(size);
}

STAND_IN void *calloc(size_t nmemb, size_t size) {
    return prepare() ? counted(next.calloc(nmemb, size)) : next.calloc(nmemb, size);
}

STAND_IN void *aligned_alloc(size_t alignment, size_t size) {
    return prepare() ? counted(next.aligned_alloc(alignment, size))
                     : next.aligned_alloc(alignment, size);
}

STAND_IN int posix_memalign(void **memptr, size_t alignment, size_t size) {
    const bool counts = prepare();
    const int error = next.posix_memalign(memptr, alignment, size);
    counted(counts && error == 0 ? *memptr : NULL);
    return error;
}

STAND_IN void *realloc(void *ptr, size_t size) {
    if (!prepare()) {
        return next.realloc(ptr, size);
    }
    const size_t old_bytes = malloc_usable_size(ptr);
    void *block = next.realloc(ptr, size);
    qn_counters_.heap_bytes -= block != NULL || size == 0 ? (int64_t)old_bytes : 0;
    return counted(block);
}

STAND_IN void free(void *ptr) {
    if (prepare()) {
        qn_counters_.heap_bytes -= (int64_t)malloc_usable_size(ptr);
    }
    next.free(ptr);
}

static void on_malloc(const volatile void *block, size_t size) {
    (void)block;
    if (qn_counters_.counts_heap) {
        count_allocation(size);
    }
}

static void on_free(const volatile void *block) {
    if (qn_counters_.counts_heap && __sanitizer_get_ownership(block)) {
        qn_counters_.heap_bytes -= (int64_t)__sanitizer_get_allocated_size(block);
    }
}

static bool is_counting;

/* Another malloc may stand in front of this one, as Valgrind's does. */
static void try_counting(void) {
    if (__sanitizer_install_malloc_and_free_hooks != NULL) {
        __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    }
    void *(*volatile allocate)(size_t size) = malloc;
    const uint64_t before = qn_counters_.allocations;
    free(allocate(1));
    is_counting = qn_counters_.allocations > before;
}

bool qn_count_heap(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    qn_counters_.counts_heap = true;
    pthread_once(&once, try_counting);
    return is_counting;
}
