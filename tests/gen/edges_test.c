/* Values that uniform draws never give. */
#include "support/support.h"

#include <float.h>

BODY(tiny_share) {
    QN_DRAW(double, x, qn_double(0, 1));
    QN_ASSERT(x < 1e-200 || x > 1e-180);
}

BODY(tiny_in_a_vast_range) {
    QN_DRAW(double, x, qn_double(1e-30, 1e30));
    QN_ASSERT(x < 1e-29 || x > 1e-26);
}

BODY(tiny_float) {
    QN_DRAW(float, x, qn_float(-1, 1));
    QN_ASSERT(x > -1e-35F || x < -1e-30F);
}

BODY(negative_nan) {
    QN_DRAW(double, x, qn_any_double());
    QN_ASSERT(!isnan(x) || !signbit(x));
}

BODY(overflowing_division) {
    QN_DRAW(int, x, qn_int(INT_MIN, INT_MAX));
    QN_DRAW(int, y, qn_int(INT_MIN, INT_MAX));
    QN_ASSERT(x != INT_MIN || y != -1);
}

BODY(one_signed_value) {
    QN_DRAW(int64_t, x, qn_i64(INT64_MIN, INT64_MAX));
    QN_ASSERT_NE(x, *(const int64_t *)user);
}

BODY(one_unsigned_value) {
    QN_DRAW(uint64_t, x, qn_u64(0, UINT64_MAX));
    QN_ASSERT_NE(x, *(const uint64_t *)user);
}

static void assert_comes(body_fn *body, const void *user) {
    uint64_t found = 0;
    for (uint64_t seed = 1; seed <= 2 * seed_count; seed++) {
        found += qn_result_status(RUN(body, (void *)user, .seed = seed, .tests = 1000,
                                      .max_shrinks = QN_NONE)) == QN_FAILED;
    }
    assert_between(found, 1.8 * (double)seed_count, 2 * seed_count);
}

TEST(each_comes_within_a_thousand_tests) {
    static body_fn *const bodies[] = {tiny_share, tiny_in_a_vast_range, tiny_float, negative_nan,
                                      overflowing_division};
    static const int64_t signed_values[] = {INT64_MAX - 3, INT64_MAX - 9, INT64_MIN + 5,
                                            INT32_MIN,     INT32_MAX,     -(INT64_C(1) << 40),
                                            65536};
    static const uint64_t unsigned_values[] = {UINT64_C(1) << 32, (UINT64_C(1) << 53) + 1,
                                               UINT32_MAX, UINT64_C(1) << 63, UINT64_MAX - 7};
    FOR_EACH (body, bodies) {
        assert_comes(*body, NULL);
    }
    FOR_EACH (value, signed_values) {
        assert_comes(one_signed_value, value);
    }
    FOR_EACH (value, unsigned_values) {
        assert_comes(one_unsigned_value, value);
    }
}

BODY(counts_decades) {
    int *counts = user;
    QN_DRAW(int, n, qn_logarithmic(qn_int(1, 999999)));
    QN_DRAW(double, x, qn_logarithmic(qn_double(1e-6, 0.999)));
    counts[(int)log10(n)]++;
    counts[6 + (int)log10(x * 1.000001e6)]++;
}

TEST(a_logarithmic_range_favors_no_decade) {
    int counts[12] = {0};
    assert_status(RUN(counts_decades, counts, .seed = 1, .tests = 6000), QN_PASSED);
    FOR_EACH (count, counts) {
        assert_between(*count, 400, 2000);
    }
}

BODY(logarithmic_text) {
    QN_DRAW(char *, text, qn_logarithmic(qn_string(0, 5)));
}

TEST(only_numbers_are_logarithmic) {
    assert_contains(qn_result_message(RUN(logarithmic_text, NULL, .seed = 1)),
                    "it takes a range of numbers");
}
