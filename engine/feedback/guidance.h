/* What guides a search besides counted blocks: clang's 8-bit counters, and comparisons. */
#ifndef QN_FEEDBACK_GUIDANCE_H
#define QN_FEEDBACK_GUIDANCE_H

#include "choice/random.h"
#include "feedback/blocks.h"

/* These are only for a program whose hooks say that it has guidance. */
void qn_guidance_begin_case(qn_blocks *blocks, bool notes_comparisons);
void qn_guidance_end_case(qn_blocks *blocks, qn_outcome *outcome);

/* A comparison with operands, most often one of the last case that has never matched. May be NULL.
 */
const qn_compared *qn_pick_compared(const qn_comparisons *comparisons, qn_rng *rng);
/* Gives some text that the code has compared its input with, and returns its length, or 0. */
size_t qn_pick_compared_word(const qn_comparisons *comparisons, qn_rng *rng,
                             char word[QN_OPERAND_BYTES]);

#endif
