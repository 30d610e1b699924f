/* Schedules and acceptance functions: the documented formulas, and a user's own. */
#include "support/support.h"

#define assert_close(value, expected) assert_between(value, (expected)-1e-9, (expected) + 1e-9)

TEST(the_schedules_follow_their_formulas) {
    static const qn_cooling halfway = {100, 1, .progress = 0.5, .step = 14, .steps = 28};
    static const struct {
        const char *name;
        double temperature;
    } rows[] = {{"linear", 50.5}, {"geometric", 10}, {"logarithmic", 25}, {"constant", 100}};
    FOR_EACH (row, rows) {
        assert_close(qn_find_schedule(row->name)(&halfway), row->temperature);
    }
}

TEST(the_acceptance_functions_follow_their_formulas) {
    const struct {
        const char *name;
        double loss;
        double temperature;
        double chance;
    } rows[] = {
        {"metropolis", 4, 2, exp(-2)}, {"metropolis", -1, 2, 1},
        {"metropolis", 1, 0, 0},       {"metropolis", 0, 0, 1},
        {"logistic", 0, 2, 0.5},       {"logistic", 4, 2, 1 / (1 + exp(2))},
        {"threshold", 2, 2, 1},        {"threshold", 2.5, 2, 0},
    };
    FOR_EACH (row, rows) {
        assert_close(qn_find_acceptance(row->name)(row->loss, row->temperature), row->chance);
    }
}

static qn_cooling last_cooling;
static double last_temperature;

static double own_schedule(const qn_cooling *cooling) {
    last_cooling = *cooling;
    return 42;
}

static double own_acceptance(double loss, double temperature) {
    last_temperature = temperature;
    return loss <= 0;
}

BODY(climbs) {
    QN_DRAW(int, x, qn_int(0, 100000));
    qn_maximize(-abs(x - 4321));
}

TEST(a_config_picks_registered_functions_by_name) {
    assert_null(qn_register_schedule("own", own_schedule));
    assert_null(qn_register_acceptance("own", own_acceptance));
    assert_contains(qn_register_schedule("linear", own_schedule), "taken");
    assert_contains(qn_register_acceptance("absent", NULL), "NULL");
    const char *config = written_file("own.yaml", "annealing:\n"
                                                  "  schedule: own\n"
                                                  "  acceptance: own\n"
                                                  "  initial_temperature: 8\n"
                                                  "  final_temperature: 0.5\n");
    assert_status(RUN(climbs, NULL, .seed = 1, .config = config), QN_PASSED);
    assert_exactly(last_cooling.initial_temperature, 8);
    assert_exactly(last_cooling.final_temperature, 0.5);
    assert_between(last_cooling.progress, 0.9, 1);
    assert_exactly(last_temperature, 42);
}

static double least_temperature = INFINITY;

static double watchful_acceptance(double loss, double temperature) {
    least_temperature = fmin(least_temperature, temperature);
    return loss <= 0;
}

TEST(the_adaptive_schedule_keeps_to_its_floor_from_the_start) {
    assert_null(qn_register_acceptance("watchful", watchful_acceptance));
    const char *config =
        written_file("floor.yaml", "annealing: {acceptance: watchful, final_temperature: 1e6}");
    assert_status(RUN(climbs, NULL, .seed = 1, .config = config), QN_PASSED);
    assert_exactly(least_temperature, 1e6);
}
