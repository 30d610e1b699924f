/* The user's starting values and sequences. Each of them runs, whatever the budget.
 *
 * Only a case can tell that there are any. So the first cases of an exploration ask for them in
 * turn. If a generator was not drawn in all of those, or one was discarded, they run again inside
 * the first valid case that does draw it. */
#ifndef QN_SEARCH_STARTS_H
#define QN_SEARCH_STARTS_H

#include "case/execution.h"

typedef struct qn_starts {
    /* Runs a case with a start, from 1, and with its other choices from `model` unless that is
     * NULL. Gives NULL if the exploration has ended. */
    const qn_outcome *(*test)(struct qn_starts *self, uint32_t start, const qn_tree *model);
    uint64_t untested_sites; /* as an outcome has them */
    uint32_t late_count;     /* of those that are to run inside `model` */
    qn_tree model;
} qn_starts;

/* Returns whether the cases had any. The first case runs even if they have none. */
bool qn_test_first_starts(qn_starts *starts);

/* To be shown every case. */
static inline void qn_watch_for_starts(qn_starts *starts, const qn_outcome *outcome,
                                       const qn_tree *record) {
    if ((outcome->start_sites & starts->untested_sites) != 0 && starts->late_count == 0 &&
        outcome->verdict.kind == QN_VERDICT_PASSED) {
        starts->untested_sites &= ~outcome->start_sites;
        starts->late_count = outcome->starts;
        qn_tree_copy(&starts->model, record);
    }
}

/* Runs those that the watch has found, if any. */
void qn_test_late_starts(qn_starts *starts);

#endif
