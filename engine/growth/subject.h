/* A property whose growth is studied: an input goes in, and a verdict, costs and perhaps counts by
 * place come out. A failure is kept as a finding, and ends nothing. */
#ifndef QN_GROWTH_SUBJECT_H
#define QN_GROWTH_SUBJECT_H

#include "growth/cost.h"
#include "pattern/pattern.h"
#include "run/revisit.h"
#include "run/trial.h"

/* A cost that the property maximizes. */
typedef struct qn_cost_label {
    uint64_t id;
    qn_text name;
    bool is_noisy;
    bool is_blocks; /* their total */
} qn_cost_label;

typedef struct qn_subject {
    qn_executor executor; /* of single cases; it counts them, and gives their work */
    qn_progress_callback progress;
    const qn_trial *trial;
    qn_runner runner;
    qn_tree record; /* of the last case that qn_subject_run ran */
    qn_outcome outcome;

    /* What it is like. */
    qn_signs signs;
    const qn_cost_kind *cost;
    QN_VEC(qn_cost_label) labels;
    qn_space space;
    qn_trees starts; /* the patterns of qn_starting_from's values */

    /* What is asked of it. */
    qn_growth bound;
    uint64_t farthest_size; /* that an unclear cost is followed to */
    double effort;          /* the scale of all budgets of work */
    /* Whether the run is sure to fail. For the gate, that is `has_new_family`. */
    const bool *has_failed;
    double confirming_work; /* after which a hunt that has failed ends */
    double started_ms;
    double limit_ms; /* INFINITY if the budgets are of work */

    /* What has come of it. */
    qn_findings findings;         /* only a misuse or an interrupt ends them */
    QN_VEC(qn_findings) failures; /* one of each kind */
    qn_texts drafts;              /* the file of each, or an empty text */
    qn_verdict explained;         /* a kind of failure that a new family of amounts accounts for */
    qn_index patterned;           /* the identities of failures whose patterns have been shown */
    bool has_hung;
    uint64_t searches;
    _Atomic uint64_t *patterns; /* that were tried and valid; shared with workers */
    double exploring_ms;        /* the CPU time of all its explorations */
    size_t family_count;
    bool has_new_family; /* one that is not accepted */
    size_t blocks_reached;
} qn_subject;

/* It runs a few cases, which may end the findings. Sizes go up to `least_max_size` at least. */
qn_subject *qn_subject_new(const qn_trial *trial, uint64_t least_max_size);
void qn_subject_free(qn_subject *subject);

/* Shows a new family at once, to a user who is watching. */
void qn_announce_family(const qn_subject *subject, const qn_slow_family *family);

/* Whether there has been no misuse and no interrupt. */
bool qn_subject_goes_on(qn_subject *subject);
/* Of a share of the time limit. */
double qn_subject_time_left(const qn_subject *subject, double share);

/* Runs a case, and returns whether it passed. It leaves a failure to the caller, and takes a case
 * for hung after `cutoff_ms` if that is sooner than its timeout. */
bool qn_subject_try(qn_subject *subject, const qn_input *input, double cutoff_ms,
                    qn_printed *printed);
/* The same with the property's own timeout, and a failure is kept. */
bool qn_subject_run(qn_subject *subject, const qn_input *input);
/* Whether one of this kind has been kept or explained. */
bool qn_has_failure(const qn_subject *subject, const qn_verdict *verdict);
void qn_keep_failure(qn_subject *subject, const qn_verdict *verdict, const qn_tree *record,
                     uint64_t size);

/* For one that a family turns out to explain. The last takes its place. */
void qn_forget_failure(qn_subject *subject, size_t nth);

/* Whether a failure is of a case that took too long or too much, as a steep cost may explain. */
static inline bool qn_is_over_a_limit(const qn_verdict *verdict) {
    return verdict->kind == QN_VERDICT_FAILED &&
           (verdict->cause == QN_CAUSE_HANG || verdict->cause == QN_CAUSE_MEMORY);
}

/* A plan with a seed of its own, and no limits but the subject's. */
qn_plan qn_subject_plan(qn_subject *subject);
/* Explores in so many workers at once, each with a seed of its own and with a cutoff. It adds the
 * cases to the subject's findings, and gives each worker's own to `found`, which has room for them.
 */
void qn_subject_explore(qn_subject *subject, const qn_plan *plan, double cutoff_ms, size_t jobs,
                        qn_findings *found);

/* A stage that gives each outcome its work, as a kind of cost reckons it. */
typedef struct qn_work_meter {
    qn_stage stage;
    const qn_subject *subject;
    const qn_cost_kind *cost;
    uint64_t most_bytes; /* for each input, unless it is 0 */
} qn_work_meter;

qn_work_meter qn_work_meter_of(const qn_subject *subject, const qn_cost_kind *cost,
                               qn_executor *inner);

/* signs.c: runs some typical cases, and fills in the signs, the kind of cost and the labels. */
void qn_read_signs(qn_subject *subject, uint64_t max_size);

/* Makes a proposal whose first text or bytes are these. Returns false if no case draws any. */
bool qn_case_of_bytes(qn_executor *executor, const qn_text *bytes, qn_tree *proposal);

#endif
