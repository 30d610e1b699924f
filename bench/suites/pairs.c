/* `compare`, on generated pairs whose answers are known. */
#include "harness.h"
#include "pairs/changes.h"
#include "peer.h"
#include "suites.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* The engine was developed on seeds below this one. */
    FIRST_SEED = 2001,
    COUNTED_PAIRS = 3 * CHANGES,
    TIMED_PAIRS = 40,
    FLAG_BYTES = 200
};

typedef struct contest {
    size_t first_seed;
    bool is_timed; /* and then every pair is harmless */
    _Atomic int planted;
    _Atomic int found;
    _Atomic int false_alarms;
    _Atomic long milliseconds;
} contest;

static int between(gsl_rng *rng, double least, double most) {
    return (int)exp(gsl_ran_flat(rng, log(least), log(most + 1)));
}

static void try_pair(size_t index, void *shared) {
    contest *self = shared;
    const size_t seed = self->first_seed + index;
    const size_t kind = self->is_timed ? UNCHANGED + seed % (CHANGES - UNCHANGED) : seed % CHANGES;
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, seed);
    char tags[] = "abcdefghijklmnopqrstuvwxyz0123456789#+-=:<>@[]";
    gsl_ran_shuffle(rng, tags, sizeof tags - 1, 1);
    const int weights[] = {between(rng, 6, 60), between(rng, 2, 200), between(rng, 2, 2000),
                           between(rng, 6, 60)};
    const int factor = between(rng, 3, 10);
    char flags[FLAG_BYTES];
    (void)snprintf(flags, sizeof flags,
                   "-DCHANGE=%zu -DFACTOR=%d '-DTAGS=\"%.5s\"' -DWEIGHTS=%d,%d,%d,%d -DFAULT=%lu",
                   kind, factor, tags, weights[0], weights[1], weights[2], weights[3],
                   gsl_rng_uniform_int(rng, FAULTS));
    /* The sample may lack the tag whose handler changes. */
    const char first_tag = tags[gsl_rng_uniform(rng) < 0.3 ? 3 : 0];
    gsl_rng_free(rng);

    read_peer(
        NULL, 0,
        "rm -rf pair-%zu && mkdir pair-%zu && cd pair-%zu && for new in 0 1; do cc -O1 -g %s %s "
        "-DIS_NEW=$new \"$PEER_SOURCES/../pairs/subject.c\" " HARNESS_LIBRARIES
        " -o $new; done && printf '%%s\\n' '%c one' '%c two words' '%c 3' >sample",
        seed, seed, seed, self->is_timed ? "" : "-fsanitize-coverage=trace-pc", flags, tags[1],
        first_tag, tags[2]);
    double answers[2];
    const double begun = seconds_now();
    read_peer(answers, 2,
              "cd pair-%zu && { ../../quench compare 0 1 --seed %zu --corpus sample >report 2>&1; "
              "echo $?; grep -cE '%s' report; true; }",
              seed, seed,
              kind == CRASH    ? "signal 6"
              : kind == HELPER ? "^ +added_helper at "
                               : "^ +first at ");
    self->milliseconds += (long)(1000 * (seconds_now() - begun));
    const bool is_planted = kind < UNCHANGED;
    const bool is_right = is_planted ? answers[0] == 1 && answers[1] > 0 : answers[0] == 0;
    self->planted += is_planted;
    self->found += is_planted && is_right;
    self->false_alarms += !is_planted && !is_right;
    is_right ? read_peer(NULL, 0, "rm -r pair-%zu", seed)
             : (void)printf("wrong: pair-%zu, with %s\n", seed, flags);
}

/* PAIRS="FIRST_SEED COUNTED TIMED" gives other pairs, or fewer. */
void pairs_suite(void) {
    size_t numbers[] = {FIRST_SEED, COUNTED_PAIRS, TIMED_PAIRS};
    char *given = getenv("PAIRS");
    for (size_t i = 0; i < COUNT(numbers) && given != NULL; i++) {
        numbers[i] = strtoul(given, &given, 10);
    }
    for (int is_timed = 0; is_timed <= 1; is_timed++) {
        contest self = {numbers[0], is_timed};
        const int count = (int)numbers[1 + is_timed];
        if (count == 0) {
            continue;
        }
        in_parallel((size_t)count, try_pair, &self);
        printf("by %s: %d pairs, in a mean of %.0f s\n", is_timed ? "time" : "counts", count,
               (double)self.milliseconds / 1000 / count);
        if (self.planted > 0) {
            printf("  regressions found, with the right function: %d of %d %s\n", self.found,
                   self.planted, judge(100 * self.found >= 95 * self.planted));
        }
        printf("  harmless pairs that failed: %d of %d %s\n", self.false_alarms,
               count - self.planted, judge(self.false_alarms <= is_timed));
    }
}
