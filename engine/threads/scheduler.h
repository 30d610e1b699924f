/* One run of threads. Only the thread whose turn it is touches any of this, or the running case.
 *
 * scheduler.c passes the turn, lives.c starts and ends threads, locks.c says what makes one wait,
 * and table.c tells the user what happened. */
#ifndef QN_THREADS_SCHEDULER_H
#define QN_THREADS_SCHEDULER_H

#include "platform/hooks/counters.h"
#include "platform/hooks/sync.h"
#include "threads/schedule.h"

#include <quench/threads.h>

#include <semaphore.h>

enum {
    QN_SITE_FRAMES = 12
};

/* Where a thread called us from, innermost first. Only a final case has any frames. */
typedef struct qn_call_site {
    size_t count;
    uintptr_t frames[QN_SITE_FRAMES];
} qn_call_site;

typedef struct qn_object {
    qn_sync_kind kind;
    void *address; /* of the user's lock, or of a qn_thread; NULL for a sleep */
} qn_object;

typedef enum qn_readiness {
    QN_READY,
    QN_WAITING,
    QN_WAITING_A_WHILE, /* to give it a turn ends its wait */
    QN_ENDED
} qn_readiness;

typedef struct qn_thread {
    struct qn_scheduler *scheduler;
    size_t number;
    qn_readiness state;
    qn_object awaited;
    uint64_t waits_since;
    uint32_t switch_points;
    const void *caller; /* of its latest call */
    qn_call_site site;  /* where it last stopped */
    sigjmp_buf *exit;   /* NULL outside its body */
    sem_t turn;

    pthread_t id;
    bool needs_joining;
    uintptr_t stack_top;
    void *(*start)(void *argument); /* NULL for one of the first */
    void *argument;                 /* and then its result */
    bool is_last_to_be_destroyed;
} qn_thread;

typedef struct qn_hold {
    qn_object lock;
    qn_thread *thread;
    qn_call_site site;
} qn_hold;

/* What the first threads do. */
typedef struct qn_threads_job {
    size_t count;
    void (*body)(size_t thread, void *user);
    void (*at_switch_point)(void *user); /* may be NULL */
    void *user;
    qn_turns turns;
} qn_threads_job;

typedef struct qn_scheduler {
    qn_running *run;
    qn_threads_job job;
    qn_thread *threads[QN_MAX_THREADS];
    size_t count;
    qn_counters counters; /* they go with the turn, so that meters and coverage see all threads */

    size_t next_turn;
    int steps_left;
    uint64_t work;
    uint64_t patience_ends; /* in work */
    uint64_t patience;
    size_t last_favored;
    uint64_t switches;
    qn_thread *_Atomic running;
    _Atomic uint64_t progress;
    atomic_bool is_stopped;
    sem_t exits;

    QN_VEC(qn_hold) holds;
    uint64_t waits;
    int64_t skipped_ns; /* by the waits that timed out */

    QN_VEC(qn_object) named; /* each is called by its place here */
    size_t rows;
    size_t table_start; /* in what the case prints */
    size_t table_end;
} qn_scheduler;

/* This thread, unless it has no schedule or is inside the scheduler. */
extern _Thread_local qn_thread *qn_scheduled __attribute__((tls_model("initial-exec")));

/* scheduler.c. These do not return to a body if the run is stopped meanwhile. */

void qn_give_first_turn(qn_scheduler *scheduler);
void qn_await_turn(qn_thread *self);
void qn_switch_point(qn_thread *self, bool is_plain_access);
/* Returns false if the wait has timed out. */
bool qn_wait_for(qn_thread *self, qn_object object, bool is_timed);
/* Those that wait for it, or only the one that has waited longest. */
void qn_wake(qn_scheduler *scheduler, const void *address, bool wakes_all);
void qn_give_up_turn(qn_thread *self);
/* Has all threads leave their bodies, and their locks. */
void qn_stop_threads(qn_thread *self);

/* lives.c */

qn_running *qn_running_for_threads(const char *function);
void qn_run_job(qn_running *run, const qn_threads_job *job);
int qn_create_thread(qn_thread *self, const qn_sync_call *call);
int qn_join_thread(qn_thread *self, const qn_sync_call *call);

/* locks.c. Of a thread that is leaving, or with NULL of all that have ended. */
void qn_release_locks(const qn_scheduler *scheduler, const qn_thread *thread);

/* table.c */

qn_call_site qn_call_site_of(const qn_thread *self);
/* `next` is NULL if the run ends. With a NULL `why`, the thread's state tells. */
void qn_add_row(qn_thread *self, const qn_thread *next, const char *why);
/* These two fail the case. */
void qn_judge_deadlock(qn_scheduler *scheduler);
void qn_judge_endless_run(qn_thread *self, const char *limit);
void qn_note_stuck_thread(const qn_thread *thread, bool is_busy);

#endif
