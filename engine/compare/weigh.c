/* How much costlier one input has become, and whether that is a regression or new work. */
#include "compare/pair.h"

#include "platform/clock.h"

enum {
    SEARCHING_READINGS = 5,
    READING_MS = 1000,
    /* An input's cost for each byte is taken between these sizes. */
    LEAST_BYTES = 256,
    MOST_LINEAR_BYTES = 1100,
    /* A sample is repeated up to this size, to be timed. */
    TIMED_SAMPLE_BYTES = 8192,
    /* By time, leads are told apart by a byte of theirs. */
    TIMED_NICHES = 3
};

/* No ratio is taken over less than this: in blocks, or in any other unit. */
static const double least_blocks = 2000;
static const double least_cost = 5e4;
/* A lead has a ratio of at least this, and a better one this much more. */
static const double least_ratio = 1.15;
static const double least_progress = 1.05;
/* A part of an input that adds less than this share to a count, or to a time, was not read. */
static const double unread_shares[] = {0.01, 0.1};

/* The clock cannot tell which code ran. So the old version is taken to have skipped an input whose
 * bytes cost it less than this share of what a sample's do. */
static const double skipping_share = 0.25;

typedef struct reading {
    qn_estimate costs[QN_SIDES];
} reading;

/* The sides take turns, so that a machine's drift hits both. The errors are the medians'. */
static bool take_reading(qn_version_pair *pair, const void *input, size_t len, size_t most,
                         reading *taken) {
    double costs[QN_SIDES][QN_MOST_READINGS];
    const double end_ms = qn_now_ms() + READING_MS;
    size_t count = 0;
    for (; count < (qn_pair_counts(pair) ? 1 : most) &&
           (count < SEARCHING_READINGS || qn_now_ms() < end_ms);
         count++) {
        double both[QN_SIDES];
        if (!qn_pair_measure(pair, input, len, both)) {
            return false;
        }
        costs[QN_OLD][count] = both[QN_OLD];
        costs[QN_NEW_SIDE][count] = both[QN_NEW_SIDE];
    }
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        taken->costs[side] = qn_estimate_of(costs[side], count);
        taken->costs[side].error *= sqrt(M_PI / 2 / (double)count);
    }
    return true;
}

static double least_of(const qn_version_pair *pair) {
    return qn_pair_counts(pair) ? least_blocks : fmax(least_cost, pair->empty_costs[QN_OLD]);
}

static double gain_of(const qn_function_costs *function, qn_side side) {
    return (function->own[side] - function->fixed[side]) -
           (function->own[!side] - function->fixed[!side]);
}

/* It finds out once, and leaves the functions as they are. */
static bool old_ran_caller(qn_version_pair *pair, size_t nth, const void *input, size_t len) {
    if (pair->functions.items[nth].caller == QN_ABSENT) {
        const uint64_t place = pair->functions.items[nth].hottest[QN_NEW_SIDE].id;
        const qn_told *told =
            &qn_pair_ask(pair, QN_NEW_SIDE, &(qn_question){input, len, place, QN_PROFILE_NOTHING})
                 ->told;
        size_t caller = nth;
        for (size_t i = 0; i < told->callers.len && caller == nth; i++) {
            caller = qn_function_at(pair, told->callers.items[i]);
        }
        pair->functions.items[nth].caller = caller;
    }
    const size_t caller = pair->functions.items[nth].caller;
    return caller == nth || pair->functions.items[caller].own[QN_OLD] > 0;
}

/* Names the functions that shifted most. Returns what was gained where the threshold applies. */
static double share_out(qn_version_pair *pair, const void *input, size_t len, bool is_all_new,
                        qn_weighing *weight) {
    double most[QN_SHIFTS] = {0};
    double comparable = 0;
    for (size_t i = 0; i < pair->running.len; i++) {
        const size_t nth = pair->running.items[i];
        const double gain = gain_of(&pair->functions.items[nth], QN_NEW_SIDE);
        const qn_shift shift = gain <= 0 ? QN_FASTER
                               : !is_all_new && (pair->functions.items[nth].own[QN_OLD] > 0 ||
                                                 old_ran_caller(pair, nth, input, len))
                                   ? QN_SLOWER
                                   : QN_NEW_WORK;
        const qn_function_costs *function = &pair->functions.items[nth];
        comparable += shift == QN_SLOWER ? gain : 0;
        if (fabs(gain) > most[shift]) {
            most[shift] = fabs(gain);
            weight->functions[shift] = function->key;
            weight->places[shift] = function->hottest[shift != QN_FASTER].id;
        }
    }
    return comparable;
}

