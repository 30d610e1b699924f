#include "exec/worker.h"

#include "exec/death.h"
#include "platform/clock.h"
#include "platform/system.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

enum {
    TICK_MS = 10,
    /* No tick counts for more, or a suspended machine or a debugger's pause would read as a hang.
     */
    LONGEST_TICK_MS = 100,
    /* For Quench's own work between cases, and for a sanitizer's report. */
    PATIENCE_BETWEEN_CASES_MS = 60000,
    /* So much is kept of each end of a final case's output. */
    CAPTURED_BYTES = 1 << 13
};

static bool open_output(qn_output_use use, int ends[2]) {
    ends[0] = -1;
    if (use == QN_OUTPUT_CAPTURED) {
        return pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
    }
    ends[1] = use == QN_OUTPUT_DROPPED ? open("/dev/null", O_WRONLY | O_CLOEXEC)
                                       : fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    return ends[1] >= 0;
}

bool qn_worker_start(qn_worker *worker, qn_body body, const qn_plan *plan, qn_output_use output) {
    qn_worker_stop(worker);
    QN_RELEASE(&worker->captured);
    *worker = (qn_worker){.shared = worker->shared != NULL ? worker->shared : qn_shared_create()};
    int ends[2];
    qn_fill_standard_streams();
    if (worker->shared == NULL || !open_output(output, ends)) {
        return false;
    }
    qn_shared_clear(worker->shared);
    qn_death_prepare();
    qn_worker_arguments arguments = {body, worker->shared, ends[1], output == QN_OUTPUT_CAPTURED,
                                     plan};
    const bool has_started = qn_process_start(&worker->process, qn_worker_main, &arguments);
    close(ends[1]);
    worker->output = ends[0];
    if (!has_started && ends[0] >= 0) {
        close(ends[0]);
    }
    return has_started;
}

/* Reads no more than a pipe holds, so that a flood cannot keep the parent from watching. */
static void capture(qn_worker *worker) {
    enum {
        MOST_READS = 8
    };
    char bytes[CAPTURED_BYTES];
    qn_text *kept = &worker->captured;
    for (int reads = 0; worker->output >= 0 && reads < MOST_READS; reads++) {
        const ssize_t got = read(worker->output, bytes, sizeof bytes);
        if (got == 0) {
            close(worker->output);
            worker->output = -1;
        }
        if (got <= 0) {
            break;
        }
        qn_text_add_bytes(kept, bytes, (size_t)got);
        if (kept->len > 2 * CAPTURED_BYTES) {
            const size_t excess = kept->len - 2 * CAPTURED_BYTES;
            memmove(kept->items + CAPTURED_BYTES, kept->items + CAPTURED_BYTES + excess,
                    CAPTURED_BYTES);
            qn_text_truncate(kept, 2 * CAPTURED_BYTES);
            worker->uncaptured_bytes += excess;
        }
    }
}

/* Returns whether there may be news on the channel. */
static bool wait_a_tick(const qn_worker *worker) {
    const qn_process *process = &worker->process;
    struct pollfd sources[] = {{process->has_hung_up ? -1 : process->channel, POLLIN, 0},
                               {worker->output, POLLIN, 0}};
    const struct timespec tick = {.tv_nsec = process->has_hung_up ? 100000 : TICK_MS * 1000000};
    ppoll(sources, QN_COUNT(sources), &tick, NULL);
    return sources[0].revents != 0;
}

static bool has_hung(qn_worker *worker, const qn_limits *limits, double waited_ms) {
    const qn_shared_memory *shared = worker->shared;
    const uint64_t heartbeat = shared->heartbeat;
    const uint64_t progress =
        qn_hash_mix(heartbeat, limits->draws_are_progress ? shared->tree.nodes.len : 0);
    const bool was_in_case = worker->progress % 2 == 1;
    if (progress / 2 != worker->progress / 2) {
        worker->slowest_ms = QN_MAX(worker->slowest_ms, was_in_case ? worker->stalled_ms : 0);
        worker->progress = progress / 2 * 2 + heartbeat % 2;
        worker->stalled_ms = 0;
        return false;
    }
    /* A busy machine makes no case hang. */
    const double core_wait_ms = qn_core_wait_ms(worker->process.pid);
    const double idle_ms =
        worker->stalled_ms != 0 ? QN_MAX(core_wait_ms - worker->core_wait_ms, 0) : 0;
    worker->core_wait_ms = core_wait_ms;
    worker->stalled_ms += QN_MIN(waited_ms, LONGEST_TICK_MS) - QN_MIN(idle_ms, worker->stalled_ms);
    return worker->stalled_ms > (was_in_case && !shared->has_crash_record
                                     ? limits->case_ms
                                     : QN_MAX(limits->case_ms, PATIENCE_BETWEEN_CASES_MS));
}

/* A fork starts with its parent's resident memory, near enough. */
static bool is_over_memory_limit(qn_worker *worker, const qn_limits *limits) {
    if (worker->bytes_at_start == 0) {
        worker->bytes_at_start = qn_resident_bytes(getpid());
    }
    return !worker->shared->has_crash_record &&
           (double)qn_resident_bytes(worker->process.pid) - (double)worker->bytes_at_start >
               limits->memory_bytes;
}

qn_worker_event qn_worker_watch(qn_worker *worker, const qn_limits *limits) {
    qn_process *process = &worker->process;
    const double start_ms = qn_now_ms();
    const bool has_news = wait_a_tick(worker);
    capture(worker);
    if (has_news && qn_process_has_answered(process)) {
        return QN_WORKER_ANSWERED;
    }
    if (qn_process_has_died(process)) {
        return qn_process_has_answered(process) ? QN_WORKER_ANSWERED : QN_WORKER_DIED;
    }
    if (has_hung(worker, limits, qn_now_ms() - start_ms)) {
        return QN_WORKER_HUNG;
    }
    return !has_news && is_over_memory_limit(worker, limits) ? QN_WORKER_OVER_MEMORY
                                                             : QN_WORKER_IS_BUSY;
}

int qn_worker_stop(qn_worker *worker) {
    if (worker->process.pid == 0) {
        return QN_UNKNOWN_STATUS;
    }
    const int status = qn_process_stop(&worker->process);
    capture(worker);
    if (worker->output >= 0) {
        close(worker->output);
    }
    return status;
}

void qn_worker_take_output(qn_worker *worker, qn_text *output) {
    const qn_text *kept = &worker->captured;
    const size_t head = worker->uncaptured_bytes > 0 ? CAPTURED_BYTES : kept->len;
    qn_text_add_bytes(output, kept->items, head);
    if (head < kept->len) {
        qn_text_format(output, "\n... (%" PRIu64 " bytes) ...\n", worker->uncaptured_bytes);
        qn_text_add_bytes(output, kept->items + head, kept->len - head);
    }
    for (size_t i = 0; i < output->len; i++) {
        output->items[i] = output->items[i] != '\0' ? output->items[i] : ' ';
    }
}

void qn_worker_release(qn_worker *worker) {
    qn_worker_stop(worker);
    qn_shared_destroy(worker->shared);
    QN_RELEASE(&worker->captured);
    *worker = (qn_worker){0};
}
