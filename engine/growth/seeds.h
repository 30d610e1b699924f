/* Syntax that the samples lack. A search for coverage at small sizes, as a fuzzer's, leaves the
 * shortest text that reaches each block. The hunt then sweeps those *seeds* as it sweeps a sample. */
#ifndef QN_GROWTH_SEEDS_H
#define QN_GROWTH_SEEDS_H

#include "growth/causes.h"

/* Adds seeds to the alphabets of the subject's texts, within so much work and time. Returns false if
 * it has no text or no coverage. */
bool qn_grow_seeds(qn_causes *causes, double most_work, double most_ms);

/* The size for a case of a search for coverage. Moves fill the room that a case has, and short cases
 * reach as much in far less time. */
uint64_t qn_room_for_coverage(const qn_input *input);

#endif
