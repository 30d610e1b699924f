/* Settings that are each valid, but cannot all take effect. */
#include "config/settings.h"

#include "search/registry.h"

typedef struct review {
    qn_settings *settings;
    bool is_from_grid;
    qn_text *error;
} review;

/* NULL for `auto` too. */
static const qn_assignment *annealing_key(const review *self, const char *key) {
    const qn_assignment *found = qn_settings_find(self->settings, qn_annealing.name, key);
    return found != NULL && found->value.is_set ? found : NULL;
}

/* For a key that `cause`, which is NULL for a default, leaves with no effect. That is what a
 * stronger source is for, but otherwise it is a mistake. */
static bool override(const review *self, const qn_assignment *key, const qn_assignment *cause,
                     const char *why) {
    if (!self->is_from_grid && (cause == NULL || cause->rank <= key->rank)) {
        qn_text_format(self->error, "%s: %s has no effect, since %s", key->origin, key->key, why);
        if (cause != NULL) {
            qn_text_format(self->error, " (%s)", cause->origin);
        }
        return false;
    }
    qn_assignment *in_force = self->settings->in_force.assignments.items;
    in_force[key - in_force].value.is_set = false;
    in_force[key - in_force].origin = cause != NULL ? cause->origin : key->origin;
    return true;
}

/* A section that is for many properties is for those of them that have its strategy. */
static bool settle_sections(const review *self) {
    const qn_settings *settings = self->settings;
    const qn_assignment *strategy =
        qn_settings_find(settings, NULL, qn_option_table[QN_OPTION_STRATEGY].name);
    qn_text why = {0};
    bool is_valid = true;
    for (size_t i = 0; i < settings->in_force.assignments.len && is_valid; i++) {
        const qn_assignment *each = &settings->in_force.assignments.items[i];
        if (each->value.is_set && qn_is_one_name(each->pattern) && each->section != NULL &&
            strcmp(each->section, QN_MOVES_SECTION) != 0 &&
            strcmp(each->section, settings->strategy->name) != 0) {
            qn_text_truncate(&why, 0);
            qn_text_format(&why, "it is for %s, and the strategy is %s", each->section,
                           settings->strategy->name);
            is_valid = override(self, each, strategy, why.items);
        }
    }
    QN_RELEASE(&why);
    return is_valid;
}

static bool settle_temperatures(const review *self) {
    const qn_assignment *schedule = annealing_key(self, "schedule");
    const qn_assignment *initial = annealing_key(self, "initial_temperature");
    const qn_assignment *final = annealing_key(self, "final_temperature");
    if (final == NULL || (initial != NULL && final->value.number == initial->value.number)) {
        return true;
    }
    qn_schedule *formula = schedule != NULL ? qn_find_schedule(schedule->value.name) : NULL;
    if (formula == qn_constant_schedule) {
        return override(self, final, schedule, "the schedule is constant");
    }
    if (formula == qn_geometric_schedule && final->value.number == 0) {
        qn_text_format(self->error,
                       "%s: final_temperature cannot be 0, which a geometric schedule (%s) never "
                       "reaches; expected more than 0, or the schedule linear",
                       final->origin, schedule->origin);
        return false;
    }
    if (initial != NULL && final->value.number > initial->value.number) {
        qn_text_format(
            self->error,
            "%s: final_temperature cannot be %s; expected at most the initial one, %s (%s)",
            final->origin, final->text, initial->text, initial->origin);
        return false;
    }
    return true;
}

static bool settle_stalls(const review *self) {
    const qn_assignment *reheat = annealing_key(self, "reheat_after");
    const qn_assignment *restart = annealing_key(self, "restart_after");
    return reheat == NULL || restart == NULL || restart->value.count == 0 ||
           reheat->value.count < restart->value.count ||
           override(self, reheat, restart, "restart_after always comes first");
}

bool qn_settle_conflicts(qn_settings *settings, bool is_from_grid, qn_text *error) {
    const review self = {settings, is_from_grid, error};
    return settle_sections(&self) && settle_temperatures(&self) && settle_stalls(&self);
}
