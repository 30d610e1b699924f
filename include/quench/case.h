/* The running case: its size, its notes and its memory.
 *
 * These, the draws, the verdicts and the targets all work from a helper or a comparator. Verdicts,
 * notes and targets work from the case's other threads too, where the rest make the property an
 * error. Called outside any case, they say so on standard error and do nothing. */
#ifndef QUENCH_CASE_H
#define QUENCH_CASE_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* Grows from 0 to `.max_size` over a random run, is `.max_size` in a search, and is n when growth
 * is measured. */
QN_API_ size_t qn_size(void);

/* Adds a line to the report. It is formatted for the final case only, so it costs next to nothing.
 */
QN_API_ void qn_note(const char *format, ...) QN_PRINTF_(1, 2);

/* The most bytes of one attachment. */
#define QN_MAX_ATTACHMENT (1 << 27)

/* Has the bytes written to a file beside the saved case, if this is the final case, even if it then
 * crashes. For any other it costs next to nothing. The report gives the file's path. */
QN_API_ void qn_attach(const char *file_name, const void *bytes, size_t len);

/* Zeroed memory, aligned for any type, that lives until the case ends. */
QN_API_ void *qn_alloc(size_t bytes);

/* Calls `fn(arg)` however the case ends, the last deferred first. The property's own variables are
 * gone by then: `arg` must point at the heap or at qn_alloc's memory. */
QN_API_ void qn_defer(void (*fn)(void *arg), void *arg);
/* Takes back the last qn_defer of this function and argument, once something else owns `arg`. */
QN_API_ void qn_undefer(void (*fn)(void *arg), void *arg);

QN_END_DECLS_

#endif
