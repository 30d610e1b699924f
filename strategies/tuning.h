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
/* The odds of that after the first; the others take one random case. */
QN_FITTED(picky_odds, 0.5);

/* The share of losses that is accepted: after a fresh start, after a reheating, and once cooled. */
QN_FITTED(first_share, 0.004);
QN_FITTED(reheated_share, 0.035);
QN_FITTED(last_share, 0.0015);
/* A reheating that does not leave its peak makes the next one hotter by a share, up to a limit. One
 * that does makes it cooler. */
QN_FITTED(heat_rise, 1.5);
QN_FITTED(heat_fall, 0.3);
QN_FITTED(most_share, 0.2);
/* A later start begins with so much of that heat. */
QN_FITTED(restart_heat, 1);
/* How much an accepted loss lowers the logarithm of the temperature. */
QN_FITTED(steering, 0.4);
/* The first temperature is this many times below the least of the first losses, and so nearly
 * always refuses it. */
QN_FITTED(first_chill, 8.8);

/* Steps without a gain before the first reheating. Each further wait is longer by a share. */
QN_FITTED(first_patience, 434);
QN_FITTED(patience_growth, 0.28);
/* A case with fewer choices than this waits less. */
QN_FITTED(patient_choices, 14);
/* Each tie with the peak adds so many steps to a wait. In waits, these are the most that this may
 * add to climbing, and the least and the most that roaming takes. */
QN_FITTED(steps_per_tie, 30);
QN_FITTED(most_climbing, 1);
QN_FITTED(least_roaming, 0.2);
QN_FITTED(most_roaming, 8);

/* A search that is stuck among discarded cases tours the levels for so many waits, with so many
 * steps from each. A level takes a longer case than it has with these odds. */
QN_FITTED(touring_share, 4);
QN_FITTED(visit_steps, 4);
QN_FITTED(longer_odds, 0.1);

/* Gains are no progress until they add up to this share of what the later steps of the climb have
 * gained. */
QN_FITTED(tiny_share, 0.001);

/* A fresh start needs so many heatings in vain. */
QN_FITTED(heatings_per_start, 1.5);
/* It also needs a stall of so many times the steps of the climb, and of so many for each choice. */
QN_FITTED(stall_per_climb, 2);
QN_FITTED(stall_per_choice, 10);

/* After so many ties in a row the utility counts as flat, and a step is a random case with these
 * odds. */
QN_FITTED(flat_ties, 27);
QN_FITTED(flat_odds, 0.25);
/* The same odds in a long stall, at most. They fall for a case with more choices than chance is
 * likely to get right. A stall is long after this many steps for each choice. */
QN_FITTED(stalled_odds, 0.34);
QN_FITTED(lucky_choices, 6);
QN_FITTED(steps_per_choice, 30);
/* The odds in a long stall, once a random case has tied with the peak. */
QN_FITTED(rival_odds, 0.6);

/* The odds of taking a larger case that only ties, until there have been so many ties in a row.
 * Unchecked, ties fill a case with items that do nothing. */
QN_FITTED(growing_odds, 0.015);
QN_FITTED(growing_ties, 45);

#endif
