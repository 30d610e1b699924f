#include "feedback/guidance.h"

#include "platform/hooks/hooks.h"
#include "platform/pages.h"

enum {
    TRIES = 8
};

void qn_guidance_begin_case(qn_blocks *blocks, bool notes_comparisons) {
    for (size_t i = 0; i < qn_hooks_.region_count; i++) {
        memset(qn_hooks_.regions[i].counters, 0, qn_hooks_.regions[i].count);
    }
    if (notes_comparisons && blocks->comparisons == NULL) {
        blocks->comparisons = qn_pages_map(sizeof *blocks->comparisons, false);
    }
    blocks->outer_comparisons = qn_counters_.comparisons;
    qn_counters_.comparisons = notes_comparisons ? blocks->comparisons : NULL;
    if (qn_counters_.comparisons != NULL) {
        blocks->comparisons->turn++;
        blocks->comparisons->recent_count = 0;
    }
}

static void add_counters(qn_blocks *blocks, const qn_counter_region *region, qn_outcome *outcome) {
    for (size_t at = 0; at < region->count; at++) {
        uint64_t eight = 1;
        if (at % sizeof eight == 0 && at + sizeof eight <= region->count) {
            memcpy(&eight, region->counters + at, sizeof eight);
        }
        if (eight == 0) {
            at += sizeof eight - 1;
        } else if (region->counters[at] > 0) {
            const uint64_t id = region->places != NULL
                                    ? qn_id_of_block(&blocks->ids, region->places[2 * at] + 1)
                                    : (uint64_t)(region - qn_hooks_.regions + 1) << 33 | at;
            qn_give_block(blocks, id, region->counters[at], outcome);
        }
    }
}

/* Only a case that has news gives the feature, which spares most cases them all. */
static void add_nearness(qn_blocks *blocks, qn_outcome *outcome) {
    qn_comparisons *table = blocks->comparisons;
    for (uint32_t i = 0; i < table->recent_count; i++) {
        qn_compared *place = &table->slots[table->recent[i]];
        for (uint64_t which = 0; place->has_news && which < QN_NEARNESSES; which++) {
            *QN_PUSH(&outcome->features) =
                (qn_feature){qn_hash_mix(qn_id_of_block(&blocks->ids, place->address), ~which),
                             (double)place->nearness[which] / QN_EQUAL_NEARNESS, QN_FEATURE_STATE};
        }
        place->has_news = false;
    }
}

void qn_guidance_end_case(qn_blocks *blocks, qn_outcome *outcome) {
    const bool has_noted = qn_counters_.comparisons != NULL;
    qn_counters_.comparisons = blocks->outer_comparisons;
    outcome->comparisons = blocks->comparisons;
    outcome->has_counters = qn_hooks_.region_count > 0;
    if (blocks->profile == NULL && (blocks->wants_coverage || blocks->wants_counts)) {
        for (size_t i = 0; i < qn_hooks_.region_count; i++) {
            add_counters(blocks, &qn_hooks_.regions[i], outcome);
        }
    }
    if (has_noted && blocks->wants_coverage && !blocks->is_profiled) {
        add_nearness(blocks, outcome);
    }
}

const qn_compared *qn_pick_compared(const qn_comparisons *comparisons, qn_rng *rng) {
    const bool is_recent = comparisons->recent_count > 0 && !qn_rng_one_in(rng, 4);
    const uint16_t *slots = is_recent ? comparisons->recent : comparisons->all;
    const uint32_t count = is_recent ? comparisons->recent_count : comparisons->count;
    const bool must_be_open = qn_rng_one_in(rng, 2);
    const qn_compared *picked = NULL;
    for (int tries = 0; tries < TRIES && count > 0; tries++) {
        const qn_compared *place = &comparisons->slots[slots[qn_rng_below(rng, count)]];
        picked = place->lens[1] > 0 || place->lens[0] > 0 ? place : picked;
        if (picked != NULL && !(must_be_open && picked->has_matched)) {
            break;
        }
    }
    return picked;
}

/* The bytes of an integer, the lowest first, if they are all text. */
static size_t spell_integer(uint64_t integer, char word[QN_OPERAND_BYTES]) {
    size_t len = 0;
    for (; integer != 0; integer >>= 8) {
        word[len++] = (char)(uint8_t)integer;
    }
    return qn_is_plain_text(word, len) ? len : 0;
}

size_t qn_pick_compared_word(const qn_comparisons *comparisons, qn_rng *rng,
                             char word[QN_OPERAND_BYTES]) {
    size_t len = 0;
    for (int tries = 0; tries < TRIES && len == 0; tries++) {
        const qn_compared *place = qn_pick_compared(comparisons, rng);
        if (place != NULL && place->kind == QN_COMPARED_BYTES) {
            /* Most callers put the constant second. */
            const bool side = place->is_constant || !qn_rng_one_in(rng, 3);
            len = place->lens[side];
            memcpy(word, place->operands[side].bytes, len);
        } else if (place != NULL && place->is_constant) {
            len = spell_integer(place->operands[1].integer, word);
        }
    }
    return len;
}
