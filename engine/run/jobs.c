#include "run/jobs.h"

#include "exec/death.h"
#include "platform/clock.h"
#include "platform/hooks/hooks.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "search/wires.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TICK_MS = 20,
    /* A job that is cancelled gets this long to clear away its worker. */
    GRACE_MS = 200
};

static void job_main(int channel, void *context) {
    qn_job *job = context;
    dup2(job->output_file, STDOUT_FILENO);
    dup2(job->output_file, STDERR_FILENO);
    job->task.work(&job->task, &job->answer);
    (void)fflush(NULL);
    qn_hooks_.save_coverage();
    qn_send(channel, &job->answer);
}

void qn_jobs_start(qn_jobs *jobs, qn_task task) {
    qn_job *job = QN_PUSH(&jobs->running);
    *job = (qn_job){.task = task, .output_file = -1};
    if (jobs->limit > 1) {
        qn_fill_standard_streams();
        job->output_file = qn_memory_file();
    }
    if (job->output_file < 0 || !qn_process_start(&job->process, job_main, job)) {
        task.work(&task, &job->answer);
        qn_wire_begin_reading(&job->answer);
        job->is_done = true;
    }
}

static void take_output(qn_job *job) {
    const off_t len = lseek(job->output_file, 0, SEEK_END);
    if (len > 0) {
        QN_RESERVE(&job->output, (size_t)len);
        const ssize_t got = pread(job->output_file, job->output.items, (size_t)len, 0);
        job->output.len = (size_t)QN_MAX(got, 0);
    }
}

static void tell_to_stop(qn_job *job) {
    if (!job->is_done && !job->is_told_to_stop) {
        kill(job->process.pid, SIGTERM);
    }
    job->is_told_to_stop = true;
}

static void look_at(qn_job *job) {
    if (qn_is_interrupted()) {
        tell_to_stop(job);
    }
    const bool is_overdue =
        job->cancelled_at_ms > 0 && qn_now_ms() > job->cancelled_at_ms + GRACE_MS;
    const bool has_died = qn_process_has_died(&job->process);
    const bool has_answered = qn_process_has_answered(&job->process);
    if (has_answered || has_died || is_overdue) {
        QN_SWAP(&job->answer, &job->process.inbox);
        job->answer.is_reading = true;
        job->answer.is_broken = !has_answered;
        job->status = qn_process_stop(&job->process);
        job->is_done = true;
        take_output(job);
    }
}

static void wait_a_tick(const qn_jobs *jobs) {
    QN_VEC(struct pollfd) channels = {0};
    for (size_t i = 0; i < jobs->running.len; i++) {
        const qn_process *process = &jobs->running.items[i].process;
        *QN_PUSH(&channels) =
            (struct pollfd){process->has_hung_up ? -1 : process->channel, POLLIN, 0};
    }
    poll(channels.items, channels.len, TICK_MS);
    QN_RELEASE(&channels);
}

bool qn_jobs_wait(qn_jobs *jobs, qn_job *done) {
    for (size_t i = 0; jobs->running.len > 0;) {
        if (i >= jobs->running.len) {
            wait_a_tick(jobs);
            i = 0;
        }
        qn_job *job = &jobs->running.items[i];
        if (!job->is_done) {
            look_at(job);
        }
        if (!job->is_done) {
            i++;
            continue;
        }
        *done = *job;
        *job = jobs->running.items[--jobs->running.len];
        if (done->cancelled_at_ms == 0) {
            return true;
        }
        qn_job_release(done);
    }
    QN_RELEASE(&jobs->running);
    return false;
}

void qn_take_findings(qn_job *job, qn_findings *findings) {
    qn_findings_release(findings);
    if (!job->answer.is_broken) {
        qn_wire_findings(&job->answer, findings);
    }
    if (job->answer.is_broken) {
        qn_verdict death;
        qn_death_explain(job->status, &death);
        qn_findings_release(findings);
        findings->ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&findings->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "its job %s; with `isolation: none`, the input that did that is lost",
                       death.message);
    }
}

void qn_job_release(qn_job *job) {
    if (job->output_file >= 0) {
        close(job->output_file);
    }
    QN_RELEASE(&job->answer.bytes);
    QN_RELEASE(&job->output);
}

void qn_jobs_cancel(qn_jobs *jobs, const void *context) {
    for (size_t i = 0; i < jobs->running.len; i++) {
        qn_job *job = &jobs->running.items[i];
        if (job->task.context == context) {
            job->cancelled_at_ms = qn_now_ms();
            tell_to_stop(job);
        }
    }
}
