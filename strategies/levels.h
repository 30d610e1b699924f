/* A few cases at each of some scores, from the best to the worst. To go on from every level alike
 * finds a way that leads through worse cases. */
#ifndef QN_STRATEGIES_LEVELS_H
#define QN_STRATEGIES_LEVELS_H

#include <quench/strategy.h>

enum {
    QN_MOST_LEVELS = 32,
    QN_CASES_PER_LEVEL = 3
};

/* All zeros is empty. */
typedef struct qn_levels {
    uint32_t count;
    double scores[QN_MOST_LEVELS];
    const qn_case *cases[QN_MOST_LEVELS][QN_CASES_PER_LEVEL];
} qn_levels;

void qn_levels_offer(qn_levels *self, qn_search *search, const qn_case *tested);
/* There must be a level. */
const qn_case *qn_levels_pick(const qn_levels *self, qn_search *search);

#endif
