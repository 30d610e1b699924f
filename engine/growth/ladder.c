#include "growth/ladder.h"

#include "growth/limits.h"
#include "growth/stretch.h"
#include "platform/clock.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    FIRST_SIZE = 4,
    TYPICAL_CASES = 63,
    /* Above this size, a search gets fewer of its steps in proportion. */
    FULLY_SEARCHED_SIZE = 256,
    MOST_TURNS = 31,
    /* The next size is at most double, and less if an exponential cost would grow more than this.
     */
    MOST_GROWTH = 12
};

/* Of a time limit, it has ended by this share. */
static const double time_share = 0.88;

typedef struct climber {
    qn_ladder *ladder;
    qn_causes *causes;
    qn_subject *subject;
    uint64_t target;
    const qn_trees *valid;
    qn_tree witness; /* of an earlier run; may be empty */
    double rung_work;
    double case_work; /* of the last worst case */
    qn_curves curves; /* of the worst cases */
    qn_findings slow; /* a case that passed a limit, if there was one */
} climber;

static bool goes_on(climber *self) {
    return qn_subject_goes_on(self->subject) && self->slow.verdict.kind == QN_VERDICT_PASSED;
}

static double cutoff_ms(const climber *self) {
    return qn_cutoff_ms + 10 * (self->curves.count > 0 ? qn_last_point(&self->curves)->ms : 0);
}

static void take_failure(climber *self, const qn_verdict *verdict, const qn_tree *record,
                         uint64_t size) {
    if (verdict->kind == QN_VERDICT_FAILED) {
        self->slow.verdict = *verdict;
        self->slow.size = size;
        qn_tree_copy(&self->slow.tree, record);
    }
}

/* For texts, a size is so many bytes. */
static uint64_t most_bytes(const climber *self, uint64_t size) {
    return qn_space_is_text(&self->subject->space) ? size : 0;
}

/* NaN if it has none. */
static double cost_of(climber *self, qn_input input) {
    qn_subject *subject = self->subject;
    input.most_bytes = most_bytes(self, input.size);
    if (!goes_on(self)) {
        return NAN;
    }
    if (!qn_subject_try(subject, &input, cutoff_ms(self), NULL)) {
        take_failure(self, &subject->outcome.verdict, &subject->record, input.size);
        return NAN;
    }
    const double score = qn_outcome_score(&subject->outcome, self->target);
    return score == -INFINITY ? NAN : score;
}

static void add_stretched(climber *self, const qn_tree *tree, uint64_t size, qn_trees *starts) {
    if (tree->nodes.len == 0) {
        return;
    }
    /* A length that is drawn first must grow before the list's bounds show it, so this takes two.
     */
    qn_tree proposal = {0};
    qn_input input = qn_replay_of(tree, size);
    for (int replays = 0; replays < 2 && goes_on(self); replays++) {
        cost_of(self, input);
        qn_stretch_case(&proposal, tree, &self->subject->record, QN_STRETCH_EVENLY);
        input.proposal = &proposal;
    }
    qn_index seen = {0};
    for (qn_stretch method = 0; method < QN_STRETCH_COUNT && goes_on(self); method++) {
        qn_stretch_case(&proposal, tree, &self->subject->record, method);
        if (++*qn_index_count(&seen, qn_tree_hash(&proposal)) == 1) {
            *QN_PUSH(starts) = proposal;
            proposal = (qn_tree){0};
        }
    }
    qn_index_release(&seen);
    qn_tree_release(&proposal);
}

/* Makes `*worst` the case that a search from these starts finds, and releases them. */
static void search(climber *self, uint64_t size, double steps, qn_trees *starts, qn_tree *worst) {
    qn_work_meter meter = qn_work_meter_of(self->subject, self->subject->cost, NULL);
    meter.most_bytes = most_bytes(self, size);
    qn_plan plan = qn_subject_plan(self->subject);
    plan.max_size = size;
    plan.max_work = self->rung_work + self->case_work * 4 * (double)starts->len;
    plan.time_limit_ms =
        isfinite(self->subject->limit_ms)
            ? (uint64_t)fmax(qn_subject_time_left(self->subject, time_share) / 6, 1)
            : QN_UNLIMITED;
    plan.budget =
        (uint64_t)fmin(steps, self->rung_work / fmax(self->case_work, 1)) + starts->len + 1;
    plan.stage = &meter.stage;
    plan.known_cases = starts->items;
    plan.known_case_count = starts->len;
    qn_findings found = {0};
    if (goes_on(self)) {
        qn_subject_explore(self->subject, &plan, cutoff_ms(self), 1, &found);
    }
    take_failure(self, &found.verdict, &found.tree, found.size);
    const qn_record *best = self->target == QN_TOP_FEATURE
                                ? qn_archive_leader(&found.archive)
                                : qn_archive_find(&found.archive, self->target);
    if (best != NULL && best->kept != NULL) {
        qn_tree_copy(worst, &best->kept->tree);
    }
    qn_findings_release(&found);
    qn_trees_release(starts);
}

