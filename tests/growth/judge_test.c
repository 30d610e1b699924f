/* The verdict on made-up costs, and the class that a report gives them. */
#include "support/support.h"

#include "choice/random.h"
#include "config/options.h"
#include "growth/fit.h"
#include "growth/limits.h"

typedef double cost_fn(double n);

#define COST(name, ...)            \
    static double name(double n) { \
        return __VA_ARGS__;        \
    }

static double capacity_for(double n, double factor) {
    return pow(factor, ceil(log(n) / log(factor)));
}

/* The items that are copied while a vector grows to n. */
static double copies(double n, double factor) {
    double total = 0;
    for (size_t room = 1; (double)room < n; room = (size_t)ceil((double)room * factor)) {
        total += (double)room;
    }
    return total;
}

/* Each item looks at those before it, but at no more than these. */
static double looks(double n, double window) {
    const double filling = fmin(n, window);
    return filling * (filling + 1) / 2 + (n - filling) * window;
}

COST(constant, 7 + 0 * n)
COST(logarithm, 300 * log2(n))
COST(root, 10 * sqrt(n))
COST(linear, 5000 + n)
COST(n_log_n, log2(n) * n - n)
COST(two_logs, pow(log2(n), 2) * n)
COST(power, pow(n, 1.5))
COST(quadratic, pow(n, 2) / 2 + 30 * n)
COST(cubic, pow(n, 3))
COST(faint, 100 * n + pow(n, 2) / 100000)
COST(behind_a_start_up, 1e9 + pow(n, 2))
COST(narrow_window, looks(n, 64))
COST(wide_window, looks(n, 4096))
COST(capped, pow(fmin(n, 1000), 2))
COST(late_quadratic, n <= 4096 ? n : pow(n, 2))
COST(dearer_later, n <= 4096 ? n : 50 * n)
COST(linear_stairs, capacity_for(n, 8))
COST(quadratic_stairs, pow(capacity_for(n, 8), 2))
COST(slow_vector, n + copies(n, 1.125))
COST(usual_vector, n + copies(n, 1.5))
COST(doubling_vector, n + copies(n, 2))
COST(exponential, pow(1.6, n))
COST(capped_exponential, fmin(exp2(n), 1e7))
COST(infinite, n > 20 ? INFINITY : n)

/* Ratios from size to size, which are taken by turns. */
typedef struct spacing {
    double ratios[3];
} spacing;

static const spacing doubling = {{2, 2, 2}};
static const spacing uneven = {{1.45, 1.8, 1.6}};
static const spacing fine = {{1.15, 1.2, 1.1}};

static qn_series series_of(cost_fn *cost, const spacing *steps, double last,
                           qn_precision precision) {
    qn_series series = {.precision = precision};
    for (size_t n = 4; (double)n <= last && series.count < QN_MOST_SIZES; series.count++) {
        series.sizes[series.count] = (double)n;
        series.costs[series.count] = floor(cost((double)n));
        n = (size_t)ceil((double)n * steps->ratios[series.count % COUNT(steps->ratios)]);
    }
    return series;
}

static qn_series with_noise(qn_series series, double noise, uint64_t seed) {
    qn_rng rng;
    qn_rng_seed(&rng, seed);
    series.precision = QN_TIMED;
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] *= 1 + noise * (2 * qn_rng_unit(&rng) - 1);
    }
    return series;
}

/* "within", "unsure", or the class by which it exceeds. It lives until the next call. */
static const char *verdict_on(const qn_series *series, qn_growth bound, bool is_final) {
    static qn_judgment judgment;
    judgment = qn_judge_series(series, bound, is_final);
    return judgment.answer == QN_WITHIN   ? "within"
           : judgment.answer == QN_UNSURE ? "unsure"
                                          : judgment.growth.name;
}

typedef struct verdict_row {
    const char *name;
    cost_fn *cost;
    qn_growth bound;
    const char *verdict; /* NULL for any class that exceeds */
} verdict_row;

