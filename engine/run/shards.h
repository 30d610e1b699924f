/* Shards: runs that each make a share of one campaign's explorations. */
#ifndef QN_RUN_SHARDS_H
#define QN_RUN_SHARDS_H

#include "run/result.h"

/* What `merge` will need of an exploration. */
qn_part qn_part_of(uint64_t index, const qn_findings *findings);

typedef struct qn_shard {
    char *path;
    qn_results results;
} qn_shard;

/* Makes of the shards of one campaign the results that it would have given whole. Those of any
 * other runs follow, as they are. It takes what it needs out of the shards. On failure it adds the
 * cause to `error`. */
bool qn_shards_merge(qn_shard *shards, size_t count, qn_results *merged, qn_text *error);

#endif
