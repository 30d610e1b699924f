/* Fitting classes to made-up costs. */
#include "support/support.h"

#include "choice/random.h"
#include "study/gate.h"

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

/* The times are in milliseconds, at n = 4, 8, 16 and so on. */
static bool exceeds_n_log_n(const double *typical, const double *worst, size_t count) {
    qn_subject subject = {.bound = QN_O_N_LOG_N};
    const qn_causes causes = {.subject = &subject};
    qn_gate gate = {.causes = &causes};
    qn_ladder ladder = {.typical = {.count = count, .rigor = QN_NOISY}};
    for (size_t i = 0; i < count; i++) {
        ladder.typical.sizes[i] = ldexp(4, (int)i);
    }
    ladder.worst = ladder.typical;
    memcpy(ladder.typical.costs, typical, count * sizeof *typical);
    memcpy(ladder.worst.costs, worst, count * sizeof *worst);
    qn_gate_take_ladder(&gate, &ladder);
    return gate.exceeds;
}

TEST(an_unsteady_start_up_neither_hides_a_quadratic_nor_makes_one) {
    /* The first three were measured on a quadratic program. */
    const double late[] = {13,   14.8, 11.7, 11.1, 15.3, 14.9,  14.9, 16.2,
                           14.8, 17.2, 18.5, 24.8, 47.6, 127.3, 451.5};
    const double typical[] = {15.1, 17.8, 14.4, 17.3, 14.4, 12.1, 2.8,
                              2.8,  2.6,  2.8,  3.4,  8.5,  26,   80.4};
    const double lucky[] = {15.1, 17.8, 15.7, 17.6, 14.4, 12.1, 2.8,
                            2.8,  2.6,  3.8,  8.2,  49.9, 86.7, 196.3};
    const double linear[] = {15, 18, 14, 17, 14, 12, 2.8, 3, 3.3, 3.9, 5.1, 7.4, 24, 34};
    assert_true(exceeds_n_log_n(late, late, QN_COUNT(late)));
    assert_true(exceeds_n_log_n(typical, lucky, QN_COUNT(typical)));
    assert_false(exceeds_n_log_n(linear, linear, QN_COUNT(linear)));
}
