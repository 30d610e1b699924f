/* Scheduled threads: known races, a search of schedules, and the speed of a switch. */
#include "harness.h"
#include "peer.h"
#include "suites.h"
#include "threads/races.h"

#include <stdio.h>

#define PROGRAM "./threads-properties "

enum {
    RACE_SEEDS = 20,
    REPLAYS = 100,
    PING_PONGS = 50,
    LEAST_SWITCHES = 100000
};

typedef struct trials {
    const char *name;
    /* For each seed: its tests, its preemptions, and whether the corrected code passes. */
    double figures[RACE_SEEDS][3];
} trials;

static void try_seed(size_t index, void *shared) {
    trials *self = shared;
    read_peer(self->figures[index], 3,
              "run() { " PROGRAM "--no-store --filter %s --seed %zu; }; "
              "run | awk '/FAILED after/ { tests = $(NF - 1) } /is preempted/ { n++ } "
              "END { print tests + 0; print n + 0 }'; export CORRECTED=1; run >/dev/null && echo 1 "
              "|| echo 0",
              self->name, index + 1);
}

static void measure_race(const char *name) {
    trials self = {.name = name};
    in_parallel(RACE_SEEDS, try_seed, &self);
    double tests[RACE_SEEDS];
    int found = 0;
    int fewest = 0;
    int passed = 0;
    for (size_t i = 0; i < RACE_SEEDS; i++) {
        tests[i] = self.figures[i][0];
        found += tests[i] > 0;
        fewest += self.figures[i][1] == 1;
        passed += self.figures[i][2] > 0;
    }
    double replayed = 0;
    read_peer(&replayed, 1,
              "rm -rf .quench; " PROGRAM "--filter %s --seed 1 >/dev/null; for run in $(seq %d); "
              "do PATH= " PROGRAM "replay .quench/*/failure-*; done | grep -c ' FAILED ' || true",
              name, REPLAYS);
    const double median = median_of(tests, RACE_SEEDS);
    printf("%-22s %6d %7.0f, %5.0f %15d %8.0f %10d  %s\n", name, found, median,
           tests[RACE_SEEDS - 1], fewest, replayed, passed,
           judge(found + fewest + passed == 3 * RACE_SEEDS && replayed == REPLAYS));
}

typedef struct searches {
    const char *strategy;
    double best[RACE_SEEDS];
} searches;

static void search_seed(size_t index, void *shared) {
    searches *self = shared;
    read_peer(&self->best[index], 1,
              PROGRAM
              "--no-store --filter most_retries --steps 20000 --max-shrinks none --stop-at %d "
              "--strategy %s --seed %zu | sed -n 's/.*utility: \\([0-9]*\\).*/\\1/p'",
              ADDITIONS, self->strategy, index + 1);
}

static void measure_retries(const char *strategy, bool must_reach) {
    searches self = {.strategy = strategy};
    in_parallel(RACE_SEEDS, search_seed, &self);
    const double median = median_of(self.best, RACE_SEEDS);
    printf("%-10s median %2.0f, from %2.0f to %2.0f  %s\n", strategy, median, self.best[0],
           self.best[RACE_SEEDS - 1], must_reach ? judge(self.best[0] >= 0.9 * ADDITIONS) : "");
}

void threads_suite(void) {
    static const char *const races[] = {"lost_update", "lock_order", "lost_wake_up", "aba",
                                        "unlinearizable_queue"};
    printf("On %d seeds; replays are of %d.\n\n%-22s %6s %14s %15s %8s %10s\n", RACE_SEEDS, REPLAYS,
           "", "found", "tests, most", "one preemption", "replays", "corrected");
    for (size_t i = 0; i < COUNT(races); i++) {
        measure_race(races[i]);
    }
    printf("\nThe retries of a compare-and-swap after 20,000 steps; the worst is %d.\n\n",
           ADDITIONS);
    measure_retries("annealing", true);
    measure_retries("random", false);

    double status = 0;
    const double start = seconds_now();
    read_peer(&status, 1, PROGRAM "--no-store --filter ping_pong --tests %d >/dev/null && echo 0",
              PING_PONGS);
    const double rate = PING_PONGS * PING_PONG_SWITCHES / (seconds_now() - start);
    printf("\n%.0f switches a second  %s\n", rate, judge_time(1 / rate, 1.0 / LEAST_SWITCHES));
}
