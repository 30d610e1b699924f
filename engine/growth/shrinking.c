/* Shrinking a pattern, by the cheapest two members that show its excess. */
#include "growth/causes.h"

#include "growth/limits.h"
#include "pattern/simplify.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <math.h>

typedef struct shrinker {
    qn_pattern_test test;
    const qn_knowns *known;
    qn_curves *curves;
    uint64_t id;
    qn_point points[2];
    bool is_exponential;
    double least_excess;
    double least_cost; /* below which a time is noise */
    double last_work;
} shrinker;

static bool measure(const shrinker *self, const qn_point *point, bool by_turns) {
    qn_curves *curves = self->curves;
    const uint64_t n = by_turns ? point->n : qn_turns_for(curves, point->size);
    return n > 0 && qn_measure(curves, n) && (!curves->is_timed || qn_measure(curves, n));
}

static bool is_as_steep(const shrinker *self, const qn_tree *candidate, bool by_turns) {
    qn_curves *curves = self->curves;
    qn_curves_begin(curves, candidate);
    curves->cutoff_ms = qn_short_cutoff_ms + 10 * self->points[1].ms;
    const bool has_run =
        measure(self, &self->points[0], by_turns) && measure(self, &self->points[1], by_turns);
    const qn_cost_row *row = qn_find_row(curves, self->id);
    const qn_verdict *verdict = &curves->outcome->verdict;
    if (qn_is_over_a_limit(verdict)) {
        curves->spent += curves->cutoff_ms * 1e6;
    } else {
        qn_keep_failure(curves->subject, verdict, curves->record, curves->input.size);
    }
    return has_run && curves->count == 2 && row != NULL && qn_is_steep(curves, row, 0, 1) &&
           qn_row_excess(curves, row, 0, 1) > self->least_excess &&
           qn_cost_at(curves, row, 1) >= self->least_cost &&
           qn_find_cover(self->known, curves, self->id, 0, 1) == NULL;
}

/* A shorter unit has more turns at the same size, and more turns of an exponential may take for
 * ever. So there, the same turns are tried first. */
static bool holds(qn_pattern_test *test, const qn_tree *candidate) {
    const shrinker *self = (const shrinker *)test;
    return self->curves->spent <= self->last_work &&
           ((self->is_exponential && is_as_steep(self, candidate, true)) ||
            ((!self->is_exponential || self->curves->count == 2) &&
             is_as_steep(self, candidate, false)));
}

void qn_shrink_pattern(const qn_knowns *known, const qn_curves *curves, const qn_cost_row *row,
                       bool is_exponential, qn_curves *scratch, qn_tree *shrunk) {
    enum {
        STEPS = 2
    };
    /* The steepest step, and then the first of those before it that are nearly as steep. */
    size_t last = STEPS;
    for (size_t at = STEPS; at < curves->count; at++) {
        last = qn_row_excess(curves, row, at - STEPS, at) >=
                           qn_row_excess(curves, row, last - STEPS, last) ||
                       (!is_exponential && qn_is_steep(curves, row, at - STEPS, at))
                   ? at
                   : last;
    }
    const double most = last < curves->count ? fmin(qn_row_excess(curves, row, last - STEPS, last),
                                                    qn_explosive_slope)
                                             : 0;
    while (last > STEPS && last < curves->count &&
           qn_is_steep(curves, row, last - 1 - STEPS, last - 1) &&
           qn_row_excess(curves, row, last - 1 - STEPS, last - 1) > most * (1 - qn_same_class) &&
           (row->id == QN_CLOCK_ROW ? qn_cost_at(curves, row, last - 1) > qn_light_work / 10
                                    : curves->points[last - 1].work > qn_light_work / 100) &&
           (is_exponential || curves->points[last - 1].n >= QN_SCREENED_TURNS)) {
        last--;
    }
    qn_tree_copy(shrunk, curves->pattern);
    if (last >= curves->count) {
        return;
    }
    shrinker self = {
        {holds},
        known,
        scratch,
        row->id,
        {curves->points[last - STEPS], curves->points[last]},
        is_exponential,
        fmin(qn_row_excess(curves, row, last - STEPS, last), most) * (1 - qn_same_class),
        row->precision == QN_TIMED ? qn_cost_at(curves, row, last) / qn_stair_span : 0,
        scratch->spent + qn_shrinking_share * qn_hunt_work * fmax(curves->subject->effort, 1)};
    scratch->is_timed = row->precision == QN_TIMED;
    qn_pattern_simplify(&curves->subject->space, shrunk, &self.test);
    scratch->is_timed = true;
}

typedef struct failure_shrinker {
    qn_pattern_test test;
    qn_curves *curves;
    qn_findings *failure;
    uint64_t size;
    double end_ms;
} failure_shrinker;

static bool fails(const failure_shrinker *self, const qn_tree *pattern, uint64_t n) {
    qn_curves *curves = self->curves;
    qn_curves_begin(curves, pattern);
    const bool does = n > 0 && qn_now_ms() < self->end_ms && !qn_measure(curves, n) &&
                      qn_is_same_verdict(&curves->outcome->verdict, &self->failure->verdict);
    if (does) {
        qn_tree_copy(&self->failure->tree, curves->record);
        self->failure->size = curves->input.size;
    }
    return does;
}

static bool still_fails(qn_pattern_test *test, const qn_tree *candidate) {
    const failure_shrinker *self = (const failure_shrinker *)test;
    return fails(self, candidate,
                 qn_pattern_greatest(&self->curves->subject->space, candidate, self->size));
}

void qn_shrink_failing_member(qn_curves *scratch, const qn_tree *pattern, qn_findings *failure) {
    qn_subject *subject = scratch->subject;
    failure_shrinker self = {
        {still_fails}, scratch, failure, failure->size, qn_now_ms() + qn_cutoff_ms};
    qn_tree shrunk = {0};
    qn_tree_copy(&shrunk, pattern);
    if (still_fails(&self.test, &shrunk)) {
        qn_pattern_simplify(&subject->space, &shrunk, &self.test);
        self.end_ms = qn_now_ms() + qn_cutoff_ms;
        uint64_t n = qn_pattern_greatest(&subject->space, &shrunk, self.size);
        for (uint64_t step = n / 2; step > 0; step /= 2) {
            n -= fails(&self, &shrunk, n - step) ? step : 0;
        }
        *qn_index_at(&subject->patterned, failure->verdict.identity) = 0;
        qn_text_add_pattern(&subject->findings.remarks, &subject->space, &shrunk);
        qn_text_format(&subject->findings.remarks, " fails from about n = %" PRIu64 ": %.*s\n", n,
                       (int)strcspn(failure->verdict.message, "\n"), failure->verdict.message);
    }
    qn_curves_begin(scratch, NULL);
    qn_tree_release(&shrunk);
}
