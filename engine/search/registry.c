#include "search/registry.h"

#include "base/names.h"

enum {
    MAX_ENTRIES = 64
};

typedef union entry {
    const qn_strategy *strategy;
    qn_schedule *schedule;
    qn_acceptance *acceptance;
} entry;

typedef struct table {
    const char *names[MAX_ENTRIES + 1];
    entry entries[MAX_ENTRIES + 1]; /* the one after the last is empty */
} table;

static table tables[] = {
    [QN_STRATEGIES] = {{"annealing", "hill_climbing", "random"},
                       {{&qn_annealing}, {&qn_hill_climbing}, {&qn_random}}},
    [QN_SCHEDULES] = {{"adaptive", "linear", "geometric", "logarithmic", "constant"},
                      {{.schedule = NULL},
                       {.schedule = qn_linear_schedule},
                       {.schedule = qn_geometric_schedule},
                       {.schedule = qn_logarithmic_schedule},
                       {.schedule = qn_constant_schedule}}},
    [QN_ACCEPTANCES] = {{"metropolis", "logistic", "threshold"},
                        {{.acceptance = qn_metropolis_acceptance},
                         {.acceptance = qn_logistic_acceptance},
                         {.acceptance = qn_threshold_acceptance}}},
};

static entry find(qn_family family, const char *name) {
    const table *from = &tables[family];
    return from->entries[name != NULL ? qn_name_place(from->names, name) : MAX_ENTRIES];
}

static const char *add(qn_family family, const char *name, entry added) {
    if (name == NULL || name[0] == '\0') {
        return "it has no name";
    }
    table *to = &tables[family];
    const size_t place = qn_name_place(to->names, name);
    if (to->names[place] != NULL) {
        return "its name is taken";
    }
    if (place == MAX_ENTRIES) {
        return "too many are registered";
    }
    to->names[place] = name;
    to->entries[place] = added;
    return NULL;
}

const char *const *qn_registered_names(qn_family family) {
    return tables[family].names;
}

const qn_strategy *qn_find_strategy(const char *name) {
    return find(QN_STRATEGIES, name).strategy;
}

qn_schedule *qn_find_schedule(const char *name) {
    return find(QN_SCHEDULES, name).schedule;
}

qn_acceptance *qn_find_acceptance(const char *name) {
    return find(QN_ACCEPTANCES, name).acceptance;
}

const char *qn_register_strategy(const qn_strategy *strategy) {
    if (strategy == NULL || strategy->version != QN_STRATEGY_VERSION) {
        return "its version is not QN_STRATEGY_VERSION";
    }
    if (strategy->create == NULL || strategy->propose == NULL || strategy->observe == NULL ||
        strategy->destroy == NULL) {
        return "one of its four functions is NULL";
    }
    for (size_t i = 0; i < strategy->key_count; i++) {
        if (strategy->keys == NULL || strategy->keys[i].name == NULL) {
            return "one of its keys has no name";
        }
    }
    return add(QN_STRATEGIES, strategy->name, (entry){.strategy = strategy});
}

const char *qn_register_schedule(const char *name, qn_schedule *schedule) {
    return schedule != NULL ? add(QN_SCHEDULES, name, (entry){.schedule = schedule})
                            : "the function is NULL";
}

const char *qn_register_acceptance(const char *name, qn_acceptance *acceptance) {
    return acceptance != NULL ? add(QN_ACCEPTANCES, name, (entry){.acceptance = acceptance})
                              : "the function is NULL";
}
