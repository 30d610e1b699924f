/* Search strategies: the table that the built-in ones fill in, and that yours can.
 *
 * The core owns the loop, the budget, the moves, the noise and the best case. A strategy only says
 * which case to try next. It gets one instance for each label of each search, and always maximizes.
 * examples/population.c is a whole strategy. */
#ifndef QUENCH_STRATEGY_H
#define QUENCH_STRATEGY_H

#include <quench/base.h>

QN_BEGIN_DECLS_

/* One instance's view of the search. */
typedef struct qn_search qn_search;

/* A case that has run. It is immutable, and valid during `observe` unless it is retained. */
typedef struct qn_case qn_case;

/* The utility, negated if it is minimized. -INFINITY if the case was discarded or gave none. */
QN_API_ double qn_case_score(const qn_case *tested);
QN_API_ bool qn_case_discarded(const qn_case *tested);
/* How many choices it is made of. */
QN_API_ size_t qn_case_choices(const qn_case *tested);
/* Makes `*holder` keep `tested` alive, and lets go of what it held. Either case may be NULL. What
 * is still held when the search ends is freed with it. */
QN_API_ void qn_case_retain(const qn_case **holder, const qn_case *tested);

/* `propose` calls one of these three. */

/* A random case. If `kept` is not NULL, its values under qn_with_neighbor are carried on. */
QN_API_ void qn_propose_fresh(qn_search *search, const qn_case *kept);
/* A neighbor of `parent`. `temperature`, from 1 down to 0, is passed to users' neighbors. */
QN_API_ void qn_propose_mutation(qn_search *search, const qn_case *parent, double temperature);
/* `first`, with a part of it taken from `second`. */
QN_API_ void qn_propose_cross(qn_search *search, const qn_case *first, const qn_case *second);

/* The share of the search's steps, or of its time if that is more, that is spent: from 0 to 1. */
QN_API_ double qn_search_progress(const qn_search *search);
/* The steps that this instance can expect in all, as well as that can be told now. It falls as
 * labels are found, and as the time limit comes to count, so ask again as the search goes. */
QN_API_ uint64_t qn_search_budget(const qn_search *search);
/* A random number, at least 0 and below 1. Use no other, or a seed will not repeat the run. */
QN_API_ double qn_search_random(qn_search *search);

/* Optional, at the end of `observe`: where the strategy now stands, for traces and plots. The
 * temperature is in the utility's units, or NaN. */
QN_API_ void qn_search_tell(qn_search *search, const qn_case *current, double temperature);

typedef enum qn_key_kind {
    QN_KEY_COUNT,     /* a whole number; `none` reads as 0 */
    QN_KEY_NUMBER,    /* a real number */
    QN_KEY_SCHEDULE,  /* the name of a registered qn_schedule */
    QN_KEY_ACCEPTANCE /* the name of a registered qn_acceptance */
} qn_key_kind;

/* A key of the strategy's section in a config file. Any of them may also be `auto`, or left out. */
typedef struct qn_key {
    const char *name;
    qn_key_kind kind;
    double min; /* the bounds of a count or a number */
    double max;
    const char *help;
} qn_key;

/* The value of one of the strategy's keys, or `otherwise` if it is not set. */
QN_API_ double qn_search_number(const qn_search *search, const char *key, double otherwise);
QN_API_ const char *qn_search_name(const qn_search *search, const char *key, const char *otherwise);

#define QN_STRATEGY_VERSION 1

typedef struct qn_strategy {
    int version; /* QN_STRATEGY_VERSION */
    const char *name;
    const qn_key *keys;
    size_t key_count;

    /* Returns the instance's state, or NULL if there is no memory for it. */
    void *(*create)(qn_search *search);
    void (*propose)(void *state, qn_search *search);
    /* Gets each proposed case once it has run, with `proposed` true. With `proposed` false, it gets
     * good cases from elsewhere: a starting value, or a record set in another label's turn. */
    void (*observe)(void *state, qn_search *search, const qn_case *tested, bool proposed);
    void (*destroy)(void *state);
} qn_strategy;

QN_API_ extern const qn_strategy qn_random;
QN_API_ extern const qn_strategy qn_hill_climbing;
QN_API_ extern const qn_strategy qn_annealing;

/* Makes a strategy known by its name, before any property runs. The table must last for good.
 * Returns NULL, or else why it was refused. */
QN_API_ const char *qn_register_strategy(const qn_strategy *strategy);

QN_END_DECLS_

#endif
