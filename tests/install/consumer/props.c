/* Compiled as both C and C++. It is meant to fail. */
#include <quench/quench.h>
#include <stdlib.h>

QN_FORALL_TARGETED(stays_small, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    QN_ASSERT_LT(x, 990);
}

QN_FORALL(meters_work) {
    qn_meter_start();
    void *volatile block = malloc(100);
    free(block);
    QN_ASSERT_EQ(qn_meter_stop().allocations, 1);
}
