/* Simulated annealing: moves to a worse neighbor with a chance that falls as the search cools.
 *
 * With a schedule from the textbook, that is all. The adaptive schedule, the default, also starts
 * from the best of some random cases, and when the gains stop it tries one way out after another.
 */
#include "discards.h"
#include "levels.h"
#include "thermostat.h"
#include "tuning.h"

#include <math.h>
#include <stdlib.h>

static const qn_key keys[] = {
    {"schedule", QN_KEY_SCHEDULE, 0, 0, "how the temperature falls"},
    {"initial_temperature", QN_KEY_NUMBER, 0, INFINITY, "in the utility's units"},
    {"final_temperature", QN_KEY_NUMBER, 0, INFINITY,
     "in the utility's units; above 0 for geometric, and not for constant"},
    {"acceptance", QN_KEY_ACCEPTANCE, 0, 0, "the chance of moving to a worse case"},
    {"reheat_after", QN_KEY_COUNT, 0, INFINITY, "steps without a gain before cooling starts over"},
    {"restart_after", QN_KEY_COUNT, 0, INFINITY, "steps without a gain before a fresh start"},
};

enum {
    /* A random case that loses shows that the utility is not flat after all. It then takes more
     * ties to try another, up to one for so many choices, since large random cases are costly. */
    CHOICES_PER_TIE = 8,
    /* Past so many choices, they get a share of the time and not of the steps. */
    CHEAP_CHOICES = 256
};

/* Patience grows with each heating, and must still fit a count of steps. */
static const double longest_spell = 1e18;

/* What the search does until it has gone so long without a gain. */
typedef enum spell {
    CLIMBING, /* from a fresh start */
    ROAMING,  /* over the peak's plateau, with no heat */
    HEATED,   /* from the peak, cooling as it goes */
    TOURING   /* from each level in turn */
} spell;

typedef struct annealer {
    qn_acceptance *acceptance;
    qn_thermostat thermostat;
    qn_levels levels;
    qn_discards discards;
    double reheat_after; /* 0 for never, NaN for auto */
    double restart_after;
    double share; /* of losses that the next heating accepts */

    const qn_case *current;
    const qn_case *peak; /* the best since the last fresh start */
    spell spell;
    uint64_t step;
    uint64_t started_at; /* the steps of the last fresh start, gain and new spell */
    uint64_t gained_at;
    uint64_t spell_at;
    uint64_t visit_end;       /* of a level */
    double gained_score;      /* at that gain */
    double earlier_scores[2]; /* of the peak, when the climb was a quarter and half as old or so */
    uint64_t noted_age;
    double sample_odds; /* after a long stall */
    double patience;    /* steps that a spell may go without a gain */
    uint32_t heatings;  /* since the last gain */
    uint32_t samples_left;
    uint32_t peak_ties;  /* in this spell, since the last gain */
    uint32_t ties;       /* in a row */
    uint32_t extra_ties; /* that it takes for the utility to count as flat */
    bool is_sample;      /* the proposal is a random case */
    bool is_restarting;
    bool keeps_levels;
} annealer;

static bool is_adaptive(const annealer *self) {
    return self->thermostat.schedule == NULL;
}

static uint64_t steps_left(const annealer *self, const qn_search *search) {
    const uint64_t budget = qn_search_budget(search);
    return budget > self->step ? budget - self->step : 0;
}

static void begin_spell(annealer *self, spell next) {
    self->spell = next;
    self->spell_at = self->step;
    self->peak_ties = 0;
}

static void start_afresh(annealer *self, qn_search *search) {
    const uint64_t left = steps_left(self, search);
    /* The best of many random cases tends to be on the same hill each time. */
    const bool is_picky =
        is_adaptive(self) && (self->step == 0 || qn_search_random(search) < picky_odds);
    begin_spell(self, CLIMBING);
    self->started_at = self->gained_at = self->step;
    self->heatings = 0;
    self->patience = first_patience;
    self->samples_left =
        is_picky ? (uint32_t)fmin((double)left / steps_per_sample, most_samples) : 0;
    self->is_restarting = true;
    qn_thermostat_heat(&self->thermostat, UINT64_MAX,
                       self->step > 0 ? self->share * restart_heat : first_share);
}

static void *create(qn_search *search) {
    annealer *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->acceptance = qn_find_acceptance(qn_search_name(search, "acceptance", "metropolis"));
        qn_thermostat_init(&self->thermostat, search);
        self->reheat_after = qn_search_number(search, "reheat_after", is_adaptive(self) ? NAN : 0);
        self->restart_after =
            qn_search_number(search, "restart_after", is_adaptive(self) ? NAN : 0);
        self->share = reheated_share;
        start_afresh(self, search);
    }
    return self;
}

