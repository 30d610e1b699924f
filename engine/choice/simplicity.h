/* Which of two values, spans or trees is the simpler.
 *
 * Fewer choices are simpler; after that, the first one that differs decides. Integers go 0, 1, -1,
 * 2; characters a to z, A to Z, 0 to 9, then the rest; alternatives by their order. Whole reals
 * come before others, and those with few digits before those with many. */
#ifndef QN_CHOICE_SIMPLICITY_H
#define QN_CHOICE_SIMPLICITY_H

#include "choice/column.h"

/* An integer, as how far it is from the simplest one and on which side. */
typedef struct qn_rank {
    uint64_t distance;
    bool below;
} qn_rank;

qn_rank qn_rank_of(const qn_shape *shape, int64_t value);
/* Stops at the bound. */
int64_t qn_value_at(const qn_shape *shape, qn_rank rank);
/* The nth simplest integer, from 0. Stops at the least simple. */
int64_t qn_nth_simplest(const qn_shape *shape, uint64_t n);

/* Reals below this that have no fraction count as whole. */
#define QN_LARGEST_WHOLE 1e15

/* Below 0 if `a` is the simpler, above 0 if `b` is, and otherwise 0. */
int qn_compare_values(const qn_shape *a_shape, qn_value a, const qn_shape *b_shape, qn_value b);
int qn_compare_spans(const qn_tree *a_tree, uint32_t a, const qn_tree *b_tree, uint32_t b);

/* Whether a real is subnormal, or nearly the greatest. */
bool qn_is_extreme(double real);

#endif
