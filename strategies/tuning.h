/* The constants of the adaptive schedule. `./dev fit` fits them again, and rewrites their values.
 */
#ifndef QN_STRATEGIES_TUNING_H
#define QN_STRATEGIES_TUNING_H

#ifndef QN_FITTED
#define QN_FITTED(name, value) static const double name = value
#endif

/* A fresh start is the best of one random case for this many steps left, up to a limit. */
QN_FITTED(steps_per_sample, 60);
QN_FITTED(most_samples, 16);

/* The share of losses that is accepted: after a fresh start, after a reheating, and once cooled. */
QN_FITTED(first_share, 0.009);
QN_FITTED(reheated_share, 0.015);
QN_FITTED(last_share, 0.0006);
/* How much an accepted loss lowers the logarithm of the temperature. */
QN_FITTED(steering, 0.72);
/* The first temperature is this many times below the least of the first losses, and so nearly
 * always refuses it. */
QN_FITTED(first_chill, 8.8);

/* Steps without a gain before the first reheating. Each further wait is longer by a share. */
QN_FITTED(first_patience, 434);
QN_FITTED(patience_growth, 0.28);
/* A fresh start needs so many reheatings in vain.
 */
QN_FITTED(reheats_per_start, 2.5);

/* After so many ties in a row the utility counts as flat, and a step is a random case with these
 * odds. */
QN_FITTED(flat_ties, 27);
QN_FITTED(flat_odds, 0.25);
/* The same odds in a long stall, at most. They fall for a case with more choices than chance is
 * likely to get right. A stall is long after this many steps for each choice. */
QN_FITTED(stalled_odds, 0.34);
QN_FITTED(lucky_choices, 6);
QN_FITTED(steps_per_choice, 74);

/* The odds of taking a larger case that only ties, until there have been so many ties in a row.
 * Unchecked, ties fill a case with items that do nothing. */
QN_FITTED(growing_odds, 0.015);
QN_FITTED(growing_ties, 45);

#endif
