/* The one live line, on standard error if that is a terminal. Logs never get it. */
#ifndef QN_CLI_LIVE_H
#define QN_CLI_LIVE_H

#include "exec/runner.h"

/* Whether it is one that takes escape sequences. */
bool qn_is_terminal(int descriptor);

/* Whether it is time to show a line: ten times a second, and not in the first moments of some work.
 */
bool qn_live_is_due(double started_ms);
/* Cuts the line to the terminal's width, and releases it. */
void qn_live_show(qn_text *line);
void qn_live_clear(void);

/* Shows how a trial is going, if that is due. */
extern qn_progress_callback qn_live_progress;

/* Adds ", 12 s left", from the share of the work that is done. */
void qn_text_add_time_left(qn_text *line, double started_ms, double share);

#endif
