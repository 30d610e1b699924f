/* Tasks that run side by side, each in a process of its own. With room for only one, they run in
 * this process, and answer in the same way. */
#ifndef QN_RUN_JOBS_H
#define QN_RUN_JOBS_H

#include "exec/process.h"
#include "search/findings.h"

typedef struct qn_task {
    void (*work)(const struct qn_task *task, qn_wire *answer);
    void *context;
    uint64_t index;
} qn_task;

typedef struct qn_job {
    qn_task task;
    bool is_done;
    qn_wire answer; /* ready for reading; broken if the job died */
    int status;     /* of a job that died, as waitpid gives it */
    qn_text output; /* what it wrote, if it had a process */

    qn_process process;
    int output_file;
    bool is_told_to_stop;
    double cancelled_at_ms; /* 0 unless its answer is not wanted */
} qn_job;

typedef struct qn_jobs {
    size_t limit;
    QN_VEC(qn_job) running;
} qn_jobs;

static inline bool qn_jobs_have_room(const qn_jobs *jobs) {
    return jobs->running.len < jobs->limit;
}

void qn_jobs_start(qn_jobs *jobs, qn_task task);

/* Waits for a job to end, and moves it to `done`, which the caller releases. Returns false if there
 * is none. An interrupt is passed on to the jobs. */
bool qn_jobs_wait(qn_jobs *jobs, qn_job *done);
/* Replaces `findings` by those that a job answered, or by an error if it died. */
void qn_take_findings(qn_job *job, qn_findings *findings);
void qn_job_release(qn_job *job);

/* Ends the jobs that have this context. qn_jobs_wait will not give them. */
void qn_jobs_cancel(qn_jobs *jobs, const void *context);

#endif
