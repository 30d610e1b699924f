#include "choice/random.h"

#include "base/hash.h"

#include <gsl/gsl_randist.h>
#include <limits.h>

void qn_rng_seed(qn_rng *rng, uint64_t seed) {
    for (uint64_t i = 0; i < 4; i++) {
        rng->state[i] = qn_hash_mix(seed, i);
    }
}

static void set_for_gsl(void *rng, unsigned long seed) {
    qn_rng_seed(rng, seed);
}

static unsigned long next_for_gsl(void *rng) {
    return (unsigned long)qn_rng_next(rng);
}

static double unit_for_gsl(void *rng) {
    return qn_rng_unit(rng);
}

/* GSL's own generators cut seeds and draws to 32 bits. */
static const gsl_rng_type xoshiro = {
    .name = "xoshiro256**",
    .max = ULONG_MAX,
    .size = sizeof(qn_rng),
    .set = set_for_gsl,
    .get = next_for_gsl,
    .get_double = unit_for_gsl,
};

double qn_rng_share(qn_rng *rng, double parts) {
    const gsl_rng source = {.type = &xoshiro, .state = rng};
    return parts > 1 ? gsl_ran_beta(&source, 1, parts - 1) : 1;
}
