#include "study/ladder.h"

#include "platform/clock.h"
#include "run/revisit.h"
#include "study/gauge.h"
#include "study/stretch.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    FIRST_SIZE = 4,
    /* What `max_size` is in a growth run, unless it is given. */
    LAST_SIZE = 1 << 16,
    TYPICAL_CASES = 63,
    MOST_TURNS = 51,
    /* Above this size, a search gets fewer of its steps in proportion, down to the least. */
    FULLY_SEARCHED_SIZE = 256,
    LEAST_STEPS = 40,
    /* The times below are for this `time_limit_ms`, and scale with one that is given. */
    USUAL_LIMIT_MS = 8000,
    SEARCH_MS = 500,
    TURNS_MS = 1500,
    /* No size is tried whose case is expected to take longer; and one that hangs is left at this.
     */
    SLOW_MS = 60,
    HANG_MS = 1500
};

/* The next size is at most double, and less if an exponential cost would grow more than this. */
static const double most_growth = 20;
/* A step of this much of the size is rounded up, which keeps most sizes powers of two. */
static const double least_doubling = 0.6;

typedef struct climber {
    qn_ladder *ladder;
    const qn_trial *trial;
    qn_setup setup;
    qn_gauge gauge;
    double patience; /* the scale of the times */
    double deadline_ms;
    uint64_t searches;
    bool has_read_size;
    double last_case_ms;
    qn_tree hint; /* a case that was too slow, or else empty */
} climber;

static void add_stretched(climber *self, const qn_tree *tree, uint64_t size, qn_trees *starts) {
    if (tree->nodes.len == 0) {
        return;
    }
    /* A length that is drawn first must grow before the list's bounds show it, so this takes two.
     */
    qn_tree proposal = {0};
    qn_input input = qn_replay_of(tree, size);
    for (int replays = 0; replays < 2 && qn_gauge_goes_on(&self->gauge); replays++) {
        qn_gauge_measure(&self->gauge, &input);
        qn_stretch_case(&proposal, tree, &self->gauge.record, QN_STRETCH_EVENLY);
        input.proposal = &proposal;
    }
    qn_index seen = {0};
    for (qn_stretch method = 0; method < QN_STRETCH_COUNT && qn_gauge_goes_on(&self->gauge);
         method++) {
        qn_stretch_case(&proposal, tree, &self->gauge.record, method);
        size_t *earlier = qn_index_at(&seen, qn_tree_hash(&proposal));
        if (*earlier == QN_ABSENT) {
            *earlier = method;
            *QN_PUSH(starts) = proposal;
            proposal = (qn_tree){0};
        }
    }
    qn_index_release(&seen);
    qn_tree_release(&proposal);
}

/* Makes `*worst` the case that a search from these starts finds, and releases them. */
static void search(climber *self, uint64_t size, uint64_t steps, qn_trees *starts, qn_tree *worst) {
    qn_plan plan = qn_trial_plan(self->trial, self->searches++);
    plan.max_size = size;
    plan.budget = QN_MAX(steps, 2 * starts->len + 2);
    plan.time_limit_ms = (uint64_t)(SEARCH_MS * self->patience) + 1;
    plan.stop_at.is_set = false;
    plan.uses_starts = false;
    plan.known_cases = starts->items;
    plan.known_case_count = starts->len;
    qn_findings found = {0};
    if (qn_gauge_goes_on(&self->gauge)) {
        qn_explore_isolated(&self->setup, &plan, &found);
        const qn_tree *best = qn_gauge_best(&self->gauge, &found.archive);
        if (best != NULL) {
            qn_tree_copy(worst, best);
        }
        qn_archive_release(&found.archive);
        found.ending = qn_ends_trial(&found) ? found.ending : QN_ENDED_BY_BUDGET;
        qn_findings_merge(&self->ladder->findings, &found);
    }
    qn_trees_release(starts);
}

static double cost_of(climber *self, const qn_tree *tree, uint64_t size) {
    const qn_reading reading = qn_gauge_measure_well(&self->gauge, tree, size);
    self->ladder->worst.is_noisy |= reading.spread > 0;
    return reading.median;
}

static qn_input typical_input(const climber *self, uint64_t size, uint64_t index) {
    const uint64_t seed = qn_hash_mix(qn_trial_plan(self->trial, 0).seed, size);
    return (qn_input){
        .mode = QN_MODE_TYPICAL, .seed = qn_hash_mix(seed, index), .size = size, .reach = 1};
}

