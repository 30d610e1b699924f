/* Random values reach all parts of their domains. */
#include "support/support.h"

typedef struct census {
    int cases;
    int kinds[4];
} census;

BODY(sorts_wide_integers) {
    census *seen = user;
    QN_DRAW(int64_t, x, qn_i64(INT64_MIN, INT64_MAX));
    seen->kinds[0] += x < INT64_MIN / 16;
    seen->kinds[1] += x > INT64_MAX / 16;
    seen->kinds[2] += x > -1000 && x < 1000;
    seen->kinds[3] += x == INT64_MIN || x == INT64_MAX;
}

BODY(sorts_lengths) {
    census *seen = user;
    QN_DRAW_LIST(uint8_t, bytes, qn_bytes(0, 1000));
    seen->kinds[bytes.len == 0 ? 0 : bytes.len < 100 ? 1 : bytes.len < 500 ? 2 : 3]++;
}

BODY(sorts_reals) {
    census *seen = user;
    QN_DRAW(double, x, qn_double(-1e9, 1e9));
    seen->kinds[x < -1e8 ? 0 : x > 1e8 ? 1 : x == 0 ? 2 : 3]++;
}

TEST(small_large_and_extreme_values_all_come_up) {
    static body_fn *const bodies[] = {sorts_wide_integers, sorts_lengths, sorts_reals};
    FOR_EACH (body, bodies) {
        census seen = {0};
        assert_status(RUN(*body, &seen, .seed = 1, .tests = 2000), QN_PASSED);
        FOR_EACH (kind, seen.kinds) {
            assert_between(*kind, 10, 1800);
        }
    }
}

BODY(counts_branches) {
    census *seen = user;
    QN_DRAW(int, branch, QN_WEIGHTED({9, qn_int(0, 0)}, {1, qn_int(1, 1)}));
    seen->kinds[branch]++;
    seen->cases++;
}

TEST(weights_are_the_odds_and_repeated_cases_are_not_skipped) {
    census seen = {0};
    assert_status(RUN(counts_branches, &seen, .seed = 1, .tests = 10000), QN_PASSED);
    assert_int_equal(seen.cases, 10000);
    assert_between(seen.kinds[1], 850, 1150);
}

BODY(gives_its_draw) {
    QN_DRAW(int, x, qn_int(0, 63));
    qn_maximize(x);
}

TEST(the_first_draw_depends_on_all_of_the_seed) {
    static const unsigned shifts[] = {0, 32, 56};
    FOR_EACH (shift, shifts) {
        uint64_t values = 0;
        for (uint64_t seed = 1; seed <= 200; seed++) {
            const qn_result *result = RUN(gives_its_draw, NULL, .seed = seed << *shift, .steps = 1,
                                          .max_shrinks = QN_NONE);
            values |= UINT64_C(1) << (int)qn_result_best(result, NULL);
        }
        assert_between(__builtin_popcountll(values), 40, 64);
    }
}

static const qn_gen *counted_build(void) {
    static int builds;
    builds++;
    return qn_int(builds, builds);
}

QN_GEN(kept, counted_build());

BODY(draws_from_a_kept_generator) {
    QN_DRAW(int, builds, kept());
    QN_ASSERT_EQ(builds, 1);
}

TEST(a_kept_generator_is_built_once_and_outlives_its_case) {
    assert_status(RUN(draws_from_a_kept_generator, NULL, .seed = 1), QN_PASSED);
    assert_status(RUN(draws_from_a_kept_generator, NULL, .seed = 2), QN_PASSED);
}
