/* Shrinking a pattern. */
#ifndef QN_PATTERN_SIMPLIFY_H
#define QN_PATTERN_SIMPLIFY_H

#include "pattern/pattern.h"

typedef struct qn_pattern_test {
    /* Whether a candidate still does what the pattern does. */
    bool (*holds)(struct qn_pattern_test *self, const qn_tree *candidate);
} qn_pattern_test;

/* Leaves no item that can go, be repeated less, vary less or be plainer. */
void qn_pattern_simplify(const qn_space *space, qn_tree *pattern, qn_pattern_test *test);

#endif
