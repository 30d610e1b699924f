#include "exec/limits.h"

#include "exec/death.h"

#include <errno.h>
#include <inttypes.h>

enum {
    BYTES_PER_MB = 1 << 20
};

double qn_short_timeout(const qn_setup *setup, double slowest_ms) {
    static const double least_ms = 50;
    const double timeout_ms = (double)setup->case_timeout_ms;
    const double guess_ms = QN_MAX(QN_MAX(timeout_ms / 100, least_ms), 4 * slowest_ms);
    return QN_MIN(guess_ms, timeout_ms);
}

qn_limits qn_limits_of(const qn_setup *setup) {
    return (qn_limits){.case_ms = (double)setup->case_timeout_ms,
                       .memory_bytes = (double)setup->memory_limit_mb * BYTES_PER_MB};
}

void qn_judge_hang(qn_verdict *verdict, uint64_t timeout_ms) {
    qn_verdict_fail(verdict, QN_CAUSE_HANG, 0,
                    "hung: it did not end within case_timeout_ms, %" PRIu64 " ms", timeout_ms);
}

void qn_judge_memory(qn_verdict *verdict, uint64_t limit_mb) {
    qn_verdict_fail(verdict, QN_CAUSE_MEMORY, 0,
                    "ran out of memory: it used more than memory_limit_mb, %" PRIu64 " MB",
                    limit_mb);
}

static void hint_at_threads(qn_verdict *hang) {
    const qn_verdict bare = *hang;
    if (qn_threads_left_behind() > 0) {
        qn_verdict_fail(hang, QN_CAUSE_HANG, 0,
                        "%s. The program had other threads, which a forked worker lacks; if the "
                        "case waits for those, as "
                        "OpenMP does, start them inside the property or use `isolation: none`",
                        bare.message);
    }
}

void qn_judge_worker(qn_worker *worker, const qn_setup *setup, qn_worker_event event,
                     qn_verdict *verdict) {
    const int status = qn_worker_stop(worker);
    if (qn_shared_take_crash_record(worker->shared, verdict)) {
        return;
    }
    if (event == QN_WORKER_HUNG) {
        qn_judge_hang(verdict, setup->case_timeout_ms);
        hint_at_threads(verdict);
    } else if (event == QN_WORKER_OVER_MEMORY) {
        qn_judge_memory(verdict, setup->memory_limit_mb);
    } else if (event == QN_WORKER_ANSWERED) {
        qn_verdict_fail(verdict, QN_CAUSE_SIGNAL, 0, "overwrote memory that is Quench's");
    } else {
        qn_death_explain(status, verdict);
    }
}

void qn_refuse_worker(qn_verdict *verdict) {
    qn_verdict_set(verdict, QN_VERDICT_MISUSE, NULL, 0,
                   "cannot start a worker: %s; it takes a fork and %zu MB of address space, which "
                   "`isolation: none` does without",
                   strerror(errno), sizeof(qn_shared_memory) / BYTES_PER_MB);
}
