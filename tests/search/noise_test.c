/* Noisy utilities. The noise is fake and seeded, so these repeat exactly. */
#include "support/support.h"

enum {
    ITEMS = 30,
    TOP = 100 * ITEMS
};

typedef struct instrument {
    double (*read)(double truth, double unit);
    unsigned short state[3];
    uint64_t runs;
    double last_truth; /* in the end, that of the best case, which is run last to be shown */
} instrument;

static double exactly(double truth, double unit) {
    (void)unit;
    return truth;
}

static double with_jitter(double truth, double unit) {
    return truth + 40 * (unit - 0.5);
}

static double with_spikes(double truth, double unit) {
    return truth + unit + (unit < 0.03 ? 100000 : 0);
}

/* As a clock of whole milliseconds does: flat nearly everywhere, and unsure at each edge. */
static double in_whole_units(double truth, double unit) {
    return 50 * floor(truth / 50 + unit);
}

BODY(is_measured) {
    instrument *self = user;
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100), ITEMS, ITEMS));
    double truth = 0;
    for (size_t i = 0; i < xs.len; i++) {
        truth += 100 - abs(xs.items[i] - (int)(i * 37 % 100));
    }
    self->runs++;
    self->last_truth = truth;
    qn_maximize(self->read(truth, erand48(self->state)));
}

TEST(a_noisy_search_climbs_and_reports_no_lucky_sample) {
    static const struct {
        double (*read)(double truth, double unit);
        double most_error;
    } rows[] = {{with_jitter, 20}, {with_spikes, 1}, {in_whole_units, 50}};
    FOR_EACH (row, rows) {
        double bias = 0;
        FOR_SEEDS (seed) {
            instrument meter = {.read = row->read, .state = {1, 2, (unsigned short)seed}};
            const qn_result *result = RUN(is_measured, &meter, .seed = seed, .steps = 10000);
            assert_status(result, QN_PASSED);
            assert_contains(qn_result_report(result), "+/-");
            assert_between(meter.runs, 9900, 10001);
            /* The best of as many random cases gets to about 0.82. */
            assert_between(meter.last_truth, 0.88 * TOP, TOP);
            const double error = qn_result_best(result, NULL) - meter.last_truth;
            assert_between(error, -row->most_error, row->most_error);
            bias += (error - (row->read == with_spikes ? 0.5 : 0)) / (double)seed_count;
        }
        assert_between(bias, -row->most_error / 2, row->most_error / 2);
    }
}

TEST(two_spikes_in_a_row_do_not_displace_the_best_case) {
    for (unsigned short seed = 1; seed <= 40; seed++) {
        instrument meter = {.read = with_spikes, .state = {1, 2, seed}};
        RUN(is_measured, &meter, .seed = seed, .steps = 10000);
        assert_between(meter.last_truth, 0.98 * TOP, TOP);
    }
}

TEST(a_steady_utility_is_not_called_noisy) {
    instrument meter = {.read = exactly};
    const qn_result *result = RUN(is_measured, &meter, .seed = 1);
    assert_status(result, QN_PASSED);
    assert_lacks(qn_result_report(result), "noisy");
}

BODY(has_one_noisy_label) {
    QN_DRAW(int, x, qn_int(0, 1000));
    qn_maximize_as("noisy", x + erand48(user));
    qn_minimize_as("steady", abs(x - 300));
}

TEST(noise_in_one_label_leaves_another_exact) {
    const qn_result *result =
        RUN(has_one_noisy_label, ((unsigned short[]){1, 2, 3}), .seed = 1, .steps = 3000);
    assert_contains(qn_result_report(result), "\"steady\": 0, at step");
    assert_between(qn_result_best(result, "noisy"), 990, 1001);
    assert_contains(qn_result_report(result), "+/-");
}

TEST(a_spike_is_no_point_of_the_front) {
    FOR_SEEDS (seed) {
        assert_contains(shell(SUBJECT " --filter spiky --no-store --seed %d", (int)seed)->out,
                        "the Pareto front has 11 points");
    }
}
