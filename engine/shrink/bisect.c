/* Finding the least number that still works, in few runs. */
#include "shrink/shrinker.h"

#include "choice/random.h"

enum {
    /* How many numbers past an invalid one are tried for a valid one. */
    VALID_TRIES = 12,
    THOROUGH_VALID_TRIES = 120
};

static uint64_t valid_tries(const qn_shrinker *shrinker) {
    return shrinker->is_thorough ? THOROUGH_VALID_TRIES : VALID_TRIES;
}

typedef struct bisection {
    qn_shrinker *shrinker;
    qn_judgement (*attempt)(qn_shrinker *shrinker, uint64_t number, const void *how);
    const void *how;
    uint64_t low;  /* the least that may be accepted */
    uint64_t high; /* the least that is known to be */
} bisection;

/* Narrows the range by trying a number in it, or the next valid one. */
static bool probe(bisection *self, uint64_t number) {
    uint64_t tried = number;
    qn_judgement judgement = self->attempt(self->shrinker, tried, self->how);
    while (judgement == QN_INVALID && tried + 1 < self->high &&
           tried - number < valid_tries(self->shrinker)) {
        judgement = self->attempt(self->shrinker, ++tried, self->how);
    }
    if (judgement == QN_ACCEPTED || (judgement == QN_INVALID && tried + 1 == self->high)) {
        self->high = number;
    } else {
        self->low = tried + 1;
    }
    return judgement == QN_ACCEPTED;
}

/* Most numbers that come here cannot be lowered at all, so that is found out first. */
static bool can_be_lowered(bisection *self) {
    qn_judgement judgement = QN_INVALID;
    uint64_t tried = self->high;
    while (judgement == QN_INVALID && tried > self->low && self->high - tried < VALID_TRIES) {
        judgement = self->attempt(self->shrinker, --tried, self->how);
    }
    if (judgement == QN_ACCEPTED) {
        self->high = tried;
    }
    return judgement != QN_REJECTED;
}

void qn_find_least(qn_shrinker *shrinker, uint64_t known,
                   qn_judgement (*attempt)(qn_shrinker *shrinker, uint64_t number, const void *how),
                   const void *how) {
    bisection self = {.shrinker = shrinker, .attempt = attempt, .how = how, .high = known};
    while (self.low < QN_MIN(self.high, 2)) {
        probe(&self, self.low);
    }
    if (self.low >= self.high || (!shrinker->is_thorough && !can_be_lowered(&self))) {
        return;
    }
    while (self.low < self.high && !shrinker->has_ended) {
        /* Small answers are the likelier, so the number of bits is found before the rest. */
        const unsigned low_bits = qn_bit_width(self.low);
        const unsigned high_bits = qn_bit_width(self.high - 1);
        const unsigned bits = QN_MIN((low_bits + high_bits) / 2, 2 * low_bits);
        probe(&self, high_bits > low_bits + 1 ? UINT64_C(1) << bits
                                              : self.low + (self.high - self.low) / 2);
    }
}
