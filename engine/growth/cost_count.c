/* A total that repeats exactly: the property's own count, or bytes of heap or stack. */
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

static bool suits(const qn_signs *signs) {
    return !signs->is_noisy;
}

static void screen(qn_screen *self) {
    const uint64_t n = qn_turns_within(&self->curves, 2 * QN_SCREENED_TURNS);
    qn_screen_between(self, n / 2, n);
}

static double work(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms) {
    (void)ms;
    double total = qn_work_per_case + qn_work_per_choice * (double)qn_tree_choices(record);
    total += outcome->overhead;
    if (signs->has_blocks) {
        return total + signs->work_per_block * outcome->blocks +
               qn_work_per_place * (double)outcome->features.len;
    }
    double own = 0;
    for (const qn_target *each = outcome->targets.items; each < QN_END(&outcome->targets); each++) {
        own += !each->minimized && each->score > 0 && isfinite(each->score)
                   ? signs->work_per_cost * each->score
                   : 0;
    }
    /* A total may be of what takes no time, as memory that is only asked for. So it counts for no
     * more than a square, and for each choice, no more than it takes to rule out a window. */
    return total + fmin(own, total * fmin(total / 2, 2 * qn_window_work / qn_work_per_choice));
}

const qn_cost_kind qn_cost_count = {
    .name = "count", .suits = suits, .screen = screen, .work = work};
