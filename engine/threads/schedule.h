/* A schedule is a list of turns, drawn before the threads start. An empty one preempts nobody, so
 * the shrinker's shortest list has the fewest switches. */
#ifndef QN_THREADS_SCHEDULE_H
#define QN_THREADS_SCHEDULE_H

#include "case/running.h"

typedef struct qn_turn {
    int thread; /* modulo the threads that there are; if it cannot run, the next that can */
    int steps;  /* it is preempted at this switch point, from 1; with 0, it stays while it can */
} qn_turn;

typedef struct qn_turns {
    const qn_turn *items;
    size_t len;
} qn_turns;

qn_turns qn_draw_schedule(size_t threads);

#endif
