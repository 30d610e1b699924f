/* A bandit: picks among arms in proportion to what each has lately earned for a try.
 *
 * It forgets with each reward, not with each try. So its memory is short while gains are common,
 * and long once they are rare. An arm that earns nothing fades as it is tried, but never to
 * nothing. */
#ifndef QN_MUTATE_BANDIT_H
#define QN_MUTATE_BANDIT_H

#include "choice/random.h"

enum {
    QN_MAX_ARMS = 56
};

typedef struct qn_bandit {
    float edges[QN_MAX_ARMS]; /* the running sum of the weights */
    float priors[QN_MAX_ARMS];
    float tries[QN_MAX_ARMS];
    float rewards[QN_MAX_ARMS];
    uint32_t arms;
    uint32_t refreshes; /* since the last reward */
    uint32_t fresh_for; /* picks, before the weights are computed again */
} qn_bandit;

/* Every prior starts at 1. */
void qn_bandit_init(qn_bandit *bandit, uint32_t arms);
/* An arm whose prior is 0 is never picked, unless all are. */
void qn_bandit_set_prior(qn_bandit *bandit, uint32_t arm, float prior);
uint32_t qn_bandit_pick(qn_bandit *bandit, qn_rng *rng);

static inline void qn_bandit_charge(qn_bandit *bandit, uint32_t arm, float tries) {
    bandit->tries[arm] += tries;
}

/* For a try that was worse than in vain. A few in a row undo all that the arm has earned. */
static inline void qn_bandit_blame(qn_bandit *bandit, uint32_t arm) {
    bandit->rewards[arm] /= 2;
    bandit->tries[arm] += bandit->tries[arm] / 8;
    bandit->fresh_for = 0;
}

/* `reward` is above 0, and at most 1. */
void qn_bandit_reward(qn_bandit *bandit, uint32_t arm, float reward);

#endif
