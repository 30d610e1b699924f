/* Asks a parser what it expects next. A *probe* is a text with a run of one marker after it, so
 * that whatever the code compares with the marker is a way to go on. Word by word, that leads
 * through a keyword and the syntax round it, and always to texts that are read to their end. */
#ifndef QN_GROWTH_PROBER_H
#define QN_GROWTH_PROBER_H

#include "feedback/guidance.h"
#include "pattern/pattern.h"

/* All zeros is ready to begin. */
typedef struct qn_prober {
    qn_symbols text;
    size_t good_len; /* of the start of it that last did something new */
    int steps;       /* past that */
    int patience;    /* the probes that are left before it begins anew */
} qn_prober;

/* From the start of a pattern's text, or of a sample. `pattern` may be NULL. */
void qn_prober_begin(qn_prober *self, const qn_space *space, const qn_drawn_sequence *text,
                     const qn_tree *pattern, qn_rng *rng);
void qn_make_probe(const qn_prober *self, const qn_space *space, const qn_drawn_sequence *text,
                   qn_rng *rng, qn_tree *pattern);
/* Once that has run. `comparisons` may be NULL. */
void qn_prober_learn(qn_prober *self, const qn_drawn_sequence *text,
                     const qn_comparisons *comparisons, bool was_new, qn_rng *rng);

#endif
