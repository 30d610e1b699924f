/* Finding the case that leaks, under LeakSanitizer. Its check is slow, so that runs only after a
 * case in which the heap has grown. One thread of a process may use this. */
#ifndef QN_EXEC_LEAKS_H
#define QN_EXEC_LEAKS_H

#include "case/running.h"
#include "search/findings.h"

/* Returns false if the program has no LeakSanitizer that can work, and then the rest must not be
 * called. */
bool qn_leaks_watch(qn_notices *notices);

void qn_leaks_begin_case(void);
/* Fails a case that has passed and leaked. What any other case has leaked is forgiven, since it was
 * left by longjmp. */
void qn_leaks_end_case(qn_running *run, qn_verdict *verdict);
/* A case can lose what an earlier one kept, without growing the heap. This looks for that, and
 * fails findings that have no verdict yet. It may be called even if leaks are not watched. */
void qn_leaks_end_exploration(qn_findings *findings);

/* From now on, no case of this program is checked, and no leak of its thread is reported at exit.
 */
void qn_leaks_ignore(void);

#endif
