/* Searches for the worst case at ever greater sizes, each from the last one's, stretched. It finds
 * the worst cases that have no period. */
#ifndef QN_STUDY_LADDER_H
#define QN_STUDY_LADDER_H

#include "study/causes.h"
#include "study/fit.h"

typedef struct qn_ladder {
    qn_series typical; /* at the same sizes as `worst` */
    qn_series worst;
    const char *ending;           /* why the sizes end where they do */
    qn_tree cases[QN_MOST_RUNGS]; /* the worst at each size */
} qn_ladder;

/* For the target of the subject's gauge. Its searches also start from the families, and from the
 * witness of an earlier run, which may be NULL. */
qn_ladder *qn_ladder_climb(qn_causes *causes, const qn_saved_case *witness);
void qn_ladder_free(qn_ladder *ladder);

#endif
