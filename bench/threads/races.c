#include "races.h"

void add_one(int *counter) {
    const int before = *(volatile int *)counter;
    *(volatile int *)counter = before + 1;
}

void add_one_atomically(atomic_int *counter) {
    ++*counter;
}

int add_one_by_swapping(atomic_int *counter) {
    for (int retries = 0;; retries++) {
        int before = *counter;
        if (atomic_compare_exchange_strong(counter, &before, before + 1)) {
            return retries;
        }
    }
}

void spin_until(const atomic_bool *flag) {
    while (!*flag) {
    }
}

enum {
    NODE_BITS = 3,
    ONE_CHANGE = 4
};

static bool replace_top(stack *self, unsigned top, unsigned node) {
    const unsigned changes = self->counts_changes ? (top & ~(unsigned)NODE_BITS) + ONE_CHANGE : 0;
    return atomic_compare_exchange_strong(&self->top, &top, changes | node);
}

unsigned stack_pop(stack *self) {
    for (;;) {
        const unsigned top = self->top;
        const unsigned node = top & NODE_BITS;
        if (node == NO_NODE || replace_top(self, top, self->next[node])) {
            return node;
        }
    }
}

void stack_push(stack *self, unsigned node) {
    unsigned top = 0;
    do {
        top = self->top;
        self->next[node] = top & NODE_BITS;
    } while (!replace_top(self, top, node));
}

void queue_put(queue *self, int item) {
    self->cells[self->tail++] = item + 1;
}

int queue_take(queue *self) {
    for (;;) {
        unsigned head = self->head;
        const int cell = self->cells[head];
        if (cell == 0 && (!self->waits_for_claims || self->tail == head)) {
            return EMPTY;
        }
        if (cell != 0 && atomic_compare_exchange_strong(&self->head, &head, head + 1)) {
            return cell - 1;
        }
    }
}
