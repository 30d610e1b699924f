/* What threads that run no case say: verdicts, notes and targets. If the process has just one
 * running case, they are its own, and it takes them as it ends. */
#ifndef QN_CASE_THREADS_H
#define QN_CASE_THREADS_H

#include "case/running.h"

extern struct qn_thread_state {
    atomic_uint messages;       /* so far */
    qn_running *_Atomic latest; /* the running case, or NULL */
    atomic_bool has_overlap;    /* cases have run in several threads at once */
    atomic_uint runners;
} qn_threads;

/* Each says on standard error that `function` was called outside a property, if it was. */
void qn_post_verdict(const char *function, const qn_verdict *verdict);
void qn_post_note(const char *format, va_list arguments) QN_PRINTF_(1, 0);
void qn_post_target(const char *function, const char *label, double score, bool minimized);

/* For the thread of a case, while that is still running. */
void qn_take_messages(qn_running *run);

static inline void qn_threads_begin_case(qn_running *run) {
    if (atomic_load_explicit(&qn_threads.latest, memory_order_relaxed) != run->outer) {
        qn_threads.has_overlap = true;
    }
    atomic_store_explicit(&qn_threads.latest, run, memory_order_release);
}

static inline void qn_threads_end_case(const qn_running *run) {
    atomic_store_explicit(&qn_threads.latest, run->outer, memory_order_release);
}

/* target.c */
void qn_give_target(const char *function, const char *label, double score, bool minimized);

#endif
