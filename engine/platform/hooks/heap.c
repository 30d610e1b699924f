/* Counts the heap, by standing in front of whichever malloc the program has; under a sanitizer that
 * has its own, by its hooks. The linker takes this file only for a program that uses a meter. */
#include "platform/hooks/counters.h"
#include "platform/hooks/sizes.h"
#include "platform/sanitizers.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define STAND_IN QN_API_ __attribute__((weak)) UNCHECKED

static struct {
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    void *(*realloc)(void *block, size_t size);
    void *(*aligned_alloc)(size_t alignment, size_t size);
    void *(*memalign)(size_t alignment, size_t size);
    void *(*valloc)(size_t size);
    void *(*pvalloc)(size_t size);
    int (*posix_memalign)(void **block, size_t alignment, size_t size);
    void (*free)(void *block);
} next;

#define FIND(name) (*(void **)&next.name = dlsym(RTLD_NEXT, #name))

/* UBSan and libFuzzer's runtime can install hooks too, but never call them. */
#define HAS_HOOKS (__sanitizer_get_allocated_size != NULL)

/* Returns whether this file is to count the call. */
UNCHECKED static inline bool prepare(void) {
    if (next.free == NULL) {
        FIND(malloc);
        FIND(calloc);
        FIND(realloc);
        FIND(aligned_alloc);
        FIND(memalign);
        FIND(valloc);
        FIND(pvalloc);
        FIND(posix_memalign);
        FIND(free);
    }
    return !HAS_HOOKS && (qn_counters_.counts_heap || qn_all_threads.is_counting);
}

static void count_allocation(size_t bytes) {
    qn_counters *counters = &qn_counters_;
    if (qn_all_threads.is_counting) {
        qn_all_threads.allocations++;
        const int64_t now = qn_all_threads.heap_bytes += (int64_t)bytes;
        for (int64_t peak = qn_all_threads.peak_heap_bytes;
             peak < now &&
             !atomic_compare_exchange_weak(&qn_all_threads.peak_heap_bytes, &peak, now);) {
        }
        return;
    }
    counters->allocations++;
    counters->heap_bytes += (int64_t)bytes;
    if (counters->heap_bytes > counters->peak_heap_bytes) {
        counters->peak_heap_bytes = counters->heap_bytes;
    }
}

static void count_release(size_t bytes) {
    if (qn_all_threads.is_counting) {
        qn_all_threads.heap_bytes -= (int64_t)bytes;
    } else {
        qn_counters_.heap_bytes -= (int64_t)bytes;
    }
}

static void *counted(void *block, size_t bytes) {
    if (block != NULL) {
        qn_sizes_put(block, bytes);
        count_allocation(bytes);
    }
    return block;
}

static size_t take_size(void *block) {
    size_t bytes = 0;
    return block == NULL || qn_sizes_take(block, &bytes) ? bytes : malloc_usable_size(block);
}

#define ALLOCATE(bytes, call) (prepare() ? counted(next.call, bytes) : next.call)

STAND_IN void *malloc(size_t size) {
    return ALLOCATE(size, malloc(size));
}

STAND_IN void *calloc(size_t nmemb, size_t size) {
    return ALLOCATE(nmemb * size, calloc(nmemb, size));
}

STAND_IN void *aligned_alloc(size_t alignment, size_t size) {
    return ALLOCATE(size, aligned_alloc(alignment, size));
}

STAND_IN void *memalign(size_t alignment, size_t size) {
    return ALLOCATE(size, memalign(alignment, size));
}

STAND_IN void *valloc(size_t size) {
    return ALLOCATE(size, valloc(size));
}

STAND_IN void *pvalloc(size_t size) {
    return ALLOCATE(size, pvalloc(size));
}

STAND_IN int posix_memalign(void **memptr, size_t alignment, size_t size) {
    const bool counts = prepare();
    const int error = next.posix_memalign(memptr, alignment, size);
    counted(counts && error == 0 ? *memptr : NULL, size);
    return error;
}

STAND_IN void *realloc(void *ptr, size_t size) {
    if (!prepare()) {
        return next.realloc(ptr, size);
    }
    const size_t old_bytes = take_size(ptr);
    void *block = next.realloc(ptr, size);
    if (block != NULL || size == 0) {
        count_release(old_bytes);
    } else if (ptr != NULL) {
        qn_sizes_put(ptr, old_bytes);
    }
    return counted(block, size);
}

STAND_IN void free(void *ptr) {
    if (prepare()) {
        count_release(take_size(ptr));
    }
    next.free(ptr);
}

static void on_malloc(const volatile void *block, size_t size) {
    (void)block;
    if (qn_counters_.counts_heap || qn_all_threads.is_counting) {
        count_allocation(size);
    }
}

static void on_free(const volatile void *block) {
    if ((qn_counters_.counts_heap || qn_all_threads.is_counting) &&
        __sanitizer_get_ownership(block)) {
        count_release(__sanitizer_get_allocated_size(block));
    }
}

static bool is_counting;

/* Another malloc may stand in front of this one, as Valgrind's does. */
static void try_counting(void) {
    if (HAS_HOOKS) {
        __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
    }
    void *(*volatile allocate)(size_t size) = malloc;
    const uint64_t before = qn_counters_.allocations + qn_all_threads.allocations;
    free(allocate(1));
    is_counting = qn_counters_.allocations + qn_all_threads.allocations > before;
}

bool qn_count_heap(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    qn_counters_.counts_heap = true;
    pthread_once(&once, try_counting);
    qn_sizes_clear();
    return is_counting;
}