#define ROW(cost, bound, verdict) \
    { #cost, cost, bound, verdict }

/* Returns how many verdicts are wrong, having shown each. */
static int wrong_verdicts(const verdict_row *rows, size_t count, qn_precision precision) {
    const spacing *const spacings[] = {&doubling, &uneven, &fine};
    int wrong = 0;
    for (const verdict_row *row = rows; row < rows + count; row++) {
        FOR_EACH (steps, spacings) {
            const qn_series series = series_of(row->cost, *steps, QN_USUAL_MAX_SIZE, precision);
            const char *verdict = verdict_on(&series, row->bound, true);
            if (row->verdict != NULL
                    ? strcmp(verdict, row->verdict) != 0
                    : qn_judge_series(&series, row->bound, true).answer != QN_EXCEEDS) {
                print_error("%s against %s, in steps of %g, at precision %d: %s\n", row->name,
                            qn_growth_name(row->bound), (*steps)->ratios[0], precision, verdict);
                wrong++;
            }
        }
    }
    return wrong;
}

#define assert_counted_verdicts(rows)                                   \
    assert_int_equal(wrong_verdicts(rows, COUNT(rows), QN_EXACT) +      \
                         wrong_verdicts(rows, COUNT(rows), QN_COUNTED), \
                     0)

TEST(a_law_is_within_its_class_and_exceeds_a_lower_one) {
    static const verdict_row rows[] = {
        ROW(constant, QN_O_1, "within"),
        ROW(logarithm, QN_O_LOG_N, "within"),
        ROW(linear, QN_O_N, "within"),
        ROW(n_log_n, QN_O_N_LOG_N, "within"),
        ROW(power, QN_O_N_SQUARED, "within"),
        ROW(quadratic, QN_O_N_SQUARED, "within"),
        ROW(cubic, QN_O_N_CUBED, "within"),
        ROW(root, QN_O_LOG_N, "n^0.5"),
        ROW(linear, QN_O_1, "n"),
        ROW(linear, QN_O_LOG_N, "n"),
        ROW(power, QN_O_N_LOG_N, "n^1.5"),
        ROW(quadratic, QN_O_N, "n^2"),
        ROW(quadratic, QN_O_N_LOG_N, "n^2"),
        ROW(cubic, QN_O_N, "n^3"),
        ROW(cubic, QN_O_N_SQUARED, "n^3"),
    };
    assert_counted_verdicts(rows);
}

TEST(a_logarithm_too_many_counts_only_in_an_exact_cost) {
    static const verdict_row exact[] = {
        ROW(logarithm, QN_O_1, "log n"),
        ROW(n_log_n, QN_O_N, "n log n"),
        ROW(two_logs, QN_O_N_LOG_N, "n log^2 n"),
    };
    static const verdict_row counted[] = {ROW(n_log_n, QN_O_N, "within")};
    assert_int_equal(wrong_verdicts(exact, COUNT(exact), QN_EXACT), 0);
    assert_int_equal(wrong_verdicts(counted, COUNT(counted), QN_COUNTED), 0);
}

TEST(a_faint_term_shows_beside_a_heavy_one) {
    static const verdict_row rows[] = {
        ROW(faint, QN_O_N, "n^2"),
        ROW(faint, QN_O_N_LOG_N, "n^2"),
        ROW(behind_a_start_up, QN_O_N, "n^2"),
    };
    assert_counted_verdicts(rows);
}

TEST(a_window_is_linear_and_a_threshold_hides_nothing) {
    static const verdict_row rows[] = {
        ROW(narrow_window, QN_O_N, "within"), ROW(wide_window, QN_O_N, "within"),
        ROW(capped, QN_O_1, "within"),        ROW(dearer_later, QN_O_N, "within"),
        ROW(late_quadratic, QN_O_N, "n^2"),   ROW(late_quadratic, QN_O_N_LOG_N, "n^2"),
    };
    assert_counted_verdicts(rows);
}

TEST(a_staircase_is_judged_by_its_peaks) {
    static const verdict_row rows[] = {
        ROW(linear_stairs, QN_O_N, "within"),
        ROW(quadratic_stairs, QN_O_N_LOG_N, NULL),
        ROW(quadratic_stairs, QN_O_N_SQUARED, "within"),
    };
    assert_counted_verdicts(rows);
}

TEST(a_vector_that_grows_by_any_factor_is_linear) {
    static const verdict_row rows[] = {
        ROW(slow_vector, QN_O_N, "within"),
        ROW(usual_vector, QN_O_N, "within"),
        ROW(doubling_vector, QN_O_N, "within"),
    };
    assert_counted_verdicts(rows);
}

TEST(a_jump_in_the_last_size_asks_for_more_and_never_passes) {
    const qn_series series = series_of(late_quadratic, &doubling, 8192, QN_EXACT);
    assert_string_equal(verdict_on(&series, QN_O_N, false), "unsure");
    assert_string_equal(verdict_on(&series, QN_O_N, true), "unsure");
}

/* As a branch for six digits does, once a counter has that many. */
TEST(a_linear_count_that_starts_near_the_last_size_does_not_exceed) {
    static const double start = 590000;
    qn_series series = {.count = 8,
                        .precision = QN_COUNTED,
                        .sizes = {36000, 51000, 65000, 111000, 308000, 484000, 872000, 1048000}};
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] = fmax(series.sizes[i] - start, 0) / 7;
    }
    assert_int_equal(qn_judge_series(&series, QN_O_N_LOG_N, true).answer, QN_UNSURE);

    /* More sizes near the end tell it from a quadratic that starts there. */
    series.sizes[series.count++] = 1048000;
    series.sizes[7] = 911000;
    series.sizes[6] = 792000;
    for (int power = 1; power <= 2; power++) {
        for (size_t i = 0; i < series.count; i++) {
            series.costs[i] = pow(fmax(series.sizes[i] - start, 0) / 7, power);
        }
        assert_int_equal(qn_judge_series(&series, QN_O_N_LOG_N, true).answer,
                         power == 1 ? QN_WITHIN : QN_EXCEEDS);
    }
}

