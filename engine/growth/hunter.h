/* One worker of a hunt. It takes a pattern (sources.c), screens it (stage.c), and keeps it if it
 * did something new (novelty.c). */
#ifndef QN_GROWTH_HUNTER_H
#define QN_GROWTH_HUNTER_H

#include "growth/prober.h"
#include "growth/screen.h"
#include "growth/stage.h"
#include "mutate/mutator.h"

typedef struct qn_hunter {
    qn_hunt_stage *stage;
    const qn_space *space;
    qn_screen screen;
    qn_mutator *mutator;
    qn_edit edit;
    qn_tree edited;
    qn_wire wire;
    QN_VEC(qn_feature) features;
    qn_prober prober;
    bool is_dry[QN_MOST_SOURCES]; /* which sources have no more patterns */
    size_t varied; /* the kept pattern whose variants are being tried, or QN_ABSENT */

    /* Of this turn. */
    qn_tree pattern;
    size_t parent; /* among the kept, or QN_ABSENT */
    bool is_given;
    bool is_telling; /* its source has few patterns, and each is likely to matter */
    bool is_mutation;
    bool is_probe;
    bool has_new_word;
    double size; /* that it is to be run up to; 0 for the screen's own */
} qn_hunter;

/* Whether this is the check of counts against the clock. */
static inline bool qn_is_check(const qn_hunter *self) {
    return self->stage->cost != self->stage->subject->cost;
}

/* Fills in this turn's members, from the source that is furthest behind its share of the work.
 * Returns that source's index in the hunt's state. */
size_t qn_take_pattern(qn_hunter *self);

/* Offers the pattern that has just been screened to the corpus. Returns whether it was kept. */
bool qn_keep_if_novel(qn_hunter *self);

#endif