static bool is_due(uint64_t waited, double setting, bool automatically) {
    return isnan(setting) ? automatically : setting > 0 && (double)waited >= setting;
}

/* A small case has few neighbors to try. */
static double patience_of(const annealer *self) {
    const double choices = (double)qn_case_choices(self->peak);
    return choices < patient_choices ? self->patience * choices / patient_choices : self->patience;
}

static void reheat(annealer *self) {
    self->heatings++;
    self->patience *= 1 + patience_growth;
    begin_spell(self, HEATED);
    qn_case_retain(&self->current, self->peak);
    qn_thermostat_heat(&self->thermostat,
                       is_adaptive(self) ? (uint64_t)fmin(patience_of(self), longest_spell)
                                         : UINT64_MAX,
                       self->share);
}

/* A heating that ends on its own peak was too weak to leave it. One that ends lower was enough. */
static void adjust_heat(annealer *self) {
    self->share = qn_case_score(self->current) < qn_case_score(self->peak)
                      ? fmax(self->share / (1 + heat_fall), last_share)
                      : fmin(self->share * (1 + heat_rise), most_share);
}

static void take_next_spell(annealer *self) {
    if (self->spell == ROAMING || (self->spell == CLIMBING && self->peak_ties == 0) ||
        !isnan(self->reheat_after)) {
        reheat(self);
    } else {
        begin_spell(self, ROAMING);
        qn_case_retain(&self->current, self->peak);
    }
}

/* fmin would be a call, in every step. */
static double least(double a, double b) {
    return a < b ? a : b;
}

/* Each tie with the peak shows that there is more of the plateau to see. */
static double length_of_spell(const annealer *self) {
    const double patience = patience_of(self);
    const double for_ties = steps_per_tie * self->peak_ties;
    switch (self->spell) {
    case CLIMBING:
        return patience + least(for_ties, most_climbing * patience);
    case ROAMING:
        return least(least_roaming * patience + for_ties, most_roaming * patience);
    case TOURING:
        return touring_share * patience;
    default:
        return patience;
    }
}

static bool is_worth_restarting(const annealer *self, const qn_search *search) {
    const double stalled = (double)(self->step - self->gained_at);
    const double climbing = stall_per_climb * (double)(self->gained_at - self->started_at);
    return self->heatings >= heatings_per_start && stalled > climbing &&
           stalled > stall_per_choice * (double)qn_case_choices(self->peak) &&
           (double)steps_left(self, search) > climbing;
}

static void escape_stall(annealer *self, qn_search *search) {
    const uint64_t waited =
        self->step - (self->spell_at > self->gained_at ? self->spell_at : self->gained_at);
    const bool has_ended = (double)waited >= length_of_spell(self);
    if (self->spell == TOURING) {
        has_ended ? reheat(self) : (void)0;
        return;
    }
    const bool restarts = is_due(self->step - self->gained_at, self->restart_after,
                                 has_ended && is_worth_restarting(self, search));
    if (!restarts && !is_due(waited, self->reheat_after, has_ended)) {
        return;
    }
    if (self->spell == HEATED) {
        adjust_heat(self);
    }
    if (restarts) {
        start_afresh(self, search);
    } else {
        take_next_spell(self);
    }
}

/* The first time, it starts afresh and keeps levels from then on. Those have shorter cases, from
 * which there is a way on. */
static void back_up(annealer *self, qn_search *search) {
    self->discards.in_a_row = 0;
    self->keeps_levels = true;
    self->levels.count > 1 ? begin_spell(self, TOURING) : start_afresh(self, search);
}

/* Where neighbors tell nothing, random cases do at least as well. */
static bool wants_sample(const annealer *self, qn_search *search) {
    if (self->is_restarting || self->samples_left > 0) {
        return true;
    }
    if (!is_adaptive(self) || self->spell == TOURING) {
        return false;
    }
    if (self->ties > flat_ties + self->extra_ties) {
        const double cheapness = CHEAP_CHOICES / (double)qn_case_choices(self->peak);
        return qn_search_random(search) < flat_odds * least(cheapness, 1);
    }
    const double luck = qn_search_random(search);
    if (luck >= self->sample_odds) {
        return false;
    }
    const double stalled = (double)(self->step - self->gained_at);
    const double exhausting = steps_per_choice * (double)qn_case_choices(self->peak);
    const double stall = stalled * stalled / (stalled * stalled + exhausting * exhausting);
    return luck < self->sample_odds * stall;
}

