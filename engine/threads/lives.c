/* Starting and ending threads. Each case has new ones, so their local storage starts clean. */
#include "threads/scheduler.h"

#include "platform/clock.h"
#include "platform/sanitizers.h"
#include "platform/system.h"

#include <errno.h>

static pthread_key_t end_key;

/* It asks for a second round of destructors, so that the user's run under the schedule. */
static void end_thread(void *thread) {
    qn_thread *self = thread;
    if (!self->is_last_to_be_destroyed) {
        self->is_last_to_be_destroyed = true;
        pthread_setspecific(end_key, self);
        return;
    }
    qn_scheduled = NULL;
    if (!self->scheduler->is_stopped) {
        qn_give_up_turn(self);
    }
    sem_post(&self->scheduler->exits);
}

static void create_end_key(void) {
    pthread_key_create(&end_key, end_thread);
}

static void call_body(void *thread) {
    qn_thread *self = thread;
    const qn_threads_job *job = &self->scheduler->job;
    self->exit = qn_current->exit;
    qn_scheduled = self;
    if (self->start != NULL) {
        self->argument = self->start(self->argument);
    } else {
        job->body(self->number, job->user);
    }
}

/* pthread_exit comes this way too. */
static void leave_body(qn_thread *const *thread) {
    qn_thread *self = *thread;
    qn_scheduler *scheduler = self->scheduler;
    qn_scheduled = NULL;
    qn_current = NULL;
    self->exit = NULL;
    if (!scheduler->is_stopped && scheduler->run->outcome->verdict.kind != QN_VERDICT_PASSED) {
        self->caller = NULL;
        self->site.count = 0;
        qn_add_row(self, NULL, "ends the case");
        qn_stop_threads(self);
    }
    qn_scheduled = scheduler->is_stopped ? NULL : self;
}

static void *live(void *thread) {
    __attribute__((cleanup(leave_body))) qn_thread *const self = thread;
    self->stack_top = (uintptr_t)__builtin_frame_address(0);
    pthread_setspecific(end_key, self);
    qn_await_turn(self);
    if (!self->scheduler->is_stopped) {
        qn_current = self->scheduler->run;
        qn_call_guarded(qn_current, call_body, self);
    }
    return self->argument;
}

static int add_thread(qn_scheduler *scheduler, const qn_sync_call *call) {
    qn_thread *thread = scheduler->count < QN_MAX_THREADS
                            ? qn_arena_take(&scheduler->run->values, sizeof *thread)
                            : NULL;
    if (thread == NULL) {
        return EAGAIN;
    }
    int detach_state = PTHREAD_CREATE_JOINABLE;
    if (call->attributes != NULL) {
        pthread_attr_getdetachstate(call->attributes, &detach_state);
    }
    *thread = (qn_thread){.scheduler = scheduler,
                          .number = scheduler->count,
                          .needs_joining = detach_state == PTHREAD_CREATE_JOINABLE,
                          .start = call->start,
                          .argument = call->object};
    sem_init(&thread->turn, 0, 0);
    const int error = pthread_create(&thread->id, call->attributes, live, thread);
    if (error == 0) {
        scheduler->threads[scheduler->count++] = thread;
        qn_chances *chances = &scheduler->run->outcome->chances;
        chances->threads = QN_MAX(chances->threads, (uint32_t)scheduler->count);
    }
    return error;
}

int qn_create_thread(qn_thread *self, const qn_sync_call *call) {
    qn_scheduler *scheduler = self->scheduler;
    const int error = add_thread(scheduler, call);
    if (error == 0) {
        *call->id = scheduler->threads[scheduler->count - 1]->id;
        qn_switch_point(self, false);
    }
    return error;
}

int qn_join_thread(qn_thread *self, const qn_sync_call *call) {
    const qn_scheduler *scheduler = self->scheduler;
    for (size_t i = 0; i < scheduler->count; i++) {
        qn_thread *other = scheduler->threads[i];
        if (!other->needs_joining || !pthread_equal(other->id, *call->id)) {
            continue;
        }
        if (call->operation == QN_SYNC_JOIN && other != self) {
            qn_switch_point(self, false);
            while (other->state != QN_ENDED &&
                   qn_wait_for(self, (qn_object){QN_THREAD, other}, false)) {
            }
        }
        other->needs_joining = call->operation == QN_SYNC_JOIN && other == self;
    }
    return QN_NOT_SCHEDULED;
}

