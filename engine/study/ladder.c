#include "study/ladder.h"

#include "study/stretch.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    FIRST_SIZE = 4,
    TYPICAL_CASES = 63,
    MOST_TURNS = 51,
    /* Above this size, a search gets fewer of its steps in proportion, down to the least. */
    FULLY_SEARCHED_SIZE = 256,
    LEAST_STEPS = 40,
    LEAST_TURNS = 3,
    /* A search may take this part of the time that is left. */
    TIME_SHARES = 6,
    ALLOWED_START_UPS = 8
};

/* Budgets of work: for one search, for one size's typical cases, and for measuring by turns. */
static const double search_work = 2e8;
static const double typical_work = 6e7;
static const double turns_work = 1.2e9;
/* No size is tried whose case is expected to take more; but more is allowed to settle a doubt. */
static const double slow_work = 6e7;
static const double deciding_work = 4e8;
/* The next size is at most double, and less if an exponential cost would grow more than this. */
static const double most_growth = 20;
/* A step of this much of the size is rounded up, which keeps most sizes powers of two. */
static const double least_doubling = 0.6;

typedef struct climber {
    qn_ladder *ladder;
    qn_causes *causes;
    qn_subject *subject;
    qn_gauge *gauge;
    const qn_saved_case *witness;
    double effort; /* the scale of the budgets */
    double last_case_work;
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
    for (int replays = 0; replays < 2 && qn_gauge_goes_on(self->gauge); replays++) {
        qn_gauge_measure(self->gauge, &input);
        qn_stretch_case(&proposal, tree, &self->gauge->record, QN_STRETCH_EVENLY);
        input.proposal = &proposal;
    }
    qn_index seen = {0};
    for (qn_stretch method = 0; method < QN_STRETCH_COUNT && qn_gauge_goes_on(self->gauge);
         method++) {
        qn_stretch_case(&proposal, tree, &self->gauge->record, method);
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
    qn_work_meter meter = self->gauge->meter;
    qn_plan plan = qn_subject_plan(
        self->subject, search_work * self->effort + self->last_case_work * 2 * (double)starts->len,
        qn_subject_time_left(self->subject, 1) / TIME_SHARES);
    plan.max_size = size;
    plan.budget = QN_MAX(steps, 2 * starts->len + 2);
    plan.stage = &meter.stage;
    plan.known_cases = starts->items;
    plan.known_case_count = starts->len;
    qn_archive archive = {0};
    qn_subject_search(self->subject, &plan, 1, &archive);
    const qn_tree *best = qn_gauge_best(self->gauge, &archive);
    if (best != NULL) {
        qn_tree_copy(worst, best);
    }
    qn_archive_release(&archive);
    qn_trees_release(starts);
}

/* For texts, a size is so many bytes. */
static void set_size(climber *self, uint64_t size) {
    self->gauge->meter.most_bytes = qn_space_is_text(&self->subject->space) ? size : 0;
}

static double cost_of(climber *self, const qn_tree *tree, uint64_t size) {
    const qn_reading reading = qn_gauge_measure_well(self->gauge, tree, size);
    qn_series *worst = &self->ladder->worst;
    worst->rigor = reading.spread > 0 ? QN_NOISY : worst->rigor;
    return reading.median;
}

static qn_input typical_input(const climber *self, uint64_t size, uint64_t index) {
    const uint64_t seed = qn_hash_mix(qn_trial_plan(self->subject->trial, 0).seed, size);
    return (qn_input){
        .mode = QN_MODE_TYPICAL, .seed = qn_hash_mix(seed, index), .size = size, .reach = 1};
}

/* Adds the costliest of the cases to `starts`. */
static double typical_cost(climber *self, uint64_t size, qn_trees *starts) {
    const qn_tally *tally = &self->subject->findings.tally;
    const double last_work = tally->work + typical_work * self->effort;
    const double last_ms = qn_subject_time_left(self->subject, 1) * (1 - 1.0 / TIME_SHARES);
    double costs[TYPICAL_CASES];
    size_t count = 0;
    qn_tree costliest = {0};
    for (uint64_t i = 0; i < TYPICAL_CASES && (count < LEAST_TURNS || tally->work < last_work);
         i++) {
        if (count >= LEAST_TURNS && qn_subject_time_left(self->subject, 1) <= last_ms) {
            self->subject->was_cut_short |= !self->subject->has_own_limit;
            break;
        }
        const qn_input input = typical_input(self, size, i);
        costs[count] = qn_gauge_measure(self->gauge, &input);
        if (!isnan(costs[count]) && (count == 0 || costs[count] > gsl_stats_max(costs, 1, count))) {
            qn_tree_copy(&costliest, &self->gauge->record);
        }
        count += isnan(costs[count]) ? 0 : 1;
    }
    if (count > 0) {
        *QN_PUSH(starts) = costliest;
    }
    return count > 0 ? gsl_stats_median(costs, 1, count) : NAN;
}

static void add_members(const climber *self, const qn_trees *patterns, uint64_t size,
                        qn_trees *starts) {
    const qn_space *space = &self->subject->space;
    qn_nodes scratch = {0};
    for (const qn_tree *pattern = patterns->items; pattern < QN_END(patterns); pattern++) {
        *QN_PUSH(starts) = (qn_tree){0};
        qn_pattern_expand(space, pattern, qn_pattern_greatest(space, pattern, size),
                          QN_LAST(starts), &scratch);
    }
    QN_RELEASE(&scratch);
}

static void add_rung(climber *self, uint64_t size) {
    qn_ladder *ladder = self->ladder;
    const size_t rung = ladder->worst.count;
    qn_trees starts = {0};
    set_size(self, size);
    add_members(self, &self->causes->patterns, size, &starts);
    if (self->witness != NULL) {
        add_stretched(self, &self->witness->tree, size, &starts);
    }
    if (rung > 0) {
        add_stretched(self, &ladder->cases[rung - 1], size, &starts);
    }
    add_stretched(self, &self->hint, size, &starts);
    const double typical = typical_cost(self, size, &starts);
    if (isnan(typical)) {
        add_members(self, &self->causes->promising, size, &starts); /* these at least are valid */
    }
    const uint64_t steps = qn_trial_count(self->subject->trial, QN_OPTION_STEPS);
    const double share = fmin(1, FULLY_SEARCHED_SIZE / (double)size);
    search(self, size, (uint64_t)fmax(fmin((double)steps, 1e15) * share, LEAST_STEPS), &starts,
           &ladder->cases[rung]);
    const double worst =
        ladder->cases[rung].nodes.len > 0 ? cost_of(self, &ladder->cases[rung], size) : NAN;
    self->last_case_work = self->gauge->outcome.work;
    if (qn_gauge_goes_on(self->gauge) && !isnan(worst)) {
        ladder->worst.sizes[rung] = ladder->typical.sizes[rung] = (double)size;
        ladder->typical.costs[rung] = typical;
        ladder->worst.costs[rung] = worst;
        ladder->worst.count = ladder->typical.count = rung + 1;
    }
}

/* Past this size, an exponential family that a start-up hides would take too long. */
static double explosive_size(const climber *self) {
    const qn_slow_families *families = &self->causes->families;
    double size = INFINITY;
    for (const qn_slow_family *each = families->items; each < QN_END(families); each++) {
        if (isnan(each->exponent) && self->gauge->meter.model.start_up_work > 0) {
            size = fmin(size, *QN_LAST(&each->sizes));
        }
    }
    return size;
}

/* Returns 0, and says why, if there is none. */
static uint64_t next_size(climber *self, uint64_t size) {
    const uint64_t last_size = self->subject->space.max_size;
    qn_ladder *ladder = self->ladder;
    const qn_series *worst = &ladder->worst;
    const size_t last = worst->count - 1;
    double step = (double)size;
    double growth = 2;
    if (worst->count >= 2 && worst->sizes[last] == (double)size && worst->costs[last - 1] > 0 &&
        worst->costs[last] > worst->costs[last - 1]) {
        const double rate = log(worst->costs[last] / worst->costs[last - 1]) /
                            (worst->sizes[last] - worst->sizes[last - 1]);
        const double careful_step = fmax(floor(log(most_growth) / rate), 1);
        step = careful_step < least_doubling * step ? careful_step : step;
        growth = pow(1 + step / (double)size, qn_series_slope(worst, last - 1, 2));
    }
    const bool is_in_doubt = self->causes->families.len == 0 &&
                             qn_series_ends_steeply(worst, self->subject->bound) &&
                             !qn_series_exceeds(worst, self->subject->bound);
    const double start_ups = ALLOWED_START_UPS * self->gauge->meter.model.start_up_work;
    ladder->ending =
        size >= last_size || worst->count == QN_MOST_RUNGS ? "max_size"
        : self->last_case_work * growth > (is_in_doubt ? deciding_work : slow_work) + start_ups ||
                (double)size + step > explosive_size(self)
            ? "where a case gets too slow"
        : qn_subject_time_left(self->subject, 1) == 0 ? "time_limit_ms"
                                                      : NULL;
    return ladder->ending == NULL ? QN_MIN(size + (uint64_t)step, last_size) : 0;
}

/* A case that is too slow or too large ends the ladder. Returns whether there was one. */
static bool take_failure(climber *self) {
    qn_subject *subject = self->subject;
    const qn_verdict *verdict = &subject->findings.verdict;
    if (verdict->kind != QN_VERDICT_FAILED) {
        return false;
    }
    const bool is_outsized = qn_has_outsized_case(subject);
    self->ladder->ending = !is_outsized                      ? "where a case fails"
                           : verdict->cause == QN_CAUSE_HANG ? "where a case gets too slow"
                                                             : "memory_limit_mb";
    set_size(self, 0);
    if (is_outsized && (self->causes->families.len > 0 ||
                        qn_series_exceeds(&self->ladder->worst, subject->bound))) {
        qn_dismiss_failure(subject, &self->hint);
    } else {
        qn_explain_failure(self->causes, &self->hint);
    }
    return is_outsized && subject->failures.len == 0;
}

static void climb(climber *self) {
    qn_ladder *ladder = self->ladder;
    ladder->worst.count = ladder->typical.count = 0;
    self->last_case_work = 0;
    for (uint64_t size = QN_MIN(FIRST_SIZE, self->subject->space.max_size);
         size > 0 && qn_gauge_goes_on(self->gauge); size = next_size(self, size)) {
        add_rung(self, size);
    }
}

/* A pattern that was found late must not make the cost seem to rise faster than it does. */
static void descend(climber *self) {
    qn_series *worst = &self->ladder->worst;
    qn_tree *cases = self->ladder->cases;
    for (size_t rung = worst->count; rung-- > 1 && qn_gauge_goes_on(self->gauge) &&
                                     qn_subject_time_left(self->subject, 1) > 0;) {
        const uint64_t size = (uint64_t)worst->sizes[rung - 1];
        qn_trees starts = {0};
        qn_tree found = {0};
        set_size(self, size);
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
    const qn_tally *tally = &self->subject->findings.tally;
    const double last_work = tally->work + turns_work * self->effort;
    double(*costs)[2][MOST_TURNS] = qn_allocated(calloc(QN_MOST_RUNGS, sizeof *costs));
    size_t turns = 0;
    for (; turns < MOST_TURNS &&
           (turns < LEAST_TURNS ||
            (tally->work < last_work && qn_subject_time_left(self->subject, 1) > 0));
         turns++) {
        for (size_t rung = 0; rung < ladder->worst.count; rung++) {
            const uint64_t size = (uint64_t)ladder->worst.sizes[rung];
            const qn_input inputs[] = {typical_input(self, size, MOST_TURNS + turns),
                                       typical_input(self, size, turns),
                                       qn_replay_of(&self->ladder->cases[rung], size)};
            set_size(self, size);
            qn_gauge_measure(self->gauge, &inputs[0]);
            costs[rung][0][turns] = qn_gauge_measure(self->gauge, &inputs[1]);
            costs[rung][1][turns] = qn_gauge_measure(self->gauge, &inputs[2]);
        }
    }
    for (size_t rung = 0; rung < ladder->worst.count && qn_gauge_goes_on(self->gauge); rung++) {
        ladder->typical.costs[rung] = median_of(costs[rung][0], turns);
        ladder->worst.costs[rung] =
            fmax(median_of(costs[rung][1], turns), ladder->typical.costs[rung]);
    }
    free(costs);
}

/* Where no search did better than a typical case, none has added its luck to the costs. */
static bool is_exact(const qn_ladder *ladder) {
    return ladder->worst.rigor != QN_NOISY && memcmp(ladder->worst.costs, ladder->typical.costs,
                                                     ladder->worst.count * sizeof(double)) == 0;
}

qn_ladder *qn_ladder_climb(qn_causes *causes, const qn_saved_case *witness) {
    /* With families of texts in hand, the ladder has little left to decide. */
    static const double lesser_effort = 0.3;
    qn_subject *subject = causes->subject;
    qn_ladder *ladder = QN_NEW(qn_ladder);
    climber self = {
        .ladder = ladder,
        .causes = causes,
        .subject = subject,
        .gauge = &subject->gauge,
        .witness = witness,
        .effort =
            subject->effort *
            (causes->families.len > 0 && qn_space_is_text(&subject->space) ? lesser_effort : 1)};
    ladder->worst.rigor = subject->gauge.meter.model.is_noisy ? QN_NOISY : QN_COUNTED;
    ladder->ending = "where a case fails";
    climb(&self);
    if (take_failure(&self)) {
        /* The search has found what it had missed below, so with that the steps up can be smaller.
         */
        climb(&self);
        take_failure(&self);
    }
    descend(&self);
    if (ladder->worst.rigor == QN_NOISY) {
        measure_by_turns(&self);
    }
    take_failure(&self);
    set_size(&self, 0);
    ladder->typical.rigor = ladder->worst.rigor = is_exact(ladder) ? QN_EXACT : ladder->worst.rigor;
    qn_tree_release(&self.hint);
    return ladder;
}

void qn_ladder_free(qn_ladder *ladder) {
    for (size_t i = 0; i < QN_MOST_RUNGS; i++) {
        qn_tree_release(&ladder->cases[i]);
    }
    free(ladder);
}
