#include "tune/grid.h"

#include "mutate/mutator.h"
#include "search/registry.h"

#include <math.h>
#include <stdio.h>

enum {
    /* A number is tried so many times higher and lower, and a move first with such a weight. */
    STRETCH = 3,
    FAVOR = 20,
    /* With fewer searches than this, the moves are left as they are. */
    LEAST_BUDGET_FOR_MOVES = 200
};

typedef struct roll {
    qn_race *race;
    const qn_trial *trial;
    qn_overrides overrides;
    qn_source strategy_config; /* of the entrant that is being put together */
    qn_index effective;        /* the values that some entrant has in force */
    qn_text refusal;           /* why the latest combination that is not valid is not */
} roll;

static void release_roll(roll *self) {
    qn_index_release(&self->effective);
    QN_RELEASE(&self->refusal);
    qn_source_release(&self->strategy_config);
}

static void add_name(qn_text *name, const qn_settings *settings) {
    qn_text_add(name, settings->strategy->name);
    const qn_key_values *const sections[] = {&settings->keys, &settings->move_weights};
    for (size_t section = 0; section < QN_COUNT(sections); section++) {
        for (size_t i = 0; i < sections[section]->len; i++) {
            const qn_key_value *each = &sections[section]->items[i];
            qn_text_format(name, ", %s: %s", each->key,
                           each->name != NULL ? each->name : qn_real_numeral(each->number).text);
        }
    }
}

static uint64_t id_of(const qn_assignment *value) {
    return qn_hash_mix(qn_hash_string(value->origin), qn_hash_string(value->key));
}

static void note_effective(roll *self, const qn_settings *settings) {
    for (size_t i = 0; i < settings->in_force.assignments.len; i++) {
        const qn_assignment *each = &settings->in_force.assignments.items[i];
        if (each->value.is_set &&
            (each->section == NULL || strcmp(each->section, QN_MOVES_SECTION) == 0 ||
             strcmp(each->section, settings->strategy->name) == 0)) {
            ++*qn_index_count(&self->effective, id_of(each));
        }
    }
}

/* With no `strategy_config`, it has the settings in force. A way that was entered before is left
 * out, and so is one that is not valid, as a final temperature above the initial one is not. */
static void enter(roll *self, const qn_source *strategy_config) {
    qn_race *race = self->race;
    qn_entrant entrant = {0};
    self->overrides.strategy_config = strategy_config;
    qn_trial_init(&entrant.trial, self->trial->property, &self->overrides);
    entrant.trial.folder = self->trial->folder;
    bool is_wanted = entrant.trial.error.len == 0;
    if (is_wanted) {
        add_name(&entrant.name, &entrant.trial.settings);
        note_effective(self, &entrant.trial.settings);
    } else if (strategy_config == NULL || race->entrants.len == 0) {
        qn_text_add(&race->error, race->error.len == 0 ? entrant.trial.error.items : "");
    } else {
        QN_SWAP(&self->refusal, &entrant.trial.error);
    }
    for (size_t i = 0; i < race->entrants.len && is_wanted; i++) {
        is_wanted = strcmp(race->entrants.items[i].name.items, entrant.name.items) != 0;
    }
    if (is_wanted) {
        if (strategy_config != NULL) {
            QN_ASSIGN(&entrant.config.assignments, &strategy_config->assignments);
        }
        *QN_PUSH(&race->entrants) = entrant;
    } else {
        qn_trial_release(&entrant.trial);
        QN_RELEASE(&entrant.name);
    }
}

/* Enters every combination of the grid's values, from this assignment on. A list's are side by
 * side. */
static void enter_combinations(roll *self, const qn_source *grid, size_t first) {
    const qn_assignment *all = grid->assignments.items;
    if (first == grid->assignments.len) {
        enter(self, &self->strategy_config);
        return;
    }
    size_t end = first;
    while (end < grid->assignments.len && all[end].key == all[first].key &&
           all[end].section == all[first].section) {
        end++;
    }
    for (size_t i = first; i < end; i++) {
        *QN_PUSH(&self->strategy_config.assignments) = all[i];
        enter_combinations(self, grid, end);
        self->strategy_config.assignments.len--;
    }
}

static void check_effective(const roll *self, const qn_source *grid) {
    qn_text *error = &self->race->error;
    for (size_t i = 0; i < grid->assignments.len && error->len == 0; i++) {
        const qn_assignment *each = &grid->assignments.items[i];
        if (each->value.is_set && qn_index_find(&self->effective, id_of(each)) == QN_ABSENT) {
            qn_text_format(error,
                           "%s: `%s: %s` takes effect in none of the grid's combinations%s%s",
                           each->origin, each->key, each->text, self->refusal.len > 0 ? "; " : "",
                           qn_text_string(&self->refusal));
        }
    }
}