/* Adds the costliest of the cases to `starts`. */
static double typical_cost(climber *self, uint64_t size, qn_trees *starts) {
    const double deadline_ms = qn_now_ms() + SEARCH_MS * self->patience / 2;
    double costs[TYPICAL_CASES];
    size_t count = 0;
    qn_tree costliest = {0};
    for (uint64_t i = 0; i < TYPICAL_CASES && (count < 3 || qn_now_ms() < deadline_ms); i++) {
        const qn_input input = typical_input(self, size, i);
        costs[count] = qn_gauge_measure(&self->gauge, &input);
        self->has_read_size |= self->gauge.outcome.has_read_size;
        if (!isnan(costs[count]) && (count == 0 || costs[count] > gsl_stats_max(costs, 1, count))) {
            qn_tree_copy(&costliest, &self->gauge.record);
        }
        count += isnan(costs[count]) ? 0 : 1;
    }
    if (count > 0) {
        *QN_PUSH(starts) = costliest;
    }
    return count > 0 ? gsl_stats_median(costs, 1, count) : NAN;
}

static void refuse(climber *self, const char *message) {
    if (qn_gauge_goes_on(&self->gauge)) {
        self->ladder->findings.ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&self->ladder->findings.verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", message);
    }
}

static void add_rung(climber *self, uint64_t size) {
    qn_ladder *ladder = self->ladder;
    const size_t rung = ladder->worst.count;
    qn_trees starts = {0};
    if (rung > 0) {
        add_stretched(self, &ladder->cases[rung - 1], size, &starts);
    }
    add_stretched(self, &self->hint, size, &starts);
    const double typical = typical_cost(self, size, &starts);
    if (!self->has_read_size) {
        refuse(self, "to measure growth, the input must depend on qn_size(), which the property "
                     "never reads");
    } else if (self->gauge.minimized) {
        refuse(self, "to measure growth, the property must maximize its cost, not minimize it");
    }
    const uint64_t steps = qn_trial_count(self->trial, QN_OPTION_STEPS);
    const double share = fmin(1, FULLY_SEARCHED_SIZE / (double)size);
    search(self, size, (uint64_t)fmax(fmin((double)steps, 1e15) * share, LEAST_STEPS), &starts,
           &ladder->cases[rung]);
    const double worst =
        ladder->cases[rung].nodes.len > 0 ? cost_of(self, &ladder->cases[rung], size) : NAN;
    self->last_case_ms = self->gauge.elapsed_ms;
    if (qn_gauge_goes_on(&self->gauge) && !isnan(worst)) {
        ladder->worst.sizes[rung] = ladder->typical.sizes[rung] = (double)size;
        ladder->typical.costs[rung] = typical;
        ladder->worst.costs[rung] = worst;
        ladder->worst.count = ladder->typical.count = rung + 1;
    }
}

/* Returns 0, and says why, if there is none. */
static uint64_t next_size(climber *self, uint64_t size, uint64_t last_size) {
    qn_ladder *ladder = self->ladder;
    const qn_series *worst = &ladder->worst;
    const size_t last = worst->count - 1;
    double step = (double)size;
    double growth = 2;
    if (worst->count >= 2 && worst->costs[last - 1] > 0 &&
        worst->costs[last] > worst->costs[last - 1]) {
        const double rate = log(worst->costs[last] / worst->costs[last - 1]) /
                            (worst->sizes[last] - worst->sizes[last - 1]);
        const double careful_step = fmax(floor(log(most_growth) / rate), 1);
        step = careful_step < least_doubling * step ? careful_step : step;
        growth = pow(1 + step / (double)size, qn_series_slope(worst, last - 1, 2));
    }
    ladder->ending = size >= last_size || worst->count == QN_MOST_RUNGS ? "max_size"
                      : self->last_case_ms * growth > SLOW_MS * self->patience
                          ? "where a case gets too slow"
                      : qn_now_ms() > self->deadline_ms ? "time_limit_ms"
                                                        : NULL;
    return ladder->ending == NULL ? QN_MIN(size + (uint64_t)step, last_size) : 0;
}

/* A case that is too slow or too large is no failure here, but the end of the ladder. */
static bool take_outsized_case(climber *self) {
    qn_findings *findings = &self->ladder->findings;
    const qn_cause cause = findings->verdict.cause;
    if (findings->verdict.kind != QN_VERDICT_FAILED ||
        (cause != QN_CAUSE_HANG && cause != QN_CAUSE_MEMORY)) {
        return false;
    }
    QN_SWAP(&self->hint, &findings->tree);
    findings->verdict = (qn_verdict){0};
    findings->ending = QN_ENDED_BY_BUDGET;
    self->ladder->ending =
        cause == QN_CAUSE_HANG ? "where a case gets too slow" : "memory_limit_mb";
    return true;
}

