/* Searches for the worst case at ever greater sizes, each from the last one's, stretched. It finds
 * the worst cases that have no period, and gives the curves of a report. */
#ifndef QN_GROWTH_LADDER_H
#define QN_GROWTH_LADDER_H

#include "growth/causes.h"

typedef struct qn_ladder {
    qn_series typical; /* at the same sizes as `worst` */
    qn_series worst;
    const char *ending;           /* why the sizes end where they do */
    qn_tree cases[QN_MOST_SIZES]; /* the worst at each size */
} qn_ladder;

/* For one label, or QN_TOP_FEATURE. Its searches also start from the families, from the witness of
 * an earlier run, which may be NULL, and where no typical case is valid from `valid` patterns. If
 * its worst cases exceed the bound, they become a family. */
qn_ladder *qn_ladder_climb(qn_causes *causes, uint64_t target, const qn_saved_case *witness,
                           const qn_trees *valid);
void qn_ladder_free(qn_ladder *ladder);

#endif
