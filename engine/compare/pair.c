#include "compare/pair.h"

#include <quench/target.h>

#include <stdio.h>

enum {
    /* While the hunt runs, the old version is given up on before the hunt would give up on both. */
    OLD_TIMEOUT_MS = 600,
    START_BYTES = 64,
    SHRINKING_READINGS = 7
};

/* In nominal nanoseconds: a speaker's start. */
static const double work_per_death = 2e8;
/* The new version's time counts only beyond so many times the old one's, which noise seldom is. */
static const double noise_factor = 1.5;

const qn_reply *qn_pair_ask(qn_version_pair *pair, qn_side side, const qn_question *question) {
    const qn_reply *reply = pair->ask(pair, side, question);
    const qn_told *told = &reply->told;
    if (reply->verdict.kind != QN_VERDICT_PASSED) {
        pair->work +=
            work_per_death + (reply->verdict.cause == QN_CAUSE_HANG ? 1e6 * OLD_TIMEOUT_MS : 0);
        return reply;
    }
    pair->work +=
        told->overhead + (qn_pair_counts(pair) ? told->total * told->work_per_count : told->cpu_ns);
    if (isnan(reply->costs[pair->cost])) {
        qn_verdict_set(&pair->sides[side]->reply.verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "the %s version does not give the cost \"%s\"",
                       side == QN_OLD ? "old" : "new", qn_outside_cost_names[pair->cost]);
    }
    return reply;
}

size_t qn_function_at(qn_version_pair *pair, uint64_t place) {
    size_t *known = qn_index_at(&pair->by_place, place);
    if (*known == QN_ABSENT) {
        qn_symbol symbol = {0};
        qn_find_told_place(place, &symbol);
        const uint64_t key = qn_hash_string(symbol.function);
        size_t *named = qn_index_at(&pair->by_key, key);
        if (*named == QN_ABSENT) {
            *named = pair->functions.len;
            *QN_PUSH(&pair->functions) = (qn_function_costs){key, .caller = QN_ABSENT};
        }
        *known = *named;
    }
    return *known;
}

void qn_pair_tally(qn_version_pair *pair) {
    for (size_t i = 0; i < pair->running.len; i++) {
        qn_function_costs *each = &pair->functions.items[pair->running.items[i]];
        each->own[QN_OLD] = each->own[QN_NEW_SIDE] = 0;
        each->hottest[QN_OLD] = each->hottest[QN_NEW_SIDE] = (qn_told_count){0};
    }
    pair->running.len = 0;
    pair->turn++;
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        const qn_told *told = &pair->sides[side]->reply.told;
        for (const qn_told_count *each = told->counts.items; each < QN_END(&told->counts); each++) {
            const size_t nth = qn_function_at(pair, each->id);
            qn_function_costs *function = &pair->functions.items[nth];
            if (function->turn != pair->turn) {
                function->turn = pair->turn;
                *QN_PUSH(&pair->running) = (uint32_t)nth;
            }
            function->own[side] += each->count;
            if (each->count > function->hottest[side].count) {
                function->hottest[side] = *each;
            }
        }
    }
}

bool qn_pair_measure(qn_version_pair *pair, const void *input, size_t len, double costs[QN_SIDES]) {
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        const qn_reply *reply = qn_pair_ask(pair, side, &(qn_question){.input = input, .len = len});
        if (reply->verdict.kind != QN_VERDICT_PASSED) {
            return false;
        }
        costs[side] = reply->costs[pair->cost];
    }
    qn_pair_tally(pair);
    return true;
}

static void give_reply(qn_version_pair *pair, qn_running *run, qn_side side,
                       const qn_reply *reply) {
    if (run->printed != NULL) {
        qn_outside_show_errors(pair->sides[side]);
    }
    if (reply->verdict.kind != QN_VERDICT_PASSED) {
        run->outcome->verdict = reply->verdict;
        return;
    }
    if (pair->sides[side]->call.mode == QN_SPEAKING) {
        qn_give_told(run, &reply->told, false);
    }
    qn_maximize_as(qn_outside_cost_names[pair->cost], reply->costs[pair->cost]);
}