static bool take_fixed_costs(qn_version_pair *pair, const void *input, size_t len, size_t readings,
                             reading *fixed) {
    const bool is_taken = take_reading(pair, input, QN_MIN(len, (size_t)1), readings, fixed);
    for (qn_function_costs *each = pair->functions.items; each < QN_END(&pair->functions); each++) {
        memcpy(each->fixed, each->own, sizeof each->fixed);
    }
    return is_taken;
}

/* The fixed cost is that of the input's first byte. */
static qn_weighing weigh_as(qn_version_pair *pair, const void *input, size_t len, size_t readings,
                            bool is_all_new) {
    qn_weighing weight = {0};
    reading fixed;
    reading whole;
    if (!take_fixed_costs(pair, input, len, readings, &fixed) ||
        !take_reading(pair, input, len, readings, &whole)) {
        return weight;
    }
    is_all_new |=
        pair->sides[QN_OLD]->reply.is_rejected && !pair->sides[QN_NEW_SIDE]->reply.is_rejected;
    qn_estimate added[QN_SIDES];
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        weight.costs[side] = whole.costs[side].value;
        added[side] = (qn_estimate){whole.costs[side].value - fixed.costs[side].value,
                                    hypot(whole.costs[side].error, fixed.costs[side].error)};
    }
    is_all_new |= added[QN_OLD].value < skipping_share * pair->sample_byte * (double)len &&
                  pair->sample_byte > 0;
    const double gain = qn_least_rise(added[QN_OLD], added[QN_NEW_SIDE]);
    const double old_cost = fmax(added[QN_OLD].value, least_of(pair));
    const double comparable = qn_pair_counts(pair)
                                  ? fmin(share_out(pair, input, len, is_all_new, &weight), gain)
                              : is_all_new ? 0
                                           : gain;
    weight.scores[QN_SLOWER] = 1 + comparable / old_cost;
    weight.scores[QN_NEW_WORK] =
        gain - comparable >= pair->threshold * old_cost && gain > comparable
            ? added[QN_NEW_SIDE].value / fmax((double)len, LEAST_BYTES)
            : 0;
    weight.scores[QN_FASTER] = 1 + qn_least_rise(added[QN_NEW_SIDE], added[QN_OLD]) /
                                       fmax(added[QN_NEW_SIDE].value, least_of(pair));
    weight.ratios[0] = 1 + gain / old_cost;
    weight.ratios[1] =
        weight.ratios[0] + 2 * qn_margin_between(added[QN_OLD], added[QN_NEW_SIDE]) / old_cost;
    return weight;
}

/* A time is the least of a few. */
static double old_cost_of(qn_version_pair *pair, const void *input, size_t len) {
    double cost = INFINITY;
    for (int run = 0; run < (qn_pair_counts(pair) ? 1 : SEARCHING_READINGS); run++) {
        const qn_reply *reply =
            qn_pair_ask(pair, QN_OLD, &(qn_question){.input = input, .len = len});
        cost = reply->verdict.kind == QN_VERDICT_PASSED ? fmin(cost, reply->costs[pair->cost]) : 0;
    }
    return cost;
}

/* It doubles the first, since a short one takes no longer than the clock's noise, until that fails.
 */
void qn_time_samples(qn_version_pair *pair, const qn_texts *samples) {
    const qn_text *sample = samples->len > 0 && !qn_pair_counts(pair) ? samples->items : NULL;
    qn_text joined = {0};
    for (bool goes_on = sample != NULL && sample->len > 0; goes_on;) {
        for (const size_t wanted = 2 * joined.len + 1; joined.len < wanted;) {
            qn_text_add_bytes(&joined, sample->items, sample->len);
        }
        const double cost = old_cost_of(pair, joined.items, joined.len);
        if (cost > 0) {
            pair->sample_byte = fmax(cost - pair->empty_costs[QN_OLD], 0) / (double)joined.len;
        }
        goes_on = cost > 0 && joined.len < TIMED_SAMPLE_BYTES;
    }
    QN_RELEASE(&joined);
}

