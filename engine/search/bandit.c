#include "search/bandit.h"

#include <math.h>

enum {
    PICKS_PER_REFRESH = 16,
    /* The arms are summed and searched in blocks of this many, which compilers vectorize. */
    BLOCK = 8
};

/* An arm starts as if it had earned this much in this many tries. */
static const float assumed_reward = 0.095F;
static const float assumed_tries = 3.7F;
/* What is left of the past after each reward. */
static const float memory = 0.965F;

void qn_bandit_init(qn_bandit *bandit, uint32_t arms) {
    *bandit = (qn_bandit){.arms = (arms + BLOCK - 1) / BLOCK * BLOCK};
    for (uint32_t arm = 0; arm < arms; arm++) {
        bandit->priors[arm] = 1;
    }
}

void qn_bandit_set_prior(qn_bandit *bandit, uint32_t arm, float prior) {
    bandit->priors[arm] = prior;
    bandit->fresh_for = 0;
}

static void refresh(qn_bandit *bandit) {
    for (uint32_t arm = 0; arm < bandit->arms; arm++) {
        const float rate =
            (bandit->rewards[arm] + assumed_reward) / (bandit->tries[arm] + assumed_tries);
        /* The power of 5/4 favors the best arms a little more than their rates alone would. */
        bandit->edges[arm] = bandit->priors[arm] * rate * sqrtf(sqrtf(rate));
    }
    for (uint32_t arm = 1; arm < bandit->arms; arm++) {
        bandit->edges[arm] += bandit->edges[arm - 1];
    }
    bandit->fresh_for = PICKS_PER_REFRESH;
}

uint32_t qn_bandit_pick(qn_bandit *bandit, qn_rng *rng) {
    if (bandit->fresh_for == 0) {
        refresh(bandit);
    }
    bandit->fresh_for--;
    /* 23 bits, so that the product stays below the total. */
    const float point =
        (float)qn_rng_below(rng, 1 << 23) * 0x1p-23F * bandit->edges[bandit->arms - 1];
    uint32_t arm = 0;
    for (uint32_t block = 0; block < bandit->arms; block += BLOCK) {
        const float *edges = &bandit->edges[block];
        for (uint32_t i = 0; i < BLOCK; i++) {
            arm += edges[i] <= point;
        }
    }
    return arm < bandit->arms ? arm : 0;
}

void qn_bandit_reward(qn_bandit *bandit, uint32_t arm, float reward) {
    /* Smaller numbers would soon be subnormal, which is slow. */
    static const float negligible = 1e-6F;
    for (uint32_t other = 0; other < bandit->arms; other++) {
        bandit->tries[other] = bandit->tries[other] * memory + negligible;
        bandit->rewards[other] = bandit->rewards[other] * memory + negligible;
    }
    bandit->rewards[arm] += reward;
    bandit->fresh_for = 0;
}
