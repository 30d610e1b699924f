/* Failures that no change of one value, by one step, makes simpler. */
#include "support/support.h"

BODY(has_no_large_residue) {
    const int *modulus = user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 1000000), 0, 100));
    for (size_t i = 0; i < xs.len; i++) {
        QN_ASSERT(xs.items[i] < 5000 || xs.items[i] % *modulus != 3);
    }
}

TEST(a_value_goes_down_by_whole_moduli) {
    static const struct {
        int modulus;
        const char *values;
    } rows[] = {{7, "xs = [5001]"},
                {13, "xs = [5008]"},
                {97, "xs = [5047]"},
                {256, "xs = [5123]"},
                {1000, "xs = [5003]"}};
    FOR_EACH (row, rows) {
        FOR_SEEDS (seed) {
            assert_values(RUN(has_no_large_residue, (void *)&row->modulus, .seed = seed,
                              .tests = 10000, .max_shrinks = 3000),
                          QN_FAILED, row->values);
        }
    }
}

BODY(is_small_below_the_diagonal) {
    QN_DRAW(int, r, qn_int(1, 20));
    QN_DRAW(int, c, qn_int(1, 20));
    QN_DRAW_LIST(int, cells, qn_list(qn_int(0, 1000), (size_t)(r * c), (size_t)(r * c)));
    for (int i = 0; i < r * c; i++) {
        QN_ASSERT(i / c <= i % c || cells.items[i] < 900);
    }
}

TEST(a_grid_loses_whole_rows_and_columns) {
    for (uint64_t seed = 1; seed <= 5 * seed_count; seed++) {
        assert_values(RUN(is_small_below_the_diagonal, NULL, .seed = seed), QN_FAILED,
                      "r = 2, c = 1, cells = [0, 900]");
    }
}

BODY(mean_is_inside) {
    QN_DRAW_LIST(double, xs, qn_list(qn_any_double(), 1, 20));
    double sum = 0;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < xs.len; i++) {
        qn_assume(isfinite(xs.items[i]));
        sum += *(bool *)user ? xs.items[i] / (double)xs.len : xs.items[i];
        least = fmin(least, xs.items[i]);
        most = fmax(most, xs.items[i]);
    }
    const double mean = *(bool *)user ? sum : sum / (double)xs.len;
    QN_ASSERT(least <= mean && mean <= most);
}

TEST(reals_become_round_together) {
    FOR_SEEDS (seed) {
        assert_values(RUN(mean_is_inside, &(bool){false}, .seed = seed, .tests = 10000), QN_FAILED,
                      "xs = [0.1, 0.1, 0.1]");
        assert_values(RUN(mean_is_inside, &(bool){true}, .seed = seed, .tests = 10000), QN_FAILED,
                      "xs = [0.9, 0.9, 0.9]");
    }
}

BODY(is_a_small_float) {
    QN_DRAW(float, x, qn_float(0, 1));
    QN_ASSERT(x < 0.25F || x > 0.35F);
}

TEST(a_float_shrinks_and_prints_by_its_own_digits) {
    FOR_SEEDS (seed) {
        assert_values(RUN(is_a_small_float, NULL, .seed = seed, .tests = 1000), QN_FAILED,
                      "x = 0.3");
    }
}
