/* An unchanged program as an outside subject; and quench/program.h. */
#include <quench/program.h>

#include "case/running.h"
#include "exec/outside.h"
#include "platform/clock.h"
#include "platform/pages.h"

#include <quench/case.h>

#include <math.h>
#include <sys/wait.h>

enum {
    START_UP_RUNS = 5,
    MOST_COMMANDS = 64,
    COMPLAINT_BYTES = 200,
    /* A program may take so long to reach its fork point, beside four times what a run takes. */
    FORK_POINT_MS = 200
};

/* So much of the start-up's time is left in a cost, which keeps its noise from looking like growth.
 */
static const double kept_start_up = 0.1;

/* Returns whether it ended by itself, as a program should. */
static bool run_in(qn_outside *self, qn_program_mode mode, const void *input, size_t len) {
    self->reply.verdict.kind = QN_VERDICT_PASSED;
    if ((mode == QN_STARTED || !qn_is_supervising(&self->supervisor)) &&
        !qn_outside_start(self, mode)) {
        return false;
    }
    qn_supervisor_run(&self->supervisor, input, len);
    return qn_outside_judge(self);
}

/* Returns false if it fails on an empty input, and then it has none. */
static bool measure_start_up(qn_outside *self, qn_program_mode mode) {
    qn_start_up least = {INFINITY, INFINITY};
    bool has_passed = true;
    for (int i = 0; i < START_UP_RUNS && has_passed; i++) {
        has_passed = run_in(self, mode, NULL, 0);
        least.cpu_ns = has_passed ? fmin(least.cpu_ns, self->supervisor.report->cpu_ns) : 0;
        least.peak_bytes =
            has_passed ? fmin(least.peak_bytes, self->supervisor.report->peak_bytes) : 0;
    }
    self->start_ups[mode] = least;
    return has_passed;
}

/* Of how it ended and what it wrote. Its scratch folder's name differs from run to run. */
static uint64_t hash_of_run(const qn_program_report *report) {
    return qn_hash_mix(qn_hash_mix((uint64_t)report->status, report->streams[0].len),
                       report->streams[1].len);
}

/* A fork must read its input, do as the program does, and leave no trace. A program that looks at
 * its input before it reads would see a pipe, and may not. */
static bool forks_faithfully(qn_outside *self) {
    static const char text[] = "a 1\n";
    const double start_ms = qn_now_ms();
    if (!run_in(self, QN_STARTED, text, strlen(text))) {
        return false;
    }
    const uint64_t started = hash_of_run(self->supervisor.report);
    const uint64_t timeout_ms = self->case_timeout_ms;
    self->case_timeout_ms = FORK_POINT_MS + (uint64_t)(4 * (qn_now_ms() - start_ms));
    self->call.checks_reading = true;
    const bool does = run_in(self, QN_FORKED, text, strlen(text)) &&
                      qn_is_supervising(&self->supervisor) && self->supervisor.report->has_read &&
                      hash_of_run(self->supervisor.report) == started;
    self->call.checks_reading = false;
    self->case_timeout_ms = timeout_ms;
    qn_supervisor_release(&self->supervisor);
    return does;
}

bool qn_program_open(qn_outside *self) {
    const bool has_passed = measure_start_up(self, QN_STARTED);
    if (self->reply.verdict.kind == QN_VERDICT_MISUSE) {
        return false;
    }
    const bool forks = has_passed && self->call.mode == QN_FORKED && forks_faithfully(self) &&
                       measure_start_up(self, QN_FORKED);
    self->call.mode = forks ? QN_FORKED : QN_STARTED;
    return true;
}

