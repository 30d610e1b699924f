/* For a small case that the passes have left in a local minimum. A detour makes an edit that need
 * not be simpler, and if the case still fails, shrinks from there. */
#include "shrink/shrinker.h"

#include "mutate/mutator.h"

enum {
    MOST_CHOICES = 100,
    EDITS_PER_CHOICE = 5,
    /* Detours get as many runs as it took to get here, and these besides. */
    LEAST_RUNS = 10
};

typedef struct detours {
    qn_shrinker *shrinker;
    qn_tree home; /* the simplest case so far */
    uint32_t edits_left;
    uint64_t last_run;
} detours;

static bool may_go_on(const detours *self) {
    return self->edits_left > 0 && self->shrinker->job->runs < self->last_run &&
           !self->shrinker->has_ended;
}

/* Takes the shrinker's candidate. Returns whether it led to a simpler case; if not, the case is put
 * back. */
static bool take_detour(detours *self) {
    qn_shrinker *shrinker = self->shrinker;
    qn_shrinking *job = shrinker->job;
    const qn_shrinking before = *job;
    const qn_verdict verdict = *job->verdict;
    if (qn_tree_choices(&shrinker->candidate) > 2 * qn_tree_choices(&self->home) ||
        qn_judge(shrinker, true) != QN_ACCEPTED) {
        return false;
    }
    qn_run_passes(shrinker, true);
    if (qn_compare_spans(shrinker->tree, 0, &self->home, 0) < 0) {
        return true;
    }
    qn_tree_copy(shrinker->tree, &self->home);
    *job->verdict = verdict;
    job->shrinks = before.shrinks;
    job->runs_to_last_shrink = before.runs_to_last_shrink;
    return false;
}

/* Exchanges two subtrees. Their values may then be lower than the first shape of tree allowed. */
static bool try_exchanges(detours *self) {
    const qn_tree *home = &self->home;
    for (uint32_t first = 1; first < qn_tree_len(home); first++) {
        const qn_shape *shape = qn_shape_at(home, first);
        for (uint32_t second = qn_span_end(home, first);
             (shape->flags & QN_SHAPE_RECURSIVE) != 0 && second < qn_tree_len(home) &&
             may_go_on(self);
             second++) {
            if (qn_is_like(shape, qn_shape_at(home, second)) &&
                qn_compare_spans(home, first, home, second) != 0) {
                self->edits_left--;
                if (qn_draft_exchange(self->shrinker, first, second) && take_detour(self)) {
                    return true;
                }
            }
        }
    }
    return false;
}

static bool try_random_edits(detours *self, qn_mutator *mutator, qn_edit *edit) {
    for (; may_go_on(self); self->edits_left--) {
        if (qn_mutate(mutator, edit, &self->home) && take_detour(self)) {
            return true;
        }
    }
    return false;
}

/* Moves would change what is frozen. */
static bool suits_detours(const qn_tree *tree) {
    bool suits = qn_tree_choices(tree) <= MOST_CHOICES;
    for (uint32_t node = 0; node < qn_tree_len(tree) && suits; node++) {
        suits = (qn_shape_at(tree, node)->flags & QN_SHAPE_FROZEN) == 0;
    }
    return suits;
}

void qn_try_detours(qn_shrinker *shrinker) {
    const qn_shrinking *job = shrinker->job;
    if (job->wandering == 0 || !suits_detours(shrinker->tree)) {
        return;
    }
    qn_mutator *mutator = qn_mutator_create();
    qn_edit edit = {.tree = &shrinker->candidate};
    qn_rng_seed(&edit.rng, 0);
    detours self = {.shrinker = shrinker};
    for (;;) {
        qn_tree_copy(&self.home, shrinker->tree);
        self.edits_left =
            QN_MIN(job->wandering, EDITS_PER_CHOICE * (uint32_t)qn_tree_choices(&self.home));
        self.last_run = job->runs + LEAST_RUNS + job->runs_to_last_shrink;
        if (!try_exchanges(&self) && !try_random_edits(&self, mutator, &edit)) {
            break;
        }
        qn_run_passes(shrinker, false);
    }
    qn_tree_release(&self.home);
    qn_edit_release(&edit);
    qn_mutator_destroy(mutator);
}
