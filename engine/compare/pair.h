/* Two versions of a subject as one property. docs/compare.md says what is judged.
 *
 * In the hunt, a case's counts are those by which the versions differ. So what both have looks
 * flat, and the hunt's effort goes to what has changed. Meanwhile each case is weighed, and the
 * inputs that differ most are kept for each function. */
#ifndef QN_COMPARE_PAIR_H
#define QN_COMPARE_PAIR_H

#include "case/running.h"
#include "compare/estimate.h"
#include "exec/outside.h"

typedef enum qn_side {
    QN_OLD,
    QN_NEW_SIDE,
    QN_SIDES
} qn_side;

typedef enum qn_pair_mode {
    QN_PAIR_DIFFERENCE, /* it fails if only the new one does */
    QN_PAIR_RATIO,      /* the same, but its target is the ratio of their costs */
    QN_PAIR_OLD,
    QN_PAIR_NEW,
    QN_PAIR_SHRINKING /* it fails if it has the wanted shift, and otherwise passes */
} qn_pair_mode;

typedef enum qn_shift {
    QN_SLOWER,   /* in code that the old version ran, or whose caller it ran */
    QN_NEW_WORK, /* in any other code, or on an input that the old version gave up on */
    QN_FASTER,
    QN_SHIFTS
} qn_shift;

/* What the two versions make of one input. */
typedef struct qn_weighing {
    double costs[QN_SIDES];
    /* How many times costlier the input is, or cheaper, for sure and beyond a fixed cost. Of new
     * work, that is only if it passes the threshold; and then its cost for each byte. */
    double scores[QN_SHIFTS];
    double ratios[2];              /* by time, the interval of the new cost over the old */
    uint64_t functions[QN_SHIFTS]; /* that gained or lost the most; their keys */
    uint64_t places[QN_SHIFTS];    /* the hottest in each, or 0 */
} qn_weighing;

enum {
    QN_LEADS = 12, /* for each shift */
    QN_LEAD_BYTES = 1 << 20
};

/* The input with the highest score for one function. */
typedef struct qn_lead {
    uint64_t function;
    double score;
    size_t len;
    char bytes[QN_LEAD_BYTES];
} qn_lead;

/* All workers share it. */
typedef struct qn_pair_board {
    atomic_flag is_busy;
    qn_lead leads[QN_SHIFTS][QN_LEADS];
    double costliest_byte; /* of the old version, in inputs too small for a quadratic to matter */
    bool has_accepted;
    bool has_regression;                  /* some lead is past the threshold */
    char fixed_failure[QN_MESSAGE_BYTES]; /* one that only the old version has */
    uint64_t old_faults[QN_LEADS];        /* the identities of its failures that have a place */
    size_t old_fault_count;
    uint64_t stuck_start; /* the hash of an input's start, on which the old one hung */
    size_t stuck_len;
} qn_pair_board;

typedef struct qn_function_costs {
    uint64_t key; /* of its name, so that it may move */
    uint64_t turn;
    double own[QN_SIDES];
    double fixed[QN_SIDES];
    qn_told_count hottest[QN_SIDES];
    size_t caller; /* among the functions; QN_ABSENT until it is traced, and itself for none */
} qn_function_costs;

typedef struct qn_version_pair {
    /* The caller sets these, and opens both sides. */
    qn_outside *sides[QN_SIDES];
    /* As qn_outside_ask does. */
    const qn_reply *(*ask)(struct qn_version_pair *pair, qn_side side, const qn_question *question);
    qn_outside_cost cost;
    double threshold; /* a share */

    qn_pair_mode mode;
    qn_shift wanted_shift; /* in shrinking, these three */
    uint64_t wanted_function;
    double wanted_score;
    qn_pair_board *board;
    double empty_costs[QN_SIDES];
    double sample_byte; /* by time, what one of the samples costs the old version; or 0 */

    /* Of this process, and its last input. */
    qn_text input;
    double work; /* that it has taken */
    uint64_t turn;
    QN_VEC(qn_function_costs) functions;
    QN_VEC(uint32_t) running; /* those that either side ran */
    qn_index by_key;
    qn_index by_place;
    qn_told told; /* as it is passed on */
} qn_version_pair;

static inline bool qn_pair_counts(const qn_version_pair *pair) {
    return pair->cost == QN_COST_BLOCKS;
}

/* pair.c */

/* For the property's body. */
void qn_pair_run(qn_version_pair *pair, qn_running *run, const void *input, size_t len);
void qn_pair_release(qn_version_pair *pair);

/* Adds the work to the pair's. Any cost that is missing is a misuse. */
const qn_reply *qn_pair_ask(qn_version_pair *pair, qn_side side, const qn_question *question);
/* Runs both, and gives their costs. Returns false if either did not pass. With counts, it fills in
 * the functions. */
bool qn_pair_measure(qn_version_pair *pair, const void *input, size_t len, double costs[QN_SIDES]);
/* Fills them in from the last replies. */
void qn_pair_tally(qn_version_pair *pair);
/* The function of a place, among those. */
size_t qn_function_at(qn_version_pair *pair, uint64_t place);

/* Whether a failure of the new version is one of the old version's, on an input that the old one
 * stopped reading before it got there. */
bool qn_is_shared_fault(const qn_version_pair *pair, const qn_verdict *failure);

/* weigh.c */

/* Sets `sample_byte`. */
void qn_time_samples(qn_version_pair *pair, const qn_texts *samples);

/* The start of an input that costs the old version as much as the whole does. */
size_t qn_len_that_old_reads(qn_version_pair *pair, const void *input, size_t len);

/* By time, it takes up to so many readings of each. All scores are 0 if either side fails. */
qn_weighing qn_weigh(qn_version_pair *pair, const void *input, size_t len, size_t readings);
/* For the input that has just been measured: weighs it if it may be a lead, and keeps it if it is.
 * Returns its score for QN_SLOWER, or a guess at that. */
double qn_note_input(qn_version_pair *pair, const void *input, size_t len,
                     const double costs[QN_SIDES]);

#endif
