/* Counts the heap, by standing in front of whichever malloc the program has; under a sanitizer that
 * has its own, by its hooks. */
#include "platform/hooks/heap.h"

#include "platform/hooks/counters.h"
#include "platform/hooks/requests.h"
#include "platform/sanitizers.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    void *(*malloc)(size_t size);
    void *(*calloc)(size_t count, size_t size);
    void *(*realloc)(void *block, size_t size);
    void *(*aligned_alloc)(size_t alignment, size_t size);
    void *(*memalign)(size_t alignment, size_t size);
    void *(*valloc)(size_t size);
    int (*posix_memalign)(void **block, size_t alignment, size_t size);
    void (*free)(void *block);
} next;

/* A sanitizer that is part of the program is not next, but it has second names. */
#define FIND(name)                              \
    extern QN_WEAK char __interceptor_##name[]; \
    *(void **)&next.name =                      \
        __interceptor_##name != NULL ? __interceptor_##name : dlsym(RTLD_NEXT, #name)

/* An old dlsym calls calloc, and gets by if that fails. */
static volatile bool is_finding;

/* UBSan and libFuzzer's runtime can install hooks too, but never call them. */
#define HAS_HOOKS (__sanitizer_get_allocated_size != NULL)

/* Returns whether this file is to count the call. */
QN_STANDS_IN static inline bool prepare(void) {
    if (next.free == NULL) {
        is_finding = true;
        FIND(malloc);
        FIND(calloc);
        FIND(realloc);
        FIND(aligned_alloc);
        FIND(memalign);
        FIND(valloc);
        FIND(posix_memalign);
        FIND(free);
        is_finding = false;
    }
    return !HAS_HOOKS && (qn_counters_.counts_heap || qn_all_threads.is_counting);
}

_Atomic size_t qn_largest_request_;

static void note_request(size_t bytes) {
    for (size_t largest = atomic_load_explicit(&qn_largest_request_, memory_order_relaxed);
         largest < bytes && !atomic_compare_exchange_weak(&qn_largest_request_, &largest, bytes);) {
    }
}

static void count_allocation(size_t bytes) {
    qn_counters *counters = &qn_counters_;
    if (qn_all_threads.is_counting) {
        qn_all_threads.allocations++;
        const int64_t now =
            atomic_fetch_add(&qn_all_threads.heap_bytes, (int64_t)bytes) + (int64_t)bytes;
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

/* What malloc makes of a request depends on what came before, and would not repeat. So a counted
 * block ends in a tag, which has the bytes that were asked for. */
typedef uint64_t tag;

static size_t with_tag(size_t bytes) {
    return bytes <= SIZE_MAX - sizeof(tag) ? bytes + sizeof(tag) : SIZE_MAX;
}

static tag mask_for(const void *block) {
    return (uintptr_t)block * UINT64_C(0x9E3779B97F4A7C15);
}

static void *counted(void *block, size_t bytes) {
    note_request(bytes);
    if (block != NULL) {
        memcpy((char *)block + malloc_usable_size(block) - sizeof(tag),
               &(tag){bytes ^ mask_for(block)}, sizeof(tag));
        count_allocation(bytes);
    }
    return block;
}

static size_t size_of(void *block) {
    const size_t usable = malloc_usable_size(block);
    tag last = 0;
    if (usable >= sizeof last) {
        memcpy(&last, (char *)block + usable - sizeof last, sizeof last);
    }
    return (last ^ mask_for(block)) < usable ? (size_t)(last ^ mask_for(block)) : usable;
}

QN_STANDS_IN void *qn_heap_malloc(size_t size) {
    return prepare() ? counted(next.malloc(with_tag(size)), size) : next.malloc(size);
}

QN_STANDS_IN void *qn_heap_calloc(size_t nmemb, size_t size) {
    size_t bytes = 0;
    if (is_finding) {
        return NULL;
    }
    return prepare() && !__builtin_mul_overflow(nmemb, size, &bytes)
               ? counted(next.calloc(1, with_tag(bytes)), bytes)
               : next.calloc(nmemb, size);
}

QN_STANDS_IN void *qn_heap_aligned_alloc(size_t alignment, size_t size) {
    return prepare() ? counted(next.memalign(alignment, with_tag(size)), size)
                     : next.aligned_alloc(alignment, size);
}

QN_STANDS_IN void *qn_heap_memalign(size_t alignment, size_t size) {
    return prepare() ? counted(next.memalign(alignment, with_tag(size)), size)
                     : next.memalign(alignment, size);
}

QN_STANDS_IN void *qn_heap_valloc(size_t size) {
    return prepare() ? counted(next.valloc(with_tag(size)), size) : next.valloc(size);
}

QN_STANDS_IN void *qn_heap_pvalloc(size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    return qn_heap_valloc(size <= SIZE_MAX - page ? (size + page - 1) / page * page : SIZE_MAX);
}

QN_STANDS_IN int qn_heap_posix_memalign(void **memptr, size_t alignment, size_t size) {
    const bool counts = prepare();
    const int error = next.posix_memalign(memptr, alignment, counts ? with_tag(size) : size);
    if (counts) {
        counted(error == 0 ? *memptr : NULL, size);
    }
    return error;
}

QN_STANDS_IN void *qn_heap_realloc(void *ptr, size_t size) {
    if (!prepare()) {
        return next.realloc(ptr, size);
    }
    const size_t old_bytes = size_of(ptr);
    const bool frees = size == 0 && ptr != NULL;
    void *block = next.realloc(ptr, frees ? 0 : with_tag(size));
    count_release(block != NULL || frees ? old_bytes : 0);
    return frees ? block : counted(block, size);
}

QN_STANDS_IN void qn_heap_free(void *ptr) {
    if (prepare()) {
        count_release(size_of(ptr));
    }
    next.free(ptr);
}

#define STAND_IN(name) QN_API_ __typeof__(name) name __attribute__((weak, alias("qn_heap_" #name)))
/* NOLINTBEGIN(readability-redundant-declaration) */
STAND_IN(malloc);
STAND_IN(calloc);
STAND_IN(realloc);
STAND_IN(aligned_alloc);
STAND_IN(memalign);
STAND_IN(valloc);
#ifdef __GLIBC__
STAND_IN(pvalloc);
#endif
STAND_IN(posix_memalign);
STAND_IN(free);
/* NOLINTEND(readability-redundant-declaration) */

/* The linker must find these names here first, or any program would get refusals.c. */

QN_API_ QN_WEAK QN_STANDS_IN char *strndup(const char *string, size_t n) {
    const size_t len = strnlen(string, n);
    return qn_fill_copy(malloc(len + 1), string, len);
}

QN_API_ QN_WEAK QN_STANDS_IN char *strdup(const char *s) {
    const size_t len = strlen(s);
    return qn_fill_copy(malloc(len + 1), s, len);
}

QN_API_ QN_WEAK QN_STANDS_IN void *reallocarray(void *ptr, size_t nmemb, size_t size) {
    return realloc(ptr, qn_product(nmemb, size));
}

static void on_malloc(const volatile void *block, size_t size) {
    (void)block;
    if (qn_counters_.counts_heap || qn_all_threads.is_counting) {
        note_request(size);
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
    return is_counting;
}
