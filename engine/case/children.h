/* The processes that a case forks. One that fails an assertion fails the case, and none goes on to
 * the next case. */
#ifndef QN_CASE_CHILDREN_H
#define QN_CASE_CHILDREN_H

#include "feedback/verdict.h"

/* All zeros is none. */
typedef struct qn_children {
    struct qn_mailbox *mailbox; /* NULL until a case has forked */
    bool is_child;              /* this process is one */
    bool has_forked;            /* this case */
    bool linger;                /* one has outlived its case */
    int pipe[2];                /* whose writing end each child holds */
} qn_children;

/* From now on, the running case hears of its forks. */
void qn_children_watch(void);

/* In a child. Only a failure or a misuse is told. */
void qn_children_tell_parent(qn_children *children, const qn_verdict *verdict);

/* At the end of a case that has a mailbox. In a child, it does not return. */
void qn_children_end_case(qn_children *children, qn_verdict *verdict);

void qn_children_release(qn_children *children);

#endif
