/* What one exploration of a property found: a search, or a run of random cases. */
#ifndef QN_SEARCH_FINDINGS_H
#define QN_SEARCH_FINDINGS_H

#include "search/class_counts.h"
#include "search/history.h"

/* How good one case is for one target. */
typedef struct qn_rating {
    uint64_t id;
    double score;
    double spread;    /* the standard deviation of the samples */
    uint32_t samples; /* that the score is made of; 0 if the utility is not noisy */
    bool minimized;
    uint64_t step; /* that first ran the case, from 1 */
} qn_rating;

static inline double qn_utility_of(const qn_rating *rating) {
    return rating->minimized ? 0.0 - rating->score : rating->score;
}

typedef struct qn_best {
    qn_rating rating;
    qn_text label; /* empty for the plain target */
    qn_tree tree;
} qn_best;

typedef QN_VEC(qn_best) qn_bests;

void qn_bests_release(qn_bests *bests);
/* Of the best cases of blocks, keeps only a few distinct ones of the hottest, under labels for
 * people. Returns how many blocks there were. */
size_t qn_keep_hot_spots(qn_bests *bests);

enum {
    QN_DISCARD_REASONS = 4
};

typedef struct qn_discard_reason {
    uint64_t count;
    qn_verdict verdict;
} qn_discard_reason;

/* Plain data, so that it can be shared with another process. */
typedef struct qn_tally {
    uint64_t cases;
    uint64_t discards;
    uint64_t outside_domain; /* of those discards */
    uint64_t nans;
    qn_discard_reason reasons[QN_DISCARD_REASONS]; /* the first ones that were met */
} qn_tally;

typedef enum qn_ending {
    QN_ENDED_BY_BUDGET,
    QN_ENDED_BY_VERDICT, /* a failure, a find or a misuse */
    QN_ENDED_BY_LEVEL,   /* stop_at */
    QN_ENDED_BY_TIME,
    QN_ENDED_BY_INTERRUPT,
    QN_ENDED_BY_SAVED_CASE, /* which failed before any other was tried */
    QN_ENDED_BY_TARGET      /* random cases only: the body gave one, so it wants a search */
} qn_ending;

/* All zeros is empty. */
typedef struct qn_findings {
    qn_ending ending;
    qn_tally tally;
    qn_bests bests;
    qn_class_counts classes;
    qn_histories histories; /* of the first few searches, if they were followed */
    double temperature;     /* as it is now, for a report of progress */
    double slowest_ms;      /* roughly, of the cases that ended; 0 if none was seen to be slow */
    bool used_saved_cases;  /* so that the seed alone does not repeat it */
    qn_text remarks;        /* lines for the report */

    /* The case that gave the verdict. */
    qn_verdict verdict;
    qn_tree tree;
    uint64_t size;
} qn_findings;

void qn_tally_discard(qn_tally *tally, const qn_verdict *verdict, uint64_t count);

/* Takes the verdict of a case that did not pass. Returns whether it ends the exploration. */
bool qn_findings_judge(qn_findings *findings, const qn_outcome *outcome, const qn_tree *record,
                       uint64_t size);

/* Ends an exploration that has had no verdict, if it missed a share that qn_cover requires. */
qn_coverage qn_findings_judge_coverage(qn_findings *findings);

/* Moves what a later exploration found into `all`, and releases the rest of it. */
void qn_findings_merge(qn_findings *all, qn_findings *later);
/* Leaves them empty. */
void qn_findings_release(qn_findings *findings);

#endif
