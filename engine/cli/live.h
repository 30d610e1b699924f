/* The one live line, on standard error if that is a terminal. Logs never get it. */
#ifndef QN_CLI_LIVE_H
#define QN_CLI_LIVE_H

#include "base/text.h"

/* Whether it is time to show a line: ten times a second, and not in the first moments of some work.
 */
bool qn_live_is_due(double started_ms);
/* Cuts the line to the terminal's width, and releases it. */
void qn_live_show(qn_text *line);
void qn_live_clear(void);

/* Adds ", 12 s left", from the share of the work that is done. */
void qn_text_add_time_left(qn_text *line, double started_ms, double share);

#endif
