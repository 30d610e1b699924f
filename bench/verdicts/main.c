/* quench-verdicts: how often the gate is wrong. docs/benchmarks.md has the method and the figures.
 *
 *     quench-verdicts [FIRST_SEED [COUNTED [TIMED [FORMATS [KEYWORDS [PYTHON [JAVASCRIPT
 * [FLAGS]]]]]]]]
 *
 * It tries so many subjects of each genre, from that seed on. FLAGS go to each run of the
 * gate. A subject that it gets wrong is printed, and its folder is kept. */
#include "harness.h"
#include "trial.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The engine was developed on seeds below this one. */
    PUBLISHED_SEED = 600001,
    PATH_BYTES = 256
};

typedef struct contest {
    setting how;
    uint64_t first_seed;
    genre kind;
    story *stories;
    score *scores;
} contest;

static void try_one(size_t index, void *shared) {
    const contest *self = shared;
    const unsigned long long seed = self->first_seed + index;
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "verdicts-%s-%llu-XXXXXX", genre_names[self->kind], seed);
    if (mkdtemp(folder) == NULL) {
        perror(folder);
        exit(2);
    }
    const score marks = self->scores[index] =
        try_story(&self->stories[index], seed, &self->how, folder);
    const char *wrong = marks.is_missed                       ? "missed"
                        : marks.is_false_alarm                ? "a false alarm"
                        : marks.wrong_replays > 0             ? "a replay disagrees"
                        : marks.reported_once < marks.planted ? "not each cause once"
                                                              : NULL;
    if (wrong != NULL) {
        flockfile(stdout);
        printf("%s: %s, after %.0f s\n", folder, wrong, marks.seconds);
        print_story(stdout, &self->stories[index]);
        funlockfile(stdout);
    } else {
        char command[2 * PATH_BYTES];
        (void)snprintf(command, sizeof command, "rm -r %s", folder);
        (void)!system(command);
    }
}

static void print_rates(const contest *self, size_t count) {
    size_t slow = 0;
    size_t missed = 0;
    size_t false_alarms = 0;
    score all = {0};
    double *passing_seconds = calloc(count, sizeof *passing_seconds);
    for (const score *each = self->scores; each < self->scores + count; each++) {
        if (!each->is_slow) {
            passing_seconds[(size_t)(each - self->scores) - slow] = each->seconds;
        }
        slow += each->is_slow;
        missed += each->is_missed;
        false_alarms += each->is_false_alarm;
        all.replays += each->replays;
        all.wrong_replays += each->wrong_replays;
        all.planted += each->planted;
        all.reported_once += each->reported_once;
        all.seconds += each->seconds;
    }
    const size_t most_missed_percent = (const size_t[GENRES]){1, 5, 5, 20, 5, 5}[self->kind];
    const size_t least_percent = self->kind == KEYWORDS ? 80 : 95;
    const unsigned most_alarms = self->kind == TIMED || self->kind >= PYTHON;
    printf("\n%s: %zu subjects, in a mean of %.1f s; those that should pass, a median of %.1f s\n",
           genre_names[self->kind], count, all.seconds / (double)count,
           count > slow ? median_of(passing_seconds, count - slow) : 0);
    printf("  slow subjects that did not fail: %zu of %zu; target %zu%%: %s\n", missed, slow,
           most_missed_percent, judge(100 * missed <= most_missed_percent * slow));
    printf("  false alarms: %zu of %zu; target %u: %s\n", false_alarms, count - slow, most_alarms,
           judge(false_alarms <= most_alarms));
    printf("  replays that disagree: %zu of %zu; target 0: %s\n", all.wrong_replays, all.replays,
           judge(all.wrong_replays == 0));
    printf("  causes reported once: %zu of %zu; target %zu%%: %s\n\n", all.reported_once,
           all.planted, least_percent,
           judge(100 * all.reported_once >= least_percent * all.planted));
    free(passing_seconds);
}

static void hold(contest self, size_t count) {
    if (count == 0) {
        return;
    }
    self.stories = calloc(count, sizeof *self.stories);
    self.scores = calloc(count, sizeof *self.scores);
    for (size_t i = 0; i < count; i++) {
        self.stories[i] = generate_story(self.first_seed + i, self.kind);
    }
    in_parallel(count, try_one, &self);
    print_rates(&self, count);
    free(self.stories);
    free(self.scores);
}

int main(int argc, char **argv) {
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    char *program = realpath("/proc/self/exe", NULL);
    contest self = {.how = {dirname(program), argc > 2 + GENRES ? argv[2 + GENRES] : ""},
                    .first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : PUBLISHED_SEED};
    static const size_t published[GENRES] = {200, 40, 30, 20, 20, 20};
    for (self.kind = 0; self.kind < GENRES; self.kind++) {
        self.how.kind = self.kind;
        const int place = 2 + (int)self.kind;
        hold(self, argc > place ? strtoul(argv[place], NULL, 10)
                   : argc > 2   ? 0
                                : published[self.kind]);
    }
    free(program);
    return print_verdict() ? 0 : 1;
}
