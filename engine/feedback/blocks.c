#include "feedback/blocks.h"

#include "platform/clock.h"
#include "platform/hooks/hooks.h"
#include "platform/pages.h"
#include "platform/sampler.h"
#include "platform/stack.h"

#include <inttypes.h>

enum {
    HOTTEST_PLACES = 3,
    /* One line has several blocks, so more than that are looked at. */
    HOTTEST_BLOCKS = 8,
    MOST_CALLERS = 4,
    /* Of a call stack that is taken here, so many frames may be gone when the case runs. */
    OWN_FRAMES = 3
};

bool qn_counts_blocks(void) {
    return qn_hooks_.counts_blocks();
}

bool qn_blocks_prepare(qn_blocks *blocks) {
    if (blocks->profile == NULL && qn_counts_blocks()) {
        blocks->profile = qn_pages_map(sizeof *blocks->profile, false);
    }
    return blocks->profile != NULL;
}

void qn_blocks_init(qn_blocks *blocks) {
    qn_blocks_prepare(blocks);
    blocks->places.has_folders = true;
}

void qn_blocks_release(qn_blocks *blocks) {
    qn_pages_unmap(blocks->profile, sizeof *blocks->profile);
    qn_pages_unmap(blocks->comparisons, sizeof *blocks->comparisons);
    QN_RELEASE(&blocks->ids.seen);
    qn_places_release(&blocks->places);
}

bool qn_has_coverage(void) {
    return qn_counts_blocks() || qn_hooks_.region_count > 0;
}

void qn_give_block(const qn_blocks *blocks, uint64_t id, uint64_t runs, qn_outcome *outcome) {
    static const uint64_t most_telling_runs = 128;
    if (blocks->wants_coverage && !blocks->is_profiled) {
        *QN_PUSH(&outcome->features) = (qn_feature){id, blocks->brevity, QN_FEATURE_BLOCK_REACHED};
        /* Some code is reached only after a loop has run a number of times. */
        if (runs > 1) {
            *QN_PUSH(&outcome->features) = (qn_feature){
                qn_hash_mix(id, (uint64_t)__builtin_clzll(QN_MIN(runs, most_telling_runs))),
                blocks->brevity, QN_FEATURE_STATE};
        }
    }
    if (blocks->wants_counts) {
        *QN_PUSH(&outcome->features) =
            (qn_feature){id | QN_COUNT_OF_BLOCK, (double)(int64_t)runs, QN_FEATURE_BLOCK_COUNT};
    }
}

void qn_blocks_begin_case(qn_blocks *blocks, uint64_t traced, bool is_timed) {
    qn_profile *profile = blocks->profile;
    qn_profile_clear(profile);
    profile->is_metered = false;
    profile->traced = 0;
    if (traced != 0) {
        profile->traced = qn_address_of_block(traced);
        /* This also keeps what the first call allocates away from the meters. */
        blocks->outer_frames = qn_call_stack(profile->stack.frames, QN_TRACED_FRAMES);
    }
    profile->counts_libc = blocks->is_profiled;
    profile->weighs_libc = blocks->weighs_libc;
    profile->libc_bytes = profile->metered_blocks = 0;
    blocks->blocks_before = qn_counters_.blocks;
    blocks->outer_case_profile = qn_counters_.case_profile;
    blocks->outer_profile = qn_counters_.profile;
    profile->is_timed = is_timed;
    profile->metered_ns = 0;
    blocks->cpu_ns_before = is_timed ? qn_all_cpu_ns() : 0;
    qn_counters_.profile = qn_counters_.case_profile = profile;
}

/* A recursion's own calls are passed over. */
static uint64_t caller_of_traced(qn_blocks *blocks) {
    const qn_profile *profile = blocks->profile;
    const void *function = NULL;
    for (int i = 0; i < profile->stack.count; i++) {
        void *returns_to = profile->stack.frames[i];
        if ((uintptr_t)returns_to == profile->traced) {
            function = _Unwind_FindEnclosingFunction(returns_to);
        } else if (function != NULL && function != _Unwind_FindEnclosingFunction(returns_to)) {
            return qn_id_of_block(&blocks->ids, (uintptr_t)returns_to);
        }
    }
    return 0;
}

void qn_blocks_end_case(qn_blocks *blocks, qn_outcome *outcome) {
    if (qn_counters_.case_profile != blocks->profile) {
        return; /* the case itself has loaded the code, and the next one will count */
    }
    qn_counters_.case_profile = blocks->outer_case_profile;
    qn_counters_.profile = blocks->outer_profile;
    outcome->blocks = (double)(qn_counters_.blocks - blocks->blocks_before) +
                      (double)blocks->profile->libc_bytes / QN_LIBC_BYTES_PER_BLOCK;
    outcome->metered_blocks = (double)blocks->profile->metered_blocks;
    const qn_profile *profile = blocks->profile;
    outcome->metered_ns = (double)(profile->is_metered || !profile->is_timed
                                       ? profile->metered_ns
                                       : qn_all_cpu_ns() - blocks->cpu_ns_before);
    outcome->traced_caller = caller_of_traced(blocks);
    const uint32_t given = blocks->wants_coverage || blocks->wants_counts ? profile->used : 0;
    for (uint32_t i = 0; i < given; i++) {
        const qn_block *block = &profile->slots[profile->order[i]];
        qn_give_block(blocks, qn_id_of_block(&blocks->ids, block->address), block->count, outcome);
    }
}

