/* What the jumps of quench/stand_ins.h lead to. Each asks the scheduler, or else calls libc. */
#include "platform/hooks/sync.h"

#include "platform/hooks/hooks.h"
#include "platform/sanitizers.h"

#include <dlfcn.h>
#include <errno.h>
#include <semaphore.h>
#include <unistd.h>

/* Before 2.36, glibc's dlsym gives the oldest version of a condition variable's functions. */
QN_STANDS_IN static void *next_function(const char *name) {
#ifdef __GLIBC__
    void *newer = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
    if (newer != NULL) {
        return newer;
    }
#endif
    return dlsym(RTLD_NEXT, name);
}

QN_STANDS_IN static int as_it_is(int error) {
    return error;
}

QN_STANDS_IN static int by_errno(int error) {
    errno = error != 0 ? error : errno;
    return error != 0 ? -1 : 0;
}

/* `told` makes the function's result of an error's number. The rest is of a qn_sync_call.
 *
 * A sanitizer that is part of the program is not next, but it has second names. The next function
 * is found at the start, since dlsym would block in a signal's handler or in a search for leaks. */
#define STAND_IN(name, parameters, arguments, told, ...)                                   \
    extern QN_WEAK char __interceptor_##name[];                                            \
    int qn_stand_in_##name parameters;                                                     \
    static __typeof__(qn_stand_in_##name) *volatile next_##name;                           \
    __attribute__((constructor(101))) QN_STANDS_IN static void find_##name(void) {         \
        *(void *volatile *)&next_##name =                                                  \
            __interceptor_##name != NULL ? __interceptor_##name : next_function(#name);    \
    }                                                                                      \
    __attribute__((used)) QN_STANDS_IN int qn_stand_in_##name parameters {                 \
        const int error =                                                                  \
            qn_sync_(&(qn_sync_call){.caller = __builtin_return_address(0), __VA_ARGS__}); \
        if (error != QN_NOT_SCHEDULED) {                                                   \
            return told(error);                                                            \
        }                                                                                  \
        if (next_##name == NULL) {                                                         \
            find_##name();                                                                 \
        }                                                                                  \
        return next_##name arguments;                                                      \
    }

typedef const struct timespec *moment;

#define ON(verb, noun) .operation = QN_SYNC_##verb, .kind = (noun), .object = (void *)it
#define PLAIN(name, type, verb, kind, told) STAND_IN(name, (type it), (it), told, ON(verb, kind))
#define TIMED(name, clock_name, type, kind, told)                                           \
    STAND_IN(name, (type it, moment end), (it, end), told, ON(TAKE, kind), .deadline = end) \
    STAND_IN(clock_name, (type it, clockid_t clock, moment end), (it, clock, end), told,    \
             ON(TAKE, kind), .deadline = end)

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses,
 * readability-non-const-parameter) */
/* clang-format off */
PLAIN(pthread_mutex_lock, pthread_mutex_t *, TAKE, QN_MUTEX, as_it_is)
PLAIN(pthread_mutex_trylock, pthread_mutex_t *, TRY, QN_MUTEX, as_it_is)
PLAIN(pthread_mutex_unlock, pthread_mutex_t *, GIVE, QN_MUTEX, as_it_is)
TIMED(pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_mutex_t *, QN_MUTEX, as_it_is)

PLAIN(pthread_rwlock_rdlock, pthread_rwlock_t *, TAKE, QN_READ_LOCK, as_it_is)
PLAIN(pthread_rwlock_tryrdlock, pthread_rwlock_t *, TRY, QN_READ_LOCK, as_it_is)
TIMED(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, pthread_rwlock_t *, QN_READ_LOCK, as_it_is)
PLAIN(pthread_rwlock_wrlock, pthread_rwlock_t *, TAKE, QN_WRITE_LOCK, as_it_is)
PLAIN(pthread_rwlock_trywrlock, pthread_rwlock_t *, TRY, QN_WRITE_LOCK, as_it_is)
TIMED(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, pthread_rwlock_t *, QN_WRITE_LOCK, as_it_is)
PLAIN(pthread_rwlock_unlock, pthread_rwlock_t *, GIVE, QN_WRITE_LOCK, as_it_is)

