/* Sorting a pile of slow files by their causes. */
#ifndef QN_GROWTH_TRIAGE_H
#define QN_GROWTH_TRIAGE_H

#include "growth/causes.h"
#include "growth/growth.h"

/* Each file goes to the `files` of a family, or else to one of the piles. */
void qn_triage(qn_causes *causes, const qn_slow_files *files, qn_texts piles[QN_PILES]);

#endif
