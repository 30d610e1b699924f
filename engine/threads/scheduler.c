#include "threads/scheduler.h"

#include <errno.h>

/* Work is counted in plain accesses to memory. */
enum {
    WORK_OF_A_SWITCH_POINT = 16,
    /* A thread that spins must let others go on, so no turn that was not drawn lasts longer than
     * this. Once one has, the next are short. */
    FIRST_PATIENCE = 10000 * WORK_OF_A_SWITCH_POINT,
    LATER_PATIENCE = 100 * WORK_OF_A_SWITCH_POINT,
    MOST_WORK = 2000000 * WORK_OF_A_SWITCH_POINT,
    MOST_SWITCHES = 100000
};

_Thread_local qn_thread *qn_scheduled;

/* The first from this number on, going round, that is in this state or a readier one. */
static qn_thread *first_from(const qn_scheduler *self, size_t number, bool takes_timed) {
    for (size_t i = 0; i < self->count; i++) {
        qn_thread *thread = self->threads[(number + i) % self->count];
        if (thread->state == QN_READY || (takes_timed && thread->state == QN_WAITING_A_WHILE)) {
            return thread;
        }
    }
    return NULL;
}

/* NULL if all are stuck or have ended. */
static qn_thread *choose_next(qn_scheduler *self, size_t from) {
    self->steps_left = 0;
    if (self->next_turn < self->job.turns.len) {
        const qn_turn turn = self->job.turns.items[self->next_turn++];
        from = (size_t)turn.thread % self->count;
        self->steps_left = turn.steps;
        self->patience_ends = self->work + self->patience;
        if (self->threads[from]->state == QN_WAITING_A_WHILE) {
            return self->threads[from];
        }
    } else if (self->work >= self->patience_ends) {
        qn_thread *favored = first_from(self, self->last_favored + 1, true);
        self->last_favored = favored != NULL ? favored->number : 0;
        self->patience_ends = self->work + self->patience;
        return favored;
    }
    qn_thread *ready = first_from(self, from, false);
    return ready != NULL ? ready : first_from(self, from, true);
}

static void give_turn(qn_scheduler *self, qn_thread *next) {
    self->counters = qn_counters_;
    qn_counters_ = (qn_counters){0};
    self->running = next;
    sem_post(&next->turn);
}

void qn_give_first_turn(qn_scheduler *scheduler) {
    scheduler->patience = scheduler->patience_ends = FIRST_PATIENCE;
    give_turn(scheduler, choose_next(scheduler, 0));
}

/* By a jump in C++ too, since no exception may leave a call such as pthread_mutex_lock. */
static void leave_if_stopped(qn_thread *self) {
    if (self->scheduler->is_stopped) {
        qn_release_locks(self->scheduler, self);
        if (self->exit != NULL) {
            siglongjmp(*self->exit, 1);
        }
    }
}

void qn_await_turn(qn_thread *self) {
    while (sem_wait(&self->turn) != 0 && errno == EINTR) {
    }
    qn_scheduler *scheduler = self->scheduler;
    if (!scheduler->is_stopped) {
        qn_counters_ = scheduler->counters;
        scheduler->run->exit = self->exit;
        scheduler->run->thread = (uint32_t)self->number + 1;
    }
    leave_if_stopped(self);
}

void qn_stop_threads(qn_thread *self) {
    qn_scheduler *scheduler = self->scheduler;
    scheduler->counters = qn_counters_;
    qn_counters_ = (qn_counters){0};
    scheduler->is_stopped = true;
    for (size_t i = 0; i < scheduler->count; i++) {
        sem_post(&scheduler->threads[i]->turn);
    }
    leave_if_stopped(self);
}

static void fail_as_endless(qn_thread *self, const char *limit) {
    qn_judge_endless_run(self, limit);
    qn_stop_threads(self);
}

