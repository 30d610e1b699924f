/* A race between configurations for one property. All run on the same seeds, a few at a time, and
 * those that fall behind are dropped. The leader then meets the default on fresh seeds, since it
 * owes part of its lead to luck. */
#ifndef QN_TUNE_RACE_H
#define QN_TUNE_RACE_H

#include "run/trial.h"

/* Of two searches, the one with the higher score is better, or else the one that had it sooner. */
typedef struct qn_finish {
    double score; /* INFINITY if it found what a QN_EXISTS looks for */
    double step;
} qn_finish;

typedef struct qn_entrant {
    qn_text name;
    qn_source config; /* that it has over the settings in force; it owns only the array */
    qn_trial trial;
    QN_VEC(qn_finish) finishes; /* one for each seed, until it was dropped */
    double mean_rank;           /* in its last round */
    bool has_bred;              /* its neighbors have been entered */
} qn_entrant;

enum {
    QN_TUNED_MOVES = 4
};

typedef struct qn_race {
    QN_VEC(qn_entrant) entrants; /* the first is the default */
    uint64_t budget;             /* of searches */
    size_t jobs;
    void (*show_progress)(const struct qn_race *race); /* may be NULL */

    /* For the entrants that are added as the race goes on. */
    const qn_trial *trial;
    const qn_overrides *overrides;
    bool has_own_grid;
    const char *earners[QN_TUNED_MOVES]; /* the moves that gained most in a first search; or NULL */
    const char *idlers[QN_TUNED_MOVES];  /* and those that were tried most in vain */

    double started_ms;
    uint64_t searches;
    uint64_t cases;
    bool minimized;
    qn_text error; /* why the property cannot be tuned */
    QN_VEC(size_t) ranking;

    /* Of the search that ended the race, by a failure or a misuse. */
    qn_findings failure;
    const qn_entrant *failed_entrant; /* NULL if none did */

    /* The leader against the default, on fresh seeds. */
    uint64_t fresh_seeds;
    uint64_t wins;
    uint64_t losses;
    qn_finish means[2]; /* the leader's, and the default's */
    bool beats_default;
} qn_race;

enum {
    QN_SEEDS_PER_ROUND = 4,
    QN_LEAST_FRESH_SEEDS = 10
};

static inline uint64_t qn_least_budget(size_t entrants) {
    return QN_SEEDS_PER_ROUND * entrants + 2 * QN_LEAST_FRESH_SEEDS;
}

/* Whether a search's findings are a verdict on the property, and not just on its configuration. */
bool qn_ends_race(const qn_trial *trial, const qn_findings *findings);

void qn_race_run(qn_race *race);
void qn_race_release(qn_race *race);

qn_result *qn_result_of_race(const qn_race *race);

#endif
