/* Which inputs make a property's cost grow too fast with qn_size(). docs/growth-internals.md
 * explains the hunt and the judge. */
#ifndef QN_GROWTH_GROWTH_H
#define QN_GROWTH_GROWTH_H

#include "run/trial.h"
#include "store/saved_case.h"

typedef struct qn_slow_files {
    qn_texts paths;
    qn_texts contents;
} qn_slow_files;

/* What to look at, instead of a search. */
typedef struct qn_growth_request {
    const qn_saved_case *saved; /* a family or a witness; or NULL */
    const qn_slow_files *files; /* or NULL */
} qn_growth_request;

/* The slow families, and how the typical and the worst cost grow. With `.growth` it is a gate. The
 * trial's `study_context` is a qn_growth_request, or NULL. */
qn_result *qn_study_growth(const qn_trial *trial);

/* A trial's search for code that nobody has written a property for: phases.c. It searches for
 * coverage, then hunts for slow patterns, and then searches from those for the costliest input. */
void qn_search_in_phases(const qn_trial *trial, const qn_plan *plan, qn_findings *findings);

#endif
