/* The parts of a conclusion, which confirmation.c and the studies use too. */
#ifndef QN_RUN_CONCLUSION_H
#define QN_RUN_CONCLUSION_H

#include "run/trial.h"

typedef struct qn_conclusion {
    const qn_trial *trial;
    qn_result *result;
    qn_findings *findings; /* the result's */
    qn_runner runner;

    /* Of the case that was shown last. */
    qn_tree record;
    qn_outcome outcome;
} qn_conclusion;

/* A result that has passed, and shows no case yet. It takes the findings, and leaves them empty. */
qn_result *qn_result_of(const qn_trial *trial, qn_findings *findings);
/* Gives a verdict with no place of its own the property's. */
void qn_result_place(qn_result *result, const qn_property *property);
void qn_trial_show(const qn_trial *trial, const qn_tree *tree, uint64_t size,
                   qn_reported_case *reported);

/* Replays a case into a reported case. */
void qn_conclusion_show(qn_conclusion *self, qn_input replay, qn_reported_case *reported);

/* A job with the trial's limits, and as yet no case. */
qn_shrinking qn_conclusion_shrinking(qn_conclusion *self, uint64_t default_runs);
/* Runs the job, and notes in the reported case what it took. */
void qn_shrink_reported(qn_reported_case *reported, qn_shrinking *job);

/* Adds the warnings that a result calls for, and takes back a pass that they rule out: review.c. */
void qn_review(const qn_trial *trial, qn_result *result);

/* Adds the property's other failures to a result that has one: keep_going.c. */
void qn_keep_going(const qn_trial *trial, qn_result *result);

/* Adds to the final case, which is shrunk, what matters in it. It takes at most so many runs:
 * explanation.c. Returns whether it took any. */
bool qn_explain(qn_conclusion *self, uint64_t most_runs, qn_text *lines);

/* For a failure, or for what QN_EXISTS looked for: confirmation.c. */
void qn_conclude_verdict(qn_conclusion *self);

#endif