/* Ends this thread's turn, and returns in its next, if it has one. */
static void pass_turn(qn_thread *self, const char *why) {
    qn_scheduler *scheduler = self->scheduler;
    qn_thread *next = choose_next(scheduler, self->number + 1);
    self->site = qn_call_site_of(self);
    if (next == self) {
        return;
    }
    qn_add_row(self, next, why);
    if (next == NULL) {
        qn_judge_deadlock(scheduler);
        qn_stop_threads(self);
    } else if (++scheduler->switches > MOST_SWITCHES) {
        fail_as_endless(self, "100,000 switches");
    } else {
        const bool has_ended = self->state == QN_ENDED;
        give_turn(scheduler, next);
        if (!has_ended) {
            qn_await_turn(self);
        }
    }
}

static void count_work(qn_thread *self, uint64_t work) {
    qn_scheduler *scheduler = self->scheduler;
    qn_running *run = scheduler->run;
    if (scheduler->job.at_switch_point != NULL) {
        scheduler->job.at_switch_point(scheduler->job.user);
    }
    if (run->frames.len != run->thread_frames && run->outcome->verdict.kind == QN_VERDICT_PASSED) {
        qn_verdict_set(&run->outcome->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "a thread reached a switch point inside a loop of qn_more; draw the whole "
                       "list first");
        qn_stop_threads(self);
    }
    scheduler->work += work;
    atomic_store_explicit(&scheduler->progress, scheduler->work, memory_order_relaxed);
    if (scheduler->work > MOST_WORK && !scheduler->is_stopped) {
        fail_as_endless(self, "2,000,000 switch points");
    }
}

void qn_switch_point(qn_thread *self, bool is_plain_access) {
    qn_scheduler *scheduler = self->scheduler;
    if (!scheduler->is_stopped) {
        count_work(self, is_plain_access ? 1 : WORK_OF_A_SWITCH_POINT);
    }
    if (scheduler->is_stopped) {
        return;
    }
    qn_chances *chances = &scheduler->run->outcome->chances;
    self->switch_points++;
    chances->switch_points = QN_MAX(chances->switch_points, self->switch_points);
    if (scheduler->steps_left > 0) {
        if (--scheduler->steps_left == 0) {
            scheduler->patience_ends = scheduler->work + scheduler->patience;
            pass_turn(self, "is preempted");
        }
    } else if (scheduler->work >= scheduler->patience_ends) {
        scheduler->patience = LATER_PATIENCE;
        pass_turn(self, "has run long");
    }
}

bool qn_wait_for(qn_thread *self, qn_object object, bool is_timed) {
    qn_scheduler *scheduler = self->scheduler;
    if (scheduler->is_stopped) {
        return false;
    }
    self->state = is_timed ? QN_WAITING_A_WHILE : QN_WAITING;
    self->awaited = object;
    self->waits_since = scheduler->waits++;
    pass_turn(self, NULL);
    const bool is_woken = self->state == QN_READY;
    self->state = QN_READY;
    if (!is_woken && object.address != NULL && !scheduler->is_stopped) {
        qn_add_row(self, self, "times out");
    }
    return is_woken;
}

void qn_wake(qn_scheduler *scheduler, const void *address, bool wakes_all) {
    qn_thread *longest = NULL;
    for (size_t i = 0; i < scheduler->count; i++) {
        qn_thread *thread = scheduler->threads[i];
        if (thread->state == QN_READY || thread->state == QN_ENDED ||
            thread->awaited.address != address) {
            continue;
        }
        if (wakes_all) {
            thread->state = QN_READY;
        } else if (longest == NULL || thread->waits_since < longest->waits_since) {
            longest = thread;
        }
    }
    if (longest != NULL) {
        longest->state = QN_READY;
    }
}

void qn_give_up_turn(qn_thread *self) {
    self->state = QN_ENDED;
    self->caller = NULL;
    qn_wake(self->scheduler, self, true);
    pass_turn(self, NULL);
}
