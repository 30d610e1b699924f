/* Whether a search is stuck among discarded cases, as a neighbor is that has filled its list. */
#ifndef QN_STRATEGIES_DISCARDS_H
#define QN_STRATEGIES_DISCARDS_H

#include <quench/strategy.h>

/* All zeros is a start. */
typedef struct qn_discards {
    uint64_t in_a_row;
    uint64_t earlier; /* those before the last valid case */
    uint64_t valid;
    const qn_case *given; /* the first valid case, if the strategy did not propose it */
} qn_discards;

static inline void qn_discards_observe(qn_discards *self, const qn_case *tested, bool proposed) {
    if (qn_case_discarded(tested)) {
        self->in_a_row++;
    } else {
        if (self->valid == 0 && !proposed) {
            qn_case_retain(&self->given, tested);
        }
        self->earlier += self->in_a_row;
        self->in_a_row = 0;
        self->valid++;
    }
}

/* The run must be far longer than the share of valid cases so far would explain. */
static inline bool qn_discards_are_stuck(const qn_discards *self) {
    enum {
        LEAST_RUN = 30
    };
    return self->in_a_row > LEAST_RUN &&
           (self->in_a_row - LEAST_RUN) * self->valid > LEAST_RUN * self->earlier;
}

/* A neighbor starts again from the user's starting value, or else from a random one. That may never
 * be valid, so the current one has turns too. */
static inline const qn_case *qn_kept_for_restart(const qn_discards *self, const qn_case *current) {
    return self->in_a_row % 2 == 0 ? self->given : current;
}

#endif
