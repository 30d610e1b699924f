/* Where a hunt's patterns come from. */
#include "growth/hunter.h"

#include "feedback/blocks.h"
#include "growth/limits.h"

#include <math.h>

enum {
    /* One edit in so many is a crossover of two kept patterns. */
    CROSSING_ODDS = 8
};

static bool take_given(qn_hunter *self, uint64_t nth) {
    if (nth < self->stage->given.len) {
        qn_pattern_complete(self->space, NULL, &self->stage->given.items[nth], &self->edit.rng,
                            &self->pattern);
    }
    return nth < self->stage->given.len;
}

static bool take_symbol(qn_hunter *self, uint64_t nth) {
    return qn_sweep_symbols(self->stage->sweep, nth, &self->edit.rng, &self->pattern);
}

static bool take_cut(qn_hunter *self, uint64_t nth) {
    return qn_sweep_recipes(self->stage->sweep, &self->stage->sweep->cuts, nth, &self->edit.rng,
                            &self->pattern);
}

static bool take_numbers(qn_hunter *self, uint64_t nth) {
    return qn_sweep_recipes(self->stage->sweep, &self->stage->sweep->numbers, nth, &self->edit.rng,
                            &self->pattern);
}

static bool take_pair(qn_hunter *self, uint64_t nth) {
    return qn_sweep_pairs(self->stage->sweep, nth, &self->edit.rng, &self->pattern);
}

static bool take_fresh(qn_hunter *self, uint64_t nth) {
    (void)nth;
    qn_pattern_complete(self->space, self->edit.comparisons, NULL, &self->edit.rng, &self->pattern);
    return true;
}

static bool take_edit(qn_hunter *self, uint64_t nth) {
    qn_pattern_corpus *corpus = &self->stage->corpus;
    qn_edit *edit = &self->edit;
    self->parent = qn_pick_kept(corpus, &edit->rng);
    if (self->parent == QN_ABSENT) {
        return take_fresh(self, nth);
    }
    qn_tree_copy(&self->pattern, qn_kept_tree(corpus, self->parent));
    const size_t other =
        qn_rng_one_in(&edit->rng, CROSSING_ODDS) ? qn_pick_kept(corpus, &edit->rng) : QN_ABSENT;
    const bool is_cross =
        other != QN_ABSENT && qn_cross(edit, &self->pattern, qn_kept_tree(corpus, other));
    self->is_mutation = !is_cross && qn_mutate(self->mutator, edit, &self->pattern);
    qn_pattern_complete(self->space, edit->comparisons,
                        is_cross || self->is_mutation ? edit->tree : NULL, &edit->rng,
                        &self->pattern);
    return true;
}

static bool take_probe(qn_hunter *self, uint64_t nth) {
    (void)nth;
    const qn_drawn_sequence *text = self->stage->sweep->text;
    qn_pattern_corpus *corpus = &self->stage->corpus;
    qn_rng *rng = &self->edit.rng;
    if (text == NULL || !qn_has_coverage() || self->stage->cost->is_clocked) {
        return false;
    }
    if (self->prober.patience <= 0) {
        self->parent = qn_pick_kept(corpus, rng);
        qn_prober_begin(&self->prober, self->space, text,
                        self->parent != QN_ABSENT ? qn_kept_tree(corpus, self->parent) : NULL, rng);
    }
    qn_make_probe(&self->prober, self->space, text, rng, &self->pattern);
    return self->is_probe = true;
}

/* A pattern that has reached new code is swept as a sample is, the shortest first. */
static bool take_variant(qn_hunter *self, uint64_t nth) {
    qn_pattern_corpus *corpus = &self->stage->corpus;
    for (;;) {
        if (self->varied == QN_ABSENT) {
            self->varied = qn_find_unvaried(corpus);
        }
        if (self->varied == QN_ABSENT) {
            return take_edit(self, nth);
        }
        qn_kept_pattern *kept = qn_kept_at(corpus, self->varied);
        qn_tree_copy(self->edit.tree, qn_kept_tree(corpus, self->varied));
        if (qn_pattern_vary(self->edit.tree, self->stage->sweep->is_binary, kept->variants++)) {
            qn_pattern_complete(self->space, NULL, self->edit.tree, &self->edit.rng,
                                &self->pattern);
            return true;
        }
        kept->is_varied = true;
        self->varied = QN_ABSENT;
    }
}

/* Neither of two runs may be slow alone: one leaves something long or deep, and the other uses it.
 */
