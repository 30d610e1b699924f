/* Fitting classes to made-up costs. */
#include "support/support.h"

#include "choice/random.h"
#include "study/fit.h"

static double cost_at(qn_growth growth, double n) {
    const double costs[] = {
        0, 7, 3 * log2(n), 5000 + n, n * log2(n) - n, n * n / 2 + 30 * n, n * n * n, 0};
    return growth == QN_O_EXPONENTIAL ? pow(1.6, n) : costs[growth];
}

static qn_series series_of(qn_growth growth, double noise, uint64_t seed) {
    qn_rng rng;
    qn_rng_seed(&rng, seed);
    qn_series series = {.rigor = noise > 0 ? QN_NOISY : QN_EXACT};
    for (; series.count < 15; series.count++) {
        const double n =
            growth == QN_O_EXPONENTIAL ? 4 + 2 * (double)series.count : ldexp(4, (int)series.count);
        series.sizes[series.count] = n;
        series.costs[series.count] = cost_at(growth, n) * (1 + noise * (2 * qn_rng_unit(&rng) - 1));
    }
    return series;
}

TEST(each_class_is_told_with_lower_terms_and_never_mistaken_under_noise) {
    for (qn_growth growth = QN_O_1; growth <= QN_O_EXPONENTIAL; growth++) {
        qn_series series = series_of(growth, 0, 0);
        qn_fit fit = qn_fit_growth(&series);
        assert_string_equal(qn_growth_name(fit.growth), qn_growth_name(growth));
        assert_string_equal(fit.doubt, "");
        assert_false(qn_fit_exceeds(&fit, growth));
        assert_true(growth == QN_O_1 || qn_fit_exceeds(&fit, growth - 1));
        FOR_SEEDS (seed) {
            series = series_of(growth, 0.1, seed);
            fit = qn_fit_growth(&series);
            assert_true(fit.growth == growth || fit.doubt[0] != '\0');
        }
    }
}

TEST(costs_between_two_classes_or_too_few_are_inconclusive) {
    qn_series series = series_of(QN_O_N, 0, 0);
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] = pow(series.sizes[i], 1.6);
    }
    const qn_fit fit = qn_fit_growth(&series);
    assert_contains(fit.doubt, "no class fits");
    assert_between(1.6, fit.least_exponent - 1e-9, fit.most_exponent + 1e-9);
    assert_true(qn_fit_exceeds(&fit, QN_O_N_LOG_N));
    assert_false(qn_fit_exceeds(&fit, QN_O_N_SQUARED));
    series.count = 3;
    assert_contains(qn_fit_growth(&series).doubt, "fewer than 4 sizes");
}

TEST(noisy_costs_are_judged_and_named_through_a_start_up_and_an_outlier) {
    FOR_SEEDS (seed) {
        qn_series steep = series_of(QN_O_1, 0.1, seed);
        qn_series quadratic = steep;
        qn_series linear = steep;
        for (size_t i = 0; i < steep.count; i++) {
            steep.costs[i] *= pow(steep.sizes[i], 1.75);
            quadratic.costs[i] *= (1e4 + pow(steep.sizes[i], 2)) * (i == 6 ? 3 : 1);
            linear.costs[i] *= steep.sizes[i] * (i == steep.count - 1 ? 3 : 1);
        }
        assert_true(qn_series_exceeds(&steep, QN_O_N));
        assert_true(qn_series_exceeds(&quadratic, QN_O_N_LOG_N));
        assert_string_equal(qn_class_of_series(&quadratic).name, "n^2");
        const qn_fit fit = qn_fit_growth(&quadratic);
        assert_string_equal(fit.doubt, "");
        assert_int_equal(fit.growth, QN_O_N_SQUARED);
        assert_between(fit.exponent, 1.8, 2.2);
        assert_false(qn_series_exceeds(&linear, QN_O_N));
    }
}
