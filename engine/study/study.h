/* Studies: many runs of one property, for one answer. Each takes the place of a trial's
 * explorations and conclusion, and ends as they would if a case fails. */
#ifndef QN_STUDY_STUDY_H
#define QN_STUDY_STUDY_H

#include "run/trial.h"
#include "store/saved_case.h"

/* One thing to look at, instead of a search. */
typedef struct qn_growth_request {
    const qn_saved_case *saved; /* a family or a witness; or NULL */
    const qn_text *input;       /* the bytes of a slow input; or NULL */
} qn_growth_request;

/* The families of inputs whose costs grow too fast with qn_size(), and how the typical and the
 * worst cost grow. With `.growth` it is a gate. The trial's `study_context` is a qn_growth_request,
 * or NULL. */
qn_result *qn_study_growth(const qn_trial *trial);

/* A trial's search for code that nobody has written a property for: phases.c. It searches for
 * coverage, then for slow patterns, and then from those for the costliest input. */
void qn_search_in_phases(const qn_trial *trial, const qn_plan *plan, qn_findings *findings);

/* What an earlier `bench` found for a property. */
typedef struct qn_baseline {
    const char *path;
    double threshold; /* the share by which a cost may get worse */
    double median;
    double found;
    const qn_target_results *targets; /* NULL if it has no figures of this property */
    const char *worst_case;           /* as its file would be */
} qn_baseline;

/* The costs of random cases, beside the worst that a search finds. The trial's `study_context` is a
 * qn_baseline, or NULL. */
qn_result *qn_study_bench(const qn_trial *trial);

#endif
