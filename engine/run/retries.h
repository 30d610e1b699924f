/* Executors for shrinking that give a candidate more than one chance to fail. */
#ifndef QN_RUN_RETRIES_H
#define QN_RUN_RETRIES_H

#include "case/execution.h"

typedef struct qn_retries {
    qn_stage stage;
    uint64_t identity; /* of the failure */
    uint32_t runs;     /* at most, for one candidate */
    double deadline_ms;
} qn_retries;

/* For a failure that comes only sometimes. A candidate must fail twice, so that one which hardly
 * ever does is seldom kept. */
qn_retries qn_repeating(qn_executor *inner, uint64_t identity, uint32_t runs, double deadline_ms);

/* For a case with ordinals, which say at which allocation to fail or at which switch point to
 * switch: a simpler case has fewer before the one that matters. */
qn_retries qn_renumbering(qn_executor *inner, uint64_t identity);
bool qn_has_ordinals(const qn_tree *tree);

#endif
