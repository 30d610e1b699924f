/* The only verdict on growth: sizes and costs go in, and a class and whether it exceeds come out.
 * The run, `replay` and the ladder all ask here. docs/growth-internals.md explains the rules. */
#ifndef QN_GROWTH_JUDGE_H
#define QN_GROWTH_JUDGE_H

#include <quench/options.h>

#include <stdbool.h>
#include <stddef.h>

enum {
    QN_MOST_SIZES = 96,
    /* Fewer sizes than this get no verdict. */
    QN_LEAST_SIZES = 5
};

/* How far costs can be trusted. */
typedef enum qn_precision {
    QN_EXACT,   /* any steady excess counts, even a logarithm */
    QN_COUNTED, /* they may have a logarithm that is no fault of the code's */
    QN_TIMED    /* in nanoseconds, or else as noisy */
} qn_precision;

typedef struct qn_series {
    size_t count;
    double sizes[QN_MOST_SIZES]; /* rising, in any steps */
    double costs[QN_MOST_SIZES];
    qn_precision precision;
} qn_series;

typedef enum qn_answer {
    QN_WITHIN,
    QN_UNSURE,
    QN_EXCEEDS
} qn_answer;

/* It need not be one of qn_growth. */
typedef struct qn_growth_class {
    char name[16];
    double exponent; /* INFINITY for an exponential; a logarithm counts as 0.1 */
} qn_growth_class;

typedef struct qn_judgment {
    qn_answer answer;
    qn_growth_class growth; /* if it exceeds */
    bool is_clean;          /* it exceeds by a law that predicts its costs closely */
    bool is_steady;         /* its last steps agree on that class */
    bool is_level;          /* the last costs are steadily in proportion to the bound, or less */
} qn_judgment;

/* `is_final` says that no larger size can be had. Otherwise a doubt is answered with QN_UNSURE, as
 * a request for more. */
qn_judgment qn_judge_series(const qn_series *series, qn_growth bound, bool is_final);

/* The exponent beyond the bound's, between two points. */
double qn_excess(qn_growth bound, double size, double cost, double later_size, double later_cost);
/* The cost at any size: between two points on log scales, and past the last as this power. */
double qn_cost_at_size(const qn_series *series, double size, double exponent);

double qn_exponent_of_bound(qn_growth bound);
/* Such as n log n, for a size of n. */
double qn_bound_at(qn_growth bound, double size);
/* The exponent of a class's name; NaN for any other text. */
double qn_exponent_named(const char *name);

#endif
