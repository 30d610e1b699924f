/* What a piece of code costs. Draw the input first, so that making it is not counted:
 *
 *     qn_meter_start();
 *     sort(xs.items, xs.len);
 *     qn_maximize(qn_meter_stop().blocks);
 *
 * Meters count the calling thread, and do not nest. docs/meters.md says which to choose. */
#ifndef QUENCH_METER_H
#define QUENCH_METER_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* A meter that is unavailable reads NaN. To give that as a utility is an error that says why. */
typedef struct qn_cost {
    double wall_ns;
    double cpu_ns;
    double blocks;      /* run in code that is built with -fsanitize-coverage=trace-pc */
    double allocations; /* by malloc and its kin */
    double peak_heap;   /* in bytes asked for, beyond what was in use at the start */
    double peak_stack;  /* likewise; only after qn_meter_start_with_stack */
} qn_cost;

QN_API_ void qn_meter_start(void);
/* This paints the stack, which takes some tenths of a millisecond. */
QN_API_ void qn_meter_start_with_stack(void);
/* This counts all the threads of the process, and in cpu_ns the child processes that are waited for
 * too. Only one such meter may run at a time. */
QN_API_ void qn_meter_start_with_threads(void);
QN_API_ qn_cost qn_meter_stop(void);

/* Why a reading, or what was computed from one, is NaN; NULL if no meter is the cause. */
QN_API_ const char *qn_why_unavailable(double reading);

/* Targets for code that is built to count blocks. Call one anywhere in a targeted property. */

/* Reach code that no case has reached. */
QN_API_ void qn_maximize_coverage(void);
/* Run each block as often as possible, which finds hot spots that the total hides. */
QN_API_ void qn_maximize_hot_spots(void);

QN_END_DECLS_

#endif
