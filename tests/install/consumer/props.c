/* Compiled as both C and C++. It is meant to fail. */
#include <quench/quench.h>

QN_FORALL_TARGETED(stays_small, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    QN_ASSERT_LT(x, 990);
}
