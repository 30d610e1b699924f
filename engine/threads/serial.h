/* Whether calls that overlapped are linearizable. */
#ifndef QN_THREADS_SERIAL_H
#define QN_THREADS_SERIAL_H

#include "state/machine.h"

enum {
    QN_MOST_PARALLEL_CALLS = 12
};

/* Sets of calls have a bit for each. */
typedef struct qn_past_call {
    qn_machine_call call;
    uint32_t after; /* those that had returned when it began */
} qn_past_call;

typedef struct qn_past_calls {
    qn_past_call calls[QN_MOST_PARALLEL_CALLS];
    size_t len;
    uint32_t returned;
} qn_past_calls;

/* If there is one, the model becomes what that order makes of it. */
bool qn_find_serial_order(qn_running *run, const qn_past_calls *history, void *model, size_t size);

#endif
