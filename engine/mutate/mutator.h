/* Automatic neighbors: picks a move, a scale and a place, and learns from what came of it. */
#ifndef QN_MUTATE_MUTATOR_H
#define QN_MUTATE_MUTATOR_H

#include "mutate/move.h"

typedef struct qn_mutator qn_mutator;

qn_mutator *qn_mutator_create(void);
void qn_mutator_destroy(qn_mutator *mutator);

/* The name of the nth move; NULL past the last. */
const char *qn_move_name(size_t move);
/* Multiplies a move's odds. Call it before the first mutation. */
void qn_mutator_weigh(qn_mutator *mutator, const char *move, double weight);

/* These leave a proposal in the edit's tree, or return false if they can make none. */

bool qn_mutate(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent);
/* `first`, with a part from `second`. */
bool qn_cross(qn_edit *edit, const qn_tree *first, const qn_tree *second);
/* Nothing of `kept` but the values under qn_with_neighbor, whose neighbors are to be called. */
bool qn_keep_steered(qn_edit *edit, const qn_tree *kept);

/* Takes the scores of the last mutation's parent and of its result. */
void qn_mutator_learn(qn_mutator *mutator, double before, double after);

/* After that, for a mutation whose value its generator could not give. */
void qn_mutator_blame(qn_mutator *mutator);

/* The move of the last mutation, as qn_move_name numbers it. */
size_t qn_mutator_last_move(const qn_mutator *mutator);

#endif
