/* Cases a second on one core, for properties that cost next to nothing. */
#include "harness.h"
#include "peer.h"
#include "problems/spread_sum.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

#define FIRST_INPUT "speed-input"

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

/* Each `time_` function gives the seconds for one case. */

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

static void sum_integers(void *user) {
    (void)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 255), ITEMS, ITEMS));
    qn_maximize(sum(xs.items, xs.len));
}

static void sum_bytes(void *user) {
    const size_t len = *(const size_t *)user;
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(len, len));
    QN_ASSERT(bytes.len == len);
    qn_maximize(spread_sum(bytes.items, bytes.len));
}

typedef struct edge {
    int from;
    int to;
    int weight;
} edge;

static void draw_structs(void *user) {
    const size_t len = *(const size_t *)user;
    QN_DRAW_LIST(edge, edges,
                 qn_list(QN_STRUCT(edge, QN_FIELD(edge, from, qn_int(0, 499)),
                                   QN_FIELD(edge, to, qn_int(0, 499)),
                                   QN_FIELD(edge, weight, qn_int(0, 1000000))),
                         len, len));
    const edge *middle = &edges.items[len / 2];
    qn_maximize(middle->weight);
}

typedef struct input {
    const char *name;
    void (*body)(void *len);
    size_t len;
    int cases;           /* for each tool; libFuzzer takes under a second for them */
    double least_lead;   /* Quench's cases a second over libFuzzer's */
    double reached_lead; /* the lowest of several runs, where that target is not met */
} input;

static const input integers = {"64 integers", sum_integers, ITEMS, CASES, 3, 2.1};
static const input byte_inputs[] = {
    {"1 KB of bytes", sum_bytes, 1 << 10, 400000, 2, 1.55},
    {"64 KB", sum_bytes, 1 << 16, 60000, 3, 1.4},
    {"1 MB", sum_bytes, 1 << 20, 2000, 3, 1.4},
};

/* All of the run counts, from starting the worker to making the report. */
static double time_quench(const input *posed, size_t seed, const char *isolation) {
    const qn_options options = {
        .steps = posed->cases, .seed = seed, .max_shrinks = QN_NONE, .isolation = isolation};
    size_t len = posed->len;
    const double start = seconds_now();
    qn_result *result = run_passing("sum", posed->body, &len, &options);
    const double seconds = (seconds_now() - start) / (double)qn_result_cases(result);
    qn_result_free(result);
    return seconds;
}

static void write_first_input(size_t len) {
    static const char path[] = BUILT_PEERS "/" FIRST_INPUT;
    FILE *file = fopen(path, "we");
    uint64_t state = 1;
    for (size_t i = 0; file != NULL && i < len; i++) {
        (void)putc(instance_number(&state, UINT8_MAX + 1), file);
    }
    if (file == NULL || ferror(file) || fclose(file) != 0) {
        perror(path);
        exit(2);
    }
}

static double time_libfuzzer(const input *posed, size_t seed, double *mean_len) {
    enum {
        SECONDS,
        LEVELS,
        MEAN_LEN,
        FIGURES,
        /* Random bytes alone reach about half of the 256 levels. On a longer input, so may a search
         * of this few cases. */
        LEAST_LEVELS = 200,
        LONGEST_CHECKED = 1 << 10
    };
    /* The peer for integers pads a short input with zeros. */
    double told[FIGURES] = {[MEAN_LEN] = ITEMS};
    const bool is_bytes = posed != &integers;
    if (is_bytes) {
        write_first_input(posed->len);
    }
    read_peer(told, is_bytes ? FIGURES : MEAN_LEN,
              "%s -runs=%d -seed=%zu -max_len=%zu -len_control=0 2>/dev/null",
              !is_bytes                      ? "./libfuzzer-speed"
              : posed->len > LONGEST_CHECKED ? "./libfuzzer-speed-full -seed_inputs=" FIRST_INPUT
                                             : "./libfuzzer-speed-bytes -seed_inputs=" FIRST_INPUT,
              posed->cases, seed, posed->len);
    if (posed->len <= LONGEST_CHECKED && told[LEVELS] < LEAST_LEVELS) {
        printf("libFuzzer reached only %.0f levels, so it did not search: %s\n", told[LEVELS],
               judge(false));
    }
    *mean_len = told[MEAN_LEN];
    return told[SECONDS] / posed->cases;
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

static void race_libfuzzer(const input *posed) {
    double ours[ROUNDS];
    double theirs[ROUNDS];
    double mean_lens[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        ours[round] = 1 / time_quench(posed, round + 1, "worker");
        theirs[round] = 1 / time_libfuzzer(posed, round + 1, &mean_lens[round]);
    }
    const double our_speed = median_of(ours, ROUNDS);
    const double their_speed = median_of(theirs, ROUNDS);
    const double lead = our_speed / their_speed;
    printf("%-14s %10.0f %10.0f %6.2f %6g %-6s %12.0f\n", posed->name, our_speed, their_speed, lead,
           posed->least_lead,
           judge_with_floor(lead >= posed->least_lead, lead >= 0.9 * posed->reached_lead),
           median_of(mean_lens, ROUNDS));
}

void speed_suite(void) {
    print_peer_versions();
    printf("Cases a second, the median of %d seeds. Quench's inputs always have the full size.\n\n"
           "                   Quench  libFuzzer  ratio target  libFuzzer's mean size\n",
           ROUNDS);
    race_libfuzzer(&integers);
    for (size_t i = 0; i < COUNT(byte_inputs); i++) {
        race_libfuzzer(&byte_inputs[i]);
    }
    static const input structs = {"2,000 structs", draw_structs, 2000, 20000};
    double steps[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        steps[round] = 1e6 * time_quench(&structs, round + 1, "worker");
    }
    printf("\nA step on %s takes %.1f microseconds; target 12: %s\n", structs.name,
           median_of(steps, ROUNDS), judge_time(median_of(steps, ROUNDS), 12));
    printf("\nOthers on %s, in one run each:\n", integers.name);
    printf("%-22s %10.0f\n", "a bare loop", 1 / time_bare_loop());
    printf("%-22s %10.0f\n", "RapidCheck, random", 1 / time_rapidcheck());
    printf("%-22s %10.0f\n", "Hypothesis, targeted", 1 / time_hypothesis());
}

/* The difference is far smaller than a machine's swings, so it takes many pairs. */
void worker_suite(void) {
    enum {
        PAIRS = 51
    };
    static const double most_overhead = 0.05;
    double ratios[PAIRS];
    for (size_t pair = 0; pair < PAIRS; pair++) {
        const double isolated = time_quench(&integers, 1, "worker");
        ratios[pair] = isolated / time_quench(&integers, 1, "none");
    }
    const double overhead = median_of(ratios, PAIRS) - 1;
    printf("The worker costs %.1f%%, the median of %d pairs; target under %g%%: %s\n",
           100 * overhead, PAIRS, 100 * most_overhead, judge(overhead < most_overhead));
}
