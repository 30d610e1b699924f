/* `bench`: the costs of random cases, beside the worst that a search finds. */
#ifndef QN_BENCH_BENCH_H
#define QN_BENCH_BENCH_H

#include "run/trial.h"

/* What an earlier `bench` found for a property. */
typedef struct qn_baseline {
    const char *path;
    double threshold;         /* the share by which a cost may get worse */
    const qn_result *earlier; /* NULL if it has no figures of this property */
} qn_baseline;

/* The trial's `study_context` is a qn_baseline, or NULL. */
qn_result *qn_study_bench(const qn_trial *trial);

#endif
