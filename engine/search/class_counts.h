/* How many cases had each label of qn_label and qn_cover, and whether that is enough. */
#ifndef QN_SEARCH_CLASS_COUNTS_H
#define QN_SEARCH_CLASS_COUNTS_H

#include "case/execution.h"

typedef struct qn_class_count {
    qn_text label;
    bool is_command; /* of a machine: it counts calls, not cases */
    uint64_t count;
    double required; /* in percent */
} qn_class_count;

/* All zeros is empty. */
typedef struct qn_class_counts {
    QN_VEC(qn_class_count) list;
    qn_index places;
} qn_class_counts;

void qn_class_counts_add(qn_class_counts *classes, const char *label, bool is_command,
                         uint64_t count, double required);
void qn_count_classes(qn_class_counts *classes, const qn_outcome *outcome);
void qn_class_counts_merge(qn_class_counts *all, const qn_class_counts *later);
void qn_class_counts_release(qn_class_counts *classes);

/* Puts the commonest first. No more can then be added. */
void qn_class_counts_sort(qn_class_counts *classes);

typedef enum qn_coverage {
    QN_COVERED,
    QN_COVERAGE_UNCLEAR,
    QN_COVERAGE_MISSED /* and `verdict` says which label was */
} qn_coverage;

qn_coverage qn_class_counts_judge(const qn_class_counts *classes, uint64_t cases,
                                  qn_verdict *verdict);

#endif
