#include "platform/sampler.h"

#include "platform/stack.h"
#include "platform/symbols.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>

enum {
    INTERVAL_US = 250,
    MOST_SAMPLES = 512,
    /* The handler's and libc's, or a sanitizer's. */
    MOST_SKIPPED_FRAMES = 8
};

/* A handler gets no context. */
static struct {
    qn_module libc;
    struct sigaction earlier;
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
    const int count = sampler.count < MOST_SAMPLES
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

void qn_sampler_start(void) {
    void *frame = NULL;
    qn_call_stack(&frame, 1); /* the first call does more than a handler may */
    qn_module_at((uintptr_t)setitimer, &sampler.libc);
    sampler.count = 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
              &sampler.earlier);
    const struct timeval interval = {.tv_usec = INTERVAL_US};
    setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

const qn_stack_sample *qn_sampler_stop(size_t *count) {
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    sigaction(SIGALRM, &sampler.earlier, NULL);
    *count = sampler.count;
    return sampler.samples;
}
