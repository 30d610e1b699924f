/* Finds the input that makes a naive quicksort quadratic. */
#include <quench/quench.h>

/* Sorts round the first item, and returns how many comparisons that took. */
static size_t quicksort(int *items, size_t len) {
    if (len < 2) {
        return 0;
    }
    size_t below = 0;
    for (size_t i = 1; i < len; i++) {
        if (items[i] < items[0]) {
            const int item = items[i];
            items[i] = items[++below];
            items[below] = item;
        }
    }
    const int pivot = items[0];
    items[0] = items[below];
    items[below] = pivot;
    return len - 1 + quicksort(items, below) + quicksort(items + below + 1, len - below - 1);
}

QN_FORALL_TARGETED(quicksort_stays_fast, .steps = 2000) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000, 1000), 0, 1000));
    size_t comparisons = quicksort(xs.items, xs.len);
    qn_maximize(comparisons);
    QN_ASSERT_LE(comparisons, 50 * xs.len);
}
