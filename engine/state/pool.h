/* What machines need to know of pools. */
#ifndef QN_STATE_POOL_H
#define QN_STATE_POOL_H

#include "case/span.h"

/* Whether all that a proposed span refers to is in the case's pools. */
bool qn_pools_have(qn_running *run, const qn_node *proposed);
/* The machine's count of its calls, by which an item is named. */
uint32_t *qn_calls_so_far(qn_running *run);

/* From now on, the items that no proposal numbers answer to numbers from this one on. */
void qn_pools_follow_script(qn_running *run, int64_t first_number);

#endif
