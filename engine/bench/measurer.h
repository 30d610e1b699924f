/* Measures single cases of a property, by the first target that they give, or else by their
 * hottest block. */
#ifndef QN_BENCH_MEASURER_H
#define QN_BENCH_MEASURER_H

#include "compare/estimate.h"
#include "run/trial.h"

typedef struct qn_measurer {
    qn_runner runner;
    qn_findings *findings; /* these get the count of cases, and any verdict */
    bool has_target;
    uint64_t target;
    bool minimized;

    /* Of the last case. */
    qn_tree record;
    qn_outcome outcome;
} qn_measurer;

void qn_measurer_init(qn_measurer *measurer, const qn_setup *setup, qn_findings *findings);
void qn_measurer_release(qn_measurer *measurer);

/* Whether no case has given a verdict, and there has been no interrupt. */
bool qn_measurer_goes_on(qn_measurer *measurer);

/* The case's utility, or NaN if it has none. */
double qn_measurer_measure(qn_measurer *measurer, const qn_input *input);

/* Replays a case twice, and if those differ, several times more. */
qn_estimate qn_measurer_measure_well(qn_measurer *measurer, const qn_tree *tree, uint64_t size);

#endif
