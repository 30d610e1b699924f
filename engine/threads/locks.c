/* What a scheduled thread's calls do. Locks are really taken, so each keeps its own rules, but only
 * by trying: a thread that would block gives up its turn instead. */
#include "threads/scheduler.h"

#include "platform/clock.h"

#include <errno.h>
#include <sched.h>

static int try_to_take(qn_object lock) {
    switch (lock.kind) {
    case QN_READ_LOCK:
        return pthread_rwlock_tryrdlock(lock.address);
    case QN_WRITE_LOCK:
        return pthread_rwlock_trywrlock(lock.address);
    case QN_SPIN_LOCK:
        return pthread_spin_trylock(lock.address);
    case QN_SEMAPHORE:
        return sem_trywait(lock.address) == 0 ? 0 : errno;
    default:
        return pthread_mutex_trylock(lock.address);
    }
}

static int let_go(qn_object lock) {
    switch (lock.kind) {
    case QN_READ_LOCK:
    case QN_WRITE_LOCK:
        return pthread_rwlock_unlock(lock.address);
    case QN_SPIN_LOCK:
        return pthread_spin_unlock(lock.address);
    case QN_SEMAPHORE:
        return sem_post(lock.address) == 0 ? 0 : errno;
    default:
        return pthread_mutex_unlock(lock.address);
    }
}

/* This thread's latest hold on a lock, or else another's, or NULL. */
static qn_hold *hold_on(const qn_thread *self, const void *address) {
    qn_hold *found = NULL;
    for (size_t i = 0; i < self->scheduler->holds.len; i++) {
        qn_hold *hold = &self->scheduler->holds.items[i];
        found =
            hold->lock.address == address && (found == NULL || hold->thread == self) ? hold : found;
    }
    return found;
}

void qn_release_locks(const qn_scheduler *scheduler, const qn_thread *thread) {
    for (size_t i = scheduler->holds.len; i-- > 0;) {
        qn_hold *hold = &scheduler->holds.items[i];
        if ((thread == NULL || hold->thread == thread) && hold->lock.address != NULL) {
            let_go(hold->lock);
            hold->lock.address = NULL;
        }
    }
}

static int64_t ns_of(const struct timespec *time) {
    static const int64_t most = 4000000000; /* seconds, so that nanoseconds cannot overflow */
    return QN_MAX(QN_MIN((int64_t)time->tv_sec, most), -most) * QN_NS_PER_SECOND + time->tv_nsec;
}

/* Code that looks at the clock after a timeout must find that the time has passed. A deadline is by
 * the real clock or by the monotonic one, and those are decades apart. */
static int time_out(qn_scheduler *scheduler, const qn_sync_call *call) {
    static const int64_t most_ns = INT64_C(100) * 365 * 24 * 3600 * QN_NS_PER_SECOND;
    int64_t skipped = scheduler->skipped_ns;
    if (call->deadline != NULL) {
        const int64_t real = ns_of(call->deadline) - qn_clock_ns(CLOCK_REALTIME);
        const int64_t monotonic = ns_of(call->deadline) - qn_clock_ns(CLOCK_MONOTONIC);
        skipped = llabs(real - skipped) < llabs(monotonic - skipped) ? real : monotonic;
    } else if (call->delay != NULL) {
        skipped += ns_of(call->delay);
    }
    scheduler->skipped_ns = QN_MIN(QN_MAX(skipped, scheduler->skipped_ns), most_ns);
    return ETIMEDOUT;
}

static int read_clock(const qn_scheduler *scheduler, const qn_sync_call *call) {
    if (call->clock != CLOCK_REALTIME && call->clock != CLOCK_MONOTONIC) {
        return QN_NOT_SCHEDULED;
    }
    const int64_t ns = qn_clock_ns(call->clock) + scheduler->skipped_ns;
    *call->reading = (struct timespec){ns / QN_NS_PER_SECOND, ns % QN_NS_PER_SECOND};
    return 0;
}

/* Whether libc would say so rather than block, as for a mutex that checks errors. */
static bool refuses_to_relock(qn_object lock) {
    static const struct timespec past = {0};
    return lock.kind == QN_MUTEX && pthread_mutex_timedlock(lock.address, &past) == EDEADLK;
}

