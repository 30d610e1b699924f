/* A time, or any total that differs from run to run. A timer that samples the stack finds its
 * place.
 */
#include "feedback/places.h"
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

enum {
    /* A short member may run between two ticks, and is then sampled again. */
    MOST_RUNS = 8
};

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
    qn_input input = curves->input;
    input.profiling = QN_PROFILE_SAMPLES;
    int runs = 0;
    do {
        qn_trace_callers(curves, input, name);
    } while (curves->outcome->features.len == 0 && busy_ms < longest_tick_ms && ++runs < MOST_RUNS);
    const qn_outcome *sampled = curves->outcome;
    const qn_feature *top = NULL;
    double all = 0;
    for (const qn_feature *each = sampled->features.items; each < QN_END(&sampled->features);
         each++) {
        top = top == NULL || each->score > top->score ? each : top;
        all += each->score;
    }
    if (top == NULL || all < fmin(busy_ms, qn_cutoff_ms) / longest_tick_ms / 2) {
        qn_texts_release(&name->callers);
        return;
    }
    qn_places places = {0};
    qn_text_add(&name->place, qn_place_of_block(&places, qn_block_of(top->id)));
    qn_text_add(&name->source, qn_file_of_block(&places, qn_block_of(top->id)));
    for (const qn_feature *each = sampled->features.items; each < QN_END(&sampled->features);
         each++) {
        if (each != top && each->score >= least_share * all) {
            qn_texts_add(&name->partners, qn_place_of_block(&places, qn_block_of(each->id)));
        }
    }
    qn_places_release(&places);
}

const qn_cost_kind qn_cost_time = {.name = "time",
                                   .suits = suits,
                                   .is_clocked = true,
                                   .screen = screen,
                                   .work = work,
                                   .locate = locate};
