/* Random numbers: xoshiro256**, inlined, and GSL's distributions on top of it. */
#ifndef QN_CHOICE_RANDOM_H
#define QN_CHOICE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct qn_rng {
    uint64_t state[4];
} qn_rng;

void qn_rng_seed(qn_rng *rng, uint64_t seed);

static inline uint64_t qn_rotate_left(uint64_t bits, unsigned by) {
    return (bits << by) | (bits >> (64 - by));
}

static inline uint64_t qn_rng_next(qn_rng *rng) {
    uint64_t *state = rng->state;
    const uint64_t result = qn_rotate_left(state[1] * 5, 7) * 9;
    const uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = qn_rotate_left(state[3], 45);
    return result;
}

/* Uniform in 0 .. bound - 1, with a bias of at most bound / 2^32. */
static inline uint32_t qn_rng_below(qn_rng *rng, uint32_t bound) {
    return (uint32_t)(((qn_rng_next(rng) >> 32) * bound) >> 32);
}

static inline bool qn_rng_one_in(qn_rng *rng, uint32_t odds) {
    return qn_rng_below(rng, odds) == 0;
}

/* Uniform, at least 0 and below 1. */
static inline double qn_rng_unit(qn_rng *rng) {
    return (double)(int64_t)(qn_rng_next(rng) >> 11) * 0x1p-53;
}

static inline unsigned qn_bit_width(uint64_t value) {
    return value == 0 ? 0 : 64 - (unsigned)__builtin_clzll(value);
}

/* Uniform in 0 .. max. */
static inline uint64_t qn_rng_up_to(qn_rng *rng, uint64_t max) {
    if (max <= UINT16_MAX) {
        return qn_rng_below(rng, (uint32_t)max + 1);
    }
    uint64_t value = 0;
    do {
        value = qn_rng_next(rng) >> (64 - qn_bit_width(max));
    } while (value > max);
    return value;
}

/* In 1 .. max, with each number of bits about as likely as any other. `max` is at least 1. */
static inline uint64_t qn_rng_magnitude(qn_rng *rng, uint64_t max) {
    const uint64_t low = UINT64_C(1) << qn_rng_below(rng, qn_bit_width(max));
    return low + qn_rng_up_to(rng, max - low < low ? max - low : low - 1);
}

/* The first of `parts` shares of a whole that is cut at random places. */
double qn_rng_share(qn_rng *rng, double parts);

#endif
