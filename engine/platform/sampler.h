/* Where this thread spends its CPU time, by a timer that interrupts it at the kernel's ticks, 1 to
 * 10 ms apart. It takes SIGURG for a while, and no samples if the program has that. Linux only. */
#ifndef QN_PLATFORM_SAMPLER_H
#define QN_PLATFORM_SAMPLER_H

#include <stddef.h>
#include <stdint.h>

struct qn_draw_site_;

enum {
    QN_SAMPLED_FRAMES = 16
};

/* The first frame is the innermost that is not libc's. Each is an address just past an instruction
 * or a call. */
typedef struct qn_stack_sample {
    size_t count;
    uintptr_t frames[QN_SAMPLED_FRAMES];
} qn_stack_sample;

/* It takes none while `*pause` is not NULL. `pause` itself may be NULL. */
void qn_sampler_start(const struct qn_draw_site_ *const *pause);
/* The samples last until the next start. */
const qn_stack_sample *qn_sampler_stop(size_t *count);

#endif
