/* A search in depth, as Wing and Gong's, which skips the states that it has seen. */
#include "threads/serial.h"

#include "gen/set.h"

typedef struct order_search {
    qn_running *run;
    const qn_past_calls *history;
    size_t size;
    void *models[QN_MOST_PARALLEL_CALLS + 1]; /* after so many calls */
    qn_set seen;
} order_search;

static bool can_go_on(order_search *self, size_t count, uint32_t done) {
    const qn_past_calls *history = self->history;
    if (count == history->len) {
        return true;
    }
    const uint64_t state = qn_hash_mix(qn_hash_bytes(self->models[count], self->size), done);
    if (!qn_set_add(&self->seen, self->run, state, self)) {
        return false;
    }
    for (size_t i = 0; i < history->len; i++) {
        if ((done & 1U << i) != 0 || (history->calls[i].after & ~done) != 0) {
            continue;
        }
        void *model = memcpy(self->models[count + 1], self->models[count], self->size);
        if (qn_call_fits(self->run, &history->calls[i].call, model) &&
            can_go_on(self, count + 1, done | 1U << i)) {
            return true;
        }
    }
    return false;
}

bool qn_find_serial_order(qn_running *run, const qn_past_calls *history, void *model, size_t size) {
    order_search self = {run, history, size, {model}, {0}};
    for (size_t count = 1; count <= history->len; count++) {
        self.models[count] = qn_case_take(run, size);
    }
    const bool is_found = can_go_on(&self, 0, 0);
    if (is_found) {
        memmove(model, self.models[history->len], size);
    }
    return is_found;
}
