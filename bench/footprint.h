/* What a test program takes to run: time, memory and disk. This needs Linux's /proc. */
#ifndef BENCH_FOOTPRINT_H
#define BENCH_FOOTPRINT_H

#include <stdint.h>

typedef struct footprint {
    double seconds;
    /* The greatest sum of the peak resident sizes of its living processes. A page that two of them
     * share counts twice. */
    uint64_t memory_bytes;
    uint64_t saved_bytes; /* of all the files in its store */
    char report[1 << 14]; /* the start of its output */
} footprint;

/* Runs one property of a program with seed 1, an empty store and these further flags, which end
 * with NULL. If it ends with another status than the expected one, the benchmarks end. */
footprint measure_footprint(const char *program, const char *property, const char *const *flags,
                            int expected_status);

#endif
