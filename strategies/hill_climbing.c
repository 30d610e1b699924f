/* Hill climbing: moves to any neighbor that is no worse, and starts afresh when it is stuck. */
#include "discards.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_RESTART_AFTER = 5000
};

static const qn_key keys[] = {
    {"restart_after", QN_KEY_COUNT, 0, INFINITY, "steps without a gain before a fresh start"},
};

typedef struct climber {
    const qn_case *current;
    double restart_after;
    double stalled; /* steps since the last gain */
    qn_discards discards;
} climber;

static void *create(qn_search *search) {
    climber *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->restart_after = qn_search_number(search, "restart_after", DEFAULT_RESTART_AFTER);
    }
    return self;
}

static bool is_stuck(const climber *self) {
    return self->current == NULL ||
           (self->restart_after > 0 &&
            (self->stalled >= self->restart_after || qn_discards_are_stuck(&self->discards)));
}

static void propose(void *state, qn_search *search) {
    const climber *self = state;
    if (is_stuck(self)) {
        qn_propose_fresh(search, qn_kept_for_restart(&self->discards, self->current));
    } else {
        qn_propose_mutation(search, self->current, 1 - qn_search_progress(search));
    }
}

static void observe(void *state, qn_search *search, const qn_case *tested, bool proposed) {
    climber *self = state;
    const bool starts = self->current == NULL || (proposed && is_stuck(self));
    self->stalled++;
    if (starts && !qn_case_discarded(tested)) {
        self->discards.in_a_row = 0; /* or they would count as usual ones */
    }
    qn_discards_observe(&self->discards, tested, proposed);
    if (qn_case_discarded(tested)) {
        return;
    }
    if (starts || qn_case_score(tested) > qn_case_score(self->current)) {
        self->stalled = 0;
    }
    if (starts || qn_case_score(tested) >= qn_case_score(self->current)) {
        qn_case_retain(&self->current, tested);
    }
    qn_search_tell(search, self->current, 0);
}

const qn_strategy qn_hill_climbing = {
    .version = QN_STRATEGY_VERSION,
    .name = "hill_climbing",
    .keys = keys,
    .key_count = sizeof keys / sizeof keys[0],
    .create = create,
    .propose = propose,
    .observe = observe,
    .destroy = free,
};
