/* The cases that a search keeps. They are counted and reused, so a warm search allocates nothing.
 */
#ifndef QN_SEARCH_POOL_H
#define QN_SEARCH_POOL_H

#include "choice/tree.h"

#include <quench/strategy.h>

enum {
    QN_KEPT_SAMPLES = 9
};

/* One recorded tree, as one label sees it. */
struct qn_case {
    double score;
    const qn_tree *tree;
    bool is_discarded;
    uint64_t step;
    size_t choices; /* 0 until they are counted */

    /* The latest measurements, if there was more than one. */
    uint32_t sample_count;
    double samples[QN_KEPT_SAMPLES];

    /* Labels whose record is one case share its tree: all but one case are views of that one. */
    qn_tree own_tree;
    const qn_case *viewed;
    uint32_t holders;
    struct qn_case_pool *pool;
    qn_case *next_free;
};

/* All zeros is empty. */
typedef struct qn_case_pool {
    qn_case *free;
    QN_VEC(qn_case *) all;
} qn_case_pool;

/* A case to record in. The caller holds it. */
qn_case *qn_case_pool_take(qn_case_pool *pool);
/* The same tree with another score. The caller holds it. */
qn_case *qn_case_pool_view(const qn_case *viewed, double score);
/* Lets go of a case. */
void qn_case_pool_drop(const qn_case *held);
/* Frees every case, held or not. */
void qn_case_pool_release(qn_case_pool *pool);

/* Cases are const to strategies; the core, which owns them, may measure them again. */
static inline qn_case *qn_owned(const qn_case *held) {
    return (qn_case *)held;
}

#endif
