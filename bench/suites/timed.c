/* The classic example: a utility in whole milliseconds, which is noisy and mostly flat. */
#include "harness.h"
#include "suites.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_ITEMS = 100000,
    STEPS = 500,
    LIMIT_MS = 1000,
    TIMED_SEEDS = 11
};

/* Three-way and stable, with the first item as the pivot. */
static void quicksort(int *items, size_t len, int *spare) {
    while (len > 1) {
        const int pivot = items[0];
        size_t below = 0;
        size_t above = 0;
        for (size_t i = 0; i < len; i++) {
            if (items[i] < pivot) {
                items[below++] = items[i];
            } else if (items[i] > pivot) {
                spare[above++] = items[i];
            }
        }
        for (size_t i = below; i < len; i++) {
            items[i] = i < len - above ? pivot : spare[i - (len - above)];
        }
        /* Only the shorter side takes stack. */
        quicksort(below < above ? items : items + len - above, MIN(below, above), spare);
        items += below < above ? len - above : 0;
        len = MAX(below, above);
    }
}

static void sort_takes_under_a_second(void *user) {
    static int spare[MOST_ITEMS];
    (void)user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), 0, MOST_ITEMS));
    const double start = seconds_now();
    quicksort(xs.items, xs.len, spare);
    const int milliseconds = (int)((seconds_now() - start) * 1000);
    qn_maximize(milliseconds);
    QN_ASSERT_LT(milliseconds, LIMIT_MS);
}

void timed_suite(void) {
    int failures = 0;
    printf("A naive quicksort of up to %d integers, which must fail at %d ms within %d steps.\n\n"
           "seed  steps  ms\n",
           MOST_ITEMS, LIMIT_MS, STEPS);
    for (uint64_t seed = 1; seed <= TIMED_SEEDS; seed++) {
        const qn_options options = {.steps = STEPS, .seed = seed, .max_shrinks = QN_NONE};
        qn_result *result = qn_run("timed", sort_takes_under_a_second, NULL, &options);
        failures += qn_result_status(result) == QN_FAILED;
        printf("%4" PRIu64 " %6" PRIu64 "  %.0f%s\n", seed, qn_result_cases(result),
               qn_result_best(result, NULL),
               qn_result_status(result) == QN_FLAKY ? ", but not when replayed" : "");
        qn_result_free(result);
    }
    printf("It failed on %d of %d seeds; target, all: %s\n", failures, TIMED_SEEDS,
           judge(failures == TIMED_SEEDS));
}
