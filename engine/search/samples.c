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

static bool has_sample(const qn_tree *record, uint32_t nth, const qn_text *sample) {
    uint32_t node = 0;
    if (qn_find_string(record, nth, &node) <= nth) {
        return false;
    }
    const qn_column bytes = qn_bytes_of(record, node);
    return bytes.count == sample->len && memcmp(bytes.first, sample->items, sample->len) == 0;
}

/* If a case has several strings, the samples take them in turn. They get at most half of the steps.
 */
void qn_test_samples(qn_search *turn) {
    qn_loop *loop = turn->loop;
    const qn_texts *samples = &loop->plan->corpus->samples;
    qn_tree model = {0};
    qn_tree record = {0};
    const uint32_t strings = find_model(turn, &model);
    uint64_t changed = 0;
    for (size_t i = 0;
         i < samples->len && strings > 0 && i <= loop->plan->budget / 2 && qn_loop_may_start(turn);
         i++) {
        const qn_text *sample = &samples->items[i];
        const uint32_t nth = (uint32_t)(i % strings);
        uint32_t node = 0;
        qn_find_string(&model, nth, &node);
        qn_propose_fresh(turn, NULL);
        qn_tree_copy(loop->edit.tree, &model);
        qn_put_string(loop->edit.tree, node, (const uint8_t *)sample->items, sample->len);
        loop->input.proposal = loop->edit.tree;
        qn_loop_test_start(turn, &record);
        changed += !has_sample(&record, nth, sample);
    }
    qn_text *remarks = &loop->findings->remarks;
    if (strings == 0 && !loop->has_ended) {
        qn_text_add(remarks,
                    QN_WARNING "the corpus was not used, since no case drew a text or bytes\n");
    } else if (changed > 0) {
        qn_text_add_count(remarks, changed, "sample");
        qn_text_add(remarks, " had to be cut or changed to fit the generator\n");
    }
    qn_tree_release(&model);
    qn_tree_release(&record);
}

void qn_test_random_cases(qn_loop *loop, uint64_t count, uint64_t ramp) {
    const qn_input usual = loop->input;
    for (uint64_t i = 0; i < count && qn_loop_can_step(loop); i++) {
        const uint64_t nth = loop->random_cases++;
        loop->input = qn_random_input(loop->plan, nth,
                                      ramp > 1 ? (double)(nth % ramp) / (double)(ramp - 1) : 1);
        loop->input.is_guided = usual.is_guided;
        loop->input.allocations = usual.allocations;
        loop->input.notes_comparisons = true;
        qn_loop_test_aside(loop, "fresh");
    }
    loop->input = usual;
}
