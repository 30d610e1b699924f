/* Stories: a subject, perhaps an earlier version whose faults were accepted, and the right verdict.
 */
#ifndef BENCH_VERDICTS_GENERATOR_H
#define BENCH_VERDICTS_GENERATOR_H

#include "design.h"

#include <stdio.h>

/* What has happened since some slow parts were accepted. */
typedef enum history {
    NO_HISTORY,
    UNCHANGED,
    REBUILT,  /* by another compiler */
    COSTLIER, /* by a constant factor */
    FIXED,
    ADDED,
    WORSENED, /* to a higher class */
    REPLACED  /* it was fixed, and another part is now slow on the same trigger */
} history;

typedef struct story {
    history history;
    design before; /* it has only the parts that are accepted */
    design now;
    bool is_new[MOST_PARTS]; /* the part must fail the gate */
    bool counts_blocks;      /* in its build, whatever its cost */
    bool is_bounded_by_n;    /* or else by n log n */
    char sample[256];
    size_t sample_len; /* 0 if it has none */
} story;

typedef enum genre {
    COUNTED,
    TIMED,
    FORMATS, /* by blocks */
    KEYWORDS,
    /* These are drawn as those by time are, and run with the default cost. */
    PYTHON,
    JAVASCRIPT,
    GENRES
} genre;

extern const char *const genre_names[GENRES];

story generate_story(uint64_t seed, genre kind);
void print_story(FILE *out, const story *self);

#endif
