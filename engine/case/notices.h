/* What a case can tell of a run that is not as its user may think. It gets to the report from any
 * process, and whatever is running the cases. */
#ifndef QN_CASE_NOTICES_H
#define QN_CASE_NOTICES_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

typedef enum qn_notice {
    QN_NOTICE_UNMETERED_WORK = 1 << 0,
    QN_NOTICE_ROUNDED_UTILITY = 1 << 1,
    QN_NOTICE_NO_LEAK_CHECK = 1 << 2,
    QN_NOTICE_TARGET = 1 << 3,
    QN_NOTICE_SAVED_FAILURE = 1 << 4, /* one has run */
    QN_NOTICE_UNSEEN_ATOMICS = 1 << 5,
    QN_NOTICE_OLDER_LEAK = 1 << 6
} qn_notice;

typedef _Atomic uint8_t qn_notices;

/* An empty set, which is shared with the processes that are forked later. It needs no release, and
 * lasts until two million more have been made. */
qn_notices *qn_notices_new(void);

/* `notices` may be NULL. */
static inline void qn_give_notice(qn_notices *notices, qn_notice notice) {
    if (notices != NULL && (atomic_load_explicit(notices, memory_order_relaxed) & notice) == 0) {
        *notices |= (uint8_t)notice;
    }
}

#endif
