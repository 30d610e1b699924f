#include "exec/watchdog.h"

#include "case/sanitizers.h"
#include "exec/death.h"
#include "exec/limits.h"
#include "platform/hooks/hooks.h"
#include "platform/system.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum {
    /* Time is counted in these, so that a debugger's pause is no hang. */
    TICK_MS = 20,
    /* A crash may have left a lock held that the report needs, so it gets only this long. */
    REPORT_MS = 10000,
    HANDLER_STACK_BYTES = 1 << 16
};

/* A process has one, since signal handlers get no context. */
static struct {
    pid_t pid; /* 0 until it is started */
    qn_setup setup;
    qn_last_report *report;
    uint64_t resident_at_start;
    uint64_t peak_at_start;

    const qn_running *run;
    /* Goes up as each case begins and as it ends, so it is odd during one. It is 0 once a thread
     * has taken the case to report it. */
    _Atomic uint64_t heartbeat;
    atomic_int fatal_signal;
} watchdog;

static bool is_watched(void) {
    return watchdog.pid != 0 && watchdog.pid == getpid();
}

/* Returns false if no case had that heartbeat, or it has ended since. */
static bool take_case(uint64_t heartbeat) {
    return heartbeat % 2 == 1 && atomic_compare_exchange_strong(&watchdog.heartbeat, &heartbeat, 0);
}

static int report(const qn_verdict *verdict) {
    const int status = watchdog.report(verdict, watchdog.run);
    (void)fflush(stdout);
    qn_hooks_.save_coverage();
    return status;
}

static void await_report(void) {
    for (int ms = 0; ms < REPORT_MS; ms += TICK_MS) {
        poll(NULL, 0, TICK_MS);
    }
    _exit(EXIT_FAILURE);
}

static bool is_over_memory_limit(uint64_t bytes, uint64_t at_start) {
    return (double)bytes - (double)at_start > qn_limits_of(&watchdog.setup).memory_bytes;
}

static void *watch(void *unused) {
    (void)unused;
    uint64_t last = 0;
    for (uint64_t ticks = 0;; ticks++) {
        poll(NULL, 0, TICK_MS);
        const uint64_t heartbeat = watchdog.heartbeat;
        ticks = heartbeat == last ? ticks : 0;
        last = heartbeat;
        qn_verdict verdict = {0};
        if (heartbeat % 2 == 0) {
            continue;
        }
        if (watchdog.fatal_signal != 0) {
            qn_judge_signal(&verdict, watchdog.fatal_signal, false);
        } else if (ticks * TICK_MS > watchdog.setup.case_timeout_ms) {
            qn_judge_hang(&verdict, watchdog.setup.case_timeout_ms);
        } else if (is_over_memory_limit(qn_resident_bytes(getpid()), watchdog.resident_at_start)) {
            qn_judge_memory(&verdict, watchdog.setup.memory_limit_mb);
        }
        if (verdict.kind == QN_VERDICT_FAILED && take_case(heartbeat)) {
            _exit(report(&verdict));
        }
    }
    return NULL;
}

/* The crash may be inside malloc, so the watching thread makes the report. */
static void on_signal(int number) {
    const uint64_t heartbeat = watchdog.heartbeat;
    if (is_watched() && (heartbeat % 2 == 1 || heartbeat == 0)) {
        watchdog.fatal_signal = number;
        await_report();
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* The sanitizer has made its own report, and ends the process as its options say, unless ours asks
 * for a special status. */
static void on_sanitizers_death(void) {
    if (is_watched() && take_case(watchdog.heartbeat)) {
        qn_verdict verdict = watchdog.run->outcome->verdict;
        if (verdict.kind != QN_VERDICT_FAILED) {
            qn_verdict_fail(&verdict, QN_CAUSE_ADDRESS, 0, "a sanitizer ended the process");
        }
        const int status = report(&verdict);
        if (status != EXIT_FAILURE) {
            _exit(status);
        }
        watchdog.pid = 0;
    }
}

static void catch_deaths(void) {
    static char handler_stack[HANDLER_STACK_BYTES];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    }
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (qn_is_fatal_signal(number) && sigaction(number, NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL) {
            sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK},
                      NULL);
        }
    }
    qn_on_sanitizers_death(on_sanitizers_death);
}

/* It must not take the signals that are meant for the code under test. */
static bool start_thread(void) {
    sigset_t all;
    sigset_t before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_started = pthread_create(&thread, NULL, watch, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started && pthread_detach(thread) == 0;
}

bool qn_watchdog_start(const qn_setup *setup, qn_last_report *last_report) {
    watchdog.setup = *setup;
    watchdog.report = last_report;
    if (!is_watched() && start_thread()) {
        watchdog.pid = getpid();
        watchdog.heartbeat = 2;
        watchdog.resident_at_start = qn_resident_bytes(getpid());
        watchdog.peak_at_start = qn_peak_resident_bytes();
        catch_deaths();
    }
    return is_watched();
}

void qn_watchdog_begin_case(const qn_running *run) {
    if (is_watched()) {
        watchdog.run = run;
        watchdog.heartbeat++;
    }
}

/* A peak between two ticks counts too. */
void qn_watchdog_end_case(void) {
    if (!is_watched()) {
        return;
    }
    uint64_t heartbeat = watchdog.heartbeat;
    if (is_over_memory_limit(qn_peak_resident_bytes(), watchdog.peak_at_start) &&
        take_case(heartbeat)) {
        qn_verdict verdict;
        qn_judge_memory(&verdict, watchdog.setup.memory_limit_mb);
        _exit(report(&verdict));
    }
    if (heartbeat == 0 || watchdog.fatal_signal != 0 ||
        !atomic_compare_exchange_strong(&watchdog.heartbeat, &heartbeat, heartbeat + 1)) {
        await_report();
    }
}
