/* Which patterns a hunt keeps: those that show a feature which no kept one does as well. */
#include "growth/hunter.h"

#include "feedback/blocks.h"
#include "growth/limits.h"

#include <math.h>

enum {
    /* For a total, the costliest patterns are kept in so many niches. */
    NICHES = 64,
    /* An exact cost for each item is new if it differs by one of so many steps in a doubling. */
    STEPS_PER_DOUBLING = 128,
    /* Of the words that probes learn. Code that compares its input with itself has no end of them.
     */
    MOST_WORDS = 300
};

static uint64_t niche_of(const qn_tree *pattern) {
    uint64_t least = UINT64_MAX;
    QN_FOR_ITEMS (item, list, pattern) {
        const uint64_t hash = qn_hash_mix(0, (uint64_t)pattern->nodes.items[item].value.integer);
        least = qn_mark_at(pattern, item).times > 0 ? QN_MIN(least, hash) : least;
    }
    return least % NICHES;
}

static void add_feature(qn_hunter *self, qn_feature_kind kind, uint64_t id, double score) {
    *QN_PUSH(&self->features) = (qn_feature){id, score, kind};
}

static void add_new_words(qn_hunter *self) {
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
bool qn_keep_if_novel(qn_hunter *self) {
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
        if (row->is_block && qn_is_check(self)) {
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
