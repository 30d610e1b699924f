/* What a final case prints of the blocks that it ran. */
#ifndef QN_CASE_BLOCKS_H
#define QN_CASE_BLOCKS_H

#include "case/printed.h"
#include "feedback/blocks.h"

/* The callers of the traced block, or else the hottest places. `printed` may be NULL. */
void qn_print_blocks(qn_printed *printed, qn_blocks *blocks);
/* The same for a case that was sampled, which this gives its features. */
void qn_give_samples(qn_blocks *blocks, qn_outcome *outcome, qn_printed *printed);

#endif
