/* One stage of a hunt, by one kind of cost: what its workers are given, and what they share. */
#ifndef QN_GROWTH_STAGE_H
#define QN_GROWTH_STAGE_H

#include "growth/corpus.h"
#include "growth/known.h"
#include "growth/sweep.h"

enum {
    QN_MOST_HUNTERS = 256,
    QN_MOST_SOURCES = 16,
    /* A pattern of more is not posted. */
    QN_POSTED_BYTES = 1 << 18
};

/* The pattern that a worker is busy with, or has stopped for. */
typedef struct qn_post {
    bool is_suspect;
    double work; /* of its last member */
    size_t len;
    char bytes[QN_POSTED_BYTES];
} qn_post;

/* In shared memory. */
typedef struct qn_hunt_state {
    _Atomic uint64_t turns;
    _Atomic uint64_t taken[QN_MOST_SOURCES]; /* patterns, from each source */
    _Atomic uint64_t spent[QN_MOST_SOURCES]; /* work, on those */
    _Atomic uint64_t swept_large;
    _Atomic uint64_t words;  /* for which probes were kept */
    _Atomic bool must_pause; /* some worker has a suspect */
    _Atomic bool has_ended;
    qn_post posts[QN_MOST_HUNTERS];
} qn_hunt_state;

typedef struct qn_hunt_stage {
    qn_explorer explorer; /* its plan's seed is the number of the worker */
    qn_subject *subject;
    const qn_cost_kind *cost;
    const qn_knowns *known;
    const qn_sweep *sweep;
    qn_trees given; /* to try first */
    qn_pattern_corpus corpus;
    qn_hunt_state *state;
    uint64_t seed;
    bool is_careful;
    double most_size;    /* of a large run */
    double large_factor; /* of the share of large runs */

    double work_before; /* of the subject, as the hunt began */
    double confirming_ms;
    double most_work;
    double most_ms;  /* from now, for which a worker could run */
    double until_ms; /* by the clock, when the workers pause */
} qn_hunt_stage;

/* The loop of a worker: stage.c. */
void qn_run_stage(qn_explorer *stage, const qn_plan *plan, qn_executor *executor,
                  qn_findings *findings);

/* How many of the given patterns have been tried. */
size_t qn_stage_given(const qn_hunt_stage *stage);

#endif
