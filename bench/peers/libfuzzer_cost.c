/* Gives libFuzzer a harness's CPU time through extra counters, one for each level. The harness is
 * compiled with its entry point renamed.
 *
 * The costliest input is kept in the file $COSTLIEST. Without that variable, it only prints each
 * input's time in nanoseconds. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    LEVELS_PER_DOUBLING = 8,
    LEVELS = 40 * LEVELS_PER_DOUBLING,
    RECORD_RUNS = 3,
    JUDGING_RUNS = 15
};

/* Without `used`, the compiler drops these. */
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[LEVELS];

int harness(const uint8_t *data, size_t size);

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double least_time(const uint8_t *data, size_t size, int runs) {
    double least = INFINITY;
    for (int run = 0; run < runs; run++) {
        const double start = now_ns();
        harness(data, size);
        least = fmin(least, now_ns() - start);
    }
    return least;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static double record;
    const char *path = getenv("COSTLIEST");
    if (path == NULL) {
        printf("%f\n", least_time(data, size, JUDGING_RUNS));
        return 0;
    }
    double cost = least_time(data, size, 1);
    /* A lucky time would hold its level for good. */
    cost = cost > record ? least_time(data, size, RECORD_RUNS) : cost;
    FILE *file = cost > record ? fopen(path, "wbe") : NULL;
    if (file != NULL) {
        (void)fwrite(data, 1, size, file);
        (void)fclose(file);
        record = cost;
    }
    counters[(int)(log2(1 + cost) * LEVELS_PER_DOUBLING)] = 1;
    return 0;
}
