/* Concurrent code with known bugs. Each has a flag that corrects it. Nothing here knows Quench. */
#ifndef BENCH_THREADS_RACES_H
#define BENCH_THREADS_RACES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    /* By one thread, so that another's one addition is tried again so often at most. */
    ADDITIONS = 30,
    PING_PONG_SWITCHES = 10000
};

void add_one(int *counter);
void add_one_atomically(atomic_int *counter);
/* Returns how often it had to try again. */
int add_one_by_swapping(atomic_int *counter);
void spin_until(const atomic_bool *flag);

enum {
    NODES = 3,
    NO_NODE = NODES
};

/* A Treiber stack of numbered nodes. The top's upper bits may count its changes. */
typedef struct stack {
    bool counts_changes;
    atomic_uint top;
    atomic_uint next[NODES];
} stack;

unsigned stack_pop(stack *self);
void stack_push(stack *self, unsigned node);

enum {
    QUEUE_ITEMS = 64,
    EMPTY = -1
};

/* A producer claims a cell and then fills it. Unless the consumer waits for a claimed cell, the
 * queue looks empty although a later item is in it. */
typedef struct queue {
    bool waits_for_claims;
    atomic_int cells[QUEUE_ITEMS]; /* each an item plus 1 */
    atomic_uint head;
    atomic_uint tail;
} queue;

void queue_put(queue *self, int item);
int queue_take(queue *self);

#endif