size_t qn_len_that_old_reads(qn_version_pair *pair, const void *input, size_t len) {
    const double whole = old_cost_of(pair, input, len);
    const double added = fmax(whole - old_cost_of(pair, input, QN_MIN(len, (size_t)1)), 0);
    const double enough =
        whole - unread_shares[!qn_pair_counts(pair)] * (qn_pair_counts(pair) ? added : whole);
    size_t high = len;
    for (size_t low = 0; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(old_cost_of(pair, input, middle) >= enough ? &high : &low) = middle;
    }
    return high;
}

/* Past where the old version stops reading, all that the new one does is new. */
qn_weighing qn_weigh(qn_version_pair *pair, const void *input, size_t len, size_t readings) {
    const size_t read = qn_len_that_old_reads(pair, input, len);
    qn_weighing weight = weigh_as(pair, input, read, readings, false);
    if (read < len && weight.scores[QN_SLOWER] < 1 + pair->threshold) {
        const qn_weighing start = weight;
        weight = weigh_as(pair, input, len, readings, true);
        weight.scores[QN_SLOWER] = start.scores[QN_SLOWER];
        weight.functions[QN_SLOWER] = start.functions[QN_SLOWER];
    }
    return weight;
}

/* The lead of a function; or else the weakest, which it may replace. */
static qn_lead *lead_for(qn_pair_board *board, qn_shift shift, uint64_t function) {
    qn_lead *weakest = board->leads[shift];
    for (qn_lead *each = weakest; each < board->leads[shift] + QN_LEADS; each++) {
        if (each->function == function) {
            return each;
        }
        weakest = each->score < weakest->score ? each : weakest;
    }
    return weakest;
}

static bool would_lead(const qn_version_pair *pair, qn_shift shift, uint64_t function,
                       double score) {
    const double least = shift == QN_NEW_WORK ? 0 : fmin(least_ratio, 1 + pair->threshold / 2);
    return score > fmax(least, least_progress * lead_for(pair->board, shift, function)->score);
}

static uint64_t function_that_gained_most(const qn_version_pair *pair, qn_side side) {
    uint64_t key = 0;
    double most = 0;
    for (size_t i = 0; i < pair->running.len; i++) {
        const qn_function_costs *each = &pair->functions.items[pair->running.items[i]];
        key = each->own[side] - each->own[!side] > most ? each->key : key;
        most = fmax(most, each->own[side] - each->own[!side]);
    }
    return key;
}

double qn_note_input(qn_version_pair *pair, const void *input, size_t len,
                     const double costs[QN_SIDES]) {
    qn_pair_board *board = pair->board;
    const double added[] = {costs[QN_OLD] - pair->empty_costs[QN_OLD],
                            costs[QN_NEW_SIDE] - pair->empty_costs[QN_NEW_SIDE]};
    if (len >= LEAST_BYTES / 4 && len <= MOST_LINEAR_BYTES) {
        board->costliest_byte = fmax(board->costliest_byte, added[QN_OLD] / (double)len);
    }
    const qn_side costlier = added[QN_NEW_SIDE] > added[QN_OLD];
    const double ratio =
        1 + (added[costlier] - added[!costlier]) / fmax(added[!costlier], least_of(pair));
    const uint64_t niche = len > 0 ? ((const uint8_t *)input)[len / 2] % TIMED_NICHES : 0;
    if (len > QN_LEAD_BYTES ||
        !would_lead(pair, costlier ? QN_SLOWER : QN_FASTER,
                    qn_pair_counts(pair) ? function_that_gained_most(pair, costlier) : niche,
                    ratio)) {
        return costlier ? ratio : 1;
    }
    const qn_weighing weight = qn_weigh(pair, input, len, SEARCHING_READINGS);
    for (qn_shift shift = QN_SLOWER; shift < QN_SHIFTS; shift++) {
        const uint64_t function = qn_pair_counts(pair) ? weight.functions[shift] : niche;
        if (would_lead(pair, shift, function, weight.scores[shift]) &&
            !atomic_flag_test_and_set(&board->is_busy)) {
            qn_lead *lead = lead_for(board, shift, function);
            lead->function = function;
            lead->score = weight.scores[shift];
            lead->len = len;
            board->has_regression |=
                shift != QN_FASTER &&
                lead->score >
                    (1 + pair->threshold) * (shift == QN_SLOWER ? 1 : board->costliest_byte);
            memcpy(lead->bytes, input, len);
            atomic_flag_clear(&board->is_busy);
        }
    }
    return weight.scores[QN_SLOWER];
}
