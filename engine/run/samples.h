/* Running each sample of the corpus, whole, before any new case and whatever the budget. */
#ifndef QN_RUN_SAMPLES_H
#define QN_RUN_SAMPLES_H

#include "run/trial.h"

/* A sample that fails ends the findings, and so does a corpus that is meant for a property which
 * cannot take it. Otherwise their remarks say what ran. */
void qn_check_samples(const qn_trial *trial, qn_findings *findings);
/* The same, by way of the caller's executor. */
void qn_run_samples(const qn_trial *trial, qn_executor *executor, qn_findings *findings);

/* The qn_size() of a sample's case, which leaves room for all of it. */
uint64_t qn_size_for_sample(const qn_trial *trial, const qn_text *bytes);
/* Whether the nth text or bytes of a record are these. */
bool qn_has_sample(const qn_tree *record, uint32_t nth, const qn_text *bytes);

#endif