static bool has_exit_within(qn_scheduler *scheduler, int64_t ns) {
    const int64_t end_ns = qn_clock_ns(CLOCK_REALTIME) + ns;
    const struct timespec end = {end_ns / QN_NS_PER_SECOND, end_ns % QN_NS_PER_SECOND};
    int result = 0;
    while ((result = sem_timedwait(&scheduler->exits, &end)) != 0 && errno == EINTR) {
    }
    return result == 0;
}

/* Only the end of the worker gets rid of a thread that reaches no switch point, so that is a hang.
 * A final case says why, before its time is up. */
static void await_exits(qn_scheduler *scheduler) {
    enum {
        TICKS_IN_TIMEOUT = 8,
        STILL_TICKS = 5
    };
    const uint64_t timeout_ms = scheduler->run->body.case_timeout_ms;
    const int64_t tick_ns =
        (int64_t)(timeout_ms > 0 ? QN_MIN(timeout_ms, UINT32_MAX) : UINT32_MAX) * 1000000 /
        TICKS_IN_TIMEOUT;
    uint64_t progress = 0;
    int64_t cpu_ns = 0;
    for (size_t exits = 0, still_ticks = 0; exits < scheduler->count;) {
        if (has_exit_within(scheduler, tick_ns)) {
            exits++;
            still_ticks = 0;
        } else if (still_ticks == 0 || progress != scheduler->progress) {
            progress = scheduler->progress;
            cpu_ns = qn_clock_ns(CLOCK_PROCESS_CPUTIME_ID);
            still_ticks = 1;
        } else if (++still_ticks == STILL_TICKS) {
            qn_note_stuck_thread(scheduler->running,
                                 qn_clock_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_ns > tick_ns / 10);
        }
    }
}

static void start_threads(qn_scheduler *scheduler) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_end_key);
    int error = 0;
    while (scheduler->count < scheduler->job.count && error == 0) {
        error = add_thread(scheduler, &(qn_sync_call){0});
    }
    if (error == 0) {
        qn_give_first_turn(scheduler);
        return;
    }
    qn_verdict_set(&scheduler->run->outcome->verdict, QN_VERDICT_MISUSE, NULL, 0,
                   "a thread cannot be started: %s", strerror(error));
    qn_stop_threads(&(qn_thread){.scheduler = scheduler});
}

void qn_run_job(qn_running *run, const qn_threads_job *job) {
    qn_scheduler scheduler = {.run = run, .job = *job};
    sigjmp_buf *const exit = run->exit;
    run->thread_frames = (uint32_t)run->frames.len;
    if (__tsan_acquire != NULL) {
        qn_give_notice(run->body.notices, QN_NOTICE_UNSEEN_ATOMICS);
    }
    sem_init(&scheduler.exits, 0, 0);
    qn_keep_on_this_core(true);
    start_threads(&scheduler);
    await_exits(&scheduler);
    for (size_t i = 0; i < scheduler.count; i++) {
        if (scheduler.threads[i]->needs_joining) {
            pthread_join(scheduler.threads[i]->id, NULL);
        }
        sem_destroy(&scheduler.threads[i]->turn);
    }
    qn_keep_on_this_core(false);
    sem_destroy(&scheduler.exits);
    qn_release_locks(&scheduler, NULL);
    QN_RELEASE(&scheduler.holds);
    QN_RELEASE(&scheduler.named);
    qn_counters_ = scheduler.counters;
    run->exit = exit;
    run->thread = 0;
    if (run->outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_leave(run);
    }
}

qn_running *qn_running_for_threads(const char *function) {
    qn_running *run = qn_running_for(function);
    if (run != NULL && run->thread != 0) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s was called by one of its own threads", function);
    }
    return run;
}

void(qn_run_threads)(size_t count, void (*body)(size_t thread, void *user), void *user) {
    qn_running *run = qn_running_for_threads("qn_run_threads");
    if (run == NULL) {
        return;
    }
    if (count > QN_MAX_THREADS || body == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "qn_run_threads needs a body, and at most %d threads",
                    QN_MAX_THREADS);
    }
    if (count > 0) {
        qn_run_job(run, &(qn_threads_job){count, body, NULL, user, qn_draw_schedule(count)});
    }
}
