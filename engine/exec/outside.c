#include "exec/outside.h"

#include "exec/limits.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    SHOWN_BYTES = 1 << 13
};

const char *const qn_outside_cost_names[] = {"time", "memory", "output", "blocks", NULL};

bool qn_outside_start(qn_outside *self, qn_program_mode mode) {
    qn_program_call call = self->call;
    call.mode = mode;
    call.timeout_ms = self->case_timeout_ms > 0 ? (double)self->case_timeout_ms : INFINITY;
    call.memory_bytes =
        self->memory_limit_mb > 0 ? ldexp((double)self->memory_limit_mb, 20) : INFINITY;
    qn_fill_standard_streams();
    const bool has_started = qn_supervisor_start(&self->supervisor, &call);
    if (!has_started) {
        qn_verdict_set(&self->reply.verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "cannot start a process: %s", strerror(errno));
    }
    return has_started;
}

bool qn_outside_judge(qn_outside *self) {
    const qn_program_report *report = self->supervisor.report;
    const char *program = self->call.command[0];
    qn_verdict *verdict = &self->reply.verdict;
    const int signal = WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0;
    const double limit_bytes = ldexp((double)self->memory_limit_mb, 20);
    if (report->ending == QN_PROGRAM_HAD_NO_FOLDER) {
        qn_verdict_set(verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "cannot make a scratch folder in TMPDIR or /tmp: %s",
                       strerror(report->error));
    } else if (report->ending == QN_PROGRAM_DID_NOT_START) {
        qn_verdict_set(verdict, QN_VERDICT_MISUSE, NULL, 0, "cannot run %s: %s", program,
                       report->error == ENOENT && strchr(program, '/') == NULL
                           ? "there is no such program on the PATH"
                           : strerror(report->error));
    } else if (report->ending == QN_PROGRAM_HUNG) {
        qn_judge_hang(verdict, self->case_timeout_ms);
    } else if (limit_bytes > 0 &&
               report->peak_bytes > fmax(limit_bytes, report->least_peak_bytes)) {
        qn_judge_memory(verdict, self->memory_limit_mb);
    } else if (report->ending == QN_PROGRAM_OVER_OUTPUT) {
        qn_verdict_fail(verdict, QN_CAUSE_MEMORY, 1, "the program wrote more than %d MB",
                        QN_MOST_OUTPUT_MB);
    } else if (report->ending != QN_PROGRAM_ENDED) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, 0,
                        "the process that watched the program was killed");
    } else if (signal != 0) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, (uint64_t)signal,
                        "the program was killed by signal %d (%s)", signal, strsignal(signal));
    }
    return verdict->kind == QN_VERDICT_PASSED;
}

void qn_clear_reply(qn_reply *reply) {
    reply->verdict.kind = QN_VERDICT_PASSED;
    reply->is_rejected = false;
    qn_text_truncate(&reply->kinds, 0);
    qn_text_truncate(&reply->place, 0);
    qn_text_truncate(&reply->complaint, 0);
    for (size_t i = 0; i < QN_OUTSIDE_COSTS; i++) {
        reply->costs[i] = NAN;
    }
}

bool qn_outside_open(qn_outside *self) {
    qn_clear_reply(&self->reply);
    if (self->call.mode == QN_SPEAKING) {
        qn_expect_told_places();
    }
    const bool is_open =
        self->call.mode == QN_SPEAKING ? qn_speaker_greet(self) : qn_program_open(self);
    qn_supervisor_release(&self->supervisor);
    return is_open;
}

void qn_outside_warm(qn_outside *self) {
    if (self->call.mode != QN_STARTED) {
        qn_outside_ask(self, &(qn_question){0});
    }
}

const qn_reply *qn_outside_ask(qn_outside *self, const qn_question *question) {
    qn_clear_reply(&self->reply);
    (self->call.mode == QN_SPEAKING ? qn_speaker_ask : qn_program_ask)(self, question);
    return &self->reply;
}

void qn_outside_show_errors(const qn_outside *self) {
    const qn_program_report *report = self->supervisor.report;
    if (report != NULL && !report->is_output_stale) {
        (void)fwrite(report->streams[1].kept, 1,
                     QN_MIN(report->streams[1].len, (uint64_t)SHOWN_BYTES), stderr);
    }
}

void qn_outside_release(qn_outside *self) {
    qn_supervisor_release(&self->supervisor);
    QN_RELEASE(&self->reply.kinds);
    QN_RELEASE(&self->reply.place);
    QN_RELEASE(&self->reply.complaint);
    qn_told_release(&self->reply.told);
    QN_RELEASE(&self->request);
    QN_RELEASE(&self->inbox);
    qn_index_release(&self->numbers);
    qn_index_release(&self->ids);
    qn_index_release(&self->slots);
}