static void read_report(qn_outside *self, qn_start_up least) {
    const qn_program_report *report = self->supervisor.report;
    qn_reply *reply = &self->reply;
    reply->costs[QN_COST_TIME] =
        fmax(report->cpu_ns - least.cpu_ns, 0) + round(kept_start_up * least.cpu_ns);
    reply->costs[QN_COST_MEMORY] =
        fmax(report->peak_bytes - fmax(least.peak_bytes, report->least_peak_bytes), 0);
    reply->costs[QN_COST_OUTPUT] = (double)(report->streams[0].len + report->streams[1].len);
    reply->is_rejected = WEXITSTATUS(report->status) != 0;
    qn_text_format(&reply->kinds, "%d", WEXITSTATUS(report->status));
    const char *errors = report->streams[1].kept;
    const size_t len = QN_MIN(report->streams[1].len, (uint64_t)COMPLAINT_BYTES);
    const char *line_end = memchr(errors, '\n', len);
    qn_text_add_bytes(&reply->complaint, errors,
                      line_end != NULL ? (size_t)(line_end - errors) : len);
}

void qn_program_ask(qn_outside *self, const qn_question *question) {
    qn_program_mode mode = self->call.mode;
    bool has_passed = run_in(self, mode, question->input, question->len);
    if (self->supervisor.report != NULL &&
        self->supervisor.report->ending == QN_PROGRAM_CANNOT_FORK) {
        mode = QN_STARTED;
        has_passed = run_in(self, mode, question->input, question->len);
    }
    if (has_passed) {
        read_report(self, self->start_ups[mode]);
    }
}

/* All workers share these, so that their costs compare. */
static struct known_start_up {
    _Atomic uint64_t command; /* its hash, once the rest is there */
    qn_start_up least;
} * known_start_ups;

__attribute__((constructor)) static void map_start_ups(void) {
    known_start_ups = qn_pages_map(MOST_COMMANDS * sizeof *known_start_ups, true);
}

static void recall_start_up(qn_outside *self) {
    uint64_t hash = 0;
    for (const char *const *word = self->call.command; *word != NULL; word++) {
        hash = qn_hash_mix(hash, qn_hash_string(*word));
    }
    struct known_start_up *known =
        known_start_ups != NULL ? &known_start_ups[hash % MOST_COMMANDS] : NULL;
    if (known != NULL && known->command == hash) {
        self->start_ups[QN_STARTED] = known->least;
        return;
    }
    measure_start_up(self, QN_STARTED);
    if (known != NULL) {
        known->least = self->start_ups[QN_STARTED];
        known->command = hash;
    }
}

static void release_program(void *program) {
    qn_outside_release(program);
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
    qn_outside *program = qn_case_take(run, sizeof *program);
    *program = (qn_outside){.call = {.command = command, .mode = QN_STARTED},
                            .case_timeout_ms = run->body.case_timeout_ms,
                            .memory_limit_mb = run->body.memory_limit_mb};
    qn_defer(release_program, program);
    const qn_reply *reply = qn_outside_ask(program, &(qn_question){.input = input, .len = len});
    if (run->printed != NULL) {
        qn_outside_show_errors(program);
    }
    if (reply->verdict.kind == QN_VERDICT_MISUSE) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s", reply->verdict.message);
    }
    if (reply->verdict.kind != QN_VERDICT_PASSED) {
        run->outcome->verdict = reply->verdict;
        qn_leave(run);
    }
    qn_outside *idle = qn_case_take(run, sizeof *idle);
    *idle = (qn_outside){.call = program->call,
                         .case_timeout_ms = program->case_timeout_ms,
                         .memory_limit_mb = program->memory_limit_mb};
    recall_start_up(idle);
    read_report(program, idle->start_ups[QN_STARTED]);
    qn_outside_release(idle);

    const qn_program_report *report = program->supervisor.report;
    qn_program_run *result = qn_alloc(sizeof *result);
    result->status = WEXITSTATUS(report->status);
    result->cpu_ns = reply->costs[QN_COST_TIME];
    result->peak_memory = reply->costs[QN_COST_MEMORY];
    result->output_bytes = reply->costs[QN_COST_OUTPUT];
    result->output = copy_of(&report->streams[0], &result->output_len);
    result->errors = copy_of(&report->streams[1], &result->errors_len);
    return result;
}
