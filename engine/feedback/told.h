/* Places in the code of a subject that runs in another process, and tells us of them. Each has an
 * id as a block does, made from its name, so all runs and all processes agree on it. */
#ifndef QN_FEEDBACK_TOLD_H
#define QN_FEEDBACK_TOLD_H

#include "base/memory.h"
#include "platform/symbols.h"

typedef struct qn_told_count {
    uint64_t id;
    double count;
} qn_told_count;

/* What such a subject says of one run. */
typedef struct qn_told {
    QN_VEC(qn_told_count) counts; /* each place at most once */
    double total;
    QN_VEC(qn_told_count) samples; /* milliseconds */
    QN_VEC(uint64_t) callers;      /* of the traced place, or of most samples; the nearest first */
    double cpu_ns;
    /* Nominal nanoseconds. */
    double work_per_count; /* 0 if it counts nothing */
    double overhead;
} qn_told;

/* Call this before any worker is forked. */
void qn_expect_told_places(void);
bool qn_has_told_places(void);

/* Returns its id. Names past some 200,000 are not kept. */
uint64_t qn_tell_place(const char *function, const char *file, int line);
/* Returns false for any other id. */
bool qn_find_told_place(uint64_t id, qn_symbol *symbol);

void qn_told_release(qn_told *told);

#endif
