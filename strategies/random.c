/* Random search: every case is a fresh one. It is the baseline that the others must beat. */
#include <quench/strategy.h>

#include <stdlib.h>

typedef struct sampler {
    const qn_case *last; /* values under qn_with_neighbor walk on from it */
} sampler;

static void *create(qn_search *search) {
    (void)search;
    return calloc(1, sizeof(sampler));
}

static void propose(void *state, qn_search *search) {
    const sampler *self = state;
    qn_propose_fresh(search, self->last);
}

static void observe(void *state, qn_search *search, const qn_case *tested, bool proposed) {
    sampler *self = state;
    (void)search;
    (void)proposed;
    if (!qn_case_discarded(tested)) {
        qn_case_retain(&self->last, tested);
    }
}

const qn_strategy qn_random = {
    .version = QN_STRATEGY_VERSION,
    .name = "random",
    .create = create,
    .propose = propose,
    .observe = observe,
    .destroy = free,
};
