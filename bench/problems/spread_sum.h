/* The subject of the speed test on bytes, for Quench and libFuzzer alike. It costs the same at any
 * size, so what grows with the size is the tool's own work. */
#ifndef BENCH_PROBLEMS_SPREAD_SUM_H
#define BENCH_PROBLEMS_SPREAD_SUM_H

#include <stddef.h>
#include <stdint.h>

enum {
    SUMMED_BYTES = 64
};

/* The sum of SUMMED_BYTES bytes at even distances, or 0 if there are none. */
int spread_sum(const uint8_t *bytes, size_t len);

#endif
