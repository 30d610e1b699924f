/* Limits and crashes for cases that run in the program's own process, where no parent watches them.
 * The process cannot go on after such a case, so all that is left to do is to report it. */
#ifndef QN_EXEC_WATCHDOG_H
#define QN_EXEC_WATCHDOG_H

#include "exec/runner.h"

/* Reports the case that is running, whose record is still open, and returns the exit status. It may
 * be called on any thread. */
typedef int qn_last_report(const qn_verdict *verdict, const qn_running *run);

/* Watches every later case of this process, with the setup's limits. A second call replaces the
 * first. A signal that has a handler already keeps it. Returns false if no thread can be made. */
bool qn_watchdog_start(const qn_setup *setup, qn_last_report *report);

/* These do nothing unless it has been started. */
void qn_watchdog_begin_case(const qn_running *run);
void qn_watchdog_end_case(void);

#endif
