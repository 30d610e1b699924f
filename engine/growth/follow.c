/* Following a pattern to the end: which member comes next, when to stop, and what a member that
 * passes a limit means. */
#include "growth/curves.h"

#include "growth/limits.h"

#include <math.h>

enum {
    FIRST_TURNS = 3,
    /* Small members may be discarded where larger ones are not. */
    MOST_SKIPPED = 8,
    /* Extra members, to see inside a step that explodes, or below a member that ran too long. */
    MOST_BISECTIONS = 8,
    MOST_TIMEOUTS = 3,
    TIMED_RUNS = 3
};

/* Steps are uneven, or else a vector that doubles could rise by the same amount in each. */
static const double steps[] = {1.45, 1.8, 1.55, 1.7, 1.4, 1.75, 1.6};
/* Where a cost may be exponential, steps are so short that each multiplies it by about this. */
static const double careful_rise = 6;
static const double least_step = 1.15;
static const double longest_step = 3.5;

/* What the judge says of all rows together. */
typedef struct summary {
    qn_answer answer; /* the gravest */
    bool is_level;
    bool is_settled; /* some row exceeds, and is well above any noise */
    bool is_clean;
    bool is_exponential;
} summary;

typedef struct walk {
    qn_curves *curves;
    uint64_t usual_end; /* the n at max_size */
    uint64_t end;
    uint64_t too_long; /* the least n that passed a limit, or 0 */
    qn_verdict failure;
    int timeouts;
    int bisections;
    int repeats;
    summary so_far; /* all zeros while members are light */
} walk;

static double most_effort(const qn_curves *self) {
    return qn_most_member_work /
           (self->subject->cost->is_clocked || self->subject->signs.counts_slowly ? 4 : 1);
}

/* The greatest factor by which the effort or any cost rose in the step to a point. Costs as
 * small as noise, or as one pass over the input, are left out. */
static double rise_to(const qn_curves *self, size_t point) {
    double rise = self->points[point].effort / self->points[point - 1].effort;
    QN_FOR_ROWS (row, self) {
        const double cost = qn_cost_at(self, row, point);
        const double least = row->precision == QN_TIMED ? qn_least_count * qn_work_per_case
                             : row->is_block ? qn_least_count + 8 * self->points[point].size
                                             : qn_least_count;
        if (row->is_judged && isfinite(cost) && cost > least) {
            rise = fmax(rise, cost / fmax(qn_cost_at(self, row, point - 1), 1));
        }
    }
    return rise;
}

static double slope_to(const qn_curves *self, size_t point) {
    return log(rise_to(self, point)) / log(self->points[point].size / self->points[point - 1].size);
}

/* The most that a member of this size should cost, as a multiple of the last: by the last slope,
 * or by a recent jump. */
static double predicted_rise(const qn_curves *self, double size) {
    const size_t last = self->count - 1;
    double rise = last > 0 ? pow(size / self->points[last].size, fmax(slope_to(self, last), 1)) : 1;
    for (size_t i = last; i > 0 && self->points[i].size * qn_stair_span > self->points[last].size;
         i--) {
        rise = fmax(rise, rise_to(self, i));
    }
    return rise;
}

static summary summary_of(const qn_curves *self, bool is_final) {
    summary all = {.is_level = true};
    QN_FOR_ROWS (row, self) {
        const qn_judgment own = qn_judge_row(self, row, is_final);
        all.answer = QN_MAX(all.answer, own.answer);
        all.is_level &= own.is_level || !qn_is_steep(self, row, self->count / 2, self->count - 1);
        all.is_settled |= own.answer == QN_EXCEEDS &&
                          (row->precision != QN_TIMED ||
                           qn_cost_at(self, row, self->count - 1) > qn_heavy_work / 4);
        all.is_clean |= own.is_clean;
        all.is_exponential |= isinf(own.growth.exponent);
    }
    return all;
}

bool qn_predicts(const qn_curves *self, double quantity, const qn_verdict *failure,
                 double limit_ms) {
    /* A curve is only a rough guide to time and memory, so it need come only this near. */
    static const double leeway = 8;
    /* Only a family explains a failure. An exponential may hang before it has points enough to
     * be judged; if the run fails anyway, its slope will do. */
    if (self->count < 2 || (summary_of(self, true).answer != QN_EXCEEDS &&
                            !(self->subject->has_new_family &&
                              slope_to(self, self->count - 1) > qn_explosive_slope))) {
        return false;
    }
    /* It goes by the least member that is as large, or else from the last one on. */
    const double size = fmax(quantity - self->fixed_quantity, 1);
    size_t nearest = 0;
    while (nearest + 1 < self->count && self->points[nearest].size < size) {
        nearest++;
    }
    const qn_point *point = &self->points[nearest];
    const double rise = leeway * (point->size < size ? predicted_rise(self, size) : 1);
    double most = point->work;
    QN_FOR_ROWS (row, self) {
        if (!row->is_block && row->id != QN_CLOCK_ROW) {
            most = fmax(most, qn_cost_at(self, row, nearest));
        }
    }
    const double limit_bytes = ldexp((double)self->subject->runner.setup.memory_limit_mb, 20);
    return failure->cause == QN_CAUSE_HANG ? point->ms * rise > limit_ms
                                           : most * rise > limit_bytes;
}

