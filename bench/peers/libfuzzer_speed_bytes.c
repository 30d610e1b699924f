/* The speed test on bytes for libFuzzer. At exit it prints the seconds from its first input on, how
 * many different counters it set, and the mean length of its inputs. */
#include "problems/spread_sum.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>

enum {
    LEVELS = 256
};

/* Without `used`, the compiler drops these. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[LEVELS];
static bool was_set[LEVELS];
static struct timespec start;
static uint64_t inputs;
static uint64_t total_bytes;

__attribute__((destructor)) static void report(void) {
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    int levels = 0;
    for (size_t i = 0; i < LEVELS; i++) {
        levels += was_set[i];
    }
    printf("%f\n%d\n%f\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
           levels, (double)total_bytes / (double)inputs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (inputs++ == 0) {
        clock_gettime(CLOCK_MONOTONIC, &start);
    }
    total_bytes += size;
    const int level = spread_sum(data, size) / SUMMED_BYTES;
    counters[level] = 1;
    was_set[level] = true;
    return 0;
}

#ifdef KEEPS_LENGTH
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* libFuzzer's own mutation, but an input that it has shortened keeps its old end. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    (void)seed;
    LLVMFuzzerMutate(data, size, max_size);
    return max_size;
}
#endif
