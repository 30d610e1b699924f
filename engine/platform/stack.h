/* The call stack, from the compiler's own unwinder, which every libc has. */
#ifndef QN_PLATFORM_STACK_H
#define QN_PLATFORM_STACK_H

#include <stddef.h>
#include <unwind.h>

typedef struct qn_stack_walk {
    void **frames;
    int count;
    int most;
} qn_stack_walk;

static inline _Unwind_Reason_Code qn_take_frame(struct _Unwind_Context *frame, void *walk) {
    qn_stack_walk *self = walk;
    void *address = (void *)_Unwind_GetIP(frame);
    if (address == NULL || self->count == self->most) {
        return _URC_END_OF_STACK;
    }
    self->frames[self->count++] = address;
    return _URC_NO_REASON;
}

/* The return addresses of this thread, from the caller's own place outwards. Returns how many it
 * gave. The first call must not be in a signal handler. */
__attribute__((always_inline)) static inline int qn_call_stack(void **frames, int most) {
    qn_stack_walk walk = {frames, 0, most};
    _Unwind_Backtrace(qn_take_frame, &walk);
    return walk.count;
}

#endif
