/* A property whose growth is studied: what its costs are like, what its patterns can be made of,
 * and how long the study may take. */
#ifndef QN_STUDY_SUBJECT_H
#define QN_STUDY_SUBJECT_H

#include "pattern/pattern.h"
#include "run/revisit.h"
#include "study/gauge.h"

typedef struct qn_subject {
    qn_progress_callback progress; /* it adds the study's figures for the trial's own */
    const qn_trial *trial;
    qn_gauge gauge;       /* its meter has the model of the costs */
    qn_findings findings; /* of all the study's cases; it keeps none but one that gives a verdict */
    QN_VEC(qn_findings) failures; /* one of each kind, set aside so that the study can go on */
    qn_growth bound;              /* what grows faster is a finding */
    QN_VEC(uint64_t) labels;      /* that are maximized */
    qn_space space;
    qn_trees starts; /* the patterns of qn_starting_from's values */

    double effort; /* the scale of all budgets of work */
    double started_ms;
    double limit_ms;
    bool has_own_limit; /* otherwise that is only a backstop */
    bool was_cut_short; /* by the backstop */
    uint64_t searches;
    double quickest_ms; /* of the first cases */

    size_t family_count;
    size_t blocks_reached;
} qn_subject;

/* It runs a few cases, which may end the findings. Sizes go up to `least_max_size` at least. */
qn_subject *qn_subject_new(const qn_trial *trial, uint64_t least_max_size);
void qn_subject_free(qn_subject *subject);

/* The time that is left of a share of the limit. If there is none, it notes that. */
double qn_subject_time_left(qn_subject *subject, double share);

/* A plan for the next search. */
qn_plan qn_subject_plan(qn_subject *subject, double max_work, double most_ms);
/* Makes the search with a short timeout, in so many jobs at once, each with a seed of its own. Only
 * their archives are not merged into the findings. */
void qn_subject_search(qn_subject *subject, const qn_plan *plan, size_t jobs, qn_archive *archive);

/* Whether a case that takes too long or too much is among the failures. */
bool qn_has_hung(const qn_subject *subject);

/* Whether the findings have a case that took too long or too much, as a steep cost may explain. */
bool qn_has_outsized_case(const qn_subject *subject);
/* These let the findings go on after a failure. The first hands its case over, unless `tree` is
 * NULL. */
void qn_dismiss_failure(qn_subject *subject, qn_tree *tree);
void qn_set_failure_aside(qn_subject *subject);

/* Makes a proposal whose first text or bytes are these. Returns false if no case draws any. */
bool qn_case_of_bytes(qn_executor *executor, const qn_text *bytes, qn_tree *proposal);

#endif
