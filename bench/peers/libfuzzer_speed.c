/* The speed test for libFuzzer. At exit it prints the seconds that it ran, and how many different
 * counters it set, which shows that it did search. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    ITEMS = 64,
    LEVELS = 256
};

/* Without `used`, the compiler drops these. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[LEVELS];
static uint8_t was_set[LEVELS];
static struct timespec start;

__attribute__((noinline)) static int sum(const uint8_t *items) {
    int total = 0;
    for (size_t i = 0; i < ITEMS; i++) {
        total += items[i];
    }
    return total;
}

__attribute__((constructor)) static void start_clock(void) {
    clock_gettime(CLOCK_MONOTONIC, &start);
}

__attribute__((destructor)) static void report(void) {
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n%d\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
           sum(was_set) + sum(was_set + ITEMS) + sum(was_set + LEVELS / 2) +
               sum(was_set + LEVELS - ITEMS));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t items[ITEMS] = {0};
    memcpy(items, data, size < ITEMS ? size : ITEMS);
    const int level = sum(items) / ITEMS;
    counters[level] = 1;
    was_set[level] = 1;
    return 0;
}