/* Each place counts once for being reached, and for its share of what its function has gained on
 * the other version's. */
static void give_difference(qn_version_pair *pair, qn_running *run) {
    qn_told *told = &pair->told;
    const qn_told *new_told = &pair->sides[QN_NEW_SIDE]->reply.told;
    const double old_ns = pair->sides[QN_OLD]->reply.told.cpu_ns;
    told->counts.len = 0;
    told->total = 0;
    for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
        const qn_told *own = &pair->sides[side]->reply.told;
        for (const qn_told_count *each = own->counts.items; each < QN_END(&own->counts); each++) {
            const double *costs = pair->functions.items[qn_function_at(pair, each->id)].own;
            const double gain = costs[side] - costs[!side];
            if (gain > 0 || (gain == 0 && side == QN_NEW_SIDE)) {
                const double count = 1 + floor(each->count * gain / fmax(costs[side], 1));
                *QN_PUSH(&told->counts) = (qn_told_count){each->id, count};
                told->total += count;
            }
        }
    }
    const qn_told *traced = new_told->callers.len > 0 ? new_told : &pair->sides[QN_OLD]->reply.told;
    QN_ASSIGN(&told->callers, &traced->callers);
    told->work_per_count = new_told->work_per_count;
    told->cpu_ns = fmax(new_told->cpu_ns - noise_factor * old_ns, 0) + (double)pair->input.len + 1;
    qn_give_told(run, told, false);
    qn_maximize_as(qn_outside_cost_names[QN_COST_BLOCKS], told->total);
}

static uint64_t start_of(const qn_question *question) {
    return qn_hash_bytes(question->input, QN_MIN(question->len, (size_t)START_BYTES));
}

static uint64_t identity_if_unread(uint64_t identity) {
    return qn_hash_mix(identity, 0);
}

bool qn_is_shared_fault(const qn_version_pair *pair, const qn_verdict *failure) {
    bool is = false;
    for (size_t i = 0; i < pair->board->old_fault_count; i++) {
        is |= identity_if_unread(pair->board->old_faults[i]) == failure->identity;
    }
    return is;
}

static void note_old_fault(qn_version_pair *pair) {
    const qn_reply *reply = &pair->sides[QN_OLD]->reply;
    qn_pair_board *board = pair->board;
    const size_t count = board->old_fault_count;
    if (reply->verdict.kind == QN_VERDICT_FAILED && reply->place.len > 0 && count < QN_LEADS &&
        !qn_is_shared_fault(
            pair, &(qn_verdict){.identity = identity_if_unread(reply->verdict.identity)})) {
        board->old_faults[count] = reply->verdict.identity;
        board->old_fault_count = count + 1;
    }
}

/* Returns whether the old version passes. Nothing can be said of an input on which it does not. */
static bool ask_old(qn_version_pair *pair, qn_running *run, const qn_question *question) {
    qn_pair_board *board = pair->board;
    qn_outside *old = pair->sides[QN_OLD];
    const uint64_t timeout_ms = old->case_timeout_ms;
    const bool is_brief = pair->mode == QN_PAIR_DIFFERENCE;
    if (is_brief && board->stuck_start == start_of(question) &&
        question->len > board->stuck_len / 10 * 9) {
        return false;
    }
    old->case_timeout_ms = is_brief ? QN_MIN(timeout_ms, (uint64_t)OLD_TIMEOUT_MS) : timeout_ms;
    const qn_verdict *verdict = &qn_pair_ask(pair, QN_OLD, question)->verdict;
    old->case_timeout_ms = timeout_ms;
    note_old_fault(pair);
    if (verdict->kind == QN_VERDICT_MISUSE) {
        run->outcome->verdict = *verdict;
    } else if (verdict->kind == QN_VERDICT_FAILED && verdict->cause == QN_CAUSE_HANG) {
        board->stuck_start = start_of(question);
        board->stuck_len = question->len;
    } else if (verdict->kind == QN_VERDICT_FAILED && board->fixed_failure[0] == '\0' &&
               qn_pair_ask(pair, QN_NEW_SIDE, question)->verdict.kind == QN_VERDICT_PASSED) {
        memcpy(board->fixed_failure, verdict->message, QN_MESSAGE_BYTES);
    }
    return verdict->kind == QN_VERDICT_PASSED;
}

