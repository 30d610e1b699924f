/* Strategies, schedules and acceptance functions, by name. */
#ifndef QN_SEARCH_REGISTRY_H
#define QN_SEARCH_REGISTRY_H

#include <quench/annealing.h>
#include <quench/strategy.h>

typedef enum qn_family {
    QN_STRATEGIES,
    QN_SCHEDULES,
    QN_ACCEPTANCES
} qn_family;

/* The names of a family, built-in ones first. NULL ends them. */
const char *const *qn_registered_names(qn_family family);
/* NULL if there is none of that name. */
const qn_strategy *qn_find_strategy(const char *name);

#endif
