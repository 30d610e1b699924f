/* The cases worth keeping: for each feature, the case that scored best. A case that is the best at
 * several things is stored once. */
#ifndef QN_ARCHIVE_ARCHIVE_H
#define QN_ARCHIVE_ARCHIVE_H

#include "base/text.h"
#include "choice/tree.h"
#include "feedback/feature.h"

/* How good one case is for one feature. */
typedef struct qn_rating {
    uint64_t id;
    double score;
    double spread;    /* the standard deviation of the samples */
    uint64_t step;    /* that first ran the case, from 1 */
    uint32_t samples; /* that the score is made of; 0 if the utility is not noisy */
    qn_feature_kind kind;
    bool minimized;
} qn_rating;

static inline double qn_utility_of(const qn_rating *rating) {
    return rating->minimized ? 0.0 - rating->score : rating->score;
}

/* A case that records share. It is freed with the last of them. */
typedef struct qn_kept_case {
    qn_tree tree;
    size_t holders;
} qn_kept_case;

typedef struct qn_record {
    qn_rating rating;   /* with a score of -INFINITY, it says only that the feature was met */
    qn_kept_case *kept; /* NULL then, and in what is read from JSON */
    qn_text label;      /* of an objective, or of a hot spot; empty for the plain target */
    qn_text place;      /* of a hot spot */
} qn_record;

typedef QN_VEC(qn_record *) qn_record_list;

/* All zeros is empty. */
typedef struct qn_archive {
    QN_VEC(qn_record) records; /* in the order that their features were met */
    qn_index places;
    size_t bytes; /* of its cases */
} qn_archive;

enum {
    /* What the cases of an archive may take, beyond those of objectives. */
    QN_ARCHIVE_BYTES = 16 << 20
};

/* How the features of one kind are treated. */
typedef struct qn_feature_traits {
    bool is_evictable; /* its case may go when memory is short */
    bool is_block;
    bool is_reported; /* it is of use after its search */
    bool is_corpus;   /* its case is saved, only to seed the next run */
} qn_feature_traits;

extern const qn_feature_traits qn_traits_of_features[QN_FEATURE_KINDS];

/* NULL if the feature has not been met. The record moves when another is added. */
qn_record *qn_archive_find(const qn_archive *archive, uint64_t id);

/* A copy of a tree, which the caller must give to a record. */
qn_kept_case *qn_archive_keep(qn_archive *archive, const qn_tree *tree);
/* Makes a case, which may be NULL, the best of a feature, whatever it had before. */
qn_record *qn_archive_put(qn_archive *archive, const qn_rating *rating, qn_kept_case *kept);
/* Leaves of a record only that its feature was met. */
void qn_archive_forget(qn_archive *archive, qn_record *record);

/* If the cases that may be evicted take more than `most_bytes`, forgets the coldest of them until
 * there is room to spare. Returns the highest score that it forgot, or -INFINITY. */
double qn_archive_trim(qn_archive *archive, size_t most_bytes);

/* Moves the better records of a later search into `all`, and releases the rest. */
void qn_archive_merge(qn_archive *all, qn_archive *later, uint64_t steps_before);

/* The record that stands for a whole search: its first objective's, or else the highest. NULL if
 * there is none. */
qn_record *qn_archive_leader(const qn_archive *archive);
/* How many blocks it has met. If `blocks` is not NULL, it gets their ids. */
size_t qn_archive_blocks(const qn_archive *archive, uint64_t *blocks);

/* Leaves it empty. */
void qn_archive_release(qn_archive *archive);

#endif
