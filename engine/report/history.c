#include "report/history.h"

#include "mutate/mutator.h"

#include <inttypes.h>
#include <math.h>

enum {
    PARTS = 10
};

static qn_interval part_of(const qn_history *history, size_t first, size_t end) {
    return qn_history_sum(history, history->count * first / PARTS, history->count * end / PARTS);
}

static double acceptance_of(qn_interval interval) {
    return (double)interval.accepted_losses / (double)interval.losses;
}

static const char *advice_for(const qn_history *history, const qn_result *result) {
    const qn_interval whole = part_of(history, 0, PARTS);
    const double recorded_at = (double)history->record_step / (double)whole.last_step;
    if (result->findings.ending != QN_ENDED_BY_BUDGET &&
        result->findings.ending != QN_ENDED_BY_TIME) {
        return NULL;
    }
    if ((double)whole.ties > 0.9 * (double)whole.steps) {
        return "the utility is flat: nearly every step tied. Give one that rewards coming closer";
    }
    if (acceptance_of(part_of(history, PARTS - 1, PARTS)) > 0.3) {
        return "the search never cooled, and wandered to the end. Lower the temperatures, or use "
               "the adaptive schedule";
    }
    if (recorded_at > 0.85) {
        return "the search was still climbing. Give it more steps";
    }
    if (recorded_at < 0.2 && !(acceptance_of(part_of(history, 2, PARTS)) > 0.02) &&
        whole.losses > 0) {
        return "the search froze early. Unless that is the optimum, try restarts or a higher "
               "temperature";
    }
    return NULL;
}

static void add_acceptance(qn_text *text, const qn_history *history) {
    qn_text_add(text, "    worse cases accepted, by tenths of the search:");
    for (size_t part = 0; part < PARTS; part++) {
        const qn_interval interval = part_of(history, part, part + 1);
        qn_text_format(text, interval.losses > 0 ? " %.0f%%" : " -", 100 * acceptance_of(interval));
    }
    qn_text_add(text, "\n");
}

static int compare_earnings(const void *a, const void *b) {
    const qn_earnings *first = *(const qn_earnings *const *)a;
    const qn_earnings *second = *(const qn_earnings *const *)b;
    return first->gains != second->gains ? (first->gains < second->gains ? 1 : -1)
           : first < second              ? -1
                                         : 1;
}

static void add_earnings(qn_text *text, const qn_history *history) {
    const qn_earnings *order[QN_HISTORY_MOVES];
    for (size_t move = 0; move < QN_HISTORY_MOVES; move++) {
        order[move] = &history->moves[move];
    }
    qsort(order, QN_HISTORY_MOVES, sizeof order[0], compare_earnings);
    qn_text_format(text, "    %-10s %10s %8s %8s\n", "move", "tries", "gains", "records");
    uint64_t in_vain = 0;
    for (size_t i = 0; i < QN_HISTORY_MOVES; i++) {
        const size_t move = (size_t)(order[i] - history->moves);
        if (order[i]->gains > 0) {
            qn_text_format(text, "    %-10s %10" PRIu64 " %8" PRIu64 " %8" PRIu64 "\n",
                           move == QN_FRESH_MOVE ? "fresh" : qn_move_name(move), order[i]->tries,
                           order[i]->gains, order[i]->records);
        }
        in_vain += order[i]->gains > 0 ? 0 : order[i]->tries;
    }
    qn_text_format(text, "    %-10s %10" PRIu64 " %8d %8d\n", "the others", in_vain, 0, 0);
}

void qn_text_add_history(qn_text *text, const qn_result *result) {
    const qn_history *history = NULL;
    for (const qn_history *each = result->findings.histories.items;
         each < QN_END(&result->findings.histories); each++) {
        if (history == NULL || part_of(each, 0, PARTS).best > part_of(history, 0, PARTS).best) {
            history = each;
        }
    }
    if (history == NULL) {
        return;
    }
    add_acceptance(text, history);
    add_earnings(text, history);
    qn_text_format(text, "    the best last improved at step %" PRIu64 " of %" PRIu64 "%s\n",
                   history->record_step, part_of(history, 0, PARTS).last_step,
                   result->searches > 1 ? " of its search" : "");
    const char *advice = advice_for(history, result);
    if (advice != NULL) {
        qn_text_format(text, "    advice: %s.\n", advice);
    }
}
