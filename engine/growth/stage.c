/* The hunt's loop: propose, screen, keep. */
#include "growth/stage.h"

#include "base/names.h"
#include "feedback/blocks.h"
#include "growth/amounts.h"
#include "growth/limits.h"
#include "growth/prober.h"
#include "growth/screen.h"
#include "mutate/mutator.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/system.h"

#include <math.h>
#include <unistd.h>

enum {
    /* For a total, the costliest patterns are kept in so many niches. */
    NICHES = 64,
    /* An exact cost for each item is new if it differs by one of so many steps in a doubling. */
    STEPS_PER_DOUBLING = 128,
    CROSSING_ODDS = 8,
    /* Code that compares its input with itself would have no end of them. */
    MOST_WORDS = 300,
    /* A large run's members are so many times apart. */
    LARGE_STEP = 4
};

/* The moves that edit patterns. The others suit only long lists. */
static const char *const pattern_moves[] = {"fill",   "mark",  "vary",   "renew",   "delete",
                                            "clone",  "copy",  "swap",   "step",    "redraw",
                                            "branch", "graft", "rotate", "operand", NULL};

typedef struct hunter {
    qn_hunt_stage *stage;
    const qn_space *space;
    qn_screen screen;
    qn_mutator *mutator;
    qn_edit edit;
    qn_tree edited;
    qn_wire wire;
    QN_VEC(qn_feature) features;
    qn_prober prober;
    size_t varied; /* the kept pattern whose variants are being tried, or QN_ABSENT */

    /* Of this turn. */
    qn_tree pattern;
    size_t parent; /* among the kept, or QN_ABSENT */
    bool is_mutation;
    bool is_probe;
    bool has_new_word;
    double size; /* that it is to be run up to; 0 for the screen's own */
} hunter;

/* Whether this is the check of counts against the clock. */
static bool is_check(const hunter *self) {
    return self->stage->cost != self->stage->subject->cost;
}

static bool take_given(hunter *self, uint64_t nth) {
    if (nth < self->stage->given.len) {
        qn_pattern_complete(self->space, NULL, &self->stage->given.items[nth], &self->edit.rng,
                            &self->pattern);
    }
    return nth < self->stage->given.len;
}

static bool take_symbol(hunter *self, uint64_t nth) {
    return qn_sweep_symbols(self->stage->sweep, nth, &self->edit.rng, &self->pattern);
}

static bool take_cut(hunter *self, uint64_t nth) {
    return qn_sweep_recipes(self->stage->sweep, &self->stage->sweep->cuts, nth, &self->edit.rng,
                            &self->pattern);
}

static bool take_numbers(hunter *self, uint64_t nth) {
    return qn_sweep_recipes(self->stage->sweep, &self->stage->sweep->numbers, nth, &self->edit.rng,
                            &self->pattern);
}

static bool take_pair(hunter *self, uint64_t nth) {
    return qn_sweep_pairs(self->stage->sweep, nth, &self->edit.rng, &self->pattern);
}

static bool take_fresh(hunter *self, uint64_t nth) {
    (void)nth;
    qn_pattern_complete(self->space, self->edit.comparisons, NULL, &self->edit.rng, &self->pattern);
    return true;
}

