/* The name of a cause: a source function and its nearest other caller, inlined ones included and
 * recursion folded. It outlasts a rebuild and another compiler. */
#ifndef QN_GROWTH_NAMES_H
#define QN_GROWTH_NAMES_H

#include "growth/curves.h"

/* All zeros is the name of a cost that has no place. */
typedef struct qn_cause_name {
    qn_text place;    /* such as "parse_item at blocks.c:807" */
    qn_text source;   /* the path of its file */
    qn_texts callers; /* such places, the nearest first */
    qn_texts
        partners;  /* other places of the same loop, any of which another build may name it by */
    qn_index rows; /* that are steep because of it */
    /* In this build: the block at the place, and the call that its function returns to. */
    uint64_t traced_row;
    uint64_t caller;
} qn_cause_name;

void qn_cause_name_release(qn_cause_name *name);

/* Whether one of some places is in the function of another. */
bool qn_has_function(const qn_texts *places, const qn_text *place);

/* Runs the curves' last member again as this input, for the callers that it prints. */
void qn_trace_callers(qn_curves *curves, qn_input input, qn_cause_name *name);

#endif
