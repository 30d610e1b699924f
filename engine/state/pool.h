/* What machines need to know of pools. */
#ifndef QN_STATE_POOL_H
#define QN_STATE_POOL_H

#include "case/span.h"

/* Whether all that a proposed span refers to is in the case's pools. */
bool qn_pools_have(const qn_running *run, const qn_node *proposed);

#endif