/* Whether the last member's time is what the one before it would lead one to expect. */
static bool clock_agrees(const qn_curves *curves) {
    const qn_cost_row *clock = qn_find_row(curves, QN_CLOCK_ROW);
    return clock == NULL || !clock->is_judged ||
           (curves->count > 1 &&
            qn_row_excess(curves, clock, curves->count - 2, curves->count - 1) < qn_suspect_excess);
}

/* A time is the least of a few runs, unless it is long beside any noise. */
static bool measure_well(qn_curves *curves, uint64_t n) {
    const qn_signs *signs = &curves->subject->signs;
    bool has_passed = qn_measure(curves, n);
    for (int run = 1; run < TIMED_RUNS && has_passed && (signs->is_noisy || !clock_agrees(curves));
         run++) {
        const double ns = signs->is_noisy ? curves->outcome->work : curves->outcome->metered_ns;
        if (ns * run > qn_heavy_work / 4 + 2e6 * signs->quickest_ms) {
            break;
        }
        has_passed = qn_measure(curves, n);
    }
    return has_passed;
}

/* Returns false if the walk is to end. */
static bool step_to(walk *self, uint64_t n) {
    qn_curves *curves = self->curves;
    if (curves->count > 0) {
        const qn_point *last = qn_last_point(curves);
        curves->cutoff_ms =
            qn_cutoff_ms + 10 * last->ms * pow(fmax((double)n / (double)last->n, 1), 2);
    }
    bool has_passed = measure_well(curves, n);
    /* Code may take only some lengths, such as multiples of four. */
    for (uint64_t less = 1;
         less < MOST_SKIPPED && curves->count > 0 && n > qn_last_point(curves)->n + less &&
         qn_is_discard(curves->outcome->verdict.kind);
         less++) {
        has_passed = measure_well(curves, n - less);
    }
    const qn_verdict *verdict = &curves->outcome->verdict;
    /* Only the clock can account for a long time that the counts do not show. */
    if (has_passed
            ? qn_last_point(curves)->effort > fmax(qn_last_point(curves)->work, qn_heavy_work / 4)
            : qn_is_over_a_limit(verdict) && verdict->cause == QN_CAUSE_HANG) {
        qn_heed_clock(curves);
    }
    if (has_passed) {
        return true;
    }
    /* Past max_size, code may well have limits of its own. */
    if (n > self->usual_end || verdict->kind != QN_VERDICT_FAILED) {
        return false;
    }
    if (!qn_is_over_a_limit(verdict)) {
        qn_keep_failure(curves->subject, verdict, curves->record, curves->input.size);
        return false;
    }
    self->too_long = n;
    self->failure = *verdict;
    return ++self->timeouts < MOST_TIMEOUTS;
}

static double quantity_at(const qn_curves *curves, uint64_t n) {
    return qn_pattern_extent(&curves->subject->space, curves->pattern, n).quantity;
}

static bool is_explained(const walk *self) {
    return qn_predicts(self->curves, quantity_at(self->curves, self->too_long), &self->failure,
                       qn_cutoff_ms);
}

/* The member in the middle of the steepest step that may hide an exponential; or 0. */
static uint64_t inside_steepest_step(walk *self) {
    const qn_curves *curves = self->curves;
    double most = careful_rise;
    uint64_t n = 0;
    for (size_t i = 1; i < curves->count && self->bisections < MOST_BISECTIONS; i++) {
        const qn_point *point = &curves->points[i];
        if (point->n > point[-1].n + 1 && point->effort < qn_heavy_work &&
            slope_to(curves, i) > qn_explosive_slope && rise_to(curves, i) > most &&
            qn_cost_at(curves, &curves->rows.items[curves->seen.items[0]], i) != INFINITY) {
            most = rise_to(curves, i);
            n = (point->n + point[-1].n) / 2;
        }
    }
    self->bisections += n > 0;
    return n;
}

/* A sliding window is quadratic until it is full. This gives the n past which a steep cost
 * cannot be one: either a few times the largest window, or where each turn costs more than a full
 * window would. Both come sooner if the run fails anyway. */
