#include "mutate/bandit.h"

#include "base/memory.h"
#include "mutate/tuning.h"

#include <math.h>

enum {
    PICKS_PER_REFRESH = 16,
    MOST_STALENESS = 16,
    /* The arms are summed and searched in blocks of this many, which compilers vectorize. */
    BLOCK = 8
};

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

__attribute__((noinline)) static void refresh(qn_bandit *bandit) {
    for (uint32_t arm = 0; arm < bandit->arms; arm++) {
        const float rate = (bandit->rewards[arm] + (float)assumed_reward) /
                           (bandit->tries[arm] + (float)assumed_tries);
        /* The power of 5/4 favors the best arms a little more than their rates alone would. */
        bandit->edges[arm] = bandit->priors[arm] * rate * sqrtf(sqrtf(rate));
    }
    float sum = 0;
    for (uint32_t arm = 0; arm < bandit->arms; arm++) {
        sum += bandit->edges[arm];
        bandit->edges[arm] = sum;
    }
    /* The longer that nothing has been earned, the less that a few more tries change. */
    bandit->refreshes++;
    bandit->fresh_for = PICKS_PER_REFRESH * QN_MIN(bandit->refreshes, (uint32_t)MOST_STALENESS);
}

uint32_t qn_bandit_pick(qn_bandit *bandit, qn_rng *rng) {
    if (bandit->fresh_for == 0) {
        refresh(bandit);
    }
    bandit->fresh_for--;
    /* 23 bits, so that the product stays below the total. */
    const float point =
        (float)qn_rng_below(rng, 1 << 23) * 0x1p-23F * bandit->edges[bandit->arms - 1];
    uint32_t first = 0;
    for (uint32_t last = BLOCK - 1; last + 1 < bandit->arms; last += BLOCK) {
        first += bandit->edges[last] <= point ? BLOCK : 0;
    }
    const float *edges = &bandit->edges[first];
    uint32_t arm = first;
#pragma GCC unroll 1
    for (uint32_t i = 0; i < BLOCK; i++) {
        arm += edges[i] <= point;
    }
    return arm < bandit->arms ? arm : 0;
}

void qn_bandit_reward(qn_bandit *bandit, uint32_t arm, float reward) {
    /* Smaller numbers would soon be subnormal, which is slow. */
    static const float negligible = 1e-6F;
    const float memory = 1 - (float)forgetting;
    for (uint32_t other = 0; other < bandit->arms; other++) {
        bandit->tries[other] = bandit->tries[other] * memory + negligible;
        bandit->rewards[other] = bandit->rewards[other] * memory + negligible;
    }
    bandit->rewards[arm] += reward;
    bandit->refreshes = 0;
    bandit->fresh_for = 0;
}
