/* A strategy of one's own, from the public headers alone: a steady-state genetic algorithm.
 *
 * Tournaments pick the parents, and each child replaces the worst member unless it is worse still.
 * own_strategy.c registers it and uses it. */
#include <quench/strategy.h>

#include <stdlib.h>

enum {
    DEFAULT_SIZE = 16,
    MAX_SIZE = 10000,
    TOURNAMENT_ENTRANTS = 3
};

static const double default_crossover = 0.2;
/* A few random cases keep coming, for the peaks that no member is near. */
static const double immigration = 0.02;

static const qn_key keys[] = {
    {"size", QN_KEY_COUNT, 1, MAX_SIZE, "members of the population"},
    {"crossover", QN_KEY_NUMBER, 0, 1, "the share of children that have two parents"},
};

typedef struct population {
    double crossover;
    size_t size;
    size_t len;
    const qn_case *members[]; /* the best first */
} population;

static void *create(qn_search *search) {
    const size_t size = (size_t)qn_search_number(search, "size", DEFAULT_SIZE);
    population *self = calloc(1, sizeof *self + size * sizeof(const qn_case *));
    if (self != NULL) {
        self->crossover = qn_search_number(search, "crossover", default_crossover);
        self->size = size;
    }
    return self;
}

static const qn_case *tournament(const population *self, qn_search *search) {
    size_t winner = self->len - 1;
    for (int i = 0; i < TOURNAMENT_ENTRANTS; i++) {
        const size_t entrant = (size_t)(qn_search_random(search) * (double)self->len);
        winner = entrant < winner ? entrant : winner;
    }
    return self->members[winner];
}

static void propose(void *state, qn_search *search) {
    const population *self = state;
    if (self->len < self->size || qn_search_random(search) < immigration) {
        qn_propose_fresh(search, self->members[0]);
        return;
    }
    const qn_case *parent = tournament(self, search);
    if (qn_search_random(search) < self->crossover) {
        qn_propose_cross(search, parent, tournament(self, search));
    } else {
        qn_propose_mutation(search, parent, 1 - qn_search_progress(search));
    }
}

static void observe(void *state, qn_search *search, const qn_case *tested, bool proposed) {
    population *self = state;
    (void)search;
    (void)proposed; /* a good case is welcome wherever it comes from */
    const double score = qn_case_score(tested);
    const bool is_full = self->len == self->size;
    if (qn_case_discarded(tested) ||
        (is_full && score < qn_case_score(self->members[self->len - 1]))) {
        return;
    }
    size_t place = is_full ? self->len - 1 : self->len++;
    /* A newcomer goes ahead of its equals, so that the population drifts across a plateau. */
    for (; place > 0 && score >= qn_case_score(self->members[place - 1]); place--) {
        qn_case_retain(&self->members[place], self->members[place - 1]);
    }
    qn_case_retain(&self->members[place], tested);
}

const qn_strategy population_strategy = {
    .version = QN_STRATEGY_VERSION,
    .name = "population",
    .keys = keys,
    .key_count = sizeof keys / sizeof keys[0],
    .create = create,
    .propose = propose,
    .observe = observe,
    .destroy = free, /* the search frees the cases that are still held */
};