static void climb(climber *self) {
    const qn_settings *settings = &self->trial->settings;
    const uint64_t last_size = settings->is_given[QN_OPTION_MAX_SIZE]
                                   ? qn_trial_count(self->trial, QN_OPTION_MAX_SIZE)
                                   : LAST_SIZE;
    qn_ladder *ladder = self->ladder;
    ladder->worst.count = ladder->typical.count = 0;
    for (uint64_t size = QN_MIN(FIRST_SIZE, last_size); size > 0 && qn_gauge_goes_on(&self->gauge);
         size = next_size(self, size, last_size)) {
        add_rung(self, size);
    }
}

/* A pattern that was found late must not make the cost seem to rise faster than it does. */
static void descend(climber *self) {
    qn_series *worst = &self->ladder->worst;
    qn_tree *cases = self->ladder->cases;
    for (size_t rung = worst->count; rung-- > 1 && qn_gauge_goes_on(&self->gauge);) {
        const uint64_t size = (uint64_t)worst->sizes[rung - 1];
        qn_trees starts = {0};
        qn_tree found = {0};
        add_stretched(self, &cases[rung], size, &starts);
        search(self, size, 0, &starts, &found);
        const double cost = found.nodes.len > 0 ? cost_of(self, &found, size) : NAN;
        if (cost > worst->costs[rung - 1]) {
            worst->costs[rung - 1] = cost;
            QN_SWAP(&found, &cases[rung - 1]);
        }
        qn_tree_release(&found);
    }
}

static double median_of(double *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        values[kept] = values[i];
        kept += isnan(values[i]) ? 0 : 1;
    }
    return kept > 0 ? gsl_stats_median(values, 1, kept) : NAN;
}

/* A machine's speed drifts, and a processor learns the branches of an input that it sees again. So
 * noisy costs are measured anew, all sizes by turns. Another case of its size warms the caches for
 * each. */
static void measure_by_turns(climber *self) {
    qn_ladder *ladder = self->ladder;
    const double deadline_ms = qn_now_ms() + TURNS_MS * self->patience;
    double(*costs)[2][MOST_TURNS] = qn_allocated(calloc(QN_MOST_RUNGS, sizeof *costs));
    size_t turns = 0;
    for (; turns < MOST_TURNS && (turns < 3 || qn_now_ms() < deadline_ms); turns++) {
        for (size_t rung = 0; rung < ladder->worst.count; rung++) {
            const uint64_t size = (uint64_t)ladder->worst.sizes[rung];
            const qn_input inputs[] = {typical_input(self, size, MOST_TURNS + turns),
                                       typical_input(self, size, turns),
                                       qn_replay_of(&self->ladder->cases[rung], size)};
            qn_gauge_measure(&self->gauge, &inputs[0]);
            costs[rung][0][turns] = qn_gauge_measure(&self->gauge, &inputs[1]);
            costs[rung][1][turns] = qn_gauge_measure(&self->gauge, &inputs[2]);
        }
    }
    for (size_t rung = 0; rung < ladder->worst.count && qn_gauge_goes_on(&self->gauge); rung++) {
        ladder->typical.costs[rung] = median_of(costs[rung][0], turns);
        ladder->worst.costs[rung] =
            fmax(median_of(costs[rung][1], turns), ladder->typical.costs[rung]);
    }
    free(costs);
}

void qn_ladder_climb(qn_ladder *ladder, const qn_trial *trial) {
    const uint64_t limit_ms = qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS);
    climber self = {.ladder = ladder,
                    .trial = trial,
                    .setup = qn_trial_setup(trial),
                    .patience = limit_ms != QN_UNLIMITED ? (double)limit_ms / USUAL_LIMIT_MS : 1};
    self.deadline_ms = qn_now_ms() + USUAL_LIMIT_MS * self.patience;
    self.setup.case_timeout_ms =
        QN_MIN(self.setup.case_timeout_ms, (uint64_t)(HANG_MS * self.patience) + 1);
    qn_gauge_init(&self.gauge, &self.setup, &ladder->findings);
    climb(&self);
    if (take_outsized_case(&self)) {
        /* The search has found what it had missed below, so with that the steps up can be smaller.
         */
        climb(&self);
        take_outsized_case(&self);
    }
    descend(&self);
    if (ladder->worst.is_noisy) {
        measure_by_turns(&self);
    }
    take_outsized_case(&self);
    if (!self.gauge.has_target && ladder->findings.tally.discards < ladder->findings.tally.cases) {
        refuse(&self, "to measure growth, the property must give its cost to qn_maximize");
    }
    ladder->typical.is_noisy = ladder->worst.is_noisy;
    qn_gauge_release(&self.gauge);
    qn_tree_release(&self.hint);
}

void qn_ladder_release(qn_ladder *ladder) {
    for (size_t i = 0; i < QN_MOST_RUNGS; i++) {
        qn_tree_release(&ladder->cases[i]);
    }
    qn_findings_release(&ladder->findings);
}
