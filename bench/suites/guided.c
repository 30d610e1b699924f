/* How soon `guided` finds bugs, with no utility. */
#include "guided/locks.h"
#include "guided/tree.h"
#include "harness.h"
#include "peer.h"
#include "suites.h"

#include <stdio.h>

#define QUENCH "./guided-properties --no-store --max-shrinks none --time-limit-ms 10000 "

enum {
    BUG_SEEDS = 20,
    LEAST_SEEDS = 19
};

typedef struct hunt {
    const char *command; /* the seed follows it */
    int bug;
    double found[BUG_SEEDS];
    double seconds[BUG_SEEDS];
} hunt;

static void run_seed(size_t index, void *shared) {
    hunt *self = shared;
    const double start = seconds_now();
    read_peer(&self->found[index], 1, "BUG=%d %s%zu 2>&1 | grep -c -e FAILED -e '^Done' || true",
              self->bug, self->command, index + 1);
    self->seconds[index] = seconds_now() - start;
}

static int seeds_that_find(hunt *self) {
    in_parallel(BUG_SEEDS, run_seed, self);
    int seeds = 0;
    for (size_t i = 0; i < BUG_SEEDS; i++) {
        seeds += self->found[i] > 0;
    }
    return seeds;
}

void guided_suite(void) {
    printf("The seeds, of %d, that find each bug within 10 s, and the median time in ms.\n\n%-10s "
           "%12s %12s %8s\n",
           BUG_SEEDS, "", "10,000 tests", "guided", "ms");
    for (int bug = 1; bug <= MUTANTS; bug++) {
        hunt random = {.command = QUENCH "--filter tree --tests 10000 --seed ", .bug = bug};
        hunt guided = {.command = QUENCH "--filter tree --guided --seed ", .bug = bug};
        const int seeds = seeds_that_find(&guided);
        printf("mutant %-3d %12d %12d %8.0f %s\n", bug, seeds_that_find(&random), seeds,
               1000 * median_of(guided.seconds, BUG_SEEDS), judge(seeds >= LEAST_SEEDS));
    }
    printf("\n%-10s %12s %8s %12s %8s\n", "", "libFuzzer", "ms", "guided", "ms");
    for (int bug = 1; bug <= LOCKS; bug++) {
        hunt peer = {
            .command =
                "./libfuzzer-locks -use_value_profile=1 -max_len=64 -max_total_time=10 -seed=",
            .bug = bug};
        hunt guided = {.command = QUENCH "--filter lock --guided --seed ", .bug = bug};
        /* libFuzzer says that it is done only if it has found nothing. */
        const int peer_seeds = BUG_SEEDS - seeds_that_find(&peer);
        const int seeds = seeds_that_find(&guided);
        const double peer_ms = 1000 * median_of(peer.seconds, BUG_SEEDS);
        const double ms = 1000 * median_of(guided.seconds, BUG_SEEDS);
        printf("lock %-5d %12d %8.0f %12d %8.0f %s %s\n", bug, peer_seeds, peer_ms, seeds, ms,
               judge(seeds >= LEAST_SEEDS), judge_time(ms, peer_ms));
    }
}
