/* One run of a property, seen from outside: an input goes in; a recorded tree and an outcome come
 * out. The search and the shrinker know a property only as a qn_executor. */
#ifndef QN_CASE_EXECUTION_H
#define QN_CASE_EXECUTION_H

#include "case/printed.h"
#include "choice/tree.h"
#include "feedback/outcome.h"

typedef enum qn_mode {
    QN_MODE_REPLAY,  /* gaps get the simplest values */
    QN_MODE_RANDOM,  /* gaps get random values */
    QN_MODE_TYPICAL, /* gaps get uniform values, and the greatest lengths */
    QN_MODE_SEARCH   /* as at random, and neighbors and qn_fixed apply */
} qn_mode;

/* What is recorded of a text of a language, besides the text. */
typedef enum qn_spelling_use {
    QN_WITH_DERIVATION,
    QN_WITH_PUMPS, /* and the derivation */
    QN_TEXT_ALONE  /* if that is what is proposed */
} qn_spelling_use;

typedef struct qn_input {
    const qn_tree *proposal; /* may be NULL */
    qn_mode mode;
    uint64_t seed; /* for the gaps */
    uint64_t size;
    double reach;       /* how far towards its maximum a fresh length may go, from 0 to 1 */
    uint32_t start;     /* which value of qn_starting_from to use, from 1; 0 for none */
    uint64_t candidate; /* which to ask of a user's shrinker, if the proposal calls one */
    uint64_t traced;    /* the block whose callers a final case prints; 0 for none */
    uint64_t
        most_bytes; /* if not 0, a text of words loses those past this, down to its least length */
    qn_profiling profiling;
    qn_spelling_use spelling;
    bool is_timed;          /* its outcome gets `metered_ns`, if it counts blocks */
    bool notes_comparisons; /* as the cases of a search always do */

    bool is_guided; /* it gives features for its assertions and its coverage, unasked */

    /* In an exploration only. */
    qn_chances chances; /* that earlier cases suggest it will have */
    uint64_t held_seed; /* the same for all of it */
    uint64_t step;
    double temperature;
} qn_input;

/* The names under which a case draws its threads' turns, and the allocations that fail. */
#define QN_SCHEDULE "schedule"
#define QN_FAILING_ALLOCATIONS "failing_allocations"

/* What the next input of an exploration gets as its `chances`. A case with a failure stops
 * early, so the figures fall only slowly. */
static inline qn_chances qn_usual_chances(qn_chances before, const qn_outcome *outcome) {
    const qn_chances *had = &outcome->chances;
    return (qn_chances){
        QN_MAX(before.allocations - before.allocations / 16, had->allocations),
        QN_MAX(before.switch_points - before.switch_points / 16, had->switch_points),
        QN_MAX(before.threads, had->threads)};
}

/* The input that runs a recorded tree, or an edit of one, with nothing left to chance. */
static inline qn_input qn_replay_of(const qn_tree *tree, uint64_t size) {
    return (qn_input){.proposal = tree, .mode = QN_MODE_REPLAY, .size = size, .reach = 1};
}

typedef struct qn_executor {
    /* Overwrites `record` and `outcome`. `printed` is NULL for all but a final case. */
    void (*execute)(struct qn_executor *self, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed);
} qn_executor;

/* The start of an executor that does its work by way of another. */
typedef struct qn_stage {
    qn_executor executor;
    qn_executor *inner;
} qn_stage;

#endif
