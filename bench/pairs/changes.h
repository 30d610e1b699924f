/* What can differ between the two versions of subject.c, and what both can have. */
#ifndef BENCH_PAIRS_CHANGES_H
#define BENCH_PAIRS_CHANGES_H

typedef enum change {
    /* Regressions. */
    COSTLIER,
    HELPER, /* a new function, called from an old one */
    QUADRATIC,
    CUBIC, /* where the old one is quadratic */
    CRASH,
    /* Harmless. */
    UNCHANGED,
    RENAMED,
    INLINED,
    SLIGHTLY_COSTLIER,
    CHEAPER,
    FIXED_COST,
    FEATURE_FOR_SKIPPED,
    FEATURE_FOR_REJECTED,
    CHANGES
} change;

typedef enum fault {
    NO_FAULT,
    SHARED_QUADRATIC,
    SHARED_CRASH,
    FAULTS
} fault;

#endif
