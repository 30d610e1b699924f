/* How many cases had each label of qn_label and qn_cover, and whether that is enough. */
#ifndef QN_SEARCH_SHARES_H
#define QN_SEARCH_SHARES_H

#include "choice/execution.h"

typedef struct qn_share {
    qn_text label;
    bool is_command; /* of a machine: it counts calls, not cases */
    uint64_t count;
    double required; /* in percent */
} qn_share;

/* All zeros is empty. */
typedef struct qn_shares {
    QN_VEC(qn_share) list;
    qn_index places;
} qn_shares;

void qn_shares_add(qn_shares *shares, const char *label, bool is_command, uint64_t count,
                   double required);
void qn_shares_count(qn_shares *shares, const qn_outcome *outcome);
void qn_shares_merge(qn_shares *all, const qn_shares *later);
void qn_shares_release(qn_shares *shares);

/* Puts the commonest first. No more can then be added. */
void qn_shares_sort(qn_shares *shares);

typedef enum qn_coverage {
    QN_COVERED,
    QN_COVERAGE_UNCLEAR,
    QN_COVERAGE_MISSED /* and `verdict` says which label was */
} qn_coverage;

qn_coverage qn_shares_judge(const qn_shares *shares, uint64_t cases, qn_verdict *verdict);

#endif
