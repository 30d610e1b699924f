/* Making a case of one size into one of another, by carrying on its pattern. Which way suits cannot
 * be told from the case, so each is tried. */
#ifndef QN_GROWTH_STRETCH_H
#define QN_GROWTH_STRETCH_H

#include "choice/tree.h"

typedef enum qn_stretch {
    QN_STRETCH_EVENLY,  /* each item as often as the next: aab, aaaabb */
    QN_STRETCH_RUNS,    /* each repeat or ramp goes on, and the rest stays: x(())y, x(((())))y */
    QN_STRETCH_LONGEST, /* only the longest of those does */
    QN_STRETCH_WHOLE,   /* all of it again: abc, abcabc */
    /* Numbers keep the outline of their ranks, as one strand or as several that are interleaved. */
    QN_STRETCH_OUTLINE,
    QN_STRETCH_OUTLINE_OF_TWO,
    QN_STRETCH_OUTLINE_OF_THREE,
    QN_STRETCH_OUTLINE_OF_FOUR,
    QN_STRETCH_COUNT
} qn_stretch;

/* `model` is what a replay of the case recorded at the new size. Each list and number grows or
 * shrinks as its bounds have there. `proposal` is overwritten. */
void qn_stretch_case(qn_tree *proposal, const qn_tree *tree, const qn_tree *model,
                     qn_stretch method);

#endif
