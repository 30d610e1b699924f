/* Those named Fails.* must fail, and the others pass. It is built with exceptions and without. */
#include <quench/gtest.h>

/* NOLINTBEGIN(cert-err58-cpp): GoogleTest registers each test by a static initializer */
QN_GTEST(Fails, ByQuench, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    QN_ASSERT(x < 500);
}

QN_GTEST(Fails, BeforeADiscard, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    EXPECT_LT(x, 500);
    qn_assume(x < 500);
}

static void check(int x) {
    ASSERT_LT(x, 500);
}

QN_GTEST(Fails, InAHelper, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    check(x);
    if (testing::Test::HasFatalFailure() != (x >= 500)) {
        abort();
    }
}

QN_GTEST(Passes, WithDiscards, .seed = 1) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_assume(x % 2 == 0);
    if (x % 4 == 0) {
        GTEST_SKIP();
    }
}

TEST(Fails, AfterThem) {
    EXPECT_EQ(1, 2);
}
/* NOLINTEND(cert-err58-cpp) */
