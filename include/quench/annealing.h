/* The two parts of annealing that you can replace: how it cools, and what it accepts. A config file
 * picks them by name. Temperatures and losses are in the utility's units. */
#ifndef QUENCH_ANNEALING_H
#define QUENCH_ANNEALING_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* What a schedule knows. */
typedef struct qn_cooling {
    double initial_temperature;
    double final_temperature;
    double progress; /* from 0 to 1, since the start or the last reheating */
    uint64_t step;   /* likewise */
    uint64_t steps;  /* that `step` is expected to reach */
} qn_cooling;

/* Gives the temperature. */
typedef double qn_schedule(const qn_cooling *cooling);

/* Gives the chance of moving to a case that is worse by `loss`, which is negative for a gain. */
typedef double qn_acceptance(double loss, double temperature);

/* Call these before any property runs. The name must last for good. They return NULL, or else why
 * the function was refused. */
QN_API_ const char *qn_register_schedule(const char *name, qn_schedule *schedule);
QN_API_ const char *qn_register_acceptance(const char *name, qn_acceptance *acceptance);

/* The function with that name, or NULL. "adaptive" has none, since it is no formula. */
QN_API_ qn_schedule *qn_find_schedule(const char *name);
QN_API_ qn_acceptance *qn_find_acceptance(const char *name);

/* The built-in ones. docs/options.md has their formulas. */
QN_API_ qn_schedule qn_linear_schedule;
QN_API_ qn_schedule qn_geometric_schedule;
QN_API_ qn_schedule qn_logarithmic_schedule;
QN_API_ qn_schedule qn_constant_schedule;
QN_API_ qn_acceptance qn_metropolis_acceptance;
QN_API_ qn_acceptance qn_logistic_acceptance;
QN_API_ qn_acceptance qn_threshold_acceptance;

QN_END_DECLS_

#endif
