/* A quick look at one pattern: is any of its costs steep, and not known already? */
#ifndef QN_GROWTH_SCREEN_H
#define QN_GROWTH_SCREEN_H

#include "growth/known.h"

typedef struct qn_screen {
    qn_curves curves;
    const qn_knowns *known;
    /* Some pattern has exploded, so members begin at a few turns. */
    bool is_careful;
    double usual_cost; /* for the kind's own use */

    /* Of this pattern. */
    const qn_cost_row *suspect; /* or NULL */
} qn_screen;

void qn_screen_begin(qn_screen *self, const qn_tree *pattern);

/* Runs a larger member, and looks at the step to it. Returns false if there is a suspect, or no
 * point in a larger one. */
bool qn_screen_at(qn_screen *self, uint64_t n);
/* The same for these two members, and for smaller ones first if it is careful. */
bool qn_screen_between(qn_screen *self, uint64_t first_n, uint64_t last_n);

/* depth.c */

/* Begins to watch how deep the stack goes. Returns 0 if it cannot. */
uintptr_t qn_watch_depth(void);
/* If it has gone deep since, this runs larger members for as long as one of them could overflow it.
 */
void qn_follow_depth(qn_screen *screen, uintptr_t watch);

#endif
