/* Naming a death, so that shrinking can stay with one bug. */
#ifndef QN_EXEC_DEATH_H
#define QN_EXEC_DEATH_H

#include "exec/shared_memory.h"

/* In the parent, before its first worker: does the slow part of qn_death_catch. */
void qn_death_prepare(void);

/* In a worker. From now on a fatal signal, exit() or a sanitizer's report leaves crash record on
 * the shared memory and ends the process: at once, or with `lets_report` after the sanitizer has
 * had its say.
 */
void qn_death_catch(qn_shared_memory *shared, bool lets_report);

/* Has workers leave that signal's handler as they inherit it. */
void qn_death_spare_handler(int number);

/* Whether it is one of the signals by which code crashes. */
bool qn_is_fatal_signal(int number);
/* The verdict for one of those. */
void qn_judge_signal(qn_verdict *verdict, int number, bool is_through_null);

/* In the parent, for a worker that died without crash record. `status` is as waitpid gives it. */
void qn_death_explain(int status, qn_verdict *verdict);

/* Gives a verdict that knows only its place in the program's code a function, a file and a line. */
void qn_death_locate(qn_verdict *verdict);

#endif