static double turns_past_windows(const walk *self) {
    const qn_curves *curves = self->curves;
    const bool has_failed = curves->subject->has_new_family;
    const qn_point *last = qn_last_point(curves);
    const bool is_enough = has_failed || last->effort > 4 * qn_heavy_work;
    const double by_turns = qn_largest_window * (!self->so_far.is_clean ? 5 : is_enough ? 1.25 : 3);
    double least = INFINITY;
    for (size_t i = 0; i < curves->count; i++) {
        least = fmin(least, curves->points[i].effort / (double)curves->points[i].n);
    }
    const double slowness = curves->subject->signs.work_per_block / qn_work_per_block;
    const double gained = last->effort / (double)last->n - least;
    return fmin(by_turns, (double)last->n * qn_window_work *
                              (has_failed ? 1 : 10 * fmax(slowness, 1)) / fmax(gained, 1));
}

/* Code that takes items in pairs may cost far more for every other n, which would look like stairs.
 */
static uint64_t even(uint64_t n) {
    return n > (uint64_t)10 * QN_SCREENED_TURNS ? n - n % 2 : n;
}

/* The next larger member that can be afforded; or 0. */
static uint64_t next_turns(const walk *self) {
    const qn_curves *curves = self->curves;
    const qn_point *last = qn_last_point(curves);
    const double slope = curves->count > 1 ? fmax(slope_to(curves, curves->count - 1), 1) : 1;
    /* Work may say too little of the time, and a member that times out adds no point. */
    const double timeout_ms = (double)curves->subject->runner.setup.case_timeout_ms;
    const double room = fmin(most_effort(curves) / last->effort,
                             timeout_ms > 0 ? timeout_ms / 2 / last->ms : INFINITY);
    if (room < pow(least_step, fmin(slope, 3))) {
        return 0;
    }
    const bool explodes = slope > qn_explosive_slope;
    const double to_verdict = 1.05 * turns_past_windows(self) / (double)last->n;
    double step = steps[curves->count % QN_COUNT(steps)];
    if (self->so_far.answer == QN_EXCEEDS && !curves->is_past_windows) {
        const double longest = fmin(longest_step, pow(5 * qn_heavy_work / last->effort, 1 / slope));
        step = fmin(self->so_far.is_clean ? fmax(longest, step) : step, fmax(to_verdict, 1.3));
    }
    step = fmin(step, pow(fmin(room, explodes ? careful_rise : INFINITY), 1 / slope));
    /* After a jump, the next step need not be as careful as the jump suggests. */
    if (explodes && last->n > (uint64_t)QN_SCREENED_TURNS * 10 && self->too_long == 0) {
        step = fmax(step, least_step);
    }
    uint64_t n =
        QN_MAX((uint64_t)((double)last->n * (curves->lengthens ? sqrt(step) : step)), last->n + 1);
    const uint64_t end = last->n < self->usual_end ? self->usual_end : self->end;
    n = (double)n * (explodes ? 1 : least_step) > (double)end ? end : n;
    n = even(self->too_long > 0 ? QN_MIN(n, (last->n + self->too_long) / 2) : n);
    return n > last->n ? n : 0;
}

/* Long steps are taken while the costs follow one exact power. If the last one left that law,
 * this gives the n half way; otherwise 0. */
static uint64_t inside_long_step(const walk *self) {
    const qn_point *last = qn_last_point(self->curves);
    const bool is_broken = self->so_far.answer == QN_EXCEEDS && !self->so_far.is_clean &&
                           self->curves->count > QN_LEAST_SIZES &&
                           (double)last->n > 2.1 * (double)last[-1].n;
    return is_broken ? (uint64_t)sqrt((double)last->n * (double)last[-1].n) : 0;
}

static void take_stock(walk *self) {
    qn_curves *curves = self->curves;
    const qn_point *last = qn_last_point(curves);
    const bool may_have_exploded = predicted_rise(curves, last->size) > careful_rise / 2;
    if (last->effort > qn_light_work / 2 || last->n >= self->usual_end || may_have_exploded) {
        self->so_far = summary_of(curves, false);
    }
    curves->is_past_windows = (double)last->n >= turns_past_windows(self);
}

static bool has_verdict(const walk *self) {
    const qn_curves *curves = self->curves;
    const qn_point *last = qn_last_point(curves);
    const summary all = self->so_far;
    if (all.is_exponential) {
        return true;
    }
    if (last->n >= self->usual_end) {
        /* Past max_size, one level step proves nothing, since the next may jump. So go on until
         * members are heavy. */
        return (all.answer == QN_WITHIN &&
                (last->n == self->usual_end || last->effort > qn_heavy_work / 4)) ||
               (all.is_settled && (curves->is_past_windows || curves->lengthens));
    }
    if (curves->subject->has_new_family && last->effort > qn_light_work &&
        all.answer == QN_WITHIN && all.is_level) {
        return true;
    }
    /* While members are cheap, go on to max_size, in case another cost starts late. */
    return curves->is_past_windows &&
           last->effort > (curves->subject->has_new_family ? qn_light_work : qn_heavy_work) &&
           (all.is_settled ||
            (all.answer == QN_WITHIN && all.is_level && (double)last->n > 5 * qn_largest_window));
}

