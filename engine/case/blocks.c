#include "case/blocks.h"

#include "case/running.h"
#include "platform/pages.h"
#include "platform/sanitizers.h"
#include "platform/symbols.h"

#include <quench/meter.h>

#include <inttypes.h>

enum {
    HOTTEST_PLACES = 3,
    /* One line has several blocks, so more than that are looked at. */
    HOTTEST_BLOCKS = 8
};

static void set_goal(const char *function, qn_block_goal goal) {
    qn_running *run = qn_running_for(function);
    if (run == NULL) {
        return;
    }
    if (run->blocks.profile == NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s: %s", function,
                    qn_why_unavailable(qn_missing_reading(QN_NO_BLOCKS)));
    }
    run->blocks.goal = QN_MAX(run->blocks.goal, goal);
}

void qn_maximize_coverage(void) {
    set_goal("qn_maximize_coverage", QN_BLOCKS_REACHED);
}

void qn_maximize_hot_spots(void) {
    set_goal("qn_maximize_hot_spots", QN_BLOCKS_REPEATED);
}

void qn_blocks_init(qn_blocks *blocks) {
    if (__sanitizer_cov_trace_pc != NULL) {
        blocks->profile = qn_pages_map(sizeof *blocks->profile, false);
    }
}

void qn_blocks_release(qn_blocks *blocks) {
    qn_pages_unmap(blocks->profile, sizeof *blocks->profile);
    qn_index_release(&blocks->name_places);
    QN_RELEASE(&blocks->names);
}

void qn_blocks_begin_case(qn_blocks *blocks) {
    qn_profile *profile = blocks->profile;
    while (profile->used > 0) {
        profile->blocks[profile->slots[--profile->used]] = (qn_block){0};
    }
    profile->is_metered = false;
    blocks->goal = QN_BLOCKS_IGNORED;
    qn_counters_.profile = profile;
}

static const char *name_of(qn_blocks *blocks, uintptr_t address) {
    size_t *place = qn_index_at(&blocks->name_places, address);
    if (*place == QN_ABSENT) {
        *place = blocks->names.len;
        qn_symbol symbol = qn_symbol_at(address - 1);
        qn_text_add(&blocks->names, symbol.function[0] != '\0' ? symbol.function
                                    : symbol.is_named          ? "the property"
                                                               : "code");
        if (symbol.line > 0) {
            qn_text_format(&blocks->names, " at %s:%d", symbol.file, symbol.line);
        } else {
            qn_text_format(&blocks->names, " at offset 0x%" PRIxPTR, symbol.offset);
        }
        qn_text_add_bytes(&blocks->names, "", 1);
    }
    return blocks->names.items + *place;
}

/* Takes the block's count away. */
static qn_block take_hottest(qn_profile *profile) {
    qn_block *hottest = &profile->blocks[profile->slots[0]];
    for (uint32_t i = 1; i < profile->used; i++) {
        qn_block *block = &profile->blocks[profile->slots[i]];
        hottest = block->count > hottest->count ? block : hottest;
    }
    const qn_block taken = *hottest;
    hottest->count = 0;
    return taken;
}

static void show_hottest(qn_blocks *blocks, qn_printed *printed) {
    qn_text lines = {0};
    size_t places = 0;
    for (uint32_t i = 0;
         i < QN_MIN(blocks->profile->used, (uint32_t)HOTTEST_BLOCKS) && places < HOTTEST_PLACES;
         i++) {
        const qn_block block = take_hottest(blocks->profile);
        const char *name = block.count > 1 ? name_of(blocks, block.address) : "";
        if (strstr(qn_text_string(&lines), name) == NULL) {
            qn_text_format(&lines, "%s%s ran %" PRIu64 " times",
                           places++ == 0 ? "hottest: " : "\n         ", name, block.count);
        }
    }
    if (places > 0) {
        qn_print_token(printed, QN_TOKEN_NOTE, lines.items);
    }
    QN_RELEASE(&lines);
}

void qn_blocks_end_case(qn_blocks *blocks, qn_outcome *outcome, qn_printed *printed) {
    const qn_profile *profile = blocks->profile;
    qn_counters_.profile = NULL;
    if (blocks->goal != QN_BLOCKS_IGNORED) {
        const uint32_t label = (uint32_t)outcome->labels.len;
        qn_text_add_bytes(&outcome->labels, QN_BLOCK_LABEL, sizeof QN_BLOCK_LABEL);
        for (uint32_t i = 0; i < profile->used; i++) {
            const qn_block *block = &profile->blocks[profile->slots[i]];
            *QN_PUSH(&outcome->targets) =
                (qn_target){.id = qn_hash_mix(0, block->address),
                            .score = blocks->goal == QN_BLOCKS_REPEATED ? (double)block->count : 1,
                            .label = label};
        }
    }
    if (printed != NULL && (profile->is_metered || blocks->goal != QN_BLOCKS_IGNORED)) {
        show_hottest(blocks, printed);
    }
}
