/* Work: what cases take, in nominal nanoseconds. A budget of it ends a search after the same cases
 * on any machine, unless the costs are noisy or a program's, when it is the clock's time. */
#ifndef QN_PATTERN_WORK_H
#define QN_PATTERN_WORK_H

#include "case/execution.h"

/* What the first few cases of a property have shown of its costs. */
typedef struct qn_cost_model {
    bool is_noisy;
    bool runs_program;
    bool has_coverage;     /* some of its code tells which blocks run */
    bool has_blocks;       /* and how often */
    bool judges_blocks;    /* they are its cost */
    uint64_t blocks_label; /* that has their total, if any does */
    double work_per_cost;  /* of an exact cost, where there are no blocks to go by */
    double start_up_work;  /* that even the least case takes, if that is much; otherwise 0 */
} qn_cost_model;

/* Whether work is the clock's time. */
static inline bool qn_is_clocked(const qn_cost_model *model) {
    return model->is_noisy || model->runs_program;
}

/* A stage that gives each outcome its work. */
typedef struct qn_work_meter {
    qn_stage stage;
    qn_cost_model model;
    uint64_t most_bytes; /* for each input, unless it is 0 */
} qn_work_meter;

qn_work_meter qn_work_meter_of(qn_cost_model model, qn_executor *inner);

#endif
