/* A time, or any total that differs from run to run. A timer that samples the stack finds its
 * place.
 */
#include "feedback/blocks.h"
#include "feedback/places.h"
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

/* A short member has few ticks, or on a busy machine none, and a single one may fall outside the
 * slow code. So it runs again until there are so many samples, or its runs add up to so long. */
static const double enough_samples = 8;
static const double most_sampling_ms = 200;
/* A function that has this share of the samples is a part of the cause. */
static const double least_share = 0.15;
/* A kernel's ticks are at most this far apart. With far fewer samples than that gives, the time
 * went elsewhere, as to another thread. */
static const double longest_tick_ms = 10;

static bool suits(const qn_signs *signs) {
    return signs->is_noisy;
}

static void screen(qn_screen *self) {
    const uint64_t n = qn_turns_for(&self->curves, QN_TIMED_SIZE);
    qn_screen_between(self, n / 8, n);
}

static double work(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms) {
    (void)signs;
    /* CPU time, where a case gives it, is the same on a busy machine. */
    return outcome->metered_ns > 0
               ? outcome->metered_ns + outcome->overhead + 4 * qn_work_per_case +
                     qn_work_per_choice * (double)qn_tree_choices(record)
               : ms * 1e6;
}

/* NULL if there are no samples. */
static const qn_feature *most_sampled(const qn_outcome *outcome) {
    const qn_feature *top = NULL;
    for (const qn_feature *each = outcome->features.items; each < QN_END(&outcome->features);
         each++) {
        top = top == NULL || each->score > top->score ? each : top;
    }
    return top;
}

/* Adds the last member's samples to `sampled`, and returns how many there are. `name` gets the
 * callers of the code that has the most. */
static double sample(qn_curves *curves, double busy_ms, qn_outcome *sampled, qn_cause_name *name) {
    qn_input input = curves->input;
    input.profiling = QN_PROFILE_SAMPLES;
    const qn_outcome *run = curves->outcome;
    double all = 0;
    for (int runs = 0; all < enough_samples && runs * fmax(busy_ms, 1) < most_sampling_ms; runs++) {
        qn_cause_name own = {0};
        qn_trace_callers(curves, input, &own);
        for (const qn_feature *each = run->features.items; each < QN_END(&run->features); each++) {
            qn_add_samples(sampled, each->id, each->score);
            all += each->score;
        }
        if (run->features.len > 0 &&
            qn_region_of(most_sampled(run)->id) == qn_region_of(most_sampled(sampled)->id)) {
            QN_SWAP(&name->callers, &own.callers);
        }
        qn_cause_name_release(&own);
    }
    return all;
}

static void locate(qn_curves *curves, const qn_cost_row *row, qn_cause_name *name) {
    /* A smaller member will do, if it is long enough and mostly the steep term. */
    size_t point = curves->count - 1;
    while (curves->pattern != NULL && point > 2 &&
           qn_cost_at(curves, row, point - 1) > qn_heavy_work &&
           qn_row_excess(curves, row, point - 2, point - 1) > 1 - qn_same_class) {
        point--;
    }
    const double busy_ms = fmin(curves->points[point].ms, qn_cost_at(curves, row, point) / 1e6);
    if (row->precision != QN_TIMED ||
        (curves->pattern != NULL && !qn_measure(curves, curves->points[point].n))) {
        return;
    }
    qn_outcome sampled = {0};
    const double all = sample(curves, busy_ms, &sampled, name);
    const qn_feature *top = most_sampled(&sampled);
    if (top == NULL || all < fmin(busy_ms, qn_cutoff_ms) / longest_tick_ms / 2) {
        qn_texts_release(&name->callers);
        qn_outcome_release(&sampled);
        return;
    }
    qn_places places = {0};
    qn_text_add(&name->place, qn_place_of_block(&places, qn_block_of(top->id)));
    qn_text_add(&name->source, qn_file_of_block(&places, qn_block_of(top->id)));
    for (const qn_feature *each = sampled.features.items; each < QN_END(&sampled.features);
         each++) {
        if (each != top && each->score >= least_share * all) {
            qn_texts_add(&name->partners, qn_place_of_block(&places, qn_block_of(each->id)));
        }
    }
    qn_places_release(&places);
    qn_outcome_release(&sampled);
}

const qn_cost_kind qn_cost_time = {.name = "time",
                                   .suits = suits,
                                   .is_clocked = true,
                                   .screen = screen,
                                   .work = work,
                                   .locate = locate};
