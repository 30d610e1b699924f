/* Searches for the worst case at ever greater sizes, each from the last one's, stretched. */
#ifndef QN_STUDY_LADDER_H
#define QN_STUDY_LADDER_H

#include "run/trial.h"
#include "study/fit.h"

typedef struct qn_ladder {
    qn_series typical; /* at the same sizes as `worst` */
    qn_series worst;
    const char *ending; /* why the sizes end where they do */
    qn_tree cases[QN_MOST_RUNGS]; /* the worst at each size */
    qn_findings findings;         /* the count of all cases, and any verdict; no best cases */
} qn_ladder;

/* `ladder` starts as zeros. */
void qn_ladder_climb(qn_ladder *ladder, const qn_trial *trial);
void qn_ladder_release(qn_ladder *ladder);

#endif