static bool take_edit(hunter *self, uint64_t nth) {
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

static bool take_probe(hunter *self, uint64_t nth) {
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
static bool take_variant(hunter *self, uint64_t nth) {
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
static bool take_product(hunter *self, uint64_t nth) {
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

static bool take_unrun(hunter *self, uint64_t nth) {
    const size_t index =
        qn_take_unrun(&self->stage->corpus, self->size, is_check(self) || nth % 3 == 2,
                      !is_check(self) && nth % 2 == 0);
    if (index != QN_ABSENT) {
        qn_tree_copy(&self->pattern, qn_kept_tree(&self->stage->corpus, index));
    }
    return index != QN_ABSENT;
}

/* Real code has many small thresholds, and there are too many kept patterns to run them all large.
 */
static bool take_middling(hunter *self, uint64_t nth) {
    self->size = QN_MIDDLING_SIZE;
    if (self->stage->cost->judges_blocks && take_unrun(self, nth)) {
        return true;
    }
    self->size = 0;
    return take_edit(self, nth);
}

static bool take_swept(hunter *self) {
    const uint64_t nth = self->stage->state->swept_large++;
    return take_symbol(self, nth) || take_cut(self, nth - self->stage->sweep->symbols.len);
}

/* What is slow only past a threshold is not steep before it. Blocks still tell that it does
 * something new, so that it is kept. A total may not, so there the sweep has most of the turns. */
static bool take_large(hunter *self, uint64_t nth) {
    self->size = self->stage->most_size;
    const bool prefers_kept =
        self->stage->cost->judges_blocks || nth % 5 < (is_check(self) ? 4 : 2);
    return (prefers_kept && take_unrun(self, nth)) || take_swept(self) || take_fresh(self, nth);
}

typedef struct source {
    bool (*take)(hunter *self, uint64_t nth); /* returns false once it has no more */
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

static double work_of(const qn_hunt_stage *stage) {
    double work = 0;
    for (size_t i = 0; i < QN_COUNT(sources); i++) {
        work += (double)stage->state->spent[i];
    }
    return work;
}

size_t qn_stage_given(const qn_hunt_stage *stage) {
    const size_t taken = stage->state->taken[0];
    return QN_MIN(taken, stage->given.len);
}

/* From the source that is furthest behind its share of the work. Returns that source. */
static size_t propose(hunter *self, bool is_dry[QN_MOST_SOURCES]) {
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
            next = !is_dry[i] && progress < least ? i : next;
            least = !is_dry[i] ? fmin(least, progress) : least;
        }
        if (sources[next].take(self, state->taken[next]++)) {
            return next;
        }
        state->taken[next]--;
        is_dry[next] = true;
    }
}

static void post_pattern(hunter *self, qn_post *post) {
    qn_wire_begin_writing(&self->wire);
    qn_wire_tree(&self->wire, &self->pattern);
    post->len = self->wire.bytes.len <= QN_POSTED_BYTES ? self->wire.bytes.len : 0;
    memcpy(post->bytes, self->wire.bytes.items, post->len);
}

/* Whether the next larger member is cheap enough. If the cost is steep here, that is a known
 * family or window, so the allowance is lower. */
static bool can_afford_more(const qn_screen *screen) {
    const qn_curves *curves = &screen->curves;
    if (curves->count < 2) {
        return true;
    }
    const qn_point *last = qn_last_point(curves);
    const double rise = last->work / last[-1].work;
    const bool is_slow = curves->subject->family_count > 0 && rise > 2 * last->size / last[-1].size;
    return last->work * rise < (is_slow ? qn_light_work : qn_heavy_work);
}

static void run_large(qn_screen *screen, double size) {
    const uint64_t most = qn_turns_for(&screen->curves, size);
    uint64_t n = most;
    while (n / LARGE_STEP >= QN_SCREENED_TURNS) {
        n /= LARGE_STEP;
    }
    for (bool goes_on = qn_screen_between(screen, n / 2, n); goes_on && n < most;) {
        n = n * LARGE_STEP * 2 > most ? most : n * LARGE_STEP;
        goes_on = can_afford_more(screen) && qn_screen_at(screen, n);
    }
}

/* By time, a steep term shows only once it outweighs the rest. */
static void go_on_while_quick(qn_screen *screen) {
    const qn_curves *curves = &screen->curves;
    const uint64_t most = qn_turns_for(curves, INFINITY);
    for (bool goes_on = screen->suspect == NULL && curves->count > 1; goes_on;) {
        const qn_point *last = qn_last_point(curves);
        goes_on = last->work < qn_light_work / 10 && last->n * 2 < most &&
                  qn_screen_at(screen, QN_MIN(last->n * LARGE_STEP, most));
    }
}

static uint64_t niche_of(const qn_tree *pattern) {
    uint64_t least = UINT64_MAX;
    QN_FOR_ITEMS (item, list, pattern) {
        const uint64_t hash = qn_hash_mix(0, (uint64_t)pattern->nodes.items[item].value.integer);
        least = qn_mark_at(pattern, item).times > 0 ? QN_MIN(least, hash) : least;
    }
    return least % NICHES;
}

static void add_feature(hunter *self, qn_feature_kind kind, uint64_t id, double score) {
    *QN_PUSH(&self->features) = (qn_feature){id, score, kind};
}

static void add_new_words(hunter *self) {
    const qn_comparisons *comparisons = self->screen.curves.outcome->comparisons;
    for (uint32_t i = 0; self->is_probe && comparisons != NULL && i < comparisons->recent_count;
         i++) {
        const qn_compared *place = &comparisons->slots[comparisons->recent[i]];
        if (place->new_word != 0 && self->stage->state->words < MOST_WORDS) {
            add_feature(self, QN_FEATURE_STATE, qn_hash_mix(0, place->new_word), 1);
            self->has_new_word = true;
        }
    }
}

/* A pattern is kept if it is the shortest to reach a block, or runs it more often for each item.
 * For a total, it is the costliest of its niche, or a plain one with a new exact cost for each
 * item. */
static bool keep(hunter *self) {
    const qn_curves *curves = &self->screen.curves;
    const size_t last = curves->count - 1;
    const qn_point before = last > 0 ? curves->points[last - 1] : (qn_point){0};
    const double items = fmax(curves->points[last].size - before.size, 1);
    const double per_turn = curves->points[last].size / (double)curves->points[last].n;
    const double brevity =
        1 / (qn_tree_len(&self->pattern) + (curves->lengthens ? 2 * per_turn : 0));
    qn_promise promise = {.excess = -INFINITY};
    self->features.len = 0;
    add_new_words(self);
    QN_FOR_ROWS (row, curves) {
        const double earlier = last > 0 ? qn_cost_at(curves, row, last - 1) : 0;
        const double added = qn_cost_at(curves, row, last) - earlier;
        const bool is_driven = 2 * added >= (double)(curves->points[last].n - before.n);
        if (row->is_block && is_check(self)) {
            continue; /* the hunt has kept what blocks can tell apart */
        }
        if (row->is_block) {
            add_feature(self, QN_FEATURE_BLOCK_REACHED, row->id, brevity);
        }
        if (!is_driven || !isfinite(added) || (!row->is_block && !row->is_judged)) {
            continue;
        }
        const bool is_steep = last > 0 && qn_is_steep(curves, row, last - 1, last);
        promise.is_known |= is_steep;
        promise.driven++;
        /* A small member's time is mostly noise, so the clock goes by its time for each block. */
        const double blocks = fmax(curves->points[last].blocks - before.blocks, items);
        promise.excess =
            fmax(promise.excess, row->id == QN_CLOCK_ROW
                                     ? log1p(added / blocks) / 4
                                     : added / fmax(earlier, 1) * before.size / items - 1);
        /* A known window may hide a cost that goes on, which only a large run can show. */
        if (is_steep && qn_is_levelled(self->stage->known, row->id)) {
            add_feature(self, QN_FEATURE_VISIT,
                        qn_hash_mix(row->id + 1, niche_of(&self->pattern) % (NICHES / 4)), brevity);
        }
        if (row->is_block) {
            add_feature(self, QN_FEATURE_STATE, ~row->id, brevity + ilogb(1 + 4 * added / items));
            continue;
        }
        if (is_steep) {
            continue; /* it is known, and would crowd all others out */
        }
        add_feature(self, QN_FEATURE_VISIT, qn_hash_mix(row->id, niche_of(&self->pattern)),
                    floor(STEPS_PER_DOUBLING / 8.0 * log2(added / items)) + brevity);
        if (row->precision == QN_EXACT && qn_tree_len(&self->pattern) <= qn_plain_pattern_nodes) {
            add_feature(
                self, QN_FEATURE_STATE,
                qn_hash_mix(~row->id, (uint64_t)lround(STEPS_PER_DOUBLING * log2(added / items))),
                brevity);
        }
    }
    return qn_offer_pattern(&self->stage->corpus, &self->pattern, self->features.items,
                            self->features.len, promise);
}

static bool has_overflowed(const qn_subject *subject) {
    bool has = false;
    for (size_t i = 0; i < subject->failures.len; i++) {
        has |= subject->failures.items[i].verdict.cause == QN_CAUSE_STACK_OVERFLOW;
    }
    return has;
}

/* Returns whether it ran at the usual sizes, so that its costs can be compared with those of
 * other patterns. */
static bool screen_pattern(hunter *self) {
    qn_screen *screen = &self->screen;
    const qn_cost_kind *cost = self->stage->cost;
    qn_screen_begin(screen, &self->pattern);
    /* To note comparisons in every case would slow the hunt by a tenth. */
    screen->curves.notes_comparisons = self->is_probe || qn_rng_one_in(&self->edit.rng, 8);
    if (qn_amount_of(self->space, &self->pattern).len > 0) {
        qn_screen_amount(screen);
        return false;
    }
    const bool may_be_deep = (self->size > 0 || cost->is_clocked) && !is_check(self) &&
                             !has_overflowed(self->stage->subject);
    const uintptr_t watch = may_be_deep ? qn_watch_depth() : 0;
    self->size > 0 ? run_large(screen, self->size) : cost->screen(screen);
    if (screen->suspect == NULL && screen->curves.outcome->verdict.kind == QN_VERDICT_PASSED) {
        qn_follow_depth(screen, watch);
    }
    return !(self->size > 0);
}

/* Returns false if the parent must look at the pattern. */
static bool try_pattern(hunter *self, const source *from, qn_post *post, qn_findings *findings) {
    qn_screen *screen = &self->screen;
    const qn_curves *curves = &screen->curves;
    post_pattern(self, post);
    const bool may_be_kept = screen_pattern(self);
    self->edit.comparisons = curves->outcome->comparisons;
    const qn_verdict *verdict = &curves->outcome->verdict;
    const bool is_kept =
        curves->count > 0 && verdict->kind != QN_VERDICT_FAILED && may_be_kept && keep(self);
    if (may_be_kept && from->is_telling && self->stage->cost->is_clocked &&
        verdict->kind == QN_VERDICT_PASSED) {
        go_on_while_quick(screen);
    }
    findings->tally.cases += QN_MAX(curves->count, (size_t)1);
    if (verdict->kind != QN_VERDICT_PASSED && !qn_has_failure(self->stage->subject, verdict) &&
        (curves->count == 0 || !qn_is_discard(verdict->kind)) &&
        qn_findings_judge(findings, curves->outcome, curves->record, curves->input.size)) {
        return false;
    }
    *self->stage->subject->patterns += curves->count > 0 && !is_check(self);
    if (self->is_probe) {
        self->stage->state->words += is_kept && self->has_new_word;
        qn_prober_learn(&self->prober, self->stage->sweep->text, curves->outcome->comparisons,
                        is_kept, &self->edit.rng);
    }
    if (self->is_mutation) {
        qn_mutator_learn(self->mutator, 0, is_kept ? 1 : -1);
    }
    post->is_suspect = screen->suspect != NULL;
    post->work = curves->count > 0 ? qn_last_point(curves)->work : 0;
    return !post->is_suspect;
}

static void hunt(hunter *self, qn_post *post, qn_findings *findings) {
    qn_hunt_stage *stage = self->stage;
    const qn_curves *curves = &self->screen.curves;
    const double idle_ms = qn_core_wait_ms(getpid());
    const double last_ms = qn_roughly_now_ms() + stage->most_ms;
    bool is_dry[QN_MOST_SOURCES] = {false};
    for (double end_ms = last_ms; !stage->state->must_pause && !qn_is_interrupted();) {
        const double now_ms = qn_roughly_now_ms();
        end_ms = now_ms > end_ms ? last_ms + qn_core_wait_ms(getpid()) - idle_ms : end_ms;
        stage->state->has_ended = work_of(stage) >= stage->most_work || now_ms > end_ms;
        if (stage->state->has_ended || now_ms > stage->until_ms) {
            break;
        }
        const double before = curves->spent;
        const size_t from = propose(self, is_dry);
        /* Charged in advance, or else a source whose patterns kill the worker would seem free,
         * and get every turn. */
        stage->state->spent[from] += (uint64_t)qn_work_per_death;
        const bool is_new = self->size > 0 || from == 0 || self->is_probe ||
                            qn_note_tried(&stage->corpus, &self->pattern);
        const bool goes_on = !is_new || try_pattern(self, &sources[from], post, findings);
        const double work = curves->spent - before + qn_work_per_case +
                            qn_work_per_choice * qn_least_count * qn_tree_len(&self->pattern) / 4;
        stage->state->spent[from] +=
            (uint64_t)fmin(work, qn_most_member_work) - (uint64_t)qn_work_per_death;
        if (self->parent != QN_ABSENT) {
            qn_kept_at(&stage->corpus, self->parent)->work += work;
        }
        if (!goes_on) {
            break;
        }
    }
    stage->state->must_pause = true;
}

void qn_run_stage(qn_explorer *stage, const qn_plan *plan, qn_executor *executor,
                  qn_findings *findings) {
    hunter *self = QN_NEW(hunter);
    self->stage = (qn_hunt_stage *)stage;
    qn_subject *subject = self->stage->subject;
    qn_work_meter meter = qn_work_meter_of(subject, self->stage->cost, executor);
    self->space = &subject->space;
    self->screen =
        (qn_screen){.curves = {subject, self->stage->cost, .executor = &meter.stage.executor},
                    .known = self->stage->known,
                    .is_careful = self->stage->is_careful};
    self->edit.tree = &self->edited;
    self->varied = QN_ABSENT;
    self->mutator = qn_mutator_create();
    for (size_t i = 0; qn_move_name(i) != NULL; i++) {
        qn_mutator_weigh(self->mutator, qn_move_name(i),
                         pattern_moves[qn_name_place(pattern_moves, qn_move_name(i))] != NULL);
    }
    hunt(self, &self->stage->state->posts[plan->seed], findings);
    qn_curves_release(&self->screen.curves);
    qn_mutator_destroy(self->mutator);
    qn_edit_release(&self->edit);
    qn_tree_release(&self->edited);
    qn_tree_release(&self->pattern);
    QN_RELEASE(&self->wire.bytes);
    QN_RELEASE(&self->features);
    QN_RELEASE(&self->prober.text);
    free(self);
}
