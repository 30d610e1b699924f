/* Cases a second on one core, for a property that sums 64 integers from 0 to 255. */
#include "harness.h"
#include "peer.h"
#include "suites.h"

#include <stdio.h>

enum {
    ITEMS = 64,
    CASES = 1000000,
    /* The tools take turns, so that a slow spell of the machine hits them all. */
    ROUNDS = 7,
    RAPIDCHECK_CASES = 50000,
    HYPOTHESIS_CASES = 500
};

__attribute__((noinline)) static int sum(const int *items, size_t len) {
    int total = 0;
    for (size_t i = 0; i < len; i++) {
        total += items[i];
    }
    return total;
}

static uint64_t rotated(uint64_t bits, unsigned by) {
    return bits << by | bits >> (64 - by);
}

/* Each of these gives the seconds for one case. */

/* Redraws every item with xoshiro256**, and keeps the best sum. */
static double time_bare_loop(void) {
    uint64_t a = 1;
    uint64_t b = 2;
    uint64_t c = 3;
    uint64_t d = 4;
    static volatile int best;
    int items[ITEMS];
    const double start = seconds_now();
    for (int cases = 0; cases < CASES; cases++) {
        for (size_t i = 0; i < ITEMS; i++) {
            items[i] = (int)(rotated(b * 5, 7) * 9 >> 56);
            const uint64_t shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = rotated(d, 45);
        }
        const int total = sum(items, ITEMS);
        best = MAX(best, total);
    }
    return (seconds_now() - start) / CASES;
}

static void maximize_sum(void *user) {
    (void)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), ITEMS, ITEMS));
    qn_maximize(sum(xs.items, xs.len));
}

static double time_quench(const char *isolation) {
    const qn_options options = {
        .steps = CASES, .seed = 1, .max_shrinks = QN_NONE, .isolation = isolation};
    const double start = seconds_now();
    qn_result_free(run_passing("sum", maximize_sum, NULL, &options));
    return (seconds_now() - start) / CASES;
}

static double time_in_worker(void) {
    return time_quench("worker");
}

static double time_libfuzzer(void) {
    enum {
        /* Random bytes alone reach about half of the 256 levels. */
        LEAST_LEVELS = 200
    };
    double told[2];
    read_peer(told, COUNT(told),
              "./libfuzzer-speed -runs=%d -seed=1 -max_len=%d -len_control=0 2>/dev/null", CASES,
              ITEMS);
    if (told[1] < LEAST_LEVELS) {
        printf("libFuzzer reached only %.0f levels, so it did not search: %s\n", told[1],
               judge(false));
    }
    return told[0] / CASES;
}

static double time_rapidcheck(void) {
    double seconds = 0;
    read_peer(&seconds, 1, "RC_PARAMS='seed=1 max_success=%d' ./rapidcheck-speed 2>/dev/null",
              RAPIDCHECK_CASES);
    return seconds / RAPIDCHECK_CASES;
}

static double time_hypothesis(void) {
    double seconds = 0;
    read_peer(&seconds, 1, HYPOTHESIS "speed %d", HYPOTHESIS_CASES);
    return seconds;
}

enum {
    BARE_LOOP,
    QUENCH,
    LIBFUZZER
};

static const struct {
    const char *name;
    double (*time)(void);
    size_t rounds;
} tools[] = {
    [BARE_LOOP] = {"a bare loop", time_bare_loop, ROUNDS},
    [QUENCH] = {"Quench, annealing", time_in_worker, ROUNDS},
    [LIBFUZZER] = {"libFuzzer", time_libfuzzer, ROUNDS},
    {"RapidCheck, random", time_rapidcheck, 1},
    {"Hypothesis, targeted", time_hypothesis, 1},
};

void speed_suite(void) {
    static const double least_lead = 3;
    double times[COUNT(tools)][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t tool = 0; tool < COUNT(tools); tool++) {
            times[tool][round] = round < tools[tool].rounds ? tools[tool].time() : 0;
        }
    }
    print_peer_versions();
    printf("%-32s %10s  times the bare loop's time\n", "", "cases/s");
    double medians[COUNT(tools)];
    for (size_t tool = 0; tool < COUNT(tools); tool++) {
        medians[tool] = median_of(times[tool], tools[tool].rounds);
        printf("%-32s %10.0f  %.1f\n", tools[tool].name, 1 / medians[tool],
               medians[tool] / medians[BARE_LOOP]);
    }
    const double lead = medians[LIBFUZZER] / medians[QUENCH];
    printf("\nQuench is %.2f times as fast as libFuzzer; target %g: %s\n", lead, least_lead,
           judge(lead >= least_lead));
}

/* The difference is far smaller than a machine's swings, so it takes many pairs. */
void worker_suite(void) {
    enum {
        PAIRS = 51
    };
    static const double most_overhead = 0.05;
    double ratios[PAIRS];
    for (size_t pair = 0; pair < PAIRS; pair++) {
        const double isolated = time_in_worker();
        ratios[pair] = isolated / time_quench("none");
    }
    const double overhead = median_of(ratios, PAIRS) - 1;
    printf("The worker costs %.1f%%, the median of %d pairs; target under %g%%: %s\n",
           100 * overhead, PAIRS, 100 * most_overhead, judge(overhead < most_overhead));
}
