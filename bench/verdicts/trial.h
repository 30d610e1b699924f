/* Runs the gate on a story, as a user would, and compares what it says with the truth. */
#ifndef BENCH_VERDICTS_TRIAL_H
#define BENCH_VERDICTS_TRIAL_H

#include "generator.h"

typedef struct setting {
    const char *programs; /* the folder of the subject's builds */
    const char *flags;    /* for every run of the gate */
    genre kind;
} setting;

typedef struct score {
    bool is_slow;
    bool is_missed;      /* it is slow, and did not fail for its growth */
    bool is_false_alarm; /* it is not, and did not pass */
    size_t replays;
    size_t wrong_replays;
    size_t planted;
    size_t reported_once;
    double seconds;
} score;

/* It works in `folder`, which must be empty, and leaves the gate's report there. */
score try_story(const story *told, uint64_t seed, const setting *how, const char *folder);

#endif
