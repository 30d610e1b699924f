/* Each thing that a run found wrong, with its source line: what a pull request is told. */
#ifndef QN_REPORT_ALERTS_H
#define QN_REPORT_ALERTS_H

#include "run/result.h"

typedef struct qn_alert {
    const qn_result *result;
    const char *rule;       /* a cause, or else a status */
    qn_text title;          /* one line */
    qn_text details;        /* lines */
    qn_text file;           /* from the repository's root if it is in that; or empty */
    int line;               /* or 0 */
    const char *acceptance; /* why it does not fail the run; or NULL */
    uint64_t fingerprint;   /* it outlasts a rebuild, and lines that move */
} qn_alert;

typedef QN_VEC(qn_alert) qn_alerts;

/* They refer to the results. */
qn_alerts qn_alerts_of(const qn_results *results);
void qn_alerts_release(qn_alerts *alerts);

#endif
