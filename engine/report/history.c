#include "report/history.h"

#include "choice/key_names.h"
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

static const qn_earnings *earnings_of_neighbors(const qn_history *history) {
    size_t move = 0;
    while (strcmp(qn_move_name(move), "neighbor") != 0) {
        move++;
    }
    return &history->moves[move];
}

static bool is_no_better_than_random(const qn_result *result) {
    return result->targets.len > 0 &&
           result->random_best >= result->targets.items[0].record.rating.score;
}

static const char *advice_for(const qn_history *history, const qn_result *result) {
    const qn_interval whole = part_of(history, 0, PARTS);
    const double recorded_at = (double)history->record_step / (double)whole.last_step;
    if (result->findings.ending != QN_ENDED_BY_BUDGET &&
        result->findings.ending != QN_ENDED_BY_TIME) {
        return NULL;
    }
    if (4 * result->findings.tally.outside_domain > result->findings.tally.cases) {
        return "your neighbor often gave what its generator cannot, as the discarded cases above "
               "show. Raise that bound, or have the neighbor keep within it";
    }
    if ((double)whole.ties > 0.9 * (double)whole.steps) {
        return "the utility is flat: nearly every step tied. Give one that rewards coming closer";
    }
    if (2 * result->findings.tally.discards > result->findings.tally.cases &&
        is_no_better_than_random(result)) {
        return "most cases were discarded. Give each bound as QN_ASSUME_LE or its kin, which lead "
               "the search back to valid cases";
    }
    if (is_no_better_than_random(result) && recorded_at < 0.99) {
        return "the search did no better than random cases. Unless that is the optimum, like cases "
               "do not score alike: try a utility that rewards coming closer, a neighbor, or "
               "qn_visit";
    }
    if (earnings_of_neighbors(history)->tries > 0 && earnings_of_neighbors(history)->gains == 0) {
        return "your neighbor never gained. Make its steps smaller, or leave it out";
    }
    if (acceptance_of(part_of(history, PARTS - 1, PARTS)) > 0.3) {
        return "the search never cooled, and wandered to the end. Lower the temperatures, or use "
               "the adaptive schedule";
    }
    if (recorded_at > 0.85) {
        return "the search was still climbing. Give it more steps";
    }
    if (recorded_at < 0.2 && !(acceptance_of(part_of(history, 2, PARTS)) > 0.002) &&
        whole.losses > 0) {
        return "the search froze early. Unless that is the optimum, try restarts or a higher "
               "temperature";
    }
    return NULL;
}

static void add_acceptance(qn_text *text, const qn_history *history) {
    const qn_interval whole = part_of(history, 0, PARTS);
    qn_text_format(text,
                   "    worse cases accepted: %" PRIu64 " of %" PRIu64 "; by tenths of the search:",
                   whole.accepted_losses, whole.losses);
    for (size_t part = 0; part < PARTS; part++) {
        const qn_interval interval = part_of(history, part, part + 1);
        const double percent = 100 * acceptance_of(interval);
        qn_text_format(text,
                       interval.losses == 0 ? " -"
                       : percent < 10       ? " %.2g%%"
                                            : " %.0f%%",
                       percent);
    }
    qn_text_add(text, "\n");
}

/* The geometric mean in each part, of the times that there was any heat. */
static void add_temperatures(qn_text *text, const qn_history *history) {
    qn_text line = {0};
    bool has_any = false;
    for (size_t part = 0; part < PARTS; part++) {
        double logs = 0;
        double count = 0;
        for (size_t i = history->count * part / PARTS; i < history->count * (part + 1) / PARTS;
             i++) {
            const double temperature = history->intervals[i].temperature;
            logs += temperature > 0 ? log(temperature) : 0;
            count += temperature > 0;
        }
        qn_text_format(&line, count > 0 ? " %.2g" : " -", exp(logs / count));
        has_any |= count > 0;
    }
    if (has_any) {
        qn_text_format(text, "    temperatures, by the same tenths:%s\n", line.items);
    }
    QN_RELEASE(&line);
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
        const bool is_yours = order[i] == earnings_of_neighbors(history) && order[i]->tries > 0;
        if (order[i]->gains == 0 && !is_yours) {
            in_vain += order[i]->tries;
            continue;
        }
        qn_text_format(text, "    %-10s %10" PRIu64 " %8" PRIu64 " %8" PRIu64,
                       move == QN_FRESH_MOVE ? "fresh" : qn_move_name(move), order[i]->tries,
                       order[i]->gains, order[i]->records);
        qn_key_name drawn;
        if (is_yours && qn_find_key_name((uint32_t)history->neighbor_key, &drawn)) {
            qn_text_format(text, "  (yours, for %s)", drawn.text);
        }
        qn_text_add(text, "\n");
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
    add_temperatures(text, history);
    add_earnings(text, history);
    qn_text_format(text, "    the best last improved at step %" PRIu64 " of %" PRIu64 "%s\n",
                   history->record_step, part_of(history, 0, PARTS).last_step,
                   result->searches > 1 ? " of its search" : "");
    if (result->targets.len > 0 && !isnan(result->random_best)) {
        qn_rating random = result->targets.items[0].record.rating;
        random.score = result->random_best;
        qn_text_format(text, "    as many random cases reach %s\n",
                       qn_real_numeral(qn_utility_of(&random)).text);
    }
    const char *advice = advice_for(history, result);
    if (advice != NULL) {
        qn_text_format(text, "    advice: %s.\n", advice);
    }
}
