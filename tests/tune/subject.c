/* The test program of the tests in this folder. */
#include <quench/quench.h>

#include <stdlib.h>

QN_FORALL_TARGETED(queens, .steps = 500) {
    QN_DRAW_LIST(int, rows, qn_permutation(30));
    int attacks = 0;
    for (int i = 0; i < 30; i++) {
        for (int j = 0; j < i; j++) {
            attacks += abs(rows.items[i] - rows.items[j]) == i - j;
        }
    }
    qn_minimize_as("=a \"b\", c", attacks);
}

QN_FORALL_TARGETED(flat) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(0);
}

QN_FORALL_TARGETED(one_hill) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(-abs(x - 700));
}

static void step_up(void *value, const qn_step *at, void *user) {
    (void)at;
    (void)user;
    *(int *)value += *(int *)value < INT_MAX;
}

QN_FORALL_TARGETED(endless_slope) {
    QN_DRAW(int, x,
            qn_with_neighbor(qn_starting_from(qn_int(0, INT_MAX), &(int){0}, 1), step_up, NULL));
    qn_maximize(x);
}
