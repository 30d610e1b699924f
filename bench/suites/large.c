/* What large inputs cost: a hot-spot search of many blocks, and a case of 1 MB from start to end.
 */
#include "footprint.h"
#include "harness.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

#define PROGRAM BUILT_PEERS "/large-properties"
#define LONG_SEARCH "30000"
#define TIMED_SEARCH "10000"

enum {
    ROUNDS = 3,
    LEAST_BLOCKS = 2000,
    MOST_MEMORY_MB = 100,
    MOST_SECONDS = 10,
    MOST_SAVED_MB = 4
};

static double megabytes(uint64_t bytes) {
    return (double)bytes / (1 << 20);
}

static void weigh_hot_spots(void) {
    const footprint taken = measure_footprint(
        PROGRAM, "hot_spots", (const char *const[]){"--steps", LONG_SEARCH, NULL}, 0);
    const double blocks = number_after(taken.report, "reached ");
    const double memory = megabytes(taken.memory_bytes);
    printf("A hot-spot search of " LONG_SEARCH " steps on 64 KB inputs takes %.1f s.\n",
           taken.seconds);
    printf("It reaches %.0f blocks; target %d: %s\n", blocks, LEAST_BLOCKS,
           judge(blocks >= LEAST_BLOCKS));
    printf("Its processes hold %.0f MB at their peak; target under %d: %s\n", memory,
           MOST_MEMORY_MB, judge(memory > 0 && memory < MOST_MEMORY_MB));
}

static double cases_a_second(const char *property) {
    static const char *const flags[] = {"--steps", TIMED_SEARCH, "--max-shrinks", "none", NULL};
    return strtod(TIMED_SEARCH, NULL) / measure_footprint(PROGRAM, property, flags, 0).seconds;
}

static void time_hot_spots(void) {
    static const double least_ratio = 0.7;
    static const double reached_ratio = 0.63;
    double hot_spots[ROUNDS];
    double total[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        hot_spots[round] = cases_a_second("hot_spots");
        total[round] = cases_a_second("block_total");
    }
    const double ratio = median_of(hot_spots, ROUNDS) / median_of(total, ROUNDS);
    printf("It runs %.0f cases a second, and a search for the block total %.0f.\n"
           "That is %.2f times as fast; target %g: %s\n",
           median_of(hot_spots, ROUNDS), median_of(total, ROUNDS), ratio, least_ratio,
           judge_with_floor(ratio >= least_ratio, ratio >= 0.9 * reached_ratio));
}

static void save_a_megabyte(const char *property, int expected_status) {
    const footprint taken =
        measure_footprint(PROGRAM, property, (const char *const[]){NULL}, expected_status);
    const double saved = megabytes(taken.saved_bytes);
    printf("%-14s %7.1f %-6s", property, taken.seconds, judge_time(taken.seconds, MOST_SECONDS));
    printf(" %10.2f %s\n", saved, judge(saved > 0 && saved <= MOST_SAVED_MB));
}

void large_suite(void) {
    printf("Finding, simplifying and saving a case of 1 MB; targets %d s and %d MB.\n\n"
           "               seconds        MB on disk\n",
           MOST_SECONDS, MOST_SAVED_MB);
    save_a_megabyte("best_sum", 0);
    save_a_megabyte("failing_sum", 1);
    save_a_megabyte("best_runs", 0);
    save_a_megabyte("failing_runs", 1);
    printf("\n");
    weigh_hot_spots();
    time_hot_spots();
}
