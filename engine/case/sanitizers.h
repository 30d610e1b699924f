/* Sanitizers' reports, as verdicts. Each may be called only from its sanitizer's hook. */
#ifndef QN_CASE_SANITIZERS_H
#define QN_CASE_SANITIZERS_H

#include "feedback/verdict.h"

void qn_describe_address_error(qn_verdict *verdict);
void qn_describe_undefined_behavior(qn_verdict *verdict);

/* From now on, a report after which the program goes on fails the running case. */
void qn_sanitizers_watch(void);
/* The callback runs before a sanitizer ends the process, which is then never with the status 0. */
void qn_on_sanitizers_death(void (*callback)(void));

/* Why the program's sanitizer rules out any run, or NULL. It must be the first thing that is asked.
 */
const char *qn_unsupported_sanitizer(void);

#endif
