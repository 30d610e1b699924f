/* Which of the blocks that a search made run often are reported. One ranking serves a result, the
 * merging of shards and the store. */
#ifndef QN_ARCHIVE_HOT_SPOTS_H
#define QN_ARCHIVE_HOT_SPOTS_H

#include "archive/archive.h"
#include "feedback/outcome.h"
#include "feedback/places.h"

enum {
    QN_HOT_SPOTS = 10
};

/* It is followed by the rank, from 1. */
#define QN_HOT_SPOT_LABEL "hot spot "

typedef struct qn_hot_spot {
    const char *place; /* empty if it is not known, and it is then like no other */
    double count;
    uint64_t order; /* of two with the same place and count, the lower wins */
    void *owner;
} qn_hot_spot;

/* Moves those to report to the front, the hottest first, and returns how many they are. Each is at
 * another place. A function has a second only if there are too few functions. */
size_t qn_rank_hot_spots(qn_hot_spot *spots, size_t count);

/* Forgets what is of no use after a search. If `reported` is not NULL, it gets the records that a
 * report shows: the objectives', and then the hot spots, which now have labels and places. */
void qn_archive_settle(qn_archive *archive, qn_record_list *reported);

/* The block of a case that is at a place. If the code has changed, it is the hottest in the same
 * function, or else the hottest of all. NULL if the case counted no blocks. */
const qn_feature *qn_find_hot_spot(const qn_outcome *outcome, const char *place, qn_places *places);

#endif