bool qn_check_grid(const qn_source *grid, qn_text *error) {
    double combinations = 1;
    double values = 0;
    for (size_t i = 0; i < grid->assignments.len; i++) {
        const qn_assignment *each = &grid->assignments.items[i];
        if (each->pattern != NULL || !qn_configures_strategy(each)) {
            qn_text_format(error,
                           "%s: a grid has only `strategy`, strategies' sections and `moves`; put "
                           "%s in a config",
                           each->origin, each->pattern != NULL ? "`properties`" : each->key);
            return false;
        }
        values = i > 0 && each[-1].key == each->key && each[-1].section == each->section
                     ? values + 1
                     : 1;
        combinations *= values > 1 ? values / (values - 1) : 1;
    }
    if (round(combinations) > QN_MOST_ENTRANTS) {
        qn_text_format(error, "the grid has %.0f combinations, which is past the limit of %d",
                       combinations, QN_MOST_ENTRANTS);
    }
    return error->len == 0;
}

static void rank_moves(const qn_history *history, bool by_gains,
                       const char *names[QN_TUNED_MOVES]) {
    uint64_t merits[QN_TUNED_MOVES + 1] = {0};
    const char *ranked[QN_TUNED_MOVES + 1] = {NULL};
    for (size_t move = 0; qn_move_name(move) != NULL; move++) {
        const qn_earnings *own = &history->moves[move];
        merits[QN_TUNED_MOVES] = by_gains ? own->gains : own->gains == 0 ? own->tries : 0;
        ranked[QN_TUNED_MOVES] = qn_move_name(move);
        for (size_t at = QN_TUNED_MOVES; at > 0 && merits[at] > merits[at - 1]; at--) {
            QN_SWAP(&merits[at], &merits[at - 1]);
            QN_SWAP(&ranked[at], &ranked[at - 1]);
        }
    }
    memcpy((void *)names, (const void *)ranked, QN_TUNED_MOVES * sizeof *names);
}

/* The geometric mean of what a move loses, in a search with the default settings. It ranks the
 * moves too. */
static double usual_loss(qn_race *race) {
    const qn_trial *trial = &race->entrants.items[0].trial;
    const qn_setup setup = qn_trial_setup(trial);
    qn_plan plan = qn_trial_plan(trial, 0);
    qn_findings found = {0};
    plan.keeps_history = true;
    qn_explore_isolated(&setup, &plan, &found);
    const qn_history *history = found.histories.items;
    const double losses =
        found.histories.len > 0 ? (double)qn_history_sum(history, 0, history->count).losses : 0;
    const double loss = losses > 0 ? exp(history->loss_logs / losses) : 1;
    if (found.histories.len > 0 && race->budget >= LEAST_BUDGET_FOR_MOVES) {
        rank_moves(history, true, race->earners);
        rank_moves(history, false, race->idlers);
    }
    if (qn_ends_race(trial, &found)) {
        race->failed_entrant = race->entrants.items;
        QN_SWAP(&race->failure, &found);
    }
    qn_findings_release(&found);
    return loss;
}

static void assign(roll *self, const char *section, const char *key, qn_setting value) {
    value.is_set = true;
    *QN_PUSH(&self->strategy_config.assignments) = (qn_assignment){
        .section = section, .key = key, .text = "", .origin = "tune", .value = value};
}

static qn_setting rounded(double number) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.0e", number);
    return (qn_setting){.number = strtod(digits, NULL)};
}

static const qn_assignment *find_in(const qn_source *config, const char *section, const char *key) {
    for (const qn_assignment *each = config->assignments.items; each < QN_END(&config->assignments);
         each++) {
        if (strcmp(each->key, key) == 0 && (each->section == NULL) == (section == NULL) &&
            (section == NULL || strcmp(each->section, section) == 0)) {
            return each;
        }
    }
    return NULL;
}

static void start_from(roll *self, size_t place) {
    QN_ASSIGN(&self->strategy_config.assignments,
              &self->race->entrants.items[place].config.assignments);
}

/* Some moves, at this weight unless the entrant has one for them. */
static void enter_weighed(roll *self, size_t place, const char *const *moves, size_t count,
                          double weight) {
    start_from(self, place);
    for (size_t i = 0; i < count && moves[i] != NULL; i++) {
        if (find_in(&self->strategy_config, QN_MOVES_SECTION, moves[i]) == NULL) {
            assign(self, QN_MOVES_SECTION, moves[i], (qn_setting){.number = weight});
        }
    }
    enter(self, &self->strategy_config);
}

