/* Bringing a discarded case back within its assumptions, by the distances that those give.
 *
 * One of its numbers is moved by the secant method, which ends just inside the edge. Where that
 * does not help, ordinary moves climb towards it. The strategy sees only the outcome, so to it the
 * valid cases are all that there is, however thin. */
#include "search/loop.h"

#include "choice/scalar.h"

#include <math.h>

enum {
    SECANT_STEPS = 6,
    PLACE_TRIES = 8,
    /* Steps that may come no nearer: while no case has been valid, and after that. */
    FIRST_PATIENCE = 60,
    PATIENCE = 4
};

/* A step aims this much beyond the edge, which a curve would otherwise never let it cross. */
static const double overshoot = 1.03;
/* The first step of a real, as a share of its range or of its value, whichever is less. */
static const double first_share = 0x1p-10;
/* The weight of the latest repair in the share that fail, and the least odds of trying another. */
static const double recency = 0.05;
static const double least_odds = 0.05;

/* A case that has run, and how far it is from valid. */
typedef struct trial {
    qn_case *tested;
    uint64_t assumption; /* that it failed */
    uint32_t passed;     /* assumptions before that one */
    double shortfall;
} trial;

static trial trial_of(const qn_loop *loop, qn_case *tested) {
    const qn_outcome *outcome = &loop->outcome;
    return (trial){tested, outcome->verdict.identity, outcome->assumptions, outcome->shortfall};
}

static bool is_valid(const trial *self) {
    return !self->tested->is_discarded;
}

/* Higher is nearer. A case that is discarded with no distance is the furthest at its place. */
static double nearness_of(const trial *self) {
    return is_valid(self) ? INFINITY
           : self->shortfall > 0
               ? self->passed + 1 - (double)qn_real(self->shortfall).integer / 0x1p63
               : self->passed;
}

/* Runs the edit's tree. It becomes the best if it is no further than that. */
static trial try_edit(qn_loop *loop, trial *best) {
    loop->input.proposal = loop->edit.tree;
    const trial next = trial_of(loop, qn_loop_run(loop));
    if (nearness_of(&next) >= nearness_of(best)) {
        qn_case_pool_drop(best->tested);
        *best = next;
    } else {
        qn_case_pool_drop(next.tested);
    }
    return next;
}

static bool goes_on(qn_loop *loop, const trial *best) {
    return !is_valid(best) && qn_loop_can_step(loop);
}

/* The latest step gets into the history only once another follows it. */
static void note_last_step(qn_loop *loop) {
    qn_loop_note_step(loop, &(qn_case){.step = loop->findings->tally.cases}, "repair");
}

/* A number that the move did not change, since to change that one back would gain nothing. */
static bool find_number(qn_loop *loop, qn_place moved) {
    qn_edit *edit = &loop->edit;
    for (int tries = 0; tries < PLACE_TRIES; tries++) {
        if (qn_edit_locate(edit, QN_SITE_SCALAR, qn_place_of(0), false) &&
            qn_is_number(qn_shape_at(edit->tree, edit->place.node)) &&
            (!qn_is_same_place(edit->place, moved) || tries == PLACE_TRIES - 1)) {
            return true;
        }
    }
    return false;
}

static double first_step(qn_rng *rng, const qn_shape *shape, qn_value value) {
    const bool up = value.integer != shape->max.integer &&
                    (value.integer == shape->min.integer || qn_rng_one_in(rng, 2));
    const double size =
        shape->kind != QN_NODE_REAL
            ? 1
            : first_share * fmin(shape->max.real - shape->min.real, fabs(value.real) + 1);
    return up ? size : -size;
}

static void follow_secant(qn_loop *loop, trial *best, qn_place moved) {
    qn_edit *edit = &loop->edit;
    qn_tree_copy(edit->tree, best->tested->tree);
    if (!find_number(loop, moved)) {
        return;
    }
    const qn_place place = edit->place;
    const qn_shape shape = *qn_shape_at(edit->tree, place.node);
    trial last = *best;
    qn_value value = qn_get_value(edit->tree, place);
    double step = first_step(&edit->rng, &shape, value);
    double slope = 0;
    for (int steps = 0; steps < SECANT_STEPS && goes_on(loop, best); steps++) {
        const qn_value next_value = qn_stepped(&shape, value, step);
        step = qn_difference(&shape, next_value, value);
        if (step == 0 || !isfinite(step)) {
            return;
        }
        value = next_value;
        qn_set_value(edit->tree, place, value);
        note_last_step(loop);
        const trial next = try_edit(loop, best);
        /* To fail another assumption is taken for having gone out at the far side of a thin band.
         */
        slope =
            next.assumption == last.assumption ? (next.shortfall - last.shortfall) / step : -slope;
        if (slope == 0 || next.shortfall == 0 ||
            (steps > 1 && next.assumption == last.assumption && next.shortfall > last.shortfall)) {
            return;
        }
        last = next;
        step = -next.shortfall / slope;
        step = shape.kind == QN_NODE_REAL ? step * overshoot : copysign(ceil(fabs(step)), step);
    }
}

static void try_move(qn_loop *loop, trial *best) {
    qn_repairer *self = &loop->repairer;
    self->mutator = self->mutator != NULL ? self->mutator : qn_loop_new_mutator(loop);
    const double before = nearness_of(best);
    if (qn_mutate(self->mutator, &loop->edit, best->tested->tree)) {
        note_last_step(loop);
        const trial next = try_edit(loop, best);
        qn_mutator_learn(self->mutator, before,
                         next.tested == best->tested ? nearness_of(best) : before - 1);
    }
}

qn_case *qn_repair(qn_loop *loop, qn_case *discarded) {
    qn_repairer *self = &loop->repairer;
    const qn_tally *tally = &loop->findings->tally;
    const bool is_first = tally->cases == tally->discards;
    if (!is_first && qn_rng_unit(&loop->edit.rng) > fmax(1 - self->failing, least_odds)) {
        return discarded;
    }
    const qn_place moved = loop->edit.place;
    const int patience = is_first ? FIRST_PATIENCE : PATIENCE;
    trial best = trial_of(loop, discarded);
    for (int idle = 0, turn = 0; idle < patience && goes_on(loop, &best); turn++) {
        const double before = nearness_of(&best);
        if (turn % 2 == 0) {
            follow_secant(loop, &best, moved);
        } else {
            try_move(loop, &best);
        }
        idle = nearness_of(&best) > before && is_first ? 0 : idle + 1;
    }
    self->failing += recency * (!is_valid(&best) - self->failing);
    if (!is_valid(&best)) {
        loop->outcome.features.len = 0; /* they may be another case's */
        best.tested->step = tally->cases;
    }
    return best.tested;
}
