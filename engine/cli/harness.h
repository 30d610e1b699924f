/* The parts of a fuzz harness's black box. */
#ifndef QN_CLI_HARNESS_H
#define QN_CLI_HARNESS_H

#include "cli/black_box.h"

#include <quench/meter.h>

/* Of this process's last case, even if the harness rejected it. */
extern qn_cost qn_harness_last_cost;

/* harness_start.c: what the harness set up before its first case. */

typedef struct qn_harness_start {
    bool reads_arguments; /* it has seen the command line */
    qn_words taken;       /* the arguments that it removed from that */
    bool has_threads;
    bool needs_own_process; /* no worker can have those threads */
} qn_harness_start;

extern qn_harness_start qn_harness_started;

/* Calls LLVMFuzzerInitialize, unless this process has all that it made. */
void qn_initialize_harness(void);

/* harness_mutators.c: its own mutator and crossover, as a neighbor function. */

void qn_use_custom_mutator(qn_custom_mutator *mutator);
void qn_use_custom_crossover(qn_custom_crossover *crossover);
/* A harness's `search`. */
void qn_search_harness(const qn_trial *trial, const qn_plan *plan, qn_findings *findings);
/* The generator, with the neighbor if there is one. */
const qn_gen *qn_with_custom_moves(const qn_gen *bytes);
/* Call this once the harness has survived a case. */
void qn_keep_for_crossover(void);

#endif