static qn_input typical_input(const climber *self, uint64_t size, uint64_t index) {
    const uint64_t seed = qn_hash_mix(qn_trial_plan(self->subject->trial, 0).seed, size);
    return (qn_input){
        .mode = QN_MODE_TYPICAL, .seed = qn_hash_mix(seed, index), .size = size, .reach = 1};
}

static double median_of(double *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        values[kept] = values[i];
        kept += isnan(values[i]) ? 0 : 1;
    }
    return kept > 0 ? gsl_stats_median(values, 1, kept) : NAN;
}

/* Adds the costliest of the cases to `starts`. */
static double typical_cost(climber *self, uint64_t size, qn_trees *starts) {
    const qn_tally *tally = &self->subject->findings.tally;
    const double last_work = tally->work + self->rung_work / 4;
    double costs[TYPICAL_CASES];
    double most = -INFINITY;
    size_t count = 0;
    qn_tree costliest = {0};
    for (; count < TYPICAL_CASES && goes_on(self) &&
           (most == -INFINITY ||
            (tally->work < last_work && (double)count * self->case_work < self->rung_work));
         count++) {
        costs[count] = cost_of(self, typical_input(self, size, count));
        if (costs[count] > most) {
            most = costs[count];
            qn_tree_copy(&costliest, &self->subject->record);
        }
    }
    if (costliest.nodes.len > 0) {
        *QN_PUSH(starts) = costliest;
    }
    return median_of(costs, count);
}

static void add_members(const climber *self, const qn_trees *patterns, uint64_t size,
                        qn_trees *starts) {
    const qn_space *space = &self->subject->space;
    qn_nodes scratch = {0};
    for (size_t i = 0; i < QN_MIN(patterns->len, (size_t)TYPICAL_CASES); i++) {
        *QN_PUSH(starts) = (qn_tree){0};
        qn_pattern_expand(space, &patterns->items[i],
                          qn_pattern_greatest(space, &patterns->items[i], size), QN_LAST(starts),
                          &scratch);
    }
    QN_RELEASE(&scratch);
}

static void note_rung(climber *self, size_t rung, uint64_t size, double typical) {
    qn_ladder *ladder = self->ladder;
    const qn_tree *worst = &ladder->cases[rung];
    const double cost = worst->nodes.len > 0 ? cost_of(self, qn_replay_of(worst, size)) : NAN;
    self->curves.cutoff_ms = INFINITY;
    if (isnan(cost) || !qn_measure_case(&self->curves, worst, size)) {
        return;
    }
    const qn_point *last = qn_last_point(&self->curves);
    self->case_work = last->effort;
    ladder->worst.sizes[rung] = ladder->typical.sizes[rung] = (double)size;
    ladder->typical.costs[rung] = typical;
    ladder->worst.costs[rung] = cost;
    ladder->worst.count = ladder->typical.count = rung + 1;
}

static void add_rung(climber *self, uint64_t size, const qn_tree *hint) {
    qn_ladder *ladder = self->ladder;
    const size_t rung = ladder->worst.count;
    qn_trees starts = {0};
    add_members(self, &self->causes->patterns, size, &starts);
    add_stretched(self, &self->witness, size, &starts);
    if (rung > 0) {
        add_stretched(self, &ladder->cases[rung - 1], size, &starts);
    }
    add_stretched(self, hint, size, &starts);
    const double typical = typical_cost(self, size, &starts);
    if (isnan(typical)) {
        add_members(self, self->valid, size, &starts);
    }
    qn_tree_clear(&ladder->cases[rung]);
    search(self, size,
           (double)qn_trial_count(self->subject->trial, QN_OPTION_STEPS) *
               fmin(1, FULLY_SEARCHED_SIZE / (double)size),
           &starts, &ladder->cases[rung]);
    note_rung(self, rung, size, typical);
}

/* Whether the last step is steep, or the costs exceed the bound, in a way that nothing known
 * explains. */