static void propose(void *state, qn_search *search) {
    annealer *self = state;
    if (!self->is_restarting) {
        (qn_discards_are_stuck(&self->discards) ? back_up : escape_stall)(self, search);
    }
    if (self->spell == TOURING && self->step >= self->visit_end) {
        self->visit_end = self->step + (uint64_t)visit_steps;
        qn_case_retain(&self->current, qn_levels_pick(&self->levels, search));
    }
    self->is_sample = wants_sample(self, search);
    if (self->is_sample) {
        qn_propose_fresh(search, self->is_restarting
                                     ? qn_kept_for_restart(&self->discards, self->current)
                                     : self->current);
    } else {
        qn_propose_mutation(search, self->current, self->thermostat.warmth);
    }
    self->samples_left -= self->samples_left > 0;
    self->step++;
    qn_thermostat_tick(&self->thermostat);
}

static bool accepts(annealer *self, qn_search *search, double loss) {
    if (self->spell == ROAMING || self->spell == TOURING) {
        return loss <= 0;
    }
    const double chance = self->acceptance(loss, self->thermostat.temperature);
    const bool accepted = chance >= 1 || (chance > 0 && qn_search_random(search) < chance);
    if (loss > 0 && isfinite(loss)) {
        qn_thermostat_observe(&self->thermostat, loss, accepted);
    }
    return accepted;
}

/* On reals, a peak can be polished for ever. */
static bool is_progress(annealer *self, double score) {
    const uint64_t age = self->step - self->started_at;
    if (self->is_restarting) {
        self->earlier_scores[0] = self->earlier_scores[1] = score;
        self->noted_age = age;
    } else if (age >= 2 * self->noted_age) {
        self->earlier_scores[0] = self->earlier_scores[1];
        self->earlier_scores[1] = qn_case_score(self->peak);
        self->noted_age = age;
    }
    return self->is_restarting ||
           !(score - self->gained_score < tiny_share * (score - self->earlier_scores[0]));
}

static void climb_to(annealer *self, const qn_case *tested) {
    const double smallness = lucky_choices / (double)qn_case_choices(tested);
    self->sample_odds = fmin(stalled_odds, smallness * smallness);
    self->spell = self->spell == HEATED ? HEATED : CLIMBING;
    if (is_progress(self, qn_case_score(tested))) {
        self->gained_at = self->step;
        self->gained_score = qn_case_score(tested);
        self->heatings = 0;
    }
    self->is_restarting = false;
    self->ties = self->extra_ties = self->peak_ties = 0;
    qn_case_retain(&self->peak, tested);
    qn_case_retain(&self->current, tested);
}

static bool refuses_growth(const annealer *self, qn_search *search, const qn_case *tied) {
    return is_adaptive(self) && self->spell != ROAMING && self->ties < growing_ties &&
           qn_case_choices(tied) > qn_case_choices(self->current) &&
           qn_search_random(search) > growing_odds;
}

static void move_to(annealer *self, const qn_case *tested) {
    qn_case_retain(&self->current, tested);
    if (qn_case_score(tested) == qn_case_score(self->peak)) {
        self->peak_ties++;
        if (qn_case_choices(tested) <= qn_case_choices(self->peak)) {
            qn_case_retain(&self->peak, tested);
        }
    }
}

static void consider(annealer *self, qn_search *search, const qn_case *tested, bool proposed) {
    if (qn_case_discarded(tested)) {
        self->visit_end = 0;
        return;
    }
    const double score = qn_case_score(tested);
    if (self->keeps_levels) {
        qn_levels_offer(&self->levels, search, tested);
    }
    if (self->is_restarting || score > qn_case_score(self->peak)) {
        climb_to(self, tested);
        return;
    }
    const double current = qn_case_score(self->current);
    const double loss = score != current ? current - score : 0;
    self->ties = loss == 0 ? self->ties + 1 : 0;
    if (self->is_sample && loss > 0 &&
        self->extra_ties < qn_case_choices(tested) / CHOICES_PER_TIE) {
        self->extra_ties += 1 + self->extra_ties / 2;
    }
    /* If chance can reach the peak, then chance may well beat it. */
    if (proposed && self->is_sample && score == qn_case_score(self->peak)) {
        self->sample_odds = rival_odds;
    }
    if (loss == 0 && refuses_growth(self, search, tested)) {
        return;
    }
    if (proposed && !self->is_sample ? accepts(self, search, loss) : loss <= 0) {
        move_to(self, tested);
    }
}

static void observe(void *state, qn_search *search, const qn_case *tested, bool proposed) {
    annealer *self = state;
    const double temperature = self->spell == ROAMING ? 0 : self->thermostat.temperature;
    qn_discards_observe(&self->discards, tested, proposed);
    consider(self, search, tested, proposed);
    qn_search_tell(search, self->current, temperature);
}

const qn_strategy qn_annealing = {
    .version = QN_STRATEGY_VERSION,
    .name = "annealing",
    .keys = keys,
    .key_count = sizeof keys / sizeof keys[0],
    .create = create,
    .propose = propose,
    .observe = observe,
    .destroy = free,
};
