/* Runs a property's code in the isolation that it asks for. To its callers, a crash, a hang or a
 * leak is a verdict like any other. */
#ifndef QN_EXEC_RUNNER_H
#define QN_EXEC_RUNNER_H

#include "exec/worker.h"

/* Where cases run: executors.h. */
typedef struct qn_isolation qn_isolation;

/* It ends with NULL. */
extern const char *const qn_isolation_names[];
/* The name must be one of those. */
const qn_isolation *qn_isolation_named(const char *name);

typedef struct qn_growth_progress {
    uint64_t patterns;
    size_t families;
    const char *news; /* a line to show for good; or NULL */
    size_t blocks;
    double limit_ms; /* 0 if it goes by work */
} qn_growth_progress;

/* How a property's work is going, for people. */
typedef struct qn_progress {
    const char *name;
    /* The rest is set only in an exploration. Its findings may be another process's, so only
     * their tally and temperature can be read. */
    const qn_plan *plan;
    const qn_findings *findings;
    qn_journal *journal;
    double started_ms;
    const qn_growth_progress *growth; /* in a study of growth, instead of the three above */
} qn_progress;

/* It is called many times a second, unless a case with no isolation takes longer. */
typedef struct qn_progress_callback {
    void (*call)(struct qn_progress_callback *self, const qn_progress *progress);
} qn_progress_callback;

typedef struct qn_setup {
    qn_body body;
    const qn_isolation *isolation;
    uint64_t case_timeout_ms; /* these two may be QN_UNLIMITED */
    uint64_t memory_limit_mb;
    bool passes_on_output;
    bool owns_process;                 /* as the test program does, and qn_run does not */
    qn_progress_callback *on_progress; /* may be NULL */
    const char *name;                  /* for that */
} qn_setup;

static inline void qn_tell_progress(const qn_setup *setup, const qn_progress *progress) {
    if (setup->on_progress != NULL) {
        setup->on_progress->call(setup->on_progress, progress);
    }
}

/* An executor of single cases. It needs only `setup` to be set. */
typedef struct qn_runner {
    qn_executor executor;
    qn_setup setup;

    /* Every case gets a fresh worker, whatever the isolation. */
    bool is_careful;
    /* If not 0, a case that draws nothing for so long is taken to hang, which is only a guess. */
    double short_timeout_ms;
    /* If not NULL, the next case gets a fresh worker, and this gets what it writes. */
    qn_text *output;

    qn_running *local;
    char *folder; /* that each of its cases is to leave as the working one; may be NULL */
    qn_worker worker;
    qn_wire request;
} qn_runner;

void qn_runner_init(qn_runner *runner, const qn_setup *setup);
void qn_runner_release(qn_runner *runner);

/* Explores as qn_explore does. */
void qn_explore_isolated(const qn_setup *setup, const qn_plan *plan, qn_findings *findings);

#endif