static bool is_new_at_top(climber *self, bool is_final) {
    qn_curves *curves = &self->curves;
    const qn_knowns *known = &self->causes->known;
    if (self->subject->has_new_family || curves->count < 3) {
        return false;
    }
    const size_t last = curves->count - 1;
    const qn_excess_row worst = qn_new_excess(self->causes, curves, is_final, NULL);
    if (worst.row != NULL && qn_find_cover(known, curves, worst.row->id, last - 1, last) == NULL) {
        return is_final || (isfinite(worst.judgment.growth.exponent) &&
                            qn_last_point(curves)->size < 5 * qn_largest_window);
    }
    const qn_cost_row *row = is_final ? NULL : qn_new_steep_row(known, curves, last - 1, last);
    return row != NULL && qn_row_excess(curves, row, last - 1, last) > qn_least_excess;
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
        const double rise = log(worst->costs[last] / worst->costs[last - 1]);
        const double careful_step =
            fmax(floor(log(MOST_GROWTH) / rise * (worst->sizes[last] - worst->sizes[last - 1])), 1);
        const double slope = rise / log(worst->sizes[last] / worst->sizes[last - 1]);
        step = slope > qn_explosive_slope - 0.5 ? fmin(careful_step, step) : step;
        growth = pow(1 + step / (double)size, slope);
    }
    const double start_up = self->subject->cost->is_clocked
                                ? 1e6 * fmin(self->subject->signs.quickest_ms, qn_cutoff_ms)
                                : 0;
    const double most_work =
        is_new_at_top(self, false)
            ? qn_most_member_work / 2
            : fmin(qn_heavy_work, 1.5 * self->rung_work / self->subject->effort) / 4;
    ladder->ending = size >= last_size || worst->count + 2 == QN_MOST_SIZES ? "max_size"
                     : self->case_work * growth > most_work + 8 * start_up
                         ? "where a case gets too slow"
                     : qn_subject_time_left(self->subject, time_share) == 0 ? "time_limit_ms"
                                                                            : NULL;
    return ladder->ending == NULL ? QN_MIN(size + (uint64_t)step, last_size) : 0;
}

static void climb(climber *self, const qn_tree *hint) {
    qn_ladder *ladder = self->ladder;
    ladder->worst.count = ladder->typical.count = 0;
    self->case_work = 0;
    qn_curves_begin(&self->curves, NULL);
    self->curves.is_mixed = self->subject->space.sequences.len > 0;
    for (uint64_t size = QN_MIN(FIRST_SIZE, self->subject->space.max_size);
         size > 0 && goes_on(self); size = next_size(self, size)) {
        add_rung(self, size, hint);
    }
    const qn_verdict *verdict = &self->slow.verdict;
    ladder->ending = verdict->kind != QN_VERDICT_FAILED
                         ? (ladder->ending != NULL ? ladder->ending : "where it was interrupted")
                     : !qn_is_over_a_limit(verdict)    ? "where a case fails"
                     : verdict->cause == QN_CAUSE_HANG ? "where a case gets too slow"
                                                       : "memory_limit_mb";
}

/* Searches each size again from the worst case of the next, scaled down. A trick that was found
 * only at a large size would otherwise look like a jump. */
static void descend(climber *self) {
    qn_series *worst = &self->ladder->worst;
    qn_tree *cases = self->ladder->cases;
    self->case_work = 0;
    for (size_t rung = worst->count;
         rung-- > 1 && goes_on(self) && qn_subject_time_left(self->subject, time_share) > 0;) {
        const uint64_t size = (uint64_t)worst->sizes[rung - 1];
        qn_trees starts = {0};
        qn_tree found = {0};
        if (self->curves.points[rung - 1].effort > qn_heavy_work / 4) {
            continue;
        }
        add_stretched(self, &cases[rung], size, &starts);
        search(self, size, 0, &starts, &found);
        const double cost = found.nodes.len > 0 ? cost_of(self, qn_replay_of(&found, size)) : NAN;
        if (cost > worst->costs[rung - 1]) {
            worst->costs[rung - 1] = cost;
            QN_SWAP(&found, &cases[rung - 1]);
        }
        qn_tree_release(&found);
    }
}

/* A machine's speed drifts, and a processor learns the branches of an input that it sees again. So
 * noisy costs are measured anew, all sizes by turns. Another case of its size warms the caches for
 * each. */
static void measure_by_turns(climber *self) {
    qn_ladder *ladder = self->ladder;
    const qn_tally *tally = &self->subject->findings.tally;
    const double last_work = tally->work + 6 * self->rung_work;
    double(*costs)[2][MOST_TURNS] = qn_allocated(calloc(QN_MOST_SIZES, sizeof *costs));
    size_t turns = 0;
    for (; turns < MOST_TURNS &&
           (turns == 0 ||
            (tally->work < last_work && qn_subject_time_left(self->subject, time_share) > 0));
         turns++) {
        for (size_t rung = 0; rung < ladder->worst.count; rung++) {
            const uint64_t size = (uint64_t)ladder->worst.sizes[rung];
            cost_of(self, typical_input(self, size, MOST_TURNS + turns));
            costs[rung][0][turns] = cost_of(self, typical_input(self, size, turns));
            costs[rung][1][turns] = cost_of(self, qn_replay_of(&ladder->cases[rung], size));
        }
    }
    for (size_t rung = 0; rung < ladder->worst.count && goes_on(self); rung++) {
        ladder->typical.costs[rung] = median_of(costs[rung][0], turns);
        ladder->worst.costs[rung] =
            fmax(median_of(costs[rung][1], turns), ladder->typical.costs[rung]);
    }
    free(costs);
}