TEST(too_few_sizes_get_no_verdict) {
    qn_series series = series_of(linear, &doubling, 1024, QN_EXACT);
    series.count = QN_LEAST_SIZES;
    assert_string_equal(verdict_on(&series, QN_O_N, true), "within");
    series.costs[1] = NAN;
    assert_string_equal(verdict_on(&series, QN_O_N, true), "unsure");
    series.count = 0;
    assert_string_equal(verdict_on(&series, QN_O_N, true), "unsure");
}

TEST(an_exponential_is_told_even_if_it_meets_a_cap) {
    qn_series series = series_of(exponential, &fine, 50, QN_EXACT);
    assert_string_equal(verdict_on(&series, QN_O_N_CUBED, false), "exponential");
    assert_string_equal(verdict_on(&series, QN_O_EXPONENTIAL, true), "within");
    series = series_of(capped_exponential, &uneven, 4096, QN_EXACT);
    assert_string_equal(verdict_on(&series, QN_O_N_CUBED, true), "exponential");
    series = series_of(infinite, &doubling, 32, QN_EXACT);
    assert_string_equal(verdict_on(&series, QN_O_EXPONENTIAL, true), "infinity");
}

TEST(the_name_of_a_class_gives_its_exponent_back) {
    static cost_fn *const costs[] = {logarithm, root, linear, power, quadratic, cubic, infinite};
    FOR_EACH (cost, costs) {
        const qn_series series = series_of(*cost, &doubling, QN_USUAL_MAX_SIZE, QN_EXACT);
        const qn_growth_class growth = qn_judge_series(&series, QN_O_1, true).growth;
        assert_exactly(qn_exponent_named(growth.name), growth.exponent);
    }
    assert_true(isnan(qn_exponent_named("n^two")));
}

