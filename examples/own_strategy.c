/* Registers a strategy, a schedule and an acceptance function, which settings then pick by name:
 *
 *     own_strategy
 *     own_strategy --config examples/own_strategy.yaml
 */
#include <quench/quench.h>

#include <math.h>
#include <stdio.h>

extern const qn_strategy population_strategy; /* in population.c */

/* Stays warm for a while, falls quickly, and lands softly. */
static double cosine_schedule(const qn_cooling *cooling) {
    const double warmth = (1 + cos(acos(-1) * cooling->progress)) / 2;
    return cooling->final_temperature +
           warmth * (cooling->initial_temperature - cooling->final_temperature);
}

/* Has a heavier tail than Metropolis's rule, so a great loss is sometimes taken. */
static double cauchy_acceptance(double loss, double temperature) {
    return loss <= 0 ? 1 : 1 / (1 + pow(loss / temperature, 2));
}

/* How long can Euclid's algorithm take? The worst pairs are rare: 610 and 987 take 15 divisions. */
QN_FORALL_TARGETED(euclid_is_quick, .strategy = "population", .steps = 20000) {
    QN_DRAW(int, a, qn_int(1, 1000));
    QN_DRAW(int, b, qn_int(1, 1000));
    int divisions = 0;
    for (; b != 0; divisions++) {
        const int remainder = a % b;
        a = b;
        b = remainder;
    }
    qn_maximize(divisions);
    QN_ASSERT_LE(divisions, 15);
}

static bool is_registered(const char *name, const char *refusal) {
    if (refusal != NULL) {
        (void)fprintf(stderr, "cannot register %s: %s\n", name, refusal);
    }
    return refusal == NULL;
}

int main(int argc, char **argv) {
    const bool is_ready =
        is_registered("population", qn_register_strategy(&population_strategy)) &&
        is_registered("cosine", qn_register_schedule("cosine", cosine_schedule)) &&
        is_registered("cauchy", qn_register_acceptance("cauchy", cauchy_acceptance));
    return is_ready ? qn_main(argc, argv) : 2;
}
