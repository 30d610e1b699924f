/* Studies: many runs of one property, for one answer. Each takes the place of a trial's
 * explorations and conclusion, and ends as they would if a case fails. None reads the store. */
#ifndef QN_STUDY_STUDY_H
#define QN_STUDY_STUDY_H

#include "run/trial.h"

/* How the typical and the worst cost grow with qn_size(). It fails if the property has `.growth`,
 * and the worst grows faster. */
qn_result *qn_study_growth(const qn_trial *trial);

/* What an earlier `bench` found for a property. */
typedef struct qn_baseline {
    const char *path;
    double threshold; /* the share by which a cost may get worse */
    double median;
    double found;
    double spread;
    const char *worst_case; /* as its file would be */
} qn_baseline;

/* The costs of random cases, beside the worst that a search finds. The trial's `study_context` is a
 * qn_baseline, or NULL. */
qn_result *qn_study_bench(const qn_trial *trial);

#endif
