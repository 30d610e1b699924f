/* Merging JSON results. The shards of one campaign become what it would have given unsharded. The
 * properties of any other results follow, as they are. */
#ifndef QN_REPORT_SHARDS_H
#define QN_REPORT_SHARDS_H

#include "base/text.h"

#include <jansson.h>

typedef struct qn_shard {
    const char *path;
    json_t *document;
} qn_shard;

typedef QN_VEC(qn_shard) qn_shards;

/* On failure these add the place and the cause to `error`. */
bool qn_shards_add(qn_shards *shards, const char *path, qn_text *error);
json_t *qn_shards_merge(const qn_shards *shards, qn_text *error);

void qn_shards_release(qn_shards *shards);

#endif