static void enter_weights(roll *self, size_t place) {
    const qn_race *race = self->race;
    for (size_t i = 0; i < QN_TUNED_MOVES; i++) {
        enter_weighed(self, place, &race->earners[i], 1, FAVOR);
    }
    enter_weighed(self, place, race->earners, QN_TUNED_MOVES / 2, FAVOR);
    enter_weighed(self, place, race->earners, QN_TUNED_MOVES, FAVOR);
    enter_weighed(self, place, race->idlers, QN_TUNED_MOVES, 0);
}

/* Whether others have this number only on the other side of it. */
static bool is_edge(const qn_race *race, const qn_assignment *own, bool is_upper) {
    bool has_inner = false;
    bool has_outer = false;
    for (const qn_entrant *each = race->entrants.items; each < QN_END(&race->entrants); each++) {
        const qn_assignment *other = find_in(&each->config, own->section, own->key);
        if (other != NULL && other->value.is_set && other->value.number != own->value.number) {
            *((other->value.number > own->value.number) == is_upper ? &has_outer : &has_inner) =
                true;
        }
    }
    return has_inner && !has_outer;
}

static void enter_stretched(roll *self, size_t place, size_t nth, bool is_higher) {
    start_from(self, place);
    qn_assignment *own = &self->strategy_config.assignments.items[nth];
    if (own->value.name != NULL || !(own->value.number > 0) || own->value.count == QN_UNLIMITED ||
        (self->race->has_own_grid && !is_edge(self->race, own, is_higher))) {
        return;
    }
    const double number = rounded(own->value.number * (is_higher ? STRETCH : 1.0 / STRETCH)).number;
    const bool is_count = own->value.count > 0;
    if (!is_count || (number >= 1 && number < UINT32_MAX)) {
        own->value = (qn_setting){true, is_count ? (uint64_t)number : 0, number, NULL};
        enter(self, &self->strategy_config);
    }
}

void qn_race_enter_near(qn_race *race, size_t place, size_t other_place) {
    roll self = {race, race->trial, *race->overrides, .strategy_config = {.takes_lists = true}};
    for (size_t i = 0; i < 2 * race->entrants.items[place].config.assignments.len; i++) {
        enter_stretched(&self, place, i / 2, i % 2 == 0);
    }
    if (!race->has_own_grid) {
        enter_weights(&self, place);
        start_from(&self, place);
        const qn_source *other = &race->entrants.items[other_place].config;
        for (const qn_assignment *each = other->assignments.items;
             each < QN_END(&other->assignments); each++) {
            if (find_in(&self.strategy_config, each->section, each->key) == NULL) {
                *QN_PUSH(&self.strategy_config.assignments) = *each;
            }
        }
        enter(&self, &self.strategy_config);
    }
    release_roll(&self);
}

static void enter_our_grid(roll *self) {
    static const char *const schedules[] = {"geometric", "linear", "constant"};
    static const double heats[] = {0.003, 0.03, 0.1, 0.3, 1};
    const double loss = usual_loss(self->race);
    if (self->race->failed_entrant != NULL) {
        return;
    }
    for (const char *const *name = qn_registered_names(QN_STRATEGIES); *name != NULL; name++) {
        self->strategy_config.assignments.len = 0;
        assign(self, NULL, qn_option_table[QN_OPTION_STRATEGY].name, (qn_setting){.name = *name});
        enter(self, &self->strategy_config);
    }
    for (size_t i = 0; i < QN_COUNT(schedules) * QN_COUNT(heats); i++) {
        self->strategy_config.assignments.len = 0;
        assign(self, qn_annealing.name, "schedule",
               (qn_setting){.name = schedules[i / QN_COUNT(heats)]});
        assign(self, qn_annealing.name, "initial_temperature",
               rounded(loss * heats[i % QN_COUNT(heats)]));
        enter(self, &self->strategy_config);
    }
    enter_weights(self, 0);
}

void qn_race_enter(qn_race *race, const qn_trial *trial, const qn_overrides *overrides,
                   const qn_source *grid) {
    roll self = {race, trial, *overrides, .strategy_config = {.takes_lists = true}};
    race->trial = trial;
    race->overrides = overrides;
    race->has_own_grid = grid != NULL;
    enter(&self, &self.strategy_config);
    enter(&self, NULL);
    if (race->error.len == 0 && grid == NULL) {
        enter_our_grid(&self);
    } else if (race->error.len == 0) {
        enter_combinations(&self, grid, 0);
        check_effective(&self, grid);
    }
    release_roll(&self);
}
