/* A subject outside this process: bytes go in, and a verdict, costs and perhaps counts by place
 * come out. It is a speaker of the protocol in docs/protocol.md, or else an unchanged program. */
#ifndef QN_EXEC_OUTSIDE_H
#define QN_EXEC_OUTSIDE_H

#include "base/hash.h"
#include "feedback/outcome.h"
#include "feedback/told.h"
#include "platform/supervisor.h"

typedef enum qn_outside_cost {
    QN_COST_TIME,
    QN_COST_MEMORY,
    QN_COST_OUTPUT,
    QN_COST_BLOCKS,
    QN_OUTSIDE_COSTS
} qn_outside_cost;

/* It ends with NULL. */
extern const char *const qn_outside_cost_names[];

typedef struct qn_question {
    const void *input;
    size_t len;
    uint64_t traced;        /* the place whose callers are wanted, or 0 */
    qn_profiling profiling; /* only QN_PROFILE_SAMPLES and QN_PROFILE_TIME ask for anything else */
} qn_question;

typedef struct qn_reply {
    qn_verdict verdict; /* it passed, whether it accepted the input or rejected it */
    bool is_rejected;
    qn_text kinds;     /* of the rejection: a status, or an exception's classes; between spaces */
    qn_text place;     /* of that exception, or of a failure; may be empty */
    qn_text complaint; /* what it said */
    double costs[QN_OUTSIDE_COSTS]; /* NaN for those that it does not give */
    qn_told told;
} qn_reply;

/* What a program takes on an empty input. */
typedef struct qn_start_up {
    double cpu_ns;
    double peak_bytes;
} qn_start_up;

typedef struct qn_outside {
    /* The caller sets these. A program's mode is what is to be tried. */
    qn_program_call call;
    uint64_t case_timeout_ms; /* these two are 0 for none */
    uint64_t memory_limit_mb;
    bool wants_counts;
    const char *name; /* for messages; NULL for the command's first word */

    qn_supervisor supervisor;
    qn_reply reply; /* the last */

    /* Of a program. */
    qn_start_up start_ups[2]; /* for each of its modes */

    /* Of a speaker. */
    double overhead; /* that it says each run has */
    qn_text request;
    qn_text inbox;
    size_t unread;    /* where the inbox's next line begins */
    qn_index ids;     /* of the places, by its numbers */
    qn_index numbers; /* and the reverse */
    qn_index slots;   /* guesses at where each place is in the reply's counts */
} qn_outside;

/* Tries it, before any worker is forked, and leaves it stopped. Afterwards the reply says whether
 * it counts. Returns false with a misuse as the reply's verdict. */
bool qn_outside_open(qn_outside *self);
/* Starts it now, if it is to stay running, so that no case waits for that. */
void qn_outside_warm(qn_outside *self);
/* It is started again if need be. */
const qn_reply *qn_outside_ask(qn_outside *self, const qn_question *question);
/* Writes the start of what it wrote to its standard error in the last run. */
void qn_outside_show_errors(const qn_outside *self);
void qn_outside_release(qn_outside *self);

/* Between the parts. Each of those that return bool gives a verdict if it returns false. */

void qn_clear_reply(qn_reply *reply);
bool qn_outside_start(qn_outside *self, qn_program_mode mode);
/* Whether the supervisor's report has no failure and no misuse. */
bool qn_outside_judge(qn_outside *self);

bool qn_program_open(qn_outside *self);
void qn_program_ask(qn_outside *self, const qn_question *question);

bool qn_speaker_greet(qn_outside *self);
void qn_speaker_ask(qn_outside *self, const qn_question *question);

#endif
