/* Follows a step of one number along its line: further after a gain, the other way after a loss,
 * and to the top of the parabola once there is a loss on either side. */
#ifndef QN_MUTATE_LINE_SEARCH_H
#define QN_MUTATE_LINE_SEARCH_H

#include "choice/random.h"
#include "choice/tree.h"

typedef enum qn_line_stage {
    QN_LINE_IDLE,
    QN_LINE_STEPPED,  /* `step` is the first from `origin` */
    QN_LINE_BRACKETED /* `behind` is a step to the other side, which was worse */
} qn_line_stage;

/* All zeros is idle. */
typedef struct qn_line_search {
    qn_line_stage stage;
    uint32_t node;
    uint32_t tree_len;
    qn_value origin;
    qn_value tried;
    double step;
    double gain; /* of that step */
    double behind;
    double behind_gain;
} qn_line_search;

/* Takes a step that was made from `parent` to `tree`. */
void qn_line_search_begin(qn_line_search *line, const qn_tree *parent, const qn_tree *tree,
                          uint32_t node);

static inline void qn_line_search_observe(qn_line_search *line, double gain) {
    line->gain = gain;
}

/* Makes the next step in `tree`, if there is one and the tree is still on the line. */
bool qn_line_search_continue(qn_line_search *line, qn_tree *tree, qn_rng *rng);

#endif
