/* Sifting: a run of steps that finds out which items of a list the utility rests on, and draws all
 * the others afresh at once. Where a gain takes a lucky item, each step then has many tickets.
 *
 * It is group testing. Each item has a chance of being needed. A step redraws items whose chances
 * add up to little, and its result updates them by Bayes' rule. */
#ifndef QN_MUTATE_SIFT_H
#define QN_MUTATE_SIFT_H

#include "mutate/move.h"

enum {
    /* A longer list is sifted in blocks of items. */
    QN_SIFT_PARTS = 128
};

/* All zeros is idle. */
typedef struct qn_sift {
    uint32_t steps_left;
    uint32_t rest; /* steps to let pass after it: doubled by each sift, and cleared by its gains */
    uint32_t rest_left;
    uint32_t list; /* its node */
    uint32_t count;
    uint32_t parts;
    uint32_t failures;  /* steps in a row that hit a needed item */
    bool is_testing;    /* the last proposal was its own */
    double needed_loss; /* what it usually costs to lose a needed item */
    float needed[QN_SIFT_PARTS];
    uint32_t chosen_count;
    uint8_t chosen[QN_SIFT_PARTS];
} qn_sift;

/* Begins one. */
extern const qn_move qn_move_sift;

/* Makes the next step in the edit's tree, if there is one. */
bool qn_sift_continue(qn_sift *sift, qn_edit *edit);
void qn_sift_observe(qn_sift *sift, double gain);

#endif
