/* A property's options. docs/options.md has their defaults, and the other ways to set them. */
#ifndef QUENCH_OPTIONS_H
#define QUENCH_OPTIONS_H

#include <quench/base.h>

/* For a count or a limit: none at all. Zero means the default. */
#define QN_NONE (-1)

/* A utility that may be absent. Write QN_AT(0.0). */
typedef struct qn_level {
    bool is_set;
    double value;
} qn_level;

#define QN_AT(utility) (QN_LITERAL_(qn_level){true, (double)(utility)})

/* How a cost grows with the size n. */
typedef enum qn_growth {
    QN_O_1 = 1,
    QN_O_LOG_N,
    QN_O_N,
    QN_O_N_LOG_N,
    QN_O_N_SQUARED,
    QN_O_N_CUBED,
    QN_O_EXPONENTIAL
} qn_growth;

typedef struct qn_options {
    int64_t tests;           /* random cases, for a property with no search */
    int64_t steps;           /* runs of the property in each search, shared by its labels */
    int64_t restarts;        /* further searches, each from a fresh start */
    const char *strategy;    /* "annealing", "hill_climbing", "random", or a registered name */
    const char *config;      /* a YAML file of more settings, which win over these */
    uint64_t seed;           /* fixes the run; by default each run has a new one */
    int64_t max_size;        /* the greatest qn_size() */
    int64_t max_shrinks;     /* runs spent on shrinking a failure or simplifying the best cases */
    int64_t time_limit_ms;   /* ends each search, or the random cases, early */
    qn_level stop_at;        /* a utility that is enough to end the search */
    int64_t shrink_limit_ms; /* ends shrinking or simplifying early */
    const char *isolation;   /* "worker", "case" for a fork for each case, or "none" */
    int64_t case_timeout_ms; /* after which a case has hung */
    int64_t memory_limit_mb; /* that a case may add to its process */
    int64_t growth;          /* a qn_growth: the property fails if its worst case grows faster */

    /* For QN_FORALL_DESCRIBED. */
    const struct qn_gen *(*described)(void);
    const char *expect;       /* a formula of the descriptions for which it must fail */
    const char *where;        /* a formula of those that are tested */
    const char *descriptions; /* "all", or "pairwise" for a few that cover every pair of values */
    int64_t max_descriptions; /* past which "all" is an error */

    /* For searches of texts and bytes. Several paths have colons between them. */
    const char *corpus;     /* files or folders of ordinary samples */
    const char *dictionary; /* files of words, in libFuzzer's format */

    int64_t sync_ms;     /* how often a search takes up what others have put in the store */
    const char *grammar; /* of a harness or a program, in ABNF: FILE or FILE:RULE */

    bool guided; /* search for failures with no utility, by assertions, assumptions and coverage */
    bool pareto; /* also find the best trade-offs between two or three targets */
    bool strict; /* a warning that less ran than was asked for fails the property */
    bool keep_going; /* go on after a failure, and report each distinct one */

    /* Each runs once for the property, in the program's own process. Workers start from that state.
     */
    void (*set_up)(void);
    void (*tear_down)(void);
} qn_options;

#endif
