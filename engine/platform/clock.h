#ifndef QN_PLATFORM_CLOCK_H
#define QN_PLATFORM_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t qn_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Milliseconds since some fixed moment. */
static inline double qn_now_ms(void) {
    return (double)qn_clock_ns(CLOCK_MONOTONIC) / 1e6;
}

/* The same in steps of a few milliseconds, which is quicker to read. Linux only. */
static inline double qn_roughly_now_ms(void) {
    return (double)qn_clock_ns(CLOCK_MONOTONIC_COARSE) / 1e6;
}

#endif
