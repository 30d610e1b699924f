/* The search for the Pareto front. The labels' own searches find its ends, and these steps fill in
 * what is between them. */
#include "search/loop.h"

enum {
    STEPS_PER_TURN = 32,
    /* One step in this many crosses two points. */
    CROSSING_ODDS = 8
};

bool qn_offer_to_front(qn_loop *loop, const qn_case *tested) {
    qn_front *front = &loop->findings->front;
    double scores[QN_MOST_AXES];
    if (loop->outcome.targets.len > QN_MOST_AXES) {
        qn_loop_refuse(loop, "pareto is for two or three targets, but a case gave %zu",
                       loop->outcome.targets.len);
        return false;
    }
    return qn_front_scores(front, &loop->outcome, scores) &&
           qn_noise_confirm_point(loop, tested, scores) &&
           qn_front_offer(front, scores, tested->step, tested->tree);
}

static const qn_tree *any_point(qn_loop *loop) {
    const qn_front *front = &loop->findings->front;
    return &front->points.items[qn_rng_below(&loop->edit.rng, (uint32_t)front->points.len)].tree;
}

void qn_take_front_turn(qn_loop *loop) {
    if (loop->front_mutator == NULL) {
        loop->front_mutator = qn_loop_new_mutator(loop);
    }
    for (int step = 0;
         step < STEPS_PER_TURN && loop->findings->front.points.len > 0 && qn_loop_can_step(loop);
         step++) {
        const qn_tree *parent = any_point(loop);
        const bool is_cross = qn_rng_one_in(&loop->edit.rng, CROSSING_ODDS) &&
                              qn_cross(&loop->edit, parent, any_point(loop));
        if (!is_cross && !qn_mutate(loop->front_mutator, &loop->edit, parent)) {
            return;
        }
        loop->input.proposal = loop->edit.tree;
        const bool has_moved = qn_loop_test_aside(loop, "front");
        if (!is_cross) {
            qn_mutator_learn(loop->front_mutator, 0, has_moved ? 1 : -1);
        }
    }
}
