/* The patterns that a hunt goes on from: for each feature, the best that has had it. They are in
 * memory that all of the hunt's workers share, so a worker that ends or dies takes none along. */
#ifndef QN_GROWTH_CORPUS_H
#define QN_GROWTH_CORPUS_H

#include "choice/random.h"
#include "feedback/outcome.h"
#include "run/revisit.h"

/* What a large run of a pattern may show. */
typedef struct qn_promise {
    double excess;   /* of its steepest cost */
    uint32_t driven; /* costs that each turn adds to; few if the code stops reading early */
    bool is_known;   /* some cost of it is steep, and has been followed already */
    bool is_novel;   /* it was kept for more than being costly; the corpus sets this */
} qn_promise;

typedef struct qn_kept_pattern {
    uint32_t offset; /* of its bytes */
    uint32_t len;
    uint32_t features;         /* that it is still the best for */
    _Atomic uint32_t variants; /* that have been tried */
    bool is_varied;            /* in every way */
    double run_size;           /* that it has been run up to, beyond its screen */
    qn_promise promise;
    double work; /* that went into edits of it */
} qn_kept_pattern;

typedef struct qn_pattern_corpus {
    struct qn_shared_corpus *shared;
    qn_trees trees; /* this process's copies, as far as it has needed them */
    qn_wire wire;
} qn_pattern_corpus;

void qn_pattern_corpus_init(qn_pattern_corpus *self);
void qn_pattern_corpus_release(qn_pattern_corpus *self);

/* Keeps a pattern if it has a better score for some feature than any before. Returns whether so.
 * Those of QN_FEATURE_VISIT are niches, for the costliest. */
bool qn_offer_pattern(qn_pattern_corpus *self, const qn_tree *pattern, const qn_feature *features,
                      size_t count, qn_promise promise);

/* Of all that were ever kept, in that order. Those with no features left have been bettered. */
size_t qn_kept_count(const qn_pattern_corpus *self);
qn_kept_pattern *qn_kept_at(const qn_pattern_corpus *self, size_t index);
/* It lasts until the next call. */
const qn_tree *qn_kept_tree(qn_pattern_corpus *self, size_t index);
/* Adds copies of those that have features, or else of those with a cost that is known to be steep.
 */
void qn_add_kept_trees(qn_pattern_corpus *self, bool must_be_known, qn_trees *trees);
size_t qn_kept_blocks(const qn_pattern_corpus *self);

/* Returns false if the pattern has been noted before; or, very seldom, one with the same hash. */
bool qn_note_tried(qn_pattern_corpus *self, const qn_tree *pattern);

/* These return QN_ABSENT if there is none. */

/* Picks at random, favoring patterns that run many blocks and have had little work spent on
 * them. So a heavy loop gets no more time than a light one, and a text that ends in an early error
 * gets little. */
size_t qn_pick_kept(const qn_pattern_corpus *self, qn_rng *rng);
/* The same, but rather a short one that is not known to be slow. */
size_t qn_pick_plain(const qn_pattern_corpus *self, qn_rng *rng);
/* The shortest that is novel, and has variants that have not been tried. */
size_t qn_find_unvaried(const qn_pattern_corpus *self);
/* The most promising pattern that has not run at this size: the steepest, or else the shortest.
 * It is marked as run. */
size_t qn_take_unrun(const qn_pattern_corpus *self, double size, bool wants_steepest,
                     bool must_be_novel);

#endif
