/* The generators that conformance_test.c checks. */
#ifndef QN_TESTS_GEN_SAMPLES_H
#define QN_TESTS_GEN_SAMPLES_H

#include "support/support.h"

typedef struct sample {
    const qn_gen *gen;
    qn_type type;
    /* A number that tells values apart; NaN for one that the generator must never give. */
    double (*measure)(const void *value);
    const char *simplest; /* as it is printed */
    const void *example;  /* NULL if the generator cannot encode */
    const char *printed;  /* the example */
    const void *outsider; /* a value outside the domain; NULL if there is none */
} sample;

/* Calls `check` on each. */
void for_each_sample(void (*check)(const sample *row));

#endif
