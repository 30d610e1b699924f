/* The cases that no strategy proposes: the user's samples, and a guided search's random ones. */
#include "search/loop.h"

#include "choice/strings.h"

enum {
    /* So many random cases are looked at for one that draws a text or bytes. */
    MOST_MODELS = 20
};

static uint32_t find_model(qn_search *turn, qn_tree *model) {
    uint32_t node = 0;
    for (int tries = 0; tries < MOST_MODELS && qn_loop_may_start(turn); tries++) {
        qn_propose_fresh(turn, NULL);
        qn_loop_test_start(turn, model);
        const uint32_t strings = qn_find_string(model, 0, &node);
        if (strings > 0) {
            return strings;
        }
    }
    return 0;
}

/* If a case has several strings, the samples take them in turn. They get at most half of the steps,
 * since all of them have been checked before the search. */
void qn_test_samples(qn_search *turn) {
    qn_loop *loop = turn->loop;
    const qn_texts *samples = &loop->plan->corpus->samples;
    qn_tree model = {0};
    const uint32_t strings = find_model(turn, &model);
    for (size_t i = 0;
         i < samples->len && strings > 0 && i <= loop->plan->budget / 2 && qn_loop_may_start(turn);
         i++) {
        const qn_text *sample = &samples->items[i];
        uint32_t node = 0;
        qn_find_string(&model, (uint32_t)(i % strings), &node);
        qn_propose_fresh(turn, NULL);
        qn_tree_copy(loop->edit.tree, &model);
        qn_put_string(loop->edit.tree, node, (const uint8_t *)sample->items, sample->len);
        loop->input.proposal = loop->edit.tree;
        qn_loop_test_start(turn, NULL);
    }
    qn_tree_release(&model);
}

void qn_test_random_cases(qn_loop *loop, uint64_t count, uint64_t ramp) {
    const qn_input usual = loop->input;
    for (uint64_t i = 0; i < count && qn_loop_can_step(loop); i++) {
        const uint64_t nth = loop->random_cases++;
        loop->input = qn_random_input(loop->plan, nth,
                                      ramp > 1 ? (double)(nth % ramp) / (double)(ramp - 1) : 1);
        loop->input.is_guided = usual.is_guided;
        loop->input.chances = usual.chances;
        loop->input.notes_comparisons = true;
        qn_loop_test_aside(loop, "fresh");
    }
    loop->input = usual;
}
