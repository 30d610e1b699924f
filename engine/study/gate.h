/* The verdict of a growth run, from its families and its ladder. */
#ifndef QN_STUDY_GATE_H
#define QN_STUDY_GATE_H

#include "study/ladder.h"

typedef struct qn_gate {
    const qn_causes *causes;
    bool is_of_input;  /* the run looked at one slow input, instead of searching */
    uint64_t patterns; /* that were tried */

    qn_ladder *ladder; /* or NULL */
    qn_fit fit;
    size_t witness_rung;
    bool exceeds;
} qn_gate;

/* Fits the worst costs, and may drop the sizes at which the search lost its pattern. The caller
 * frees the ladder. */
void qn_gate_take_ladder(qn_gate *self, qn_ladder *ladder);

/* For a result that has passed so far, and has its families. */
void qn_gate_judge(const qn_gate *self, qn_result *result);

#endif