static bool take_first_step(walk *self) {
    qn_curves *curves = self->curves;
    uint64_t n = QN_MIN(FIRST_TURNS, self->usual_end);
    for (int skipped = 0; curves->count == 0 && n > 0 && skipped < MOST_SKIPPED; skipped++) {
        if (!step_to(self, n) && !qn_is_discard(curves->outcome->verdict.kind)) {
            break;
        }
        n = n < self->usual_end && self->too_long == 0 ? QN_MIN(2 * n, self->usual_end) : 0;
    }
    return curves->count > 0;
}

/* A member that ran too long for its cutoff may still end within the property's own timeout. */
static void settle_timeout(const walk *self) {
    qn_curves *curves = self->curves;
    if (self->too_long == 0 || is_explained(self) ||
        (curves->subject->has_hung && self->failure.cause == QN_CAUSE_HANG)) {
        return;
    }
    curves->cutoff_ms = INFINITY;
    if (!qn_measure(curves, self->too_long)) {
        qn_keep_failure(curves->subject, &curves->outcome->verdict, curves->record,
                        curves->input.size);
    }
}

/* A time that was steep over the last span, and is not judged so, may have met a slow moment of the
 * machine. Then the last members run again. Returns whether they did. */
static bool repeat_if_unsteady(walk *self, bool is_final) {
    qn_curves *curves = self->curves;
    const size_t last = curves->count - 1;
    if (curves->count <= QN_LEAST_SIZES || self->repeats + 1 >= TIMED_RUNS) {
        return false;
    }
    const size_t first = qn_point_before(curves, qn_stair_span);
    bool is_unsteady = false;
    QN_FOR_ROWS (row, curves) {
        is_unsteady |= row->precision == QN_TIMED && row->is_judged &&
                       qn_cost_at(curves, row, last) > qn_light_work &&
                       qn_row_excess(curves, row, first, last) > qn_least_timed_excess;
    }
    if (!is_unsteady || summary_of(curves, is_final).answer == QN_EXCEEDS) {
        return false;
    }
    self->repeats++;
    for (size_t i = last + 1 - QN_LEAST_SIZES; i <= last && is_unsteady; i++) {
        is_unsteady = qn_measure(curves, curves->points[i].n);
    }
    return is_unsteady;
}

/* If no larger member can run, more sizes between the last ones may settle an unclear row. */
static void fill_in(walk *self) {
    const qn_curves *curves = self->curves;
    for (int added = 0; added < 2 && curves->count > 2 && self->too_long == 0 &&
                        summary_of(curves, true).answer == QN_UNSURE;
         added++) {
        step_to(self, (uint64_t)((double)qn_last_point(curves)->n / pow(least_step, added + 1)));
    }
}

bool qn_follow(qn_curves *curves, double most_work) {
    qn_subject *subject = curves->subject;
    if (curves->is_at_end || curves->has_verdict) {
        return curves->is_at_end;
    }
    walk self = {
        curves,
        even(qn_pattern_greatest(&subject->space, curves->pattern, subject->space.max_size)),
        .end = even(qn_pattern_greatest(&subject->space, curves->pattern, subject->farthest_size))};
    for (bool goes_on = take_first_step(&self); goes_on && qn_subject_goes_on(subject);) {
        take_stock(&self);
        const uint64_t steepest = inside_steepest_step(&self);
        const uint64_t inside = steepest > 0 ? steepest : inside_long_step(&self);
        if (inside == 0 && self.too_long == 0) {
            curves->has_verdict = has_verdict(&self);
            if (curves->has_verdict && repeat_if_unsteady(&self, false)) {
                curves->has_verdict = false;
                continue;
            }
            if (curves->has_verdict || qn_last_point(curves)->effort > most_work) {
                return curves->is_at_end = qn_last_point(curves)->n >= self.end;
            }
        }
        const uint64_t n = inside > 0 ? inside : next_turns(&self);
        goes_on = n > 0 && step_to(&self, n) && !(self.too_long > 0 && is_explained(&self));
    }
    settle_timeout(&self);
    while (self.too_long == 0 && repeat_if_unsteady(&self, true)) {
    }
    fill_in(&self);
    return curves->is_at_end = true;
}
