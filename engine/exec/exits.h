/* With no worker: turns a case's call of exit() into a failure, so that the run goes on to its
 * verdict. */
#ifndef QN_EXEC_EXITS_H
#define QN_EXEC_EXITS_H

/* They nest. */
void qn_exits_catch(void);
void qn_exits_release(void);

#endif
