/* Properties in a cmocka suite. The second is meant to fail. */
#include <quench/cmocka.h>

static int set_up(void **state) {
    static int limit = 900;
    *state = &limit;
    return 0;
}

QN_CMOCKA_TEST(doubling_is_even) {
    QN_DRAW(int, x, qn_int(0, 1000));
    assert_int_equal(2 * x % 2, 0);
}

QN_CMOCKA_TEST(stays_below_the_limit, .steps = 500) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize(x);
    assert_true(x <= *(const int *)*state);
}

static void an_ordinary_test(void **state) {
    assert_non_null(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(doubling_is_even),
                                       cmocka_unit_test(stays_below_the_limit),
                                       cmocka_unit_test(an_ordinary_test)};
    return cmocka_run_group_tests(tests, set_up, NULL);
}
