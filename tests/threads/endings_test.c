/* Each way to wait, and each way for a run of threads to end. */
#include "support/support.h"

#include "threads/races.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <time.h>
#include <unistd.h>

#define PROGRAM "'" SUBJECT "' --seed 1 "

typedef void thread_fn(size_t thread, void *user);

typedef struct shared {
    thread_fn *body;
    pthread_mutex_t mutex;
    pthread_rwlock_t lock;
    pthread_cond_t changed;
    sem_t items;
    atomic_bool flag;
    int readers;
    int count;
} shared;

BODY(three_threads) {
    shared self = {*(thread_fn **)user, PTHREAD_MUTEX_INITIALIZER, PTHREAD_RWLOCK_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER};
    sem_init(&self.items, 0, 0);
    qn_run_threads(3, self.body, &self);
}

static const qn_result *run(thread_fn *body) {
    return RUN(three_threads, &body, .seed = 1, .tests = 300);
}

static const char *failure_of(thread_fn *body) {
    const qn_result *result = run(body);
    assert_status(result, QN_FAILED);
    return qn_result_report(result);
}

static void read_and_write(size_t thread, void *user) {
    shared *self = user;
    thread == 0 ? pthread_rwlock_wrlock(&self->lock) : pthread_rwlock_rdlock(&self->lock);
    self->readers += thread != 0;
    qn_yield();
    QN_ASSERT(thread != 0 || self->readers == 0);
    QN_ASSERT_LE(self->readers, self->count > 0 ? self->count : 2);
    self->readers -= thread != 0;
    pthread_rwlock_unlock(&self->lock);
}

static void read_alone(size_t thread, void *user) {
    ((shared *)user)->count = 1;
    read_and_write(thread, user);
}

static void upgrade(size_t thread, void *user) {
    (void)thread;
    pthread_rwlock_rdlock(&((shared *)user)->lock);
    pthread_rwlock_wrlock(&((shared *)user)->lock);
}

TEST(readers_share_a_lock_and_a_writer_does_not) {
    assert_status(run(read_and_write), QN_PASSED);
    assert_contains(failure_of(read_alone), "is false: 2 <= 1");
    assert_contains(failure_of(upgrade),
                    "thread 0 holds lock A to read and awaits lock A to write");
}

static void post_twice(size_t thread, void *user) {
    shared *self = user;
    for (int i = 0; i < 2 && thread == 0; i++) {
        self->count++;
        sem_post(&self->items);
    }
    if (thread != 0) {
        QN_ASSERT_EQ(sem_wait(&self->items), 0);
        QN_ASSERT_GE(--self->count, 0);
    }
}

static void post_once(size_t thread, void *user) {
    thread == 0 ? sem_post(&((shared *)user)->items) : sem_wait(&((shared *)user)->items);
}

TEST(a_semaphore_counts) {
    assert_status(run(post_twice), QN_PASSED);
    assert_contains(failure_of(post_once), "deadlock: thread 2 awaits semaphore A");
}

/* Returns whether the flag was set in time. */
static bool waits_an_hour(size_t thread, shared *self) {
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    end.tv_sec += 3600;
    pthread_mutex_lock(&self->mutex);
    self->flag |= thread == 2;
    pthread_cond_broadcast(&self->changed);
    int error = 0;
    while (!self->flag && error == 0) {
        error = pthread_cond_timedwait(&self->changed, &self->mutex, &end);
    }
    pthread_mutex_unlock(&self->mutex);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    QN_ASSERT(error == 0 || (error == ETIMEDOUT && now.tv_sec >= end.tv_sec));
    return error == 0;
}

static void allow_timeouts(size_t thread, void *user) {
    waits_an_hour(thread, user);
    sleep(3600);
}

static void rely_on_time(size_t thread, void *user) {
    QN_ASSERT(waits_an_hour(thread, user));
}

TEST(a_timed_wait_ends_by_a_draw_and_the_clock_agrees) {
    assert_status(run(allow_timeouts), QN_PASSED);
    assert_contains(failure_of(rely_on_time), "times out");
}

static void spin_for_the_last(size_t thread, void *user) {
    if (thread == 2) {
        usleep(1);
        ((shared *)user)->flag = true;
    }
    spin_until(&((shared *)user)->flag);
}

static void spin_for_nobody(size_t thread, void *user) {
    if (thread == 1) {
        spin_until(&((shared *)user)->flag);
    }
}

TEST(a_thread_that_spins_lets_others_run_and_is_named_if_it_never_ends) {
    assert_status(run(spin_for_the_last), QN_PASSED);
    const char *report = failure_of(spin_for_nobody);
    assert_contains(report, "a thread spins without end");
    assert_contains(report, "thread 1 is still in spin_until at races.c:");
}

