/* A gate on growth, by counted blocks; and a search for hot spots. The gate is meant to fail.
 *
 * CMakeLists.txt builds subjects/sort.c with quench_count_blocks. Try the subcommands `growth` and
 * `bench`. */
#include "subjects/sort.h"

#include <quench/quench.h>

QN_FORALL_TARGETED(sort_is_n_log_n, .growth = QN_O_N_LOG_N) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(INT_MIN, INT_MAX), qn_size(), qn_size()));
    qn_meter_start();
    quicksort(xs.items, xs.len);
    qn_maximize(qn_meter_stop().blocks);
}

QN_FORALL_TARGETED(hot_spots_of_sort) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 99), 0, 16));
    quicksort(xs.items, xs.len);
    qn_maximize_hot_spots();
}
