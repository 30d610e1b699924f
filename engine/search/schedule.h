/* Which feature a search visits next: by turns a hot one, a rare one and a new one. */
#ifndef QN_SEARCH_SCHEDULE_H
#define QN_SEARCH_SCHEDULE_H

#include "archive/archive.h"
#include "choice/random.h"

/* What every step needs to know of a feature. It is small, so that thousands stay in the cache. */
typedef struct qn_feature_stats {
    uint64_t id;
    double best;
    uint64_t cases;      /* that gave it */
    uint32_t successor;  /* a guess at the feature that a case gives next */
    uint32_t idle_turns; /* that it has had since its last record */
} qn_feature_stats;

/* All zeros is empty. */
typedef struct qn_schedule_of_visits {
    QN_VEC(qn_feature_stats) stats; /* in the order of the archive's records */
    uint64_t turns;
} qn_schedule_of_visits;

/* The place of a record that has a case, of which the archive must have one. */
size_t qn_schedule_next(qn_schedule_of_visits *schedule, const qn_archive *archive, qn_rng *rng);
void qn_schedule_release(qn_schedule_of_visits *schedule);

#endif
