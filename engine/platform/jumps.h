/* Noticing a longjmp that is about to pass a frame. */
#ifndef QN_PLATFORM_JUMPS_H
#define QN_PLATFORM_JUMPS_H

#include <pthread.h>

/* It must be on the stack. */
typedef struct qn_jump_trap {
#ifdef __GLIBC__
    struct _pthread_cleanup_buffer buffer;
#else
    char unused; /* no other libc tells of a longjmp */
#endif
} qn_jump_trap;

/* `sprung` runs inside the longjmp, and may jump to somewhere below the trap instead. */
void qn_jump_trap_set(qn_jump_trap *trap, void (*sprung)(void *unused));
void qn_jump_trap_clear(qn_jump_trap *trap);

#endif