PLAIN(pthread_spin_lock, pthread_spinlock_t *, TAKE, QN_SPIN_LOCK, as_it_is)
PLAIN(pthread_spin_trylock, pthread_spinlock_t *, TRY, QN_SPIN_LOCK, as_it_is)
PLAIN(pthread_spin_unlock, pthread_spinlock_t *, GIVE, QN_SPIN_LOCK, as_it_is)

PLAIN(sem_wait, sem_t *, TAKE, QN_SEMAPHORE, by_errno)
PLAIN(sem_trywait, sem_t *, TRY, QN_SEMAPHORE, by_errno)
PLAIN(sem_post, sem_t *, GIVE, QN_SEMAPHORE, by_errno)
TIMED(sem_timedwait, sem_clockwait, sem_t *, QN_SEMAPHORE, by_errno)

PLAIN(pthread_cond_signal, pthread_cond_t *, SIGNAL, QN_CONDITION, as_it_is)
PLAIN(pthread_cond_broadcast, pthread_cond_t *, BROADCAST, QN_CONDITION, as_it_is)
STAND_IN(pthread_cond_wait, (pthread_cond_t *it, pthread_mutex_t *mutex), (it, mutex), as_it_is,
         ON(WAIT, QN_CONDITION), .mutex = mutex)
STAND_IN(pthread_cond_timedwait, (pthread_cond_t *it, pthread_mutex_t *mutex, moment end), (it, mutex, end),
         as_it_is, ON(WAIT, QN_CONDITION), .mutex = mutex, .deadline = end)
STAND_IN(pthread_cond_clockwait, (pthread_cond_t *it, pthread_mutex_t *mutex, clockid_t clock, moment end),
         (it, mutex, clock, end), as_it_is, ON(WAIT, QN_CONDITION), .mutex = mutex, .deadline = end)

STAND_IN(pthread_create, (pthread_t *id, const pthread_attr_t *attributes, void *(*start)(void *argument), void *it),
         (id, attributes, start, it), as_it_is, ON(CREATE, QN_THREAD), .id = id, .attributes = attributes, .start = start)
STAND_IN(pthread_join, (pthread_t id, void **returned), (id, returned), as_it_is,
         .operation = QN_SYNC_JOIN, .id = &id)
STAND_IN(pthread_detach, (pthread_t id), (id), as_it_is, .operation = QN_SYNC_DETACH, .id = &id)
STAND_IN(pthread_once, (pthread_once_t *it, void (*initialize)(void)), (it, initialize), as_it_is,
         ON(ONCE, QN_MUTEX), .initialize = initialize)

#define SLEEP(seconds, ns) .operation = QN_SYNC_SLEEP, .delay = &(struct timespec){seconds, ns}
STAND_IN(sched_yield, (void), (), as_it_is, SLEEP(0, 0))
STAND_IN(sleep, (unsigned seconds), (seconds), as_it_is, SLEEP(seconds, 0))
STAND_IN(usleep, (useconds_t us), (us), as_it_is, SLEEP(us / 1000000, us % 1000000 * 1000L))
STAND_IN(nanosleep, (moment delay, struct timespec *left), (delay, left), as_it_is,
         .operation = QN_SYNC_SLEEP, .delay = delay)
STAND_IN(clock_nanosleep, (clockid_t clock, int flags, moment when, struct timespec *left), (clock, flags, when, left),
         as_it_is, .operation = QN_SYNC_SLEEP, .deadline = flags & TIMER_ABSTIME ? when : NULL,
         .delay = flags & TIMER_ABSTIME ? NULL : when)
STAND_IN(clock_gettime, (clockid_t clock, struct timespec *reading), (clock, reading), by_errno,
         .operation = QN_SYNC_CLOCK, .clock = clock, .reading = reading)
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses,
 * readability-non-const-parameter) */
