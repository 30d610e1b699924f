/* The truth about each part. It is never built to count blocks. */
#include "design.h"

#include <math.h>

/* The greatest power of the ratio that is at most k, times a first capacity. */
static double last_step(double k, double ratio) {
    static const double first = 4;
    return k < first ? 0 : first * pow(ratio, floor(log(k / first) / log(ratio)));
}

static double curve(const part *self, double k, double size) {
    const double window = fmin(k, self->limit);
    const double levels = ceil(log2(k));
    switch (self->shape) {
    case LINEAR:
        return k;
    case SORT:
        return k * levels - exp2(levels) + 1;
    case WINDOW:
        return window * (k - window / 2);
    case DOUBLING:
        return last_step(k, self->ratio) * self->ratio / (self->ratio - 1);
    case AMORTIZED:
        return 2 * k - __builtin_popcountll((uint64_t)k);
    case CAPPED:
        return size <= self->limit ? k * k / 2 : 0;
    case POWER:
        return pow(k, self->exponent);
    case STAIRS:
        return pow(last_step(k, self->ratio), self->exponent);
    case EXPONENTIAL:
        return fmin(pow(self->ratio, k), self->limit > 0 ? self->limit : 1e300);
    case TWO_LOGS:
        return k * log2(k) * log2(k);
    default:
        return 0;
    }
}

double steps_of(const part *self, double hits, double size) {
    if (hits <= self->threshold) {
        return 0;
    }
    return floor(self->factor * curve(self, self->jumps ? hits : hits - self->threshold, size));
}
