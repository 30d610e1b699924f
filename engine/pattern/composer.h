/* What compose.c gives to complete.c: the items of one sequence, appended to a pattern. */
#ifndef QN_PATTERN_COMPOSER_H
#define QN_PATTERN_COMPOSER_H

#include "feedback/guidance.h"
#include "pattern/pattern.h"

enum {
    /* How far one move may lengthen a sequence. */
    QN_HEADROOM = 16
};

typedef struct qn_composer {
    const qn_space *space;
    const qn_comparisons *comparisons; /* may be NULL */
    qn_rng *rng;
    qn_tree *to;
    const qn_drawn_sequence *sequence;
    qn_mark mark;            /* of the next item */
    const qn_sketch *sketch; /* of one text; or NULL */
} qn_composer;

/* A whole sequence: the sketch, if that is of this one, and otherwise a fresh one. */
void qn_compose_sequence(qn_composer *self);

/* What takes the place of a hole in the sequence that begins at `list`. */
void qn_fill_hole(qn_composer *self, uint32_t list, bool is_last);

#endif