static int take(qn_thread *self, qn_object lock, const qn_sync_call *call) {
    qn_scheduler *scheduler = self->scheduler;
    const int busy = lock.kind == QN_SEMAPHORE ? EAGAIN : EBUSY;
    int error = 0;
    while (!scheduler->is_stopped && (error = try_to_take(lock)) == busy &&
           call->operation != QN_SYNC_TRY) {
        const qn_hold *hold = hold_on(self, lock.address);
        if (hold == NULL && lock.kind != QN_SEMAPHORE && call->deadline == NULL) {
            sched_yield(); /* a thread outside the run has it */
        } else if (hold != NULL && hold->thread == self && refuses_to_relock(lock)) {
            return EDEADLK;
        } else if (!qn_wait_for(self, lock, call->deadline != NULL) && !scheduler->is_stopped) {
            return time_out(scheduler, call);
        }
    }
    if (scheduler->is_stopped) {
        return QN_NOT_SCHEDULED;
    }
    if (error == 0 && lock.kind != QN_SEMAPHORE) {
        *QN_PUSH(&scheduler->holds) = (qn_hold){lock, self, qn_call_site_of(self)};
    }
    return error;
}

static int give(qn_thread *self, qn_object lock) {
    qn_scheduler *scheduler = self->scheduler;
    qn_hold *hold = hold_on(self, lock.address);
    const int error = let_go(lock);
    if (error == 0 && hold != NULL) {
        memmove(hold, hold + 1, (size_t)(QN_END(&scheduler->holds) - hold - 1) * sizeof *hold);
        scheduler->holds.len--;
    }
    qn_wake(scheduler, lock.address, true);
    return error;
}

static int wait_on_condition(qn_thread *self, const qn_sync_call *call) {
    const qn_object mutex = {QN_MUTEX, call->mutex};
    const int error = give(self, mutex);
    if (error != 0) {
        return error;
    }
    const bool is_woken =
        qn_wait_for(self, (qn_object){QN_CONDITION, call->object}, call->deadline != NULL);
    if (take(self, mutex, &(qn_sync_call){.operation = QN_SYNC_TAKE}) == QN_NOT_SCHEDULED) {
        return pthread_mutex_lock(call->mutex);
    }
    return is_woken ? 0 : time_out(self->scheduler, call);
}

static int synchronize(qn_thread *self, const qn_sync_call *call) {
    const qn_object object = {call->kind, call->object};
    qn_switch_point(self, call->operation == QN_SYNC_ACCESS);
    if (self->scheduler->is_stopped) {
        return QN_NOT_SCHEDULED;
    }
    switch (call->operation) {
    case QN_SYNC_TAKE:
    case QN_SYNC_TRY:
        return take(self, object, call);
    case QN_SYNC_GIVE: {
        /* What follows may use what the lock was to guard. */
        const int error = give(self, object);
        qn_switch_point(self, false);
        return error;
    }
    case QN_SYNC_WAIT:
        return wait_on_condition(self, call);
    case QN_SYNC_SIGNAL:
    case QN_SYNC_BROADCAST:
        qn_wake(self->scheduler, call->object, call->operation == QN_SYNC_BROADCAST);
        return QN_NOT_SCHEDULED; /* for the threads outside the run */
    case QN_SYNC_SLEEP:
        qn_wait_for(self, (qn_object){0}, true);
        time_out(self->scheduler, call);
        return 0;
    default:
        return 0;
    }
}

static int carry_out(qn_thread *self, const qn_sync_call *call) {
    switch (call->operation) {
    case QN_SYNC_CLOCK:
        return read_clock(self->scheduler, call);
    case QN_SYNC_CREATE:
        return qn_create_thread(self, call);
    case QN_SYNC_JOIN:
    case QN_SYNC_DETACH:
        return qn_join_thread(self, call);
    case QN_SYNC_ONCE: /* with no switch points, since later cases would lack them */
        return pthread_once(call->object, call->initialize);
    default:
        return synchronize(self, call);
    }
}

static bool is_on_own_stack(const qn_thread *self, const void *address) {
    return (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0) &&
           (uintptr_t)address < self->stack_top;
}

int qn_sync_(const qn_sync_call *call) {
    qn_thread *self = qn_scheduled;
    if (self == NULL || self->scheduler->is_stopped || self->scheduler->run->site != NULL ||
        self->scheduler->run->in_pure_function ||
        (call->operation == QN_SYNC_ACCESS && is_on_own_stack(self, call->object))) {
        return QN_NOT_SCHEDULED;
    }
    const int earlier_error = errno;
    qn_scheduled = NULL;
    self->caller = call->caller;
    const int result = carry_out(self, call);
    qn_scheduled = self;
    errno = earlier_error;
    return result;
}

void qn_yield(void) {
    qn_sync_(&(qn_sync_call){.operation = QN_SYNC_ATOMIC, .caller = __builtin_return_address(0)});
}