/* Quench looks for constants and sizes that the judge gets wrong. */

static qn_series drawn_sizes(void) {
    QN_DRAW_LIST(int, percents, qn_list(qn_int(130, 220), 40, 40));
    qn_series series = {.precision = QN_EXACT};
    for (size_t n = 4; n <= QN_USUAL_MAX_SIZE; series.count++) {
        series.sizes[series.count] = (double)n;
        n = n * (size_t)percents.items[series.count] / 100 + 1;
    }
    return series;
}

BODY(polynomials_get_their_degree) {
    qn_series series = drawn_sizes();
    QN_DRAW(int, start_up, qn_int(0, 1000000000));
    QN_DRAW(int, per_item, qn_int(0, 10000));
    QN_DRAW(int, factor, qn_int(1, 1000));
    QN_DRAW(int, degree, qn_int(1, 3));
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] =
            start_up + per_item * series.sizes[i] + factor * pow(series.sizes[i], degree);
    }
    const char *const expected[] = {"within", "n^2", "n^3"};
    QN_ASSERT(strcmp(verdict_on(&series, QN_O_N, true), expected[degree - 1]) == 0);
}

BODY(windows_pass) {
    qn_series series = drawn_sizes();
    QN_DRAW(int, window, qn_int(1, 4096));
    QN_DRAW(int, per_item, qn_int(0, 10000));
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] = per_item * series.sizes[i] + looks(series.sizes[i], window);
    }
    QN_ASSERT(qn_judge_series(&series, QN_O_N, true).answer == QN_WITHIN);
}

BODY(vectors_never_fail) {
    qn_series series = drawn_sizes();
    QN_DRAW(int, eighths, qn_int(9, 32));
    for (size_t i = 0; i < series.count; i++) {
        series.costs[i] = series.sizes[i] + copies(series.sizes[i], eighths / 8.0);
    }
    QN_ASSERT(qn_judge_series(&series, QN_O_N, true).answer != QN_EXCEEDS);
}

TEST(any_polynomial_gets_its_degree_at_any_sizes) {
    assert_status(RUN(polynomials_get_their_degree, NULL, .seed = 1, .tests = 1000), QN_PASSED);
}

TEST(any_window_passes_at_any_sizes) {
    assert_status(RUN(windows_pass, NULL, .seed = 1, .tests = 1000), QN_PASSED);
}

TEST(no_vector_fails_at_any_sizes) {
    assert_status(RUN(vectors_never_fail, NULL, .seed = 1, .tests = 1000), QN_PASSED);
}

/* Times. */

COST(steep, pow(n, 1.75))
/* An item takes four times as long once the data has left the cache. */
COST(cliff, n <= 8192 ? n : 4 * n)

TEST(noisy_times_are_judged_through_a_start_up_and_an_outlier) {
    FOR_SEEDS (seed) {
        qn_series series = with_noise(series_of(steep, &doubling, 65536, QN_TIMED), 0.1, seed);
        assert_int_equal(qn_judge_series(&series, QN_O_N, true).answer, QN_EXCEEDS);

        series = with_noise(series_of(quadratic, &doubling, 65536, QN_TIMED), 0.1, seed);
        series.costs[6] *= 3;
        assert_string_equal(verdict_on(&series, QN_O_N_LOG_N, true), "n^2");

        series = with_noise(series_of(linear, &doubling, 65536, QN_TIMED), 0.1, seed);
        assert_string_equal(verdict_on(&series, QN_O_N, true), "within");
        series.costs[series.count - 1] *= 3;
        assert_int_not_equal(qn_judge_series(&series, QN_O_N, true).answer, QN_EXCEEDS);
    }
}

TEST(a_cliff_of_a_cache_is_no_growth) {
    FOR_SEEDS (seed) {
        const qn_series series = with_noise(series_of(cliff, &uneven, 65536, QN_TIMED), 0.1, seed);
        assert_string_equal(verdict_on(&series, QN_O_N, true), "within");
    }
}

