/* Numbers by their magnitudes, and the values at which code most often goes wrong. */
#ifndef QN_CHOICE_MAGNITUDE_H
#define QN_CHOICE_MAGNITUDE_H

#include "choice/random.h"
#include "choice/scalar.h"

/* A real's place among all those of its precision, counted from zero. */
int64_t qn_ordinal_of(const qn_shape *shape, double real);
/* The reverse, within the bounds. */
double qn_real_at(const qn_shape *shape, int64_t ordinal);

/* Any magnitude within the bounds is as likely as any other. For a real, so is any bit pattern. */
qn_value qn_scalar_by_magnitude(qn_rng *rng, const qn_shape *shape);

/* An integer near a bound, a power of two, or one beside the limit of a narrower type. A few
 * hundred indexes in a row give them all. */
int64_t qn_landmark(const qn_shape *shape, uint32_t index);
/* A bound, 0, 1 or -1, as far as the bounds allow. */
qn_value qn_corner(qn_rng *rng, const qn_shape *shape);

#endif
