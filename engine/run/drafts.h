/* Has a failure in the store from the moment that it is found, and ever simpler as it is shrunk. */
#ifndef QN_RUN_DRAFTS_H
#define QN_RUN_DRAFTS_H

#include "run/trial.h"

typedef struct qn_drafts {
    qn_progress_callback callback; /* saves now and then, and passes the progress on */
    const qn_trial *trial;
    const qn_findings *findings;
    qn_text path;
    double due_ms;
} qn_drafts;

/* Both save the findings' case, if that is a failure that the trial is to keep. The last draft
 * stays, until the whole file takes its place. */
void qn_drafts_begin(qn_drafts *drafts, const qn_trial *trial, const qn_findings *findings);
void qn_drafts_end(qn_drafts *drafts);

#endif