static void relock(size_t thread, void *user) {
    static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    static pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    pthread_mutex_t *mutex = thread == 0 ? &checked : &recursive;
    (void)user;
    pthread_mutex_lock(mutex);
    QN_ASSERT_EQ(pthread_mutex_lock(mutex), thread == 0 ? EDEADLK : 0);
    QN_ASSERT_EQ(pthread_mutex_unlock(mutex), 0);
    QN_ASSERT_EQ(pthread_mutex_unlock(mutex), thread == 0 ? EPERM : 0);
}

static void never_unlock(size_t thread, void *user) {
    (void)thread;
    pthread_mutex_lock(&((shared *)user)->mutex);
}

TEST(each_kind_of_mutex_keeps_its_rules) {
    assert_status(run(relock), QN_PASSED);
    assert_contains(failure_of(never_unlock),
                    "thread 0 holds mutex A and has ended; thread 1 awaits");
}

static _Thread_local int own_count;
static pthread_key_t own_key;

static void count_the_end(void *user) {
    shared *self = user;
    pthread_mutex_lock(&self->mutex);
    self->readers++;
    pthread_mutex_unlock(&self->mutex);
}

static void *help(void *user) {
    QN_ASSERT_EQ(++own_count, 1);
    pthread_setspecific(own_key, user);
    add_one(&((shared *)user)->count);
    pthread_exit(user);
}

static void start_helpers(size_t thread, void *user) {
    shared *self = user;
    pthread_t helpers[2];
    for (size_t i = 0; i < 2 && thread == 0; i++) {
        QN_ASSERT_EQ(pthread_create(&helpers[i], NULL, help, user), 0);
    }
    for (size_t i = 0; i < 2 && thread == 0; i++) {
        void *returned = NULL;
        QN_ASSERT_EQ(pthread_join(helpers[i], &returned), 0);
        QN_ASSERT_EQ(returned, user);
    }
    QN_ASSERT(thread != 0 || self->readers == 2);
    QN_ASSERT(thread != 0 || self->count == 2);
}

TEST(threads_that_a_body_starts_are_scheduled_with_their_destructors) {
    pthread_key_create(&own_key, count_the_end);
    assert_contains(failure_of(start_helpers), "self->count == 2 is false");
}

static void nest(size_t thread, void *user) {
    (void)thread;
    qn_run_threads(1, nest, user);
}

static void yield_in_a_list(size_t thread, void *user) {
    (void)thread;
    (void)user;
    QN_OPEN_LIST(steps, 1, 3);
    while (qn_more(&steps)) {
        qn_yield();
    }
}

static void draw_late(void *state) {
    (void)state;
    qn_yield();
    QN_DRAW(int, late, qn_int(0, 1));
}

static bool always_fits(void *model, const void *kept) {
    (void)model;
    (void)kept;
    return true;
}

BODY(parallel) {
    qn_run_parallel(2, user);
}

TEST(a_mistake_is_an_error_that_says_what_to_do) {
    assert_contains(qn_result_message(run(nest)), "called by one of its own threads");
    assert_contains(qn_result_message(run(yield_in_a_list)), "draw the whole list first");
    qn_command command = QN_COMMAND(draw_late);
    qn_machine machine = {&command, 1, .state_size = 1};
    assert_contains(qn_result_message(RUN(parallel, &machine, .seed = 1)), "draw_late needs .fits");
    command.fits = always_fits;
    assert_contains(qn_result_message(RUN(parallel, &machine, .seed = 1)), "QN_MODEL must name");
    machine.model_size = 1;
    assert_contains(qn_result_message(RUN(parallel, &machine, .seed = 1)), "must draw before");
}

TEST(what_threads_draw_is_shown_above_the_table) {
    const shell_result *found = shell(PROGRAM "--filter loses_a_deposit");
    assert_contains(found->out, "amount in thread 1 = ");
    assert_contains(found->out, "deposit at subject.c:");
    assert_contains(found->out, "1\n        thread  runs until it");
}

TEST(a_crash_is_shown_with_its_switches) {
    const shell_result *found = shell(PROGRAM "--filter crashes");
    assert_contains(found->out, "is preempted");
    assert_contains(found->out, "schedule = [{thread = 0, steps = 1}]");
    assert_int_equal(found->status, 1);
}

TEST(a_thread_that_reaches_no_switch_point_is_explained) {
    const shell_result *found = shell(PROGRAM "--filter '*_unseen' --jobs 2");
    assert_contains(found->out,
                    "thread 0 has reached no switch point since the one in read_or_write");
    assert_contains(found->out, "it blocks in a call that Quench cannot see");
    assert_contains(found->out, "it spins: put qn_yield in its loop");
}

TEST(a_program_that_runs_no_threads_has_none_of_this) {
    assert_contains(shell("nm '" SUBJECT "'")->out, " T pthread_cond_timedwait\n");
    assert_lacks(shell("nm '" UNTHREADED_SUBJECT "'")->out, "pthread_cond_timedwait\n");
    qn_yield();
}
