/* Finds the input that makes a naive quicksort quadratic. It is meant to fail. */
#include "subjects/sort.h"

#include <quench/quench.h>

QN_FORALL_TARGETED(quicksort_stays_fast, .steps = 2000) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(-1000, 1000), 0, 1000));
    size_t comparisons = quicksort(xs.items, xs.len);
    qn_maximize(comparisons);
    QN_ASSERT_LE(comparisons, 50 * xs.len);
}
