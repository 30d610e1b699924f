/* Ctrl-C and SIGTERM, as a request to wind up: long work looks at a flag, and ends early. */
#ifndef QN_PLATFORM_INTERRUPT_H
#define QN_PLATFORM_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

extern atomic_bool qn_interrupt_flag;

static inline bool qn_is_interrupted(void) {
    return atomic_load_explicit(&qn_interrupt_flag, memory_order_relaxed);
}

/* Only the test program catches them; the host of a qn_run keeps its own signals. One that comes a
 * second or more after the first ends the process at once. */
void qn_interrupts_catch(void);
/* Clears the flag, and gives the signals back if they were caught. */
void qn_interrupts_release(void);

#endif
