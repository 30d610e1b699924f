/* Makes the search's fitted constants variables. The compiler includes it first in the engine's
 * files that have any. */
#ifndef BENCH_FIT_ADJUSTABLE_H
#define BENCH_FIT_ADJUSTABLE_H

/* Each file that includes a constant has a copy of its own, and adds that. */
void add_constant(const char *name, double *copy);

#define QN_FITTED(name, value)                                  \
    static double name = value;                                 \
    __attribute__((constructor)) static void add_##name(void) { \
        add_constant(#name, &(name));                           \
    }                                                           \
    static double name

#endif
