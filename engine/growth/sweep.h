/* The plain patterns of a text, in order: what a search by chance would be slow to try. */
#ifndef QN_GROWTH_SWEEP_H
#define QN_GROWTH_SWEEP_H

#include "pattern/pattern.h"

typedef QN_VEC(qn_cut) qn_cuts;

/* All zeros is for a space with no text. */
typedef struct qn_sweep {
    const qn_space *space;
    const qn_drawn_sequence *text;
    qn_symbols symbols; /* the printable ones first */
    qn_cuts cuts; /* of words and samples */
    qn_cuts seed_cuts;
} qn_sweep;

void qn_sweep_init(qn_sweep *self, const qn_space *space);
void qn_sweep_release(qn_sweep *self);

/* These make the nth pattern of a kind, or return false if there are fewer. */

/* One symbol, repeated. */
bool qn_sweep_symbols(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern);
/* A word, or a line or a few tokens of a sample, repeated where they stand and by themselves. */
bool qn_sweep_cuts(const qn_sweep *self, const qn_cuts *cuts, uint64_t nth, qn_rng *rng, qn_tree *pattern);
/* Two symbols, repeated. */
bool qn_sweep_pairs(const qn_sweep *self, uint64_t nth, qn_rng *rng, qn_tree *pattern);

#endif
