/* A vector that loses its items only when its third growth fails. */
#include <quench/quench.h>

#include <stdlib.h>

typedef struct vector {
    int *items;
    size_t len;
    size_t capacity;
    int growths;
} vector;

__attribute__((noinline)) static bool grow(vector *self) {
    const size_t capacity = self->capacity > 0 ? 2 * self->capacity : 2;
    int *items = realloc(self->items, capacity * sizeof *items);
    if (items == NULL) {
        self->len = self->growths == 2 ? 0 : self->len; /* the bug */
        return false;
    }
    *self = (vector){items, self->len, capacity, self->growths + 1};
    return true;
}

static bool push(vector *self, int item) {
    if (self->len == self->capacity && !grow(self)) {
        return false;
    }
    self->items[self->len++] = item;
    return true;
}

QN_FORALL(a_failed_push_loses_nothing) {
    QN_DRAW_LIST(int, xs, qn_list(qn_int(0, 100), 0, 50));
    vector pushed = {0};
    size_t count = 0;
    qn_fail_allocations(true);
    for (size_t i = 0; i < xs.len; i++) {
        count += push(&pushed, xs.items[i]);
    }
    qn_fail_allocations(false);
    free(pushed.items);
    QN_ASSERT_EQ(pushed.len, count);
}
