/* glibc's longjmp calls the handlers of its old kind of clean-up, for the frames that it leaves. */
#include "platform/jumps.h"

#ifdef __GLIBC__

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void _pthread_cleanup_push(struct _pthread_cleanup_buffer *buffer, void (*handler)(void *argument),
                           void *argument);
void _pthread_cleanup_pop(struct _pthread_cleanup_buffer *buffer, int runs_handler);
/* NOLINTEND(bugprone-reserved-identifier) */

void qn_jump_trap_set(qn_jump_trap *trap, void (*sprung)(void *unused)) {
    _pthread_cleanup_push(&trap->buffer, sprung, NULL);
}

void qn_jump_trap_clear(qn_jump_trap *trap) {
    _pthread_cleanup_pop(&trap->buffer, 0);
}

#else

void qn_jump_trap_set(qn_jump_trap *trap, void (*sprung)(void *unused)) {
    (void)trap;
    (void)sprung;
}

void qn_jump_trap_clear(qn_jump_trap *trap) {
    (void)trap;
}

#endif
