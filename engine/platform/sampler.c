#include "platform/sampler.h"

#include "platform/stack.h"
#include "platform/symbols.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id                /* which an older glibc lacks */
#define sigev_notify_thread_id _sigev_un._tid /* NOLINT(readability-identifier-naming) */
#endif

enum {
    /* The kernel looks at CPU timers only at its ticks, which are at least this far apart. */
    INTERVAL_NS = 1000000,
    /* Long enough to reach the case, and short enough that its first tick counts. */
    FIRST_NS = 50000,
    /* Hardly any code uses this signal, and with no handler it does nothing. */
    TICK = SIGURG,
    MOST_SAMPLES = 512,
    /* The handler's and libc's, or a sanitizer's. */
    MOST_SKIPPED_FRAMES = 8
};

/* A handler gets no context. */
static struct {
    qn_module libc;
    bool is_running;
    const struct qn_draw_site_ *const *pause;
    timer_t timer;
    volatile size_t count;
    qn_stack_sample samples[MOST_SAMPLES];
} sampler;

static bool is_in_libc(const void *address) {
    return (uintptr_t)address >= sampler.libc.start && (uintptr_t)address < sampler.libc.end;
}

/* The handler returns to libc, and the frame after that is the one that was interrupted. */
static void on_tick(int number) {
    (void)number;
    const int cause = errno;
    void *frames[MOST_SKIPPED_FRAMES + QN_SAMPLED_FRAMES];
    const int count =
        sampler.count < MOST_SAMPLES && (sampler.pause == NULL || *sampler.pause == NULL)
            ? qn_call_stack(frames, MOST_SKIPPED_FRAMES + QN_SAMPLED_FRAMES)
            : 0;
    int at = 0;
    while (at < count && !is_in_libc(frames[at])) {
        at++;
    }
    while (at < count && is_in_libc(frames[at])) {
        at++;
    }
    if (at < count) {
        qn_stack_sample *sample = &sampler.samples[sampler.count++];
        for (sample->count = 0; at < count && sample->count < QN_SAMPLED_FRAMES; at++) {
            sample->frames[sample->count++] = (uintptr_t)frames[at];
        }
    }
    errno = cause;
}

static bool is_handled_by(void (*handler)(int number)) {
    struct sigaction action;
    return sigaction(TICK, NULL, &action) == 0 && action.sa_handler == handler;
}

/* A timer of the thread's CPU time stands still while that waits, so it ends no wait early. */
void qn_sampler_start(const struct qn_draw_site_ *const *pause) {
    void *frame = NULL;
    qn_call_stack(&frame, 1); /* the first call does more than a handler may */
    qn_module_at((uintptr_t)getppid, &sampler.libc);
    sampler.count = 0;
    sampler.pause = pause;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK};
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    sampler.is_running = is_handled_by(SIG_DFL) &&
                         timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sampler.timer) == 0;
    if (sampler.is_running) {
        sigaction(TICK, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
        timer_settime(sampler.timer, 0, &(struct itimerspec){{0, INTERVAL_NS}, {0, FIRST_NS}},
                      NULL);
    }
}

const qn_stack_sample *qn_sampler_stop(size_t *count) {
    if (sampler.is_running) {
        timer_delete(sampler.timer);
    }
    if (is_handled_by(on_tick)) {
        (void)signal(TICK, SIG_DFL);
    }
    sampler.is_running = false;
    *count = sampler.count;
    return sampler.samples;
}
