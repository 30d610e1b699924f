/* At a constant temperature, annealing samples a landscape in Boltzmann's proportions. */
#include "support/support.h"

enum {
    STATES = 5,
    STEPS = 200000
};

static const double heights[STATES] = {0, 2, 1, 3, 0.5};

/* It is called with the current state, and is symmetric. */
static void step_round(void *value, const qn_step *at, void *visits) {
    (void)at;
    QN_DRAW(int, way, QN_ENUM("back", "forth"));
    int *state = value;
    ((double *)visits)[*state]++;
    *state = (*state + (way == 0 ? STATES - 1 : 1)) % STATES;
}

BODY(climbs) {
    QN_DRAW(int, state, qn_with_neighbor(qn_int(0, STATES - 1), step_round, user));
    qn_maximize(heights[state]);
}

TEST(each_state_has_its_share) {
    static const char *const configs[] = {
        "annealing: {schedule: constant, initial_temperature: 1.5, acceptance: metropolis}",
        "annealing: {schedule: constant, initial_temperature: 1.5, acceptance: logistic}"};
    FOR_EACH (config, configs) {
        double visits[STATES] = {0};
        assert_status(RUN(climbs, visits, .seed = 1, .steps = STEPS,
                          .config = written_file("c.yaml", *config)),
                      QN_PASSED);
        double total = 0;
        for (int state = 0; state < STATES; state++) {
            total += exp(heights[state] / 1.5);
        }
        for (int state = 0; state < STATES; state++) {
            const double share = exp(heights[state] / 1.5) / total;
            assert_between(visits[state] / STEPS, share - 0.01, share + 0.01);
        }
    }
}
