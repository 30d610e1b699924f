/* The blocks that a case runs, in a program that has code built to count them. If the case uses a
 * meter, only the metered code counts. */
#ifndef QN_FEEDBACK_BLOCKS_H
#define QN_FEEDBACK_BLOCKS_H

#include "feedback/outcome.h"
#include "feedback/places.h"
#include "feedback/told.h"
#include "platform/hooks/counters.h"

/* All zeros is for a program with no such code. */
typedef struct qn_blocks {
    qn_profile *profile;
    qn_comparisons *comparisons; /* NULL until a case notes them */
    qn_block_ids ids;
    qn_places places;

    /* Of this case. */
    bool wants_coverage;
    bool wants_counts;
    bool is_profiled; /* it gives its counts unasked, and libc's, and nothing else */
    bool weighs_libc;
    double brevity; /* its score for what it reaches */
    qn_comparisons *outer_comparisons;
    uint64_t blocks_before;
    int64_t cpu_ns_before;
    int outer_frames;               /* on the stack as a traced case begins */
    qn_profile *outer_case_profile; /* the counters' two, in the case that called qn_run */
    qn_profile *outer_profile;
} qn_blocks;

void qn_blocks_init(qn_blocks *blocks);
/* Gives them a profile if they need one, as they do once such code is loaded. Returns whether they
 * have one. */
bool qn_blocks_prepare(qn_blocks *blocks);
void qn_blocks_release(qn_blocks *blocks);

/* Whether any code that this program has loaded counts its blocks. */
bool qn_counts_blocks(void);
/* Whether any tells at least what it reaches. */
bool qn_has_coverage(void);
/* Gives the features of a block that has run, as far as the case asked for them. */
void qn_give_block(const qn_blocks *blocks, uint64_t id, uint64_t runs, qn_outcome *outcome);

/* The rest is only for blocks that have a profile. */

/* `traced` is a block's id, or 0. */
void qn_blocks_begin_case(qn_blocks *blocks, uint64_t traced, bool is_timed);
/* Gives the features that the case asked for. */
void qn_blocks_end_case(qn_blocks *blocks, qn_outcome *outcome);

/* Adds a line for each of the hottest places of the case that has just ended. */
void qn_text_add_hottest(qn_text *lines, qn_blocks *blocks);

/* A `visit` for the next two, whose context is a qn_text. */
void qn_add_caller_line(void *lines, const qn_symbol *caller);
/* The first few callers of the traced block in the case that has just ended: the nearest first,
 * with a recursion folded. */
void qn_visit_callers(qn_blocks *blocks, void (*visit)(void *context, const qn_symbol *caller),
                      void *context);

/* The same for a place that another process told. Returns the nearest one's id, or 0. */
uint64_t qn_visit_told_callers(uint64_t place, const qn_told *told,
                               void (*visit)(void *context, const qn_symbol *caller),
                               void *context);

/* This needs no profile. It stops the sampler, and makes its samples the case's features, each of
 * them a region of code. It adds the callers of the commonest to `callers`, unless that is NULL. */
void qn_take_samples(qn_blocks *blocks, qn_outcome *outcome, qn_text *callers);
/* Adds samples at a place to the feature of its region, and returns how many that has now. */
double qn_add_samples(qn_outcome *outcome, uint64_t id, double count);

#endif
