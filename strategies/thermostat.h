/* The annealer's temperature: by a schedule's formula, or steered to a share of losses accepted. */
#ifndef QN_STRATEGIES_THERMOSTAT_H
#define QN_STRATEGIES_THERMOSTAT_H

#include <quench/annealing.h>
#include <quench/strategy.h>

typedef struct qn_thermostat {
    double temperature; /* in the utility's units; 0 until a loss has shown what those are */
    double warmth;      /* the same from 1 down to 0, for users' neighbors */

    const qn_search *search;
    uint64_t all_steps; /* of every spell */

    qn_schedule *schedule; /* NULL for the adaptive one */
    double initial;        /* both are NaN for auto */
    double final;
    double mean_loss; /* of the first ones, for auto */
    uint32_t losses;

    /* This spell of cooling. */
    uint64_t step;
    uint64_t most_steps;
    double first_share; /* of losses to accept, at its start */
    double heating;     /* the factors for a loss that is refused, and for one that is accepted */
    double cooling;
} qn_thermostat;

void qn_thermostat_init(qn_thermostat *self, const qn_search *search);
/* Starts to cool over so many steps, or over what is left of the search if that is less. The
 * adaptive schedule begins by accepting `share` of losses. */
void qn_thermostat_heat(qn_thermostat *self, uint64_t most_steps, double share);
void qn_thermostat_tick(qn_thermostat *self);
/* Takes a finite loss above 0, once it has been accepted or refused. */
void qn_thermostat_observe(qn_thermostat *self, double loss, bool accepted);

#endif