/* The times are in milliseconds, at n = 4, 8, 16 and so on. */
static qn_answer answer_on_times(const double *times, size_t count) {
    qn_series series = {.count = count, .precision = QN_TIMED};
    for (size_t i = 0; i < count; i++) {
        series.sizes[i] = ldexp(4, (int)i);
        series.costs[i] = 1e6 * times[i];
    }
    return qn_judge_series(&series, QN_O_N_LOG_N, true).answer;
}

TEST(an_unsteady_start_up_neither_passes_a_quadratic_nor_makes_one) {
    /* The first was measured on a quadratic program. */
    const double late[] = {13,   14.8, 11.7, 11.1, 15.3, 14.9,  14.9, 16.2,
                           14.8, 17.2, 18.5, 24.8, 47.6, 127.3, 451.5};
    const double level[] = {15, 18, 14, 17, 14, 12, 2.8, 3, 3.3, 3.9, 5.1, 7.4, 24, 34};
    assert_int_not_equal(answer_on_times(late, COUNT(late)), QN_WITHIN);
    assert_int_not_equal(answer_on_times(level, COUNT(level)), QN_EXCEEDS);
}

/* The fit. */

/* It lives until the next call. */
static const qn_cost_curve *curve_of(const qn_series *series, qn_growth most) {
    static qn_cost_curve curve;
    qn_cost_curve_release(&curve);
    curve = qn_curve_of_series(series, most);
    return &curve;
}

TEST(each_class_is_named_with_lower_terms_and_never_mistaken_under_noise) {
    static cost_fn *const costs[] = {NULL,    constant,  logarithm, linear,
                                     n_log_n, quadratic, cubic,     exponential};
    for (qn_growth growth = QN_O_1; growth <= QN_O_EXPONENTIAL; growth++) {
        const qn_series exact = growth == QN_O_EXPONENTIAL
                                    ? series_of(exponential, &fine, 40, QN_EXACT)
                                    : series_of(costs[growth], &doubling, 65536, QN_EXACT);
        assert_string_equal(curve_of(&exact, growth)->growth.items, qn_growth_name(growth));
        FOR_SEEDS (seed) {
            const qn_series noisy = with_noise(exact, 0.1, seed);
            const qn_cost_curve *curve = curve_of(&noisy, QN_O_EXPONENTIAL);
            assert_string_equal(curve->growth.items,
                                curve->doubt.len > 0 ? "inconclusive" : qn_growth_name(growth));
        }
    }
}

TEST(a_noisy_quadratic_is_named_through_a_start_up_and_an_outlier) {
    FOR_SEEDS (seed) {
        qn_series series = with_noise(series_of(quadratic, &doubling, 65536, QN_TIMED), 0.1, seed);
        for (size_t i = 0; i < series.count; i++) {
            series.costs[i] = (series.costs[i] + 1e4) * (i == 6 ? 3 : 1);
        }
        const qn_cost_curve *curve = curve_of(&series, QN_O_EXPONENTIAL);
        assert_string_equal(curve->growth.items, "n^2");
        assert_between(curve->exponent, 1.8, 2.2);
    }
}

TEST(costs_between_two_classes_or_too_few_are_inconclusive) {
    qn_series series = series_of(power, &doubling, 65536, QN_EXACT);
    const qn_cost_curve *curve = curve_of(&series, QN_O_EXPONENTIAL);
    assert_contains(curve->doubt.items, "no class fits");
    assert_between(curve->exponent, 1.49, 1.51);
    assert_between(curve->exponent, curve->interval[0], curve->interval[1]);
    series.count = 3;
    assert_contains(curve_of(&series, QN_O_EXPONENTIAL)->doubt.items, "fewer than 4 sizes");
}

TEST(the_fit_names_no_class_above_the_verdict) {
    const qn_series series = series_of(quadratic, &doubling, 65536, QN_EXACT);
    assert_string_equal(curve_of(&series, QN_O_N)->growth.items, "inconclusive");
}
