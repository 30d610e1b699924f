/* The search's fitted constants, in the running program and in its source. */
#ifndef BENCH_FIT_CONSTANTS_H
#define BENCH_FIT_CONSTANTS_H

#include <stddef.h>

enum {
    MOST_CONSTANTS = 128
};

size_t constant_count(void);
const char *constant_name(size_t index);
/* As it was compiled. */
double constant_value(size_t index);

/* Multiplies each compiled value by the exponential of its shift. */
void shift_constants(const double *shifts);
/* Puts a value in the constant's line of the source. */
void rewrite_constant(size_t index, double value);

#endif
