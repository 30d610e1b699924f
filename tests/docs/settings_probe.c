/* Properties that pass, and whose results change with nearly any setting. */
#include <quench/quench.h>

static void rate_a_rugged_list(void) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100000), 0, qn_size()));
    int sum = 0;
    for (size_t i = 0; i < xs.len; i++) {
        sum += xs.items[i] * (int)(i + 1) % 1009;
    }
    qn_maximize(sum);
}

QN_FORALL(plain_tests) {
    rate_a_rugged_list();
}

QN_FORALL_TARGETED(plain_search) {
    rate_a_rugged_list();
}

QN_FORALL_TARGETED(own_options, .steps = 70, .restarts = 1, .strategy = "hill_climbing",
                   .max_size = 9, .max_shrinks = 5) {
    rate_a_rugged_list();
}
