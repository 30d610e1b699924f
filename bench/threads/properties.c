/* Five known races, which CORRECTED=1 takes out, and two runs to measure. The tests use it too. */
#include "races.h"

#include <quench/quench.h>

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

QN_LIST_TYPE(int_list, int);

static bool is_corrected(void) {
    return getenv("CORRECTED") != NULL;
}

typedef struct counters {
    bool is_corrected;
    int plain;
    atomic_int atomic;
} counters;

static void count_up(size_t thread, void *user) {
    counters *self = user;
    (void)thread;
    QN_DRAW(int, times, qn_int(0, 10));
    for (int i = 0; i < times; i++) {
        add_one_atomically(&self->atomic);
        if (self->is_corrected) {
            static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
            pthread_mutex_lock(&lock);
            add_one(&self->plain);
            pthread_mutex_unlock(&lock);
        } else {
            add_one(&self->plain);
        }
    }
}

QN_FORALL(lost_update) {
    counters shared = {.is_corrected = is_corrected()};
    qn_run_threads(2, count_up, &shared);
    QN_ASSERT_EQ(shared.plain, (int)shared.atomic);
}

/* They outlast a case, so a deadlock must leave them free. */
static pthread_mutex_t accounts[2] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER};

static void transfer(size_t thread, void *user) {
    (void)user;
    const size_t first = is_corrected() ? 0 : thread;
    pthread_mutex_lock(&accounts[first]);
    pthread_mutex_lock(&accounts[1 - first]);
    pthread_mutex_unlock(&accounts[1 - first]);
    pthread_mutex_unlock(&accounts[first]);
}

QN_FORALL(lock_order) {
    qn_run_threads(2, transfer, NULL);
}

typedef struct event {
    bool is_corrected;
    bool is_set;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} event;

static void wait_or_set(size_t thread, void *user) {
    event *self = user;
    const bool locks = thread == 0 || self->is_corrected;
    if (locks) {
        pthread_mutex_lock(&self->lock);
    }
    while (thread == 0 && !self->is_set) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    self->is_set = true;
    pthread_cond_signal(&self->changed);
    if (locks) {
        pthread_mutex_unlock(&self->lock);
    }
}

QN_FORALL(lost_wake_up) {
    event shared = {is_corrected(), false, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    qn_run_threads(2, wait_or_set, &shared);
}

typedef struct shared_nodes {
    stack free_nodes;
    bool is_owned[NODES];
    int_list pushes[2];
} shared_nodes;

static void pop_and_push(size_t thread, void *user) {
    shared_nodes *self = user;
    unsigned own[20];
    size_t popped = 0;
    size_t pushed = 0;
    for (size_t i = 0; i < self->pushes[thread].len; i++) {
        if (!self->pushes[thread].items[i]) {
            const unsigned node = stack_pop(&self->free_nodes);
            if (node != NO_NODE) {
                QN_ASSERT(!self->is_owned[node]);
                self->is_owned[own[popped++] = node] = true;
            }
        } else if (pushed < popped) {
            self->is_owned[own[pushed]] = false;
            stack_push(&self->free_nodes, own[pushed++]);
        }
    }
}

QN_FORALL(aba) {
    QN_DRAW(int_list, a, qn_list(QN_ENUM("pop", "push"), 0, 20));
    QN_DRAW(int_list, b, qn_list(QN_ENUM("pop", "push"), 0, 20));
    shared_nodes shared = {{is_corrected(), 0, {1, 2, NO_NODE}}, {0}, {a, b}};
    qn_run_threads(2, pop_and_push, &shared);
    for (unsigned node = 0; (node = stack_pop(&shared.free_nodes)) != NO_NODE;) {
        QN_ASSERT(!shared.is_owned[node]);
        shared.is_owned[node] = true;
    }
}

typedef struct queue_model {
    int items[QUEUE_ITEMS];
    int head;
    int tail;
} queue_model;

typedef struct queue_state {
    queue real;
    queue_model model;
} queue_state;

static void put(void *user) {
    QN_DRAW(int, item, qn_int(0, 9));
    queue_put(&((queue_state *)user)->real, item);
    QN_KEEP(item);
}

static bool put_fits(void *user, const void *item) {
    queue_model *model = user;
    model->items[model->tail++] = *(const int *)item;
    return true;
}

static void take(void *user) {
    const int item = queue_take(&((queue_state *)user)->real);
    qn_returned("%d", item);
    QN_KEEP(item);
}

static bool take_fits(void *user, const void *item) {
    queue_model *model = user;
    return *(const int *)item == (model->head < model->tail ? model->items[model->head++] : EMPTY);
}

static void correct_queue(void *user) {
    ((queue_state *)user)->real.waits_for_claims = true;
}

QN_FORALL(unlinearizable_queue) {
    qn_run_parallel(2,
                    &(qn_machine){QN_COMMANDS(QN_COMMAND(put, .fits = put_fits),
                                              QN_COMMAND(take, .fits = take_fits)),
                                  .state_size = sizeof(queue_state), QN_MODEL(queue_state, model),
                                  .set_up = is_corrected() ? correct_queue : NULL});
}

typedef struct contest {
    atomic_int counter;
    int retries;
} contest;

static void contend(size_t thread, void *user) {
    contest *self = user;
    for (int i = 0; i < (thread == 0 ? 1 : ADDITIONS); i++) {
        const int retries = add_one_by_swapping(&self->counter);
        self->retries = thread == 0 ? retries : self->retries;
    }
}

QN_FORALL_TARGETED(most_retries) {
    contest shared = {0};
    qn_run_threads(2, contend, &shared);
    qn_maximize(shared.retries);
}

static void play_ping_pong(size_t thread, void *user) {
    sem_t *balls = user;
    for (int i = 0; i < PING_PONG_SWITCHES / 2; i++) {
        sem_wait(&balls[thread]);
        sem_post(&balls[1 - thread]);
    }
}

QN_FORALL(ping_pong) {
    sem_t balls[2];
    sem_init(&balls[0], 0, 1);
    sem_init(&balls[1], 0, 0);
    qn_run_threads(2, play_ping_pong, balls);
}
