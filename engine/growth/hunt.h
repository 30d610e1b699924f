/* The search for patterns. A worker proposes them, screens them by a few small members, and keeps
 * those that do something new. It stops only for a suspect, which is then confirmed here. */
#ifndef QN_GROWTH_HUNT_H
#define QN_GROWTH_HUNT_H

#include "growth/causes.h"

/* Hunts until its work or its share of the time is spent, from the subject's starts and the saved
 * patterns. `kept` gets those that it would go on from. */
void qn_hunt(qn_causes *causes, qn_trees *kept);
/* A second, shorter hunt from those patterns, by the kind of cost that checks the subject's own, if
 * there is one. A seed may not repeat it, so it comes last, and adds nothing but findings. */
void qn_check_counts(qn_causes *causes, const qn_trees *kept);

#endif