/* Of the blocks that ran more than once, the hottest first. Returns how many it gave. */
static size_t find_hottest(const qn_profile *profile, qn_block hottest[HOTTEST_BLOCKS + 1]) {
    size_t count = 0;
    for (uint32_t i = 0; i < profile->used; i++) {
        const qn_block block = profile->slots[profile->order[i]];
        size_t at = count;
        for (; at > 0 && hottest[at - 1].count < block.count; at--) {
            hottest[at] = hottest[at - 1];
        }
        hottest[at] = block;
        count += block.count > 1 && count < HOTTEST_BLOCKS;
    }
    return count;
}

void qn_text_add_hottest(qn_text *lines, qn_blocks *blocks) {
    if (!blocks->profile->is_metered && !blocks->wants_coverage && !blocks->wants_counts) {
        return;
    }
    qn_block hottest[HOTTEST_BLOCKS + 1];
    uint64_t ids[HOTTEST_BLOCKS];
    const size_t count = find_hottest(blocks->profile, hottest);
    for (size_t i = 0; i < count; i++) {
        ids[i] = qn_id_of_block(&blocks->ids, hottest[i].address);
        qn_places_want(&blocks->places, ids[i]);
    }
    for (size_t i = 0, added = 0; i < count && added < HOTTEST_PLACES; i++) {
        const char *place = qn_place_of_block(&blocks->places, ids[i]);
        if (strstr(qn_text_string(lines), place) == NULL) {
            qn_text_format(lines, "%s ran %" PRIu64 " times\n", place, hottest[i].count);
            added++;
        }
    }
}

typedef struct call_chain {
    void (*visit)(void *context, const qn_symbol *caller);
    void *context;
    qn_index seen; /* the functions so far, which a recursion repeats */
    bool is_whole;
} call_chain;

static void extend_chain(void *context, size_t index, size_t depth, const qn_symbol *symbol) {
    call_chain *chain = context;
    chain->is_whole |= symbol->calls_bodies || chain->seen.len > MOST_CALLERS;
    if (chain->is_whole || !symbol->is_named) {
        return;
    }
    if (++*qn_index_count(&chain->seen, qn_hash_string(symbol->function)) == 1 &&
        index + depth > 0) {
        chain->visit(chain->context, symbol);
    }
    chain->is_whole = symbol->function[0] == '\0'; /* the property's body */
}

void qn_add_caller_line(void *lines, const qn_symbol *caller) {
    qn_text_add_place(lines, caller, false);
    qn_text_add(lines, "\n");
}

static void visit_chain(call_chain chain, const uintptr_t *calls, size_t count) {
    qn_visit_symbols(calls, count, extend_chain, &chain);
    qn_index_release(&chain.seen);
}

void qn_visit_callers(qn_blocks *blocks, void (*visit)(void *context, const qn_symbol *caller),
                      void *context) {
    const qn_profile *profile = blocks->profile;
    uintptr_t calls[QN_TRACED_FRAMES];
    size_t count = 0;
    /* Naming the frames round the case, which are in other libraries, would be slow. */
    const int frames = profile->stack.count < QN_TRACED_FRAMES
                           ? profile->stack.count - blocks->outer_frames + OWN_FRAMES
                           : QN_TRACED_FRAMES;
    for (int i = 0; i < QN_MIN(frames, profile->stack.count); i++) {
        const uintptr_t returns_to = (uintptr_t)profile->stack.frames[i];
        if (count > 0 || returns_to == profile->traced) {
            calls[count++] = returns_to - 1;
        }
    }
    visit_chain((call_chain){.visit = visit, .context = context}, calls, count);
}

uint64_t qn_visit_told_callers(uint64_t place, const qn_told *told,
                               void (*visit)(void *context, const qn_symbol *caller),
                               void *context) {
    call_chain chain = {.visit = visit, .context = context};
    uint64_t nearest = 0;
    for (size_t i = 0; i <= told->callers.len; i++) {
        const uint64_t id = i > 0 ? told->callers.items[i - 1] : place;
        qn_symbol symbol;
        if (qn_find_told_place(id, &symbol)) {
            extend_chain(&chain, i, 0, &symbol);
        }
        nearest = nearest == 0 && chain.seen.len > 1 ? id : nearest;
    }
    qn_index_release(&chain.seen);
    return nearest;
}

double qn_add_samples(qn_outcome *outcome, uint64_t id, double count) {
    qn_feature *region = outcome->features.items;
    while (region < QN_END(&outcome->features) && qn_region_of(region->id) != qn_region_of(id)) {
        region++;
    }
    if (region == QN_END(&outcome->features)) {
        region = QN_PUSH(&outcome->features);
        *region = (qn_feature){id, 0, QN_FEATURE_BLOCK_COUNT};
    }
    return region->score += count;
}

void qn_take_samples(qn_blocks *blocks, qn_outcome *outcome, qn_text *callers) {
    size_t count = 0;
    const qn_stack_sample *samples = qn_sampler_stop(&count);
    const qn_stack_sample *commonest = NULL;
    double most = 0;
    outcome->features.len = 0;
    for (const qn_stack_sample *sample = samples; sample < samples + count; sample++) {
        const uint64_t id = qn_id_of_block(&blocks->ids, sample->frames[0]) | QN_COUNT_OF_BLOCK;
        const double in_region = qn_add_samples(outcome, id, 1);
        commonest = in_region > most ? sample : commonest;
        most = QN_MAX(most, in_region);
    }
    if (callers != NULL && commonest != NULL) {
        qn_stack_sample calls = *commonest;
        for (size_t i = 0; i < calls.count; i++) {
            calls.frames[i]--;
        }
        visit_chain((call_chain){.visit = qn_add_caller_line, .context = callers}, calls.frames,
                    calls.count);
    }
}
