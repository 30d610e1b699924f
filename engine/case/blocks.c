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
    is_traced ? qn_visit_callers(blocks, qn_add_caller_line, &lines)
              : qn_text_add_hottest(&lines, blocks);
    print_lines(printed, is_traced ? QN_TOKEN_CALLER : QN_TOKEN_HOTTEST, &lines);
}

void qn_give_samples(qn_blocks *blocks, qn_outcome *outcome, qn_printed *printed) {
    qn_text lines = {0};
    qn_take_samples(blocks, outcome, printed != NULL ? &lines : NULL);
    print_lines(printed, QN_TOKEN_CALLER, &lines);
}

void qn_give_told(qn_running *run, const qn_told *told, bool wants_coverage) {
    qn_outcome *outcome = run->outcome;
    const qn_input *input = run->input;
    const bool is_profiled = input->profiling == QN_PROFILE_COUNTS;
    const qn_blocks blocks = {.wants_coverage = wants_coverage || input->is_guided,
                              .wants_counts = is_profiled,
                              .is_profiled = is_profiled,
                              .brevity = qn_brevity_of(run)};
    outcome->blocks = outcome->metered_blocks = told->total;
    outcome->metered_ns = told->cpu_ns;
    outcome->work_per_block = told->work_per_count;
    outcome->overhead = told->overhead;
    uint64_t place = input->traced;
    double most = 0;
    for (const qn_told_count *each = told->samples.items; each < QN_END(&told->samples); each++) {
        const double own = qn_add_samples(outcome, each->id | QN_COUNT_OF_BLOCK, each->count);
        place = own > most ? each->id : place;
        most = QN_MAX(most, own);
    }
    for (size_t i = 0; i < told->counts.len && input->profiling != QN_PROFILE_SAMPLES; i++) {
        qn_give_block(&blocks, told->counts.items[i].id, (uint64_t)told->counts.items[i].count,
                      outcome);
    }
    qn_text lines = {0};
    outcome->traced_caller =
        place != 0 ? qn_visit_told_callers(place, told, qn_add_caller_line, &lines) : 0;
    if (run->printed != NULL) {
        print_lines(run->printed, QN_TOKEN_CALLER, &lines);
    }
    QN_RELEASE(&lines);
}
