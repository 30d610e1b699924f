/* Names the class of some costs, for a report. It decides nothing. docs/growth-internals.md has the
 * method. */
#ifndef QN_GROWTH_FIT_H
#define QN_GROWTH_FIT_H

#include "growth/judge.h"
#include "run/figures.h"

/* The costs and the curve that fits them. The judge has found them to be within `most`, so a higher
 * class is only that of the smaller sizes. */
qn_cost_curve qn_curve_of_series(const qn_series *series, qn_growth most);

#endif
