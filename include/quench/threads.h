/* Threads whose schedule is drawn, so that a race replays, shrinks and can be searched.
 * docs/threads.md has examples.
 *
 * They are real threads, but one runs at a time, and another takes over only at a switch point:
 * qn_yield, a call on a mutex, a read-write lock, a spin lock, a condition variable or a semaphore,
 * a sleep, and in instrumented code any access to shared memory. */
#ifndef QUENCH_THREADS_H
#define QUENCH_THREADS_H

#include <quench/machine.h>

QN_BEGIN_DECLS_

#define QN_MAX_THREADS 64

/* Calls the body in `count` new threads, which are numbered from 0, and returns when they have
 * ended, with any that they started. They may draw, assert and give targets. A verdict in one
 * ends them all, and a deadlock fails the case. */
QN_API_ void qn_run_threads(size_t count, void (*body)(size_t thread, void *user), void *user);

/* A switch point. Outside such a run it does nothing. */
QN_API_ void qn_yield(void);

/* Runs a machine's commands one by one, and then some more in 2 or 3 threads. The case fails unless
 * the results fit the model in some order in which no call comes before one that had returned when
 * it began. Each command needs `.fits`. Returns the state, with the model as that order leaves it.
 */
#define qn_run_parallel(threads, ...) \
    (QN_STAND_IN_(), qn_run_parallel_(threads, sizeof(qn_machine), __VA_ARGS__))
QN_API_ void *qn_run_parallel_(size_t threads, size_t machine_size, const qn_machine *machine);

QN_END_DECLS_

#include <quench/stand_ins.h>
#define qn_run_threads(...) (QN_STAND_IN_(), qn_run_threads(__VA_ARGS__))

#endif
