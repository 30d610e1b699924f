#include "levels.h"

#include "tuning.h"

#include <math.h>

static uint32_t below(qn_search *search, uint32_t bound) {
    return (uint32_t)(qn_search_random(search) * bound);
}

/* The level nearest to a score, other than `but`; or the count. */
static uint32_t nearest(const qn_levels *self, double score, uint32_t but, double *gap) {
    uint32_t found = self->count;
    *gap = INFINITY;
    for (uint32_t level = 0; level < self->count; level++) {
        if (level != but && fabs(self->scores[level] - score) < *gap) {
            *gap = fabs(self->scores[level] - score);
            found = level;
        }
    }
    return found;
}

/* With no room left, a score takes the place of a level that is nearer to another than it is. */
static uint32_t place_for_new(qn_levels *self, qn_search *search, double gap) {
    if (self->count < QN_MOST_LEVELS) {
        return self->count++;
    }
    const uint32_t level = below(search, self->count);
    double own_gap = 0;
    nearest(self, self->scores[level], level, &own_gap);
    return own_gap < gap ? level : QN_MOST_LEVELS;
}

void qn_levels_offer(qn_levels *self, qn_search *search, const qn_case *tested) {
    const double score = qn_case_score(tested);
    if (!isfinite(score)) {
        return;
    }
    double gap = 0;
    const uint32_t own = nearest(self, score, QN_MOST_LEVELS, &gap);
    const uint32_t added = gap > 0 ? place_for_new(self, search, gap) : QN_MOST_LEVELS;
    if (added < QN_MOST_LEVELS) {
        self->scores[added] = score;
        for (size_t i = 0; i < QN_CASES_PER_LEVEL; i++) {
            qn_case_retain(&self->cases[added][i], tested);
        }
    } else if (own < self->count) {
        /* A short case leaves room to go on, but only the newer ones get anywhere new. */
        const qn_case **rival = &self->cases[own][below(search, QN_CASES_PER_LEVEL)];
        if (qn_case_choices(tested) <= qn_case_choices(*rival) ||
            qn_search_random(search) < longer_odds) {
            qn_case_retain(rival, tested);
        }
    }
}

const qn_case *qn_levels_pick(const qn_levels *self, qn_search *search) {
    const uint32_t level = below(search, self->count);
    return self->cases[level][below(search, QN_CASES_PER_LEVEL)];
}
