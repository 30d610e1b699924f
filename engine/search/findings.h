/* What one exploration of a property found: a search, or a run of random cases. */
#ifndef QN_SEARCH_FINDINGS_H
#define QN_SEARCH_FINDINGS_H

#include "archive/archive.h"
#include "archive/front.h"
#include "search/class_counts.h"
#include "search/history.h"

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
    double work;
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
    qn_archive archive;
    qn_front front;
    qn_class_counts classes;
    qn_histories histories; /* of the first few searches, if those are kept */
    double temperature;     /* as it is now, for a report of progress */
    double slowest_ms;      /* roughly, of the cases that ended; 0 if none was seen to be slow */
    bool used_saved_cases;  /* so that the seed alone does not repeat it */
    qn_text remarks;        /* lines for the report */

    /* The case that gave the verdict. */
    qn_verdict verdict;
    qn_tree tree;
    uint64_t size;
} qn_findings;

/* A remark that begins so says that the run did less than it was asked to, though its verdict
 * stands. */
#define QN_WARNING "warning: "
/* One that begins so says that a pass might be false, and so takes it back. */
#define QN_UNCHECKED "not checked: "

/* The first line of some remarks that has such a beginning, after those words; or NULL. */
const char *qn_first_remark(const qn_text *remarks, const char *beginning);

static inline const char *qn_first_warning(const qn_text *remarks) {
    return qn_first_remark(remarks, QN_WARNING);
}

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