static bool take_product(qn_hunter *self, uint64_t nth) {
    qn_pattern_corpus *corpus = &self->stage->corpus;
    qn_edit *edit = &self->edit;
    const size_t first = qn_pick_plain(corpus, &edit->rng);
    const size_t second = qn_pick_plain(corpus, &edit->rng);
    if (first == QN_ABSENT || second == QN_ABSENT) {
        return take_fresh(self, nth);
    }
    qn_tree_copy(edit->tree, qn_kept_tree(corpus, first));
    const bool is_joined = qn_pattern_join(edit->tree, qn_kept_tree(corpus, second), &edit->rng);
    qn_pattern_complete(self->space, NULL, is_joined ? edit->tree : NULL, &edit->rng,
                        &self->pattern);
    return true;
}

static bool take_unrun(qn_hunter *self, uint64_t nth) {
    const size_t index =
        qn_take_unrun(&self->stage->corpus, self->size, qn_is_check(self) || nth % 3 == 2,
                      !qn_is_check(self) && nth % 2 == 0);
    if (index != QN_ABSENT) {
        qn_tree_copy(&self->pattern, qn_kept_tree(&self->stage->corpus, index));
    }
    return index != QN_ABSENT;
}

/* Real code has many small thresholds, and there are too many kept patterns to run them all large.
 */
static bool take_middling(qn_hunter *self, uint64_t nth) {
    self->size = QN_MIDDLING_SIZE;
    if (self->stage->cost->judges_blocks && take_unrun(self, nth)) {
        return true;
    }
    self->size = 0;
    return take_edit(self, nth);
}

static bool take_swept(qn_hunter *self) {
    const uint64_t nth = self->stage->state->swept_large++;
    return take_symbol(self, nth) || take_cut(self, nth - self->stage->sweep->symbols.len);
}

/* What is slow only past a threshold is not steep before it. Blocks still tell that it does
 * something new, so that it is kept. A total may not, so there the sweep has most of the turns. */
static bool take_large(qn_hunter *self, uint64_t nth) {
    self->size = self->stage->most_size;
    const bool prefers_kept =
        self->stage->cost->judges_blocks || nth % 5 < (qn_is_check(self) ? 4 : 2);
    return (prefers_kept && take_unrun(self, nth)) || take_swept(self) || take_fresh(self, nth);
}

typedef struct source {
    bool (*take)(qn_hunter *self, uint64_t nth); /* returns false once it has no more */
    const double *share;
    bool is_telling; /* its patterns are few, and each is likely to matter */
    double first;    /* so many come before any others, since a slow subject may get no more */
} source;

static const source sources[] = {
    {take_given, &qn_sweep_share, true, 10},       {take_symbol, &qn_sweep_share, true, 256},
    {take_cut, &qn_sweep_share, true, 500},        {take_numbers, &qn_numbers_share, false, 50},
    {take_probe, &qn_probes_share, false, 0},      {take_variant, &qn_variants_share, false, 0},
    {take_pair, &qn_pairs_share, false, 0},        {take_fresh, &qn_fresh_share, false, 0},
    {take_edit, &qn_edits_share, false, 0},        {take_product, &qn_products_share, false, 0},
    {take_middling, &qn_middling_share, false, 0}, {take_large, &qn_large_share, false, 0}};
_Static_assert(QN_COUNT(sources) <= QN_MOST_SOURCES, "the hunt's state has room for each source");

size_t qn_stage_given(const qn_hunt_stage *stage) {
    const size_t taken = stage->state->taken[0];
    return QN_MIN(taken, stage->given.len);
}

size_t qn_take_pattern(qn_hunter *self) {
    qn_hunt_state *state = self->stage->state;
    qn_rng_seed(&self->edit.rng, qn_hash_mix(self->stage->seed, state->turns++));
    self->parent = QN_ABSENT;
    self->is_mutation = self->is_probe = self->has_new_word = false;
    self->size = 0;
    const double effort = fmin(self->stage->subject->effort, 1);
    for (;;) {
        size_t next = 0;
        double least = INFINITY;
        for (size_t i = 0; i < QN_COUNT(sources); i++) {
            const double first = *sources[i].share > 0 ? sources[i].first * effort : 0;
            const double share =
                *sources[i].share * (sources[i].take == take_large ? self->stage->large_factor : 1);
            const double progress = (double)state->taken[i] < first
                                        ? (double)state->taken[i] / first - 1
                                        : (double)(state->spent[i] + 1) / share;
            next = !self->is_dry[i] && progress < least ? i : next;
            least = !self->is_dry[i] ? fmin(least, progress) : least;
        }
        if (sources[next].take(self, state->taken[next]++)) {
            self->is_given = sources[next].take == take_given;
            self->is_telling = sources[next].is_telling;
            return next;
        }
        state->taken[next]--;
        self->is_dry[next] = true;
    }
}