static void run_both(qn_version_pair *pair, qn_running *run, qn_question question) {
    question.profiling =
        question.profiling == QN_PROFILE_TIME ? QN_PROFILE_TIME : QN_PROFILE_NOTHING;
    if (!ask_old(pair, run, &question)) {
        if (run->outcome->verdict.kind == QN_VERDICT_PASSED) {
            qn_verdict_set(&run->outcome->verdict, QN_VERDICT_DISCARDED, NULL, 0,
                           "the old version fails on it, or is slow");
        }
        return;
    }
    const qn_reply *reply = qn_pair_ask(pair, QN_NEW_SIDE, &question);
    if (reply->verdict.kind != QN_VERDICT_PASSED) {
        give_reply(pair, run, QN_NEW_SIDE, reply);
        if (reply->verdict.kind == QN_VERDICT_FAILED && reply->place.len > 0 &&
            (pair->sides[QN_OLD]->reply.is_rejected ||
             qn_len_that_old_reads(pair, question.input, question.len) < question.len)) {
            run->outcome->verdict.identity = identity_if_unread(reply->verdict.identity);
        }
        return;
    }
    const double costs[] = {pair->sides[QN_OLD]->reply.costs[pair->cost], reply->costs[pair->cost]};
    pair->board->has_accepted |= !reply->is_rejected && question.len > 0;
    qn_pair_tally(pair);
    if (pair->mode == QN_PAIR_DIFFERENCE) {
        qn_pair_counts(pair) ? give_difference(pair, run)
                             : give_reply(pair, run, QN_NEW_SIDE, reply);
    }
    const double ratio = qn_note_input(pair, question.input, question.len, costs);
    if (pair->mode == QN_PAIR_RATIO) {
        qn_maximize(ratio);
    }
}

void qn_pair_run(qn_version_pair *pair, qn_running *run, const void *input, size_t len) {
    const qn_question question = {input, len, run->input->traced, run->input->profiling};
    qn_text_truncate(&pair->input, 0);
    qn_text_add_bytes(&pair->input, input, len);
    pair->work = 0;
    run->outcome->has_run_program = pair->sides[QN_NEW_SIDE]->call.mode != QN_SPEAKING;
    if (pair->mode == QN_PAIR_OLD || pair->mode == QN_PAIR_NEW) {
        const qn_side side = pair->mode == QN_PAIR_OLD ? QN_OLD : QN_NEW_SIDE;
        give_reply(pair, run, side, qn_pair_ask(pair, side, &question));
    } else if (pair->mode == QN_PAIR_SHRINKING) {
        const qn_weighing weight = qn_weigh(pair, input, len, SHRINKING_READINGS);
        if (weight.scores[pair->wanted_shift] >= pair->wanted_score &&
            (!qn_pair_counts(pair) ||
             weight.functions[pair->wanted_shift] == pair->wanted_function)) {
            qn_verdict_fail(&run->outcome->verdict, QN_CAUSE_REGRESSION, 0, "it differs");
        }
    } else {
        run_both(pair, run, question);
        run->outcome->overhead = pair->work;
    }
}

void qn_pair_release(qn_version_pair *pair) {
    QN_RELEASE(&pair->input);
    QN_RELEASE(&pair->functions);
    QN_RELEASE(&pair->running);
    qn_index_release(&pair->by_key);
    qn_index_release(&pair->by_place);
    qn_told_release(&pair->told);
}
