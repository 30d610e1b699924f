#include "growth/screen.h"

#include "growth/limits.h"

#include <math.h>

void qn_screen_begin(qn_screen *self, const qn_tree *pattern) {
    qn_curves_begin(&self->curves, pattern);
    self->curves.skips_counts =
        self->curves.cost->is_clocked && self->curves.subject->signs.counts_slowly;
    self->suspect = NULL;
}

/* Noise makes many a time look steep once. */
static bool stays_steep(qn_curves *curves, uint64_t id) {
    const size_t last = curves->count - 1;
    for (int again = 0; again < 2; again++) {
        curves->skips_counts &= again == 0; /* the counts may account for it */
        if (!qn_measure(curves, curves->points[last - 1].n) ||
            !qn_measure(curves, curves->points[last].n) ||
            !qn_is_steep(curves, qn_find_row(curves, id), last - 1, last)) {
            return false;
        }
    }
    return true;
}

/* Whether the work of a step rose so fast that a longer one could take for ever. */
static bool may_explode(const qn_curves *curves) {
    const qn_point *last = qn_last_point(curves);
    return log(last->work / last[-1].work) / log(last->size / last[-1].size) >
           qn_explosive_slope - 1;
}

/* Warming up, a buffer that doubles or a small limit make many a count look steep over one short
 * step. A suspect costs far more than a few more members do. */
static void follow_briefly(qn_screen *self, const qn_cost_row *row) {
    qn_curves *curves = &self->curves;
    for (size_t last = curves->count - 1; row != NULL; last++) {
        const qn_point point = curves->points[last];
        const uint64_t n = point.n * (curves->lengthens ? 2 : 4);
        if (point.size > QN_MIDDLING_SIZE / 4.0 || point.work > qn_light_work / 10 ||
            self->is_careful || may_explode(curves) ||
            qn_row_excess(curves, row, last - 1, last) > qn_explosive_slope - 1.5 ||
            qn_turns_within(curves, n) < n) {
            self->suspect = row;
            break;
        }
        row = qn_measure(curves, n) ? qn_new_steep_row(self->known, curves, last, last + 1) : NULL;
    }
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
    if (row != NULL && row->precision == QN_TIMED) {
        const uint64_t id = row->id;
        self->suspect = stays_steep(curves, id) ? qn_find_row(curves, id) : NULL;
    } else if (row != NULL) {
        follow_briefly(self, row);
    }
    return self->suspect == NULL && curves->outcome->verdict.kind == QN_VERDICT_PASSED &&
           !(may_explode(curves) && qn_last_point(curves)->work > qn_heavy_work / 1000);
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
