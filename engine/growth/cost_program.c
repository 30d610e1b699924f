/* Any cost of a subject that takes long to start, as another program does. Small members tell
 * nothing of it. So each pattern gets one large member, and a smaller one only if that stands out.
 */
#include "growth/limits.h"
#include "growth/screen.h"

#include <math.h>

static bool suits(const qn_signs *signs) {
    return signs->runs_program ||
           (signs->quickest_ms > qn_slow_start_ms && isfinite(signs->quickest_ms));
}

/* Whether it costs several times what most patterns do. The usual cost creeps towards their median.
 */
static bool stands_out(qn_screen *self) {
    static const double creep = 1.1;
    double cost = 0;
    QN_FOR_ROWS (row, &self->curves) {
        cost += row->is_judged ? fabs(qn_cost_at(&self->curves, row, self->curves.count - 1)) : 0;
    }
    const double usual = self->usual_cost;
    self->usual_cost = usual == 0 ? cost : cost > usual ? usual * creep : usual / creep;
    return cost > qn_least_peak_rise * usual;
}

/* The member is as large as makes a quadratic outweigh the start-up. */
static void screen(qn_screen *self) {
    qn_curves *curves = &self->curves;
    const double start_ups = curves->subject->signs.quickest_ms / qn_slow_start_ms;
    const uint64_t n = qn_turns_for(curves, QN_TIMED_SIZE * fmin(fmax(start_ups / 2, 1.25), 5));
    if (self->is_careful && !(qn_screen_at(self, QN_MIN(n, QN_SCREENED_TURNS / 2)) &&
                              qn_screen_at(self, QN_MIN(n, QN_SCREENED_TURNS)))) {
        return;
    }
    if (n > 0 && qn_measure(curves, n) && stands_out(self)) {
        qn_screen_begin(self, curves->pattern);
        if (qn_screen_at(self, n / 3)) {
            qn_screen_at(self, n);
        }
    }
}

static double work(const qn_signs *signs, const qn_tree *record, const qn_outcome *outcome,
                   double ms) {
    return qn_cost_time.work(signs, record, outcome, ms);
}

/* The sampler cannot see into another program. */
static void locate(qn_curves *curves, const qn_cost_row *row, qn_cause_name *name) {
    if (!curves->subject->signs.runs_program) {
        qn_cost_time.locate(curves, row, name);
    }
}

const qn_cost_kind qn_cost_program = {.name = "program",
                                      .suits = suits,
                                      .is_clocked = true,
                                      .screen = screen,
                                      .work = work,
                                      .locate = locate};
