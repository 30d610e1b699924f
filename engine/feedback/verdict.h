/* How a case ended. */
#ifndef QN_FEEDBACK_VERDICT_H
#define QN_FEEDBACK_VERDICT_H

#include "base/text.h"

typedef enum qn_verdict_kind {
    QN_VERDICT_PASSED,
    QN_VERDICT_DISCARDED,
    QN_VERDICT_OUTSIDE_DOMAIN, /* discarded, for a neighbor's output */
    QN_VERDICT_FAILED,
    QN_VERDICT_FOUND,
    QN_VERDICT_MISUSE
} qn_verdict_kind;

/* How a case failed. */
typedef enum qn_cause {
    QN_CAUSE_ASSERTION,
    QN_CAUSE_DEADLOCK, /* or scheduled threads that spin without end */
    QN_CAUSE_SIGNAL,
    QN_CAUSE_STACK_OVERFLOW,
    QN_CAUSE_EXIT,
    QN_CAUSE_ADDRESS,
    QN_CAUSE_UNDEFINED,
    QN_CAUSE_RACE,
    QN_CAUSE_LEAK,
    QN_CAUSE_HANG,
    QN_CAUSE_MEMORY,
    /* These are of many cases together. */
    QN_CAUSE_COVERAGE,
    QN_CAUSE_GROWTH,
    QN_CAUSE_REGRESSION,
    QN_CAUSE_COUNT
} qn_cause;

enum {
    QN_FILE_BYTES = 512,
    QN_MESSAGE_BYTES = 1024
};

/* Apart from `kind`, this is set only if the case did not pass. */
typedef struct qn_verdict {
    qn_verdict_kind kind;
    qn_cause cause;
    uint64_t identity;    /* equal for two failures of the same kind at the same place */
    uint64_t code_offset; /* of a crash, in the program; or 0 */
    int line;             /* 0 if the place is not known */
    char file[QN_FILE_BYTES];
    char message[QN_MESSAGE_BYTES];
} qn_verdict;

/* `file` may be NULL. A message that is too long ends in "...". */
void qn_verdict_set(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                    const char *format, ...) QN_PRINTF_(5, 6);
void qn_verdict_vset(qn_verdict *verdict, qn_verdict_kind kind, const char *file, int line,
                     const char *format, va_list arguments) QN_PRINTF_(5, 0);

/* A failure that has no file or line. Two are the same if their causes and `detail` are. */
void qn_verdict_fail(qn_verdict *verdict, qn_cause cause, uint64_t detail, const char *format, ...)
    QN_PRINTF_(4, 5);

static inline bool qn_is_same_verdict(const qn_verdict *a, const qn_verdict *b) {
    return a->kind == b->kind && (a->kind == QN_VERDICT_PASSED || a->identity == b->identity);
}

/* Whether a case that fails so returns, and leaves its process fit for the next. */
static inline bool qn_is_survived(qn_cause cause) {
    return cause == QN_CAUSE_ASSERTION || cause == QN_CAUSE_DEADLOCK;
}

static inline bool qn_is_discard(qn_verdict_kind kind) {
    return kind == QN_VERDICT_DISCARDED || kind == QN_VERDICT_OUTSIDE_DOMAIN;
}

#endif
