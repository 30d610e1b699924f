/* quench/program.h. */
#include <quench/program.h>

#include "exec/limits.h"
#include "platform/pages.h"
#include "platform/supervisor.h"

#include <quench/case.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    START_UP_RUNS = 5,
    MOST_COMMANDS = 64,
    SHOWN_BYTES = 1 << 13
};

/* So much of the start-up's time is left in a cost, which keeps its noise from looking like growth.
 */
static const double kept_start_up = 0.1;

typedef struct start_up {
    _Atomic uint64_t command; /* its hash, once the rest is there */
    double cpu_ns;
    double peak_bytes;
} start_up;

/* All workers share these, so that their costs compare. */
static start_up *start_ups;

__attribute__((constructor)) static void map_start_ups(void) {
    start_ups = qn_pages_map(MOST_COMMANDS * sizeof *start_ups, true);
}

static void free_report(void *report) {
    qn_program_report_free(report);
}

/* The report lives until the case ends. */
static const qn_program_report *supervise(qn_running *run, const char *const *command,
                                          const void *input, size_t len) {
    const qn_body *body = &run->body;
    const qn_program_call call = {
        command, input, len, body->case_timeout_ms > 0 ? (double)body->case_timeout_ms : INFINITY,
        body->memory_limit_mb > 0 ? ldexp((double)body->memory_limit_mb, 20) : INFINITY};
    qn_fill_standard_streams();
    qn_program_report *report = start_ups != NULL ? qn_supervise(&call) : NULL;
    if (report == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "cannot start a process: %s", strerror(errno));
    }
    qn_defer(free_report, report);
    if (report->ending == QN_PROGRAM_HAD_NO_FOLDER) {
        qn_end_case(run, QN_VERDICT_MISUSE, "cannot make a scratch folder in TMPDIR or /tmp: %s",
                    strerror(report->error));
    }
    if (report->ending == QN_PROGRAM_DID_NOT_START) {
        qn_end_case(run, QN_VERDICT_MISUSE, "cannot run %s: %s", command[0],
                    report->error == ENOENT && strchr(command[0], '/') == NULL
                        ? "there is no such program on the PATH"
                        : strerror(report->error));
    }
    return report;
}

static const start_up *start_up_of(qn_running *run, const char *const *command) {
    uint64_t hash = 0;
    for (const char *const *word = command; *word != NULL; word++) {
        hash = qn_hash_mix(hash, qn_hash_string(*word));
    }
    start_up *known = &start_ups[hash % MOST_COMMANDS];
    if (known->command == hash) {
        return known;
    }
    double cpu_ns = INFINITY;
    double peak_bytes = INFINITY;
    for (int i = 0; i < START_UP_RUNS; i++) {
        const qn_program_report *report = supervise(run, command, NULL, 0);
        const bool has_ended = report->ending == QN_PROGRAM_ENDED;
        cpu_ns = fmin(cpu_ns, has_ended ? report->cpu_ns : 0);
        peak_bytes = fmin(peak_bytes, has_ended ? report->peak_bytes : 0);
        i = has_ended ? i : START_UP_RUNS;
    }
    known->cpu_ns = cpu_ns;
    known->peak_bytes = peak_bytes;
    known->command = hash;
    return known;
}

static void judge(const qn_running *run, const qn_program_report *report, qn_verdict *verdict) {
    const int signal = WIFSIGNALED(report->status) ? WTERMSIG(report->status) : 0;
    const uint64_t limit_mb = run->body.memory_limit_mb;
    if (report->ending == QN_PROGRAM_HUNG) {
        qn_judge_hang(verdict, run->body.case_timeout_ms);
    } else if (limit_mb > 0 &&
               report->peak_bytes > fmax(ldexp((double)limit_mb, 20), report->least_peak_bytes)) {
        qn_judge_memory(verdict, limit_mb);
    } else if (report->ending == QN_PROGRAM_OVER_OUTPUT) {
        qn_verdict_fail(verdict, QN_CAUSE_MEMORY, 1, "the program wrote more than %d MB",
                        QN_MOST_OUTPUT_MB);
    } else if (report->ending == QN_PROGRAM_WAS_LOST) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, 0,
                        "the process that watched the program was killed");
    } else if (signal != 0) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, (uint64_t)signal,
                        "the program was killed by signal %d (%s)", signal, strsignal(signal));
    }
}

static const char *copy_of(const struct qn_stream *stream, size_t *len) {
    *len = QN_MIN(stream->len, (uint64_t)QN_KEPT_OUTPUT_BYTES);
    return memcpy(qn_alloc(*len + 1), stream->kept, *len);
}

const qn_program_run *qn_run_program(const char *const *command, const void *input, size_t len) {
    qn_running *run = qn_running_for("qn_run_program");
    if (run == NULL) {
        return NULL;
    }
    if (command == NULL || command[0] == NULL || (input == NULL && len > 0)) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_run_program: the command or the input is NULL");
    }
    run->outcome->has_run_program = true;
    const qn_program_report *report = supervise(run, command, input, len);
    if (run->printed != NULL) {
        (void)fwrite(report->streams[1].kept, 1,
                     QN_MIN(report->streams[1].len, (uint64_t)SHOWN_BYTES), stderr);
    }
    judge(run, report, &run->outcome->verdict);
    if (run->outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_leave(run);
    }
    const start_up *least = start_up_of(run, command);
    qn_program_run *result = qn_alloc(sizeof *result);
    result->status = WEXITSTATUS(report->status);
    result->cpu_ns = fmax(report->cpu_ns - least->cpu_ns, 0) + round(kept_start_up * least->cpu_ns);
    result->peak_memory =
        fmax(report->peak_bytes - fmax(least->peak_bytes, report->least_peak_bytes), 0);
    result->output_bytes = (double)(report->streams[0].len + report->streams[1].len);
    result->output = copy_of(&report->streams[0], &result->output_len);
    result->errors = copy_of(&report->streams[1], &result->errors_len);
    return result;
}
