/* The blocks that a case runs, in a program that has code built to count them. */
#ifndef QN_CASE_BLOCKS_H
#define QN_CASE_BLOCKS_H

#include "case/execution.h"
#include "platform/hooks/counters.h"

typedef enum qn_block_goal {
    QN_BLOCKS_IGNORED,
    QN_BLOCKS_REACHED,
    QN_BLOCKS_REPEATED
} qn_block_goal;

/* All zeros is for a program with no such code. */
typedef struct qn_blocks {
    qn_profile *profile;
    qn_block_goal goal; /* of this case */
    qn_index name_places;
    qn_text names; /* of the blocks that were shown so far */
} qn_blocks;

void qn_blocks_init(qn_blocks *blocks);
void qn_blocks_release(qn_blocks *blocks);

/* These two are only for blocks that have a profile. */
void qn_blocks_begin_case(qn_blocks *blocks);
/* Gives a target for each block, if the case had a goal, and shows the hottest. */
void qn_blocks_end_case(qn_blocks *blocks, qn_outcome *outcome, qn_printed *printed);

#endif
