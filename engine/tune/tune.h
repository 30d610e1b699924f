/* The study that races configurations. */
#ifndef QN_TUNE_TUNE_H
#define QN_TUNE_TUNE_H

#include "tune/race.h"

typedef struct qn_tune_request {
    const qn_overrides *overrides;
    const qn_source *grid; /* NULL for ours */
    uint64_t budget;
    size_t jobs;
    void (*show_progress)(const qn_race *race); /* may be NULL */
} qn_tune_request;

/* Its result has the race's figures, or else is that of the first search to fail. The trial's
 * `study_context` is a qn_tune_request. */
qn_result *qn_study_tune(const qn_trial *trial);

#endif
