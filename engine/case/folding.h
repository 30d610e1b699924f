/* Finding the runs in a long sequence, so that it can be shown as a pattern is: repeats, and
 * numbers that rise or fall evenly from one repeat to the next. */
#ifndef QN_CASE_FOLDING_H
#define QN_CASE_FOLDING_H

#include "base/text.h"

/* Items from `first` on: a unit of `period` that comes `turns` times. With one turn, they are in no
 * run. */
typedef struct qn_fold {
    size_t first;
    size_t period;
    size_t turns;
} qn_fold;

typedef QN_VEC(qn_fold) qn_folds;

/* Each item is a text. Two can be in one run if they differ only in whole numbers, outside any
 * quotes. */
qn_folds qn_fold_items(const qn_text *items, size_t count);

/* Adds an item of a run's unit, with each number that changes as a formula in the turn: 5 - 2 i.
 * `next` is the same item in the second turn. */
void qn_text_add_folded_item(qn_text *text, const qn_text *item, const qn_text *next);

#endif
