/* How deep the stack goes below a caller, by paint that the frames there wipe out. */
#ifndef QN_PLATFORM_STACK_DEPTH_H
#define QN_PLATFORM_STACK_DEPTH_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

#define QN_STACK_PAINT UINT64_C(0xA5C3E187D2B4965A)
#define QN_ON_BARE_STACK __attribute__((unused, noinline, no_sanitize("address", "undefined")))

/* Returns the lowest address that it painted. */
QN_ON_BARE_STACK static uintptr_t qn_paint_stack(size_t bytes) {
    volatile uint64_t below[bytes / sizeof(uint64_t)];
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++) {
        below[i] = QN_STACK_PAINT;
    }
    volatile uintptr_t bottom = (uintptr_t)below;
    return bottom; /* NOLINT(clang-analyzer-core.StackAddressEscape): the paint outlasts the frame
                    */
}

/* The lowest address, from the paint's bottom up to `top`, that has been written since. */
QN_ON_BARE_STACK static uintptr_t qn_deepest_write(uintptr_t bottom, uintptr_t top) {
    const volatile uint64_t *word = (const volatile uint64_t *)bottom;
    while ((uintptr_t)word < top && *word == QN_STACK_PAINT) {
        word++;
    }
    return (uintptr_t)word;
}

/* The lowest address of this thread's stack; 0 if it is not known. */
static inline uintptr_t qn_stack_end(void) {
    static _Thread_local void *end;
    pthread_attr_t attributes;
    if (end == NULL && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &(size_t){0});
        pthread_attr_destroy(&attributes);
    }
    return (uintptr_t)end;
}

#endif
