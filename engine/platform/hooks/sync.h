/* What the stand-ins for threads' functions and for atomics ask of the scheduler. */
#ifndef QN_PLATFORM_HOOKS_SYNC_H
#define QN_PLATFORM_HOOKS_SYNC_H

#include <quench/base.h>

#include <pthread.h>
#include <time.h>

typedef enum qn_sync_operation {
    QN_SYNC_ACCESS, /* to plain memory */
    QN_SYNC_ATOMIC,
    QN_SYNC_TAKE,
    QN_SYNC_TRY,
    QN_SYNC_GIVE,
    QN_SYNC_WAIT,
    QN_SYNC_SIGNAL,
    QN_SYNC_BROADCAST,
    QN_SYNC_SLEEP,
    QN_SYNC_CLOCK,
    QN_SYNC_CREATE,
    QN_SYNC_JOIN,
    QN_SYNC_DETACH,
    QN_SYNC_ONCE
} qn_sync_operation;

typedef enum qn_sync_kind {
    QN_MUTEX,
    QN_READ_LOCK,
    QN_WRITE_LOCK,
    QN_SPIN_LOCK,
    QN_SEMAPHORE,
    QN_CONDITION,
    QN_THREAD
} qn_sync_kind;

typedef struct qn_sync_call {
    qn_sync_operation operation;
    qn_sync_kind kind;
    void *object; /* the user's lock, condition or memory; or a new thread's argument */
    const void *caller;
    const struct timespec *deadline; /* by the real or the monotonic clock; may be NULL */
    const struct timespec *delay;    /* instead of that */
    pthread_mutex_t *mutex;          /* of a wait */
    clockid_t clock;
    struct timespec *reading;
    pthread_t *id;
    const pthread_attr_t *attributes;
    void *(*start)(void *argument);
    void (*initialize)(void);
} qn_sync_call;

enum {
    QN_NOT_SCHEDULED = -1
};

/* Gives 0 or an error's number; or QN_NOT_SCHEDULED, and then libc's function is to be called. */
QN_API_ int qn_sync_(const qn_sync_call *call);

#endif
