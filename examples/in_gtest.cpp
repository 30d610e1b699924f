/* Properties in a GoogleTest suite. The two of Limited are meant to fail. */
/* NOLINTBEGIN(cert-err58-cpp): GoogleTest registers each test by a static initializer */
#include <quench/gtest.h>

TEST(Numbers, AnOrdinaryTest) {
    EXPECT_EQ(2 * 2, 4);
}

QN_GTEST(Numbers, DoublingIsEven) {
    QN_DRAW(int, x, qn_int(0, 1000));
    EXPECT_EQ(2 * x % 2, 0);
}

class Limited : public testing::Test {
  protected:
    int limit = 900;
};

QN_GTEST_F(Limited, StaysBelowIt, .steps = 500) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    EXPECT_LE(x, limit);
}

QN_GTEST_F(Limited, StaysBelowHalfInAWorker, .isolation = "worker") {
    QN_DRAW(int, x, qn_int(0, 1000));
    ASSERT_LE(x, limit / 2);
}
/* NOLINTEND(cert-err58-cpp) */
