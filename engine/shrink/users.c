/* The pass that calls users' own shrinkers. They decide what is simpler. */
#include "shrink/shrinker.h"

enum {
    /* A shrinker is left after so many candidates in a row that were invalid or not new. */
    PATIENCE = 1000
};

static bool has_shrinker(const qn_shrinker *shrinker, uint32_t node) {
    if (shrinker->has_ended || node >= qn_tree_len(shrinker->tree)) {
        return false;
    }
    const uint32_t flags = qn_shape_at(shrinker->tree, node)->flags;
    return (flags & QN_SHAPE_HAS_SHRINKER) != 0 &&
           (flags & shrinker->frozen & QN_SHAPE_LOCKED) == 0;
}

void qn_call_shrinker(qn_shrinker *shrinker, uint32_t node) {
    for (uint64_t index = 0, in_vain = 0; has_shrinker(shrinker, node) && in_vain < PATIENCE;) {
        qn_tree *draft = qn_draft(shrinker);
        qn_shape directive = *qn_shape_at(draft, node);
        directive.flags |= QN_SHAPE_CALL_SHRINKER;
        draft->nodes.items[node].shape = qn_tree_intern(draft, directive);
        const qn_judgement judgement = qn_judge_users_candidate(shrinker, node, index);
        if (judgement == QN_NO_CANDIDATE) {
            return;
        }
        in_vain = judgement == QN_INVALID ? in_vain + 1 : 0;
        index = judgement == QN_ACCEPTED ? 0 : index + 1;
    }
}

void qn_call_shrinker_of_value(qn_shrinker *shrinker, qn_place place) {
    qn_call_shrinker(shrinker, place.node);
}
