/* Many trials, spread over jobs. The unit of work is one exploration, or one conclusion. Findings
 * are merged in the order of their explorations, so the number of jobs changes no result. */
#ifndef QN_RUN_CAMPAIGN_H
#define QN_RUN_CAMPAIGN_H

#include "base/wire.h"
#include "run/trial.h"

typedef struct qn_campaign {
    const qn_trial *trials;
    size_t jobs;

    /* Sees each exploration that counts, in its trial's order. May be NULL. */
    void (*explored)(struct qn_campaign *self, size_t trial, uint64_t index,
                     const qn_findings *findings);
    /* Runs in the job that concluded the trial, and writes what `deliver` reads. */
    void (*pack)(struct qn_campaign *self, size_t trial, qn_result *result, qn_wire *packed);
    /* Runs for each trial in order, with what its jobs wrote to their standard streams. After an
     * interrupt, the trials that had not begun are left out. */
    void (*deliver)(struct qn_campaign *self, size_t trial, qn_wire *packed, const qn_text *output);
} qn_campaign;

/* Runs the trials from `first` up to `end`. */
void qn_campaign_run(qn_campaign *campaign, size_t first, size_t end);

#endif
