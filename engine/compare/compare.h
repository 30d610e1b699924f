/* `compare`: whether a new version made any input slower. */
#ifndef QN_COMPARE_COMPARE_H
#define QN_COMPARE_COMPARE_H

#include "compare/pair.h"
#include "growth/causes.h"
#include "growth/growth.h"

typedef struct qn_compare_request {
    qn_version_pair *pair;      /* that the trial's property runs */
    const qn_slow_files *files; /* to compare instead of searching; or NULL */
} qn_compare_request;

/* The trial's `study_context` is a qn_compare_request. */
qn_result *qn_study_comparison(const qn_trial *trial);

/* Between the parts. */

typedef struct qn_comparing {
    qn_trial trial; /* it has no store */
    const char *store;
    qn_version_pair *pair;
    qn_changes changes;
    qn_text remarks;
} qn_comparing;

/* leads.c: makes changes of the leads that hold. */
void qn_follow_leads(qn_comparing *self);
/* classes.c: makes changes of the patterns whose classes differ. */
void qn_compare_classes(qn_comparing *self, const qn_trees *patterns);

#endif
