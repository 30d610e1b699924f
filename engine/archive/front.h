/* The Pareto front: the cases that no other beats at every target. */
#ifndef QN_ARCHIVE_FRONT_H
#define QN_ARCHIVE_FRONT_H

#include "choice/tree.h"
#include "feedback/outcome.h"

enum {
    QN_MOST_AXES = 3,
    /* Past this, the point with the nearest neighbor goes. */
    QN_MOST_FRONT_POINTS = 100
};

typedef struct qn_axis {
    qn_text label;
    bool minimized;
} qn_axis;

typedef struct qn_front_point {
    double scores[QN_MOST_AXES]; /* 0 past the last axis */
    uint64_t step;
    qn_tree tree;
} qn_front_point;

/* All zeros is empty. */
typedef struct qn_front {
    QN_VEC(qn_axis) axes; /* in the order that the first case gave them */
    QN_VEC(qn_front_point) points;
} qn_front;

/* Reads a case's scores. Its targets become the axes if there are none yet. Returns false unless it
 * has a number for each. */
bool qn_front_scores(qn_front *front, const qn_outcome *outcome, double scores[QN_MOST_AXES]);
/* Whether no point is as good. */
bool qn_front_would_move(const qn_front *front, const double scores[QN_MOST_AXES]);
/* Takes a copy of the tree, unless a point is as good and no larger. Returns whether the front has
 * moved. */
bool qn_front_offer(qn_front *front, const double scores[QN_MOST_AXES], uint64_t step,
                    const qn_tree *tree);
/* Offers all the points of a later search, and releases them. */
void qn_front_merge(qn_front *all, qn_front *later, uint64_t steps_before);
/* The best at the first axis first. */
void qn_front_sort(qn_front *front);
void qn_wire_front(qn_wire *wire, qn_front *front);
void qn_front_release(qn_front *front);

#endif
