/* Shrinking: edits a recorded tree towards the simplest that still does what it did. */
#ifndef QN_SHRINK_SHRINK_H
#define QN_SHRINK_SHRINK_H

#include "case/execution.h"

typedef enum qn_shrink_ending {
    QN_SHRUNK_FULLY,
    QN_SHRUNK_OUT_OF_RUNS,
    QN_SHRUNK_OUT_OF_TIME,
    QN_SHRUNK_UNTIL_INTERRUPT
} qn_shrink_ending;

typedef struct qn_shrinking {
    qn_executor *executor;
    uint64_t size;
    uint64_t max_runs;
    uint64_t max_bytes; /* of all the candidates that are run; 0 for no limit */
    double deadline_ms;
    uint32_t wandering; /* the most detours to try once the passes have stalled */

    /* The case, which is replaced by each simpler one. One that did not pass keeps the identity of
     * its verdict. One that passed keeps its score for `target`, or betters it; if a candidate
     * fails instead, that ends the work and becomes the case. */
    qn_tree *tree;
    qn_verdict *verdict;
    uint64_t target;
    double score;

    /* What it took. */
    uint64_t runs;
    uint64_t shrinks;
    uint64_t runs_to_last_shrink;
    qn_shrink_ending ending;
    bool has_broken_shrinker; /* of a user's */
} qn_shrinking;

void qn_shrink(qn_shrinking *job);

typedef struct qn_candidate_visitor {
    /* Returns whether to go on. */
    bool (*visit)(struct qn_candidate_visitor *self, const qn_tree *candidate);
} qn_candidate_visitor;

/* Visits the distinct, valid and simpler cases that shrinking would try, in its order, if none of
 * them failed. */
void qn_visit_candidates(qn_executor *executor, const qn_tree *tree, uint64_t size,
                         qn_candidate_visitor *visitor);

#endif
