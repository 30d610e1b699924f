/* Kinds of cost. Each is one table in a file of its own, and one line below. */
#ifndef QN_GROWTH_COST_H
#define QN_GROWTH_COST_H

#include "case/execution.h"
#include "growth/judge.h"

/* The first that suits a subject is its kind. */
#define QN_EACH_COST(COST) \
    COST(blocks)           \
    COST(program)          \
    COST(time)             \
    COST(count)

/* What the first few cases of a property have shown. */
typedef struct qn_signs {
    bool has_coverage;  /* some of its code tells which blocks run */
    bool has_blocks;    /* and how often */
    bool is_by_blocks;  /* they are its cost */
    bool is_noisy;      /* a label differs from run to run */
    bool runs_program;  /* another one */
    bool counts_slowly; /* as a tracer does, so that a case is far quicker if it is only timed */
    double work_per_block;
    double quickest_ms;   /* of the cases */
    double work_per_cost; /* of its own count, where there are no blocks to go by */
} qn_signs;

struct qn_curves;
struct qn_cost_row;
struct qn_screen;
struct qn_cause_name;

typedef struct qn_cost_kind {
    const char *name;
    bool (*suits)(const qn_signs *signs);
    /* Each block's count is a cost of its own. Otherwise blocks only guide the hunt. */
    bool judges_blocks;
    /* Its work is the clock's time, so a seed does not repeat its hunt. */
    bool is_clocked;

    /* Runs the few members of the screen's pattern that tell whether it is worth more. */
    void (*screen)(struct qn_screen *screen);
    /* What a case took. `ms` is its time by the clock. */
    double (*work)(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms);
    /* Finds where a row that exceeds is spent, if that can be told. May be NULL. */
    void (*locate)(struct qn_curves *curves, const struct qn_cost_row *row,
                   struct qn_cause_name *name);

    /* A kind that sees what this one cannot, and hunts after it. May be NULL. */
    const struct qn_cost_kind *check;
} qn_cost_kind;

#define QN_DECLARE_COST(name) extern const qn_cost_kind qn_cost_##name;
QN_EACH_COST(QN_DECLARE_COST)

#endif