/* Tries to explain the steepest worst case by a pattern, which is easier to read and can be
 * followed further. Failing that, the cases themselves become the family. */
static void judge(climber *self) {
    const qn_ladder *ladder = self->ladder;
    qn_causes *causes = self->causes;
    qn_curves *curves = &self->curves;
    const size_t count = ladder->worst.count;
    size_t steepest = 0;
    for (size_t rung = 2; rung < curves->count; rung++) {
        steepest =
            qn_new_steep_row(&causes->known, curves, rung - 2, rung) != NULL ? rung : steepest;
    }
    if (causes->subject->has_new_family || steepest == 0) {
        return;
    }
    qn_consider_case(causes, &ladder->cases[steepest]);
    qn_saved_case series = {.size = (uint64_t)ladder->worst.sizes[count - 1],
                            .tree = ladder->cases[count - 1]};
    for (size_t rung = 0; rung + 1 < count; rung++) {
        *QN_PUSH(&series.series) =
            (qn_sized_case){(uint64_t)ladder->worst.sizes[rung], ladder->cases[rung]};
    }
    if (is_new_at_top(self, true)) {
        qn_consider_series(causes, &series);
    }
    QN_RELEASE(&series.series);
}

/* Whether the worst case of a size was bound to pass this limit: by the ladder's own curve, or by
 * an exponential family's, which can come from nothing between two rungs. */
static bool is_foreseen(const climber *self, const qn_findings *failure) {
    const qn_slow_families *families = &self->causes->families;
    const double size = (double)failure->size;
    bool is = qn_predicts(&self->curves, size, &failure->verdict, qn_cutoff_ms);
    for (const qn_slow_family *each = families->items; each < QN_END(families); each++) {
        is |= failure->verdict.cause == QN_CAUSE_HANG && qn_is_exponential(each) &&
              each->second_size <= size;
    }
    return is && qn_is_over_a_limit(&failure->verdict);
}

qn_ladder *qn_ladder_climb(qn_causes *causes, uint64_t target, const qn_saved_case *witness,
                           const qn_trees *valid) {
    qn_subject *subject = causes->subject;
    qn_ladder *ladder = QN_NEW(qn_ladder);
    climber *self = QN_NEW(climber);
    /* With families of texts in hand, the ladder has little left to decide. */
    const bool is_lesser = causes->subject->has_new_family && qn_space_is_text(&subject->space);
    *self = (climber){ladder,
                      causes,
                      subject,
                      target,
                      valid,
                      .rung_work = qn_rung_work * subject->effort /
                                   (is_lesser                           ? 16
                                    : qn_space_is_text(&subject->space) ? 2
                                                                        : 1),
                      .curves = {subject, subject->cost, .is_timed = true}};
    /* A file has no bounds to stretch it by, but its replay does. */
    if (witness != NULL) {
        const qn_input input = qn_replay_of(&witness->tree, witness->size);
        qn_subject_try(subject, &input, qn_cutoff_ms, NULL);
        qn_tree_copy(&self->witness, &subject->record);
    }
    qn_findings slow = {0};
    climb(self, &slow.tree);
    QN_SWAP(&slow, &self->slow);
    if (qn_is_over_a_limit(&slow.verdict) && causes->families.len == 0) {
        /* The search has found what it had missed below, so with that the steps up can be smaller.
         */
        climb(self, &slow.tree);
        if (qn_is_over_a_limit(&self->slow.verdict)) {
            qn_findings_release(&self->slow);
        }
    }
    descend(self);
    if (subject->signs.is_noisy) {
        measure_by_turns(self);
    }
    judge(self);
    /* Where there are patterns, a jump is more likely the search's luck. */
    if (subject->space.sequences.len == 0) {
        qn_note_doubt(causes, &self->curves, true);
    }
    const qn_findings *failures[] = {&slow, &self->slow};
    for (size_t i = 0; i < QN_COUNT(failures); i++) {
        if (failures[i]->verdict.kind == QN_VERDICT_FAILED && !is_foreseen(self, failures[i])) {
            qn_consider_failure(causes, failures[i], NULL);
        }
    }
    ladder->typical.precision = ladder->worst.precision =
        subject->signs.is_noisy ? QN_TIMED : QN_COUNTED;
    qn_findings_release(&slow);
    qn_findings_release(&self->slow);
    qn_tree_release(&self->witness);
    qn_curves_release(&self->curves);
    free(self);
    return ladder;
}

void qn_ladder_free(qn_ladder *ladder) {
    for (size_t i = 0; ladder != NULL && i < QN_MOST_SIZES; i++) {
        qn_tree_release(&ladder->cases[i]);
    }
    free(ladder);
}
