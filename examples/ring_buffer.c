/* A ring buffer against a model. It is meant to fail: the bug needs the buffer full, and wrapped.
 */
#include <quench/quench.h>
#include <string.h>

enum {
    CAPACITY = 4
};

typedef struct ring {
    int items[CAPACITY];
    size_t head;
    size_t len;
} ring;

static void ring_push(ring *self, int item) {
    self->items[(self->head + self->len++) % CAPACITY] = item;
}

static int ring_pop(ring *self) {
    const int item = self->items[self->head];
    self->head = (self->head + 1) % CAPACITY;
    self->len--;
    return item;
}

static size_t ring_len(const ring *self) {
    const size_t tail = self->head + self->len;
    return tail <= CAPACITY ? self->len : (tail - self->head) % CAPACITY;
}

/* The machine. */

typedef struct state {
    ring real;
    int model[CAPACITY];
    size_t len;
} state;

static bool has_room(const void *user) {
    return ((const state *)user)->len < CAPACITY;
}

static bool has_items(const void *user) {
    return ((const state *)user)->len > 0;
}

static void push(void *user) {
    state *self = user;
    QN_DRAW(int, item, qn_int(-100, 100));
    ring_push(&self->real, item);
    self->model[self->len++] = item;
}

static void pop(void *user) {
    state *self = user;
    const int item = ring_pop(&self->real);
    qn_returned("%d", item);
    QN_ASSERT_EQ(item, self->model[0]);
    memmove(self->model, self->model + 1, --self->len * sizeof(int));
}

static void lengths_agree(void *user) {
    const state *self = user;
    QN_ASSERT_EQ(ring_len(&self->real), self->len);
}

QN_FORALL(ring_is_a_queue) {
    qn_run_machine(&(qn_machine){
        QN_COMMANDS(QN_COMMAND(push, .when = has_room), QN_COMMAND(pop, .when = has_items)),
        .state_size = sizeof(state),
        .invariant = lengths_agree,
    });
}
