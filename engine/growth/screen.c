#include "growth/screen.h"

#include "growth/limits.h"

#include <math.h>

void qn_screen_begin(qn_screen *self, const qn_tree *pattern) {
    qn_curves_begin(&self->curves, pattern);
    self->suspect = NULL;
}

/* Noise makes many a time look steep once. */
static bool stays_steep(qn_curves *curves, uint64_t id) {
    const size_t last = curves->count - 1;
    for (int again = 0; again < 2; again++) {
        if (!qn_measure(curves, curves->points[last - 1].n) ||
            !qn_measure(curves, curves->points[last].n) ||
            !qn_is_steep(curves, qn_find_row(curves, id), last - 1, last)) {
            return false;
        }
    }
    return true;
}

bool qn_screen_at(qn_screen *self, uint64_t n) {
    qn_curves *curves = &self->curves;
    if (curves->count > 0 && n <= qn_last_point(curves)->n) {
        return true;
    }
    if (n == 0 || !qn_measure(curves, n)) {
        /* A small member may be discarded where a larger one is not. */
        return curves->count == 0 && (n == 0 || qn_is_discard(curves->outcome->verdict.kind));
    }
    const size_t last = curves->count - 1;
    if (last == 0) {
        return true;
    }
    const qn_cost_row *row = qn_new_steep_row(self->known, curves, last - 1, last);
    const uint64_t id = row != NULL ? row->id : 0;
    if (row != NULL && (row->precision != QN_TIMED || stays_steep(curves, id))) {
        self->suspect = qn_find_row(curves, id);
    }
    const qn_point *points = curves->points;
    const double slope = log(points[last].work / points[last - 1].work) /
                         log(points[last].size / points[last - 1].size);
    return self->suspect == NULL && curves->outcome->verdict.kind == QN_VERDICT_PASSED &&
           !(slope > qn_explosive_slope - 1 && points[last].work > qn_heavy_work / 1000);
}

bool qn_screen_between(qn_screen *self, uint64_t first_n, uint64_t last_n) {
    for (uint64_t n = 4; self->is_careful && 3 * n < 2 * first_n;
         n = n < QN_SCREENED_TURNS * 2 ? n + n / 2 : 2 * n) {
        if (!qn_screen_at(self, n)) {
            return false;
        }
    }
    return qn_screen_at(self, first_n) && qn_screen_at(self, last_n);
}
