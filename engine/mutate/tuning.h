/* The constants of the moves and the bandit. `./dev fit` fits them again, and rewrites their values
 * here and the weights in moves.h. */
#ifndef QN_MUTATE_TUNING_H
#define QN_MUTATE_TUNING_H

#ifndef QN_FITTED
#define QN_FITTED(name, value) static const double name = value
#endif

/* The bandit. An arm starts as if it had earned this much in this many tries. Each reward makes it
 * forget a share of the past. */
QN_FITTED(assumed_reward, 0.095);
QN_FITTED(assumed_tries, 3.7);
QN_FITTED(forgetting, 0.025);

/* The odds that the next move is at another place. After a loss it always is. */
QN_FITTED(leaving_after_gain, 0.375);
QN_FITTED(leaving_after_tie, 0.3);
/* The odds that it is the same move again, after a gain. */
QN_FITTED(repeating_after_gain, 0.375);
/* The weight of the latest gain in the usual one. */
QN_FITTED(recency, 0.1);
/* A move that changes nothing is charged so many tries, and one more for so many steps of a stall.
 */
QN_FITTED(idle_charge, 2);
QN_FITTED(steps_per_idle_charge, 16);

/* The odds that a proposal is run although it has been lately, and the tries that it is charged if
 * not. */
QN_FITTED(repeat_odds, 0.005);
QN_FITTED(repeat_charge, 1);

/* step: the odds that a first step which lost is not followed by its opposite. */
QN_FITTED(not_turning_odds, 0.225);

/* A move that has earned so much lately is made however costly it is. */
QN_FITTED(paid_reward, 0.5);

/* sift waits for this many steps without a gain, unless it has paid lately. It then lasts so many
 * steps, and after a gain at least so many more; on a long list, more for each item. */
QN_FITTED(sift_stall, 36);
QN_FITTED(sift_steps, 77);
QN_FITTED(sift_steps_after_gain, 136);
QN_FITTED(sift_steps_per_item, 0.3);

/* weave gives up after so many recipes in a row that are no better than its best. */
QN_FITTED(weave_patience, 40);

#endif
