/* For threads.h: puts Quench's functions in front of libc's, in a program that runs threads.
 *
 * The library cannot define these names itself, since the linker would then take them for every
 * program that uses a mutex. So the code that starts a run defines each, as a jump. The linker
 * keeps one copy. */
#ifndef QUENCH_STAND_INS_H
#define QUENCH_STAND_INS_H

#include <quench/base.h>

#if defined(__x86_64__)
#define QN_JUMP_ "jmp"
#elif defined(__aarch64__)
#define QN_JUMP_ "b"
#else
#define QN_JUMP_ ".error \"Quench schedules threads only on x86-64 and aarch64\"\n#"
#endif

/* clang-format off */
#define QN_STAND_IN_() __extension__({ __asm__( \
    ".ifndef qn_has_stand_ins\n" \
    ".pushsection .text.qn_stand_ins, \"axG\", @progbits, qn_stand_ins, comdat\n" \
    ".balign 4\n" \
    "qn_has_stand_ins:\n" \
    ".irp name, pthread_create, pthread_join, pthread_detach, pthread_once, " \
        "pthread_mutex_lock, pthread_mutex_trylock, pthread_mutex_timedlock, " \
        "pthread_mutex_clocklock, pthread_mutex_unlock, " \
        "pthread_rwlock_rdlock, pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock, " \
        "pthread_rwlock_clockrdlock, pthread_rwlock_wrlock, pthread_rwlock_trywrlock, " \
        "pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_unlock, " \
        "pthread_spin_lock, pthread_spin_trylock, pthread_spin_unlock, " \
        "pthread_cond_wait, pthread_cond_timedwait, pthread_cond_clockwait, " \
        "pthread_cond_signal, pthread_cond_broadcast, " \
        "sem_wait, sem_trywait, sem_timedwait, sem_clockwait, sem_post, " \
        "sched_yield, sleep, usleep, nanosleep, clock_nanosleep, clock_gettime\n" \
    ".globl \\name\n" \
    ".type \\name, @function\n" \
    "\\name: " QN_JUMP_ " qn_stand_in_\\name\n" \
    ".endr\n" \
    ".popsection\n" \
    ".endif"); })
/* clang-format on */

#endif
