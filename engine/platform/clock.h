#ifndef QN_PLATFORM_CLOCK_H
#define QN_PLATFORM_CLOCK_H

#include <stdint.h>
#include <sys/resource.h>
#include <time.h>

#define QN_NS_PER_SECOND INT64_C(1000000000)

static inline int64_t qn_clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * QN_NS_PER_SECOND + now.tv_nsec;
}

/* The CPU time of all this process's threads, and of the children that it has waited for. */
static inline int64_t qn_all_cpu_ns(void) {
    struct rusage children = {0};
    getrusage(RUSAGE_CHILDREN, &children);
    return qn_clock_ns(CLOCK_PROCESS_CPUTIME_ID) +
           (children.ru_utime.tv_sec + children.ru_stime.tv_sec) * QN_NS_PER_SECOND +
           (children.ru_utime.tv_usec + children.ru_stime.tv_usec) * 1000;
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
