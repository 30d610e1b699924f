#include "search/history.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

qn_interval qn_history_sum(const qn_history *history, size_t first, size_t end) {
    qn_interval sum = {0};
    for (const qn_interval *interval = history->intervals + first;
         interval < history->intervals + end; interval++) {
        const qn_interval earlier = sum;
        sum = *interval;
        sum.steps += earlier.steps;
        sum.losses += earlier.losses;
        sum.accepted_losses += earlier.accepted_losses;
        sum.ties += earlier.ties;
    }
    return sum;
}

static qn_interval *open_interval(qn_history *history) {
    if (history->count > 0 &&
        history->intervals[history->count - 1].steps <= history->interval_steps) {
        return &history->intervals[history->count - 1];
    }
    if (history->count == QN_HISTORY_INTERVALS) {
        history->count /= 2;
        history->interval_steps = 2 * history->interval_steps + 1;
        for (size_t i = 0; i < history->count; i++) {
            history->intervals[i] = qn_history_sum(history, 2 * i, 2 * i + 2);
        }
    }
    history->intervals[history->count] = (qn_interval){0};
    return &history->intervals[history->count++];
}

void qn_history_add(qn_history *history, const qn_step_taken *taken) {
    qn_interval *interval = open_interval(history);
    const bool is_loss = taken->score < taken->before && isfinite(taken->before - taken->score) &&
                         taken->move != QN_FRESH_MOVE;
    interval->last_step = taken->step;
    interval->steps++;
    interval->losses += is_loss;
    interval->accepted_losses += is_loss && taken->is_accepted;
    interval->ties += taken->score == (isnan(taken->before) ? taken->best : taken->before);
    interval->score = taken->score;
    interval->best = taken->best;
    interval->temperature = taken->temperature;
    history->loss_logs += is_loss ? log(taken->before - taken->score) : 0;
    history->record_step = taken->is_record ? taken->step : history->record_step;
    if (taken->move < QN_HISTORY_MOVES) {
        qn_earnings *earnings = &history->moves[taken->move];
        earnings->tries++;
        earnings->gains += taken->score > taken->before || taken->is_record;
        earnings->records += taken->is_record;
    }
}

/* A case with no utility, or what a strategy does not have, is an empty field. */
static void add_number(qn_text *row, double score, double sign) {
    qn_text_format(row, ",%s",
                   isnan(score) || score == -INFINITY ? ""
                                                      : qn_real_numeral(sign * score + 0.0).text);
}

/* A spreadsheet would run a field that begins as a formula does. */
static void add_text(qn_text *row, const char *text) {
    const bool is_formula = text[0] != '\0' && strchr("=+-@", text[0]) != NULL;
    const bool is_quoted = strpbrk(text, ",\"") != NULL;
    qn_text printable = {0};
    qn_text_add_printable(&printable, text);
    qn_text_format(row, ",%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
    for (size_t i = 0; i < printable.len; i++) {
        qn_text_add_bytes(row, "\"", printable.items[i] == '"');
        qn_text_add_bytes(row, &printable.items[i], 1);
    }
    qn_text_add(row, is_quoted ? "\"" : "");
    QN_RELEASE(&printable);
}

bool qn_trace_add(const qn_trace *trace, const qn_step_taken *taken, const char *label,
                  bool minimized, qn_text *scratch) {
    const double sign = minimized ? -1 : 1;
    qn_text_truncate(scratch, 0);
    qn_text_format(scratch, "%" PRIu64, taken->step);
    add_number(scratch, taken->score, sign);
    add_number(scratch, taken->current, sign);
    add_number(scratch, taken->best, sign);
    add_number(scratch, taken->temperature, 1);
    qn_text_format(scratch, ",%d,%s", taken->is_accepted, taken->what);
    add_text(scratch, trace->property);
    qn_text_format(scratch, ",%" PRIu64, trace->search + 1);
    add_text(scratch, label);
    qn_text_add(scratch, "\n");
    return write(trace->descriptor, scratch->items, scratch->len) == (ssize_t)scratch->len;
}
