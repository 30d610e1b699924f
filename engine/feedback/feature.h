/* Features: what a case can be the best at. Each has an id, and a case gives it a score. */
#ifndef QN_FEEDBACK_FEATURE_H
#define QN_FEEDBACK_FEATURE_H

#include <stdbool.h>
#include <stdint.h>

/* A new kind needs a name here, a row in archive/archive.c, and code that gives it. */
typedef enum qn_feature_kind {
    QN_FEATURE_OBJECTIVE,     /* a user's target; its id is the hash of its label */
    QN_FEATURE_BLOCK_REACHED, /* its id is the block's; a shorter case scores higher */
    QN_FEATURE_BLOCK_COUNT,   /* its id is the block's with QN_COUNT_OF_BLOCK set */
    QN_FEATURE_STATE,         /* a place to search on from, such as a comparison that came nearer */
    QN_FEATURE_VISIT,         /* a state that the user named; a shorter case scores higher */
    QN_FEATURE_KINDS
} qn_feature_kind;

typedef struct qn_feature {
    uint64_t id;
    double score;
    qn_feature_kind kind;
} qn_feature;

/* The id of the target that has no label. */
#define QN_PLAIN_TARGET UINT64_C(0)
/* An id that stands for whichever feature scores highest, objectives aside. */
#define QN_TOP_FEATURE UINT64_MAX

/* No block's own id has this bit. */
#define QN_COUNT_OF_BLOCK (UINT64_C(1) << 63)

static inline uint64_t qn_block_of(uint64_t feature) {
    return feature & ~QN_COUNT_OF_BLOCK;
}

/* Places in the code that are this close are most often in one loop. */
static inline uint64_t qn_region_of(uint64_t block) {
    return block >> 8;
}

#endif
