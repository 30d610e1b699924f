/* quench/meter.h: the targets for code that is built to count blocks. */
#include "case/blocks.h"

#include "case/running.h"

#include <quench/meter.h>

/* NULL outside a case. */
static qn_blocks *blocks_for(const char *function, bool needs_counts) {
    qn_running *run = qn_running_for(function);
    if (run != NULL && !qn_blocks_prepare(&run->blocks) && (needs_counts || !qn_has_coverage())) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s: %s", function,
                    qn_why_unavailable(qn_missing_reading(QN_NO_BLOCKS)));
    }
    return run != NULL ? &run->blocks : NULL;
}

void qn_maximize_coverage(void) {
    qn_blocks *blocks = blocks_for("qn_maximize_coverage", false);
    if (blocks != NULL) {
        blocks->wants_coverage = true;
    }
}

void qn_maximize_hot_spots(void) {
    qn_blocks *blocks = blocks_for("qn_maximize_hot_spots", true);
    if (blocks != NULL) {
        blocks->wants_counts = true;
    }
}

/* Releases the lines. */
static void print_lines(qn_printed *printed, qn_token_kind kind, qn_text *lines) {
    for (size_t at = 0, len = 0; at < lines->len; at += len + 1) {
        len = strcspn(lines->items + at, "\n");
        qn_print_bytes(printed, kind, lines->items + at, len);
    }
    QN_RELEASE(lines);
}

void qn_print_blocks(qn_printed *printed, qn_blocks *blocks) {
    if (printed == NULL) {
        return;
    }
    qn_text lines = {0};
    const bool is_traced = blocks->profile->traced != 0;
    (is_traced ? qn_text_add_callers : qn_text_add_hottest)(&lines, blocks);
    print_lines(printed, is_traced ? QN_TOKEN_CALLER : QN_TOKEN_HOTTEST, &lines);
}

void qn_give_samples(qn_blocks *blocks, qn_outcome *outcome, qn_printed *printed) {
    qn_text lines = {0};
    qn_take_samples(blocks, outcome, printed != NULL ? &lines : NULL);
    print_lines(printed, QN_TOKEN_CALLER, &lines);
}
