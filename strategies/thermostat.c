#include "thermostat.h"

#include "tuning.h"

#include <math.h>

enum {
    STEPS_PER_UPDATE = 64,
    /* Temperatures that are `auto` come from the mean of this many losses. */
    CALIBRATING_LOSSES = 32
};

/* An automatic initial temperature is this much of the mean loss, and a final one this much of it.
 */
static const double auto_initial = 0.1;
static const double auto_final = 0.001;

void qn_thermostat_init(qn_thermostat *self, const qn_search *search) {
    *self = (qn_thermostat){
        .search = search,
        .schedule = qn_find_schedule(qn_search_name(search, "schedule", "adaptive")),
        .initial = qn_search_number(search, "initial_temperature", NAN),
        .final = qn_search_number(search, "final_temperature", NAN),
    };
    self->temperature = isnan(self->initial) ? fmax(self->final, 0) : self->initial;
}

static void follow_formula(qn_thermostat *self, double progress, uint64_t steps) {
    const double initial =
        isnan(self->initial) ? fmax(auto_initial * self->mean_loss, self->final) : self->initial;
    const qn_cooling cooling = {
        .initial_temperature = initial,
        .final_temperature = isnan(self->final) ? auto_final * initial : self->final,
        .progress = progress,
        .step = self->step,
        .steps = steps,
    };
    self->temperature = fmax(self->schedule(&cooling), 0);
    self->warmth = initial > 0 ? fmin(self->temperature / initial, 1) : 1 - progress;
}

/* Under a time limit, only the search's course tells how many steps there will be. */
static uint64_t expected_steps(const qn_thermostat *self) {
    const uint64_t budget = qn_search_budget(self->search);
    const uint64_t began_at = self->all_steps - self->step;
    const uint64_t to_the_end = budget > began_at ? budget - began_at : 1;
    return to_the_end < self->most_steps ? to_the_end : self->most_steps;
}

static void update(qn_thermostat *self) {
    const uint64_t steps = expected_steps(self);
    const double progress = fmin((double)self->step / (double)steps, 1);
    if (self->schedule != NULL) {
        follow_formula(self, progress, steps);
        return;
    }
    /* The two factors cancel when `share` of the losses are accepted. */
    const double share = self->first_share * pow(last_share / self->first_share, progress);
    self->heating = 1 + steering * share;
    self->cooling = exp(-steering * (1 - share));
    self->warmth = 1 - progress;
}

void qn_thermostat_heat(qn_thermostat *self, uint64_t most_steps, double share) {
    self->step = 0;
    self->most_steps = most_steps > 0 ? most_steps : 1;
    self->first_share = share;
    update(self);
}

void qn_thermostat_tick(qn_thermostat *self) {
    self->all_steps++;
    if (++self->step % STEPS_PER_UPDATE == 0 || self->schedule != NULL) {
        update(self);
    }
}

void qn_thermostat_observe(qn_thermostat *self, double loss, bool accepted) {
    if (self->losses < CALIBRATING_LOSSES) {
        self->mean_loss += (loss - self->mean_loss) / ++self->losses;
    }
    if (self->schedule != NULL) {
        return;
    }
    if (self->losses < CALIBRATING_LOSSES && isnan(self->initial)) {
        const double cold = loss / first_chill;
        self->temperature = self->losses == 1 ? cold : fmin(self->temperature, cold);
    } else {
        self->temperature *= accepted ? self->cooling : self->heating;
    }
    self->temperature = self->temperature < self->final ? self->final : self->temperature;
}
