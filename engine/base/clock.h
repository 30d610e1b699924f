#ifndef QN_BASE_CLOCK_H
#define QN_BASE_CLOCK_H

#include <time.h>

static inline double qn_clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Milliseconds since some fixed moment. */
static inline double qn_now_ms(void) {
    return qn_clock_ms(CLOCK_MONOTONIC);
}

/* The same in steps of a few milliseconds, which is quicker to read. Linux only. */
static inline double qn_roughly_now_ms(void) {
    return qn_clock_ms(CLOCK_MONOTONIC_COARSE);
}

#endif
