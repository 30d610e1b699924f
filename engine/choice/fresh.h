/* Fresh values, for whatever a proposal leaves open. */
#ifndef QN_CHOICE_FRESH_H
#define QN_CHOICE_FRESH_H

#include "choice/column.h"
#include "choice/magnitude.h"

typedef struct qn_filler {
    bool simplest;         /* give the simplest value instead of a random one */
    bool is_typical;       /* give uniform values, and the greatest lengths */
    double reach;          /* how far towards its maximum a length may go, from 0 to 1 */
    uint32_t copy_from;    /* the first recorded node that a fresh value may be a near copy of */
    uint32_t packed_items; /* that were recorded from there on */
    uint64_t seed;
    /* In a run of random cases, some are given over to edge values. These are the case's place in
     * the run, from 1, or else 0; and a number that is the same for all the run. */
    uint32_t turn;
    uint32_t run_seed;
    const struct qn_style *style; /* the case's mix of modes; NULL until the first random value */
    qn_rng rng;
} qn_filler;

/* Starts the filler's random numbers anew. Most cases of a search never need any. */
static inline void qn_filler_seed(qn_filler *filler, uint64_t seed) {
    filler->seed = seed;
    filler->style = NULL;
    filler->turn = 0;
}

qn_rng *qn_filler_rng(qn_filler *filler);

/* For another try at a value that was refused: the refusal may be of all that is simple, short, or
 * in this case's style. `urgency` goes from 0 to 1. The caller puts `simplest` and `reach` back. */
static inline void qn_filler_retry(qn_filler *filler, double reach, double urgency) {
    filler->simplest = false;
    filler->reach = QN_MAX(reach, urgency);
    qn_filler_seed(filler, qn_rng_next(qn_filler_rng(filler)));
}

/* A value that is uniform, small, at a boundary, or close to one that is already in `record`. */
qn_value qn_fresh_scalar(qn_filler *filler, const qn_tree *record, const qn_shape *shape);

/* Fills a column with such values, from `from` on. Its earlier ones may be copied too. */
void qn_fresh_values(qn_filler *filler, const qn_tree *record, const qn_shape *shape,
                     qn_column values, uint32_t from);

/* A list's length, which passes `limit` only if the bounds say so. */
uint32_t qn_fresh_length(qn_filler *filler, const qn_tree *record, const qn_shape *shape,
                         uint64_t limit);

/* Two of the modes, which moves use too. */

static inline qn_value qn_uniform_scalar(qn_rng *rng, const qn_shape *shape) {
    if ((shape->flags & QN_SHAPE_LOGARITHMIC) != 0) {
        return qn_scalar_by_magnitude(rng, shape);
    }
    if (shape->kind != QN_NODE_REAL) {
        return qn_integer(qn_wrapping_add(shape->min.integer, qn_rng_up_to(rng, qn_width(shape))));
    }
    /* Written so that the width of the range cannot overflow. */
    const double share = qn_rng_unit(rng);
    return qn_real(qn_clamp_real(shape, shape->min.real * (1 - share) + shape->max.real * share));
}

void qn_uniform_values(qn_rng *rng, const qn_shape *shape, qn_column values);

qn_value qn_boundary_scalar(qn_rng *rng, const qn_shape *shape);

#endif
