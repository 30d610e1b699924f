/* The search loop: the labels take turns, and in each step a strategy proposes and observes. */
#include "search/loop.h"

#include "archive/hot_spots.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <math.h>

enum {
    /* Long enough for a move to be followed up. */
    STEPS_PER_TURN = 8
};

void qn_loop_execute(qn_loop *loop, const qn_input *input, qn_tree *record, qn_outcome *outcome) {
    loop->findings->tally.cases++;
    loop->executor->execute(loop->executor, input, record, outcome, NULL);
    loop->findings->tally.work += outcome->work;
    loop->has_ended |= outcome->work > 0 && loop->findings->tally.work >= loop->plan->max_work;
    qn_watch_for_starts(&loop->starts, outcome, record);
    if (outcome->classes.len > 0) {
        qn_count_classes(&loop->findings->classes, outcome);
    }
    if (outcome->verdict.kind != QN_VERDICT_PASSED &&
        qn_findings_judge(loop->findings, outcome, record, outcome->size)) {
        loop->has_ended = true;
    }
    if (loop->plan->time_limit_ms != QN_UNLIMITED) {
        loop->elapsed_ms = qn_now_ms() - loop->started_ms;
    }
}

static inline bool has_ended(qn_loop *loop) {
    if (!loop->has_ended && qn_is_interrupted()) {
        loop->findings->ending = QN_ENDED_BY_INTERRUPT;
        loop->has_ended = true;
    }
    return loop->has_ended;
}

__attribute__((always_inline)) static inline bool can_step(qn_loop *loop) {
    if (has_ended(loop)) {
        return false;
    }
    if (loop->open_labels == 0) {
        loop->findings->ending = QN_ENDED_BY_LEVEL;
        return false;
    }
    const qn_tally *tally = &loop->findings->tally;
    if (loop->plan->enough_cases > 0 && loop->labels.items[0]->label == NULL &&
        tally->cases - tally->discards >= loop->plan->enough_cases) {
        return false;
    }
    if (loop->elapsed_ms >= (double)loop->plan->time_limit_ms) {
        loop->findings->ending = QN_ENDED_BY_TIME;
        return false;
    }
    return qn_steps_left(loop) > (loop->noisy_labels > 0 ? qn_noise_reserve(loop) : 0);
}

bool qn_loop_can_step(qn_loop *loop) {
    return can_step(loop);
}

void qn_loop_refuse(qn_loop *loop, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    qn_verdict_vset(&loop->findings->verdict, QN_VERDICT_MISUSE, NULL, 0, format, arguments);
    va_end(arguments);
    loop->findings->ending = QN_ENDED_BY_VERDICT;
    loop->has_ended = true;
}

/* Offers a case to a label whose turn it is not. */
static void share(qn_search *label, const qn_case *tested, double score) {
    if (label->best == NULL || score > label->best->score) {
        qn_case *view = qn_case_pool_view(tested, score);
        qn_noise_confirm(label, view, label->best);
        qn_label_offer(label, view);
        label->has_news |= label->best == view;
        qn_case_pool_drop(view);
    }
}

/* Scores a valid case for the label whose turn it is, if any, and offers it to every label that it
 * gave. */
static inline void rate_targets(qn_loop *loop, qn_search *turn, qn_case *tested) {
    bool gave_nan = false;
    for (size_t i = 0; i < loop->outcome.targets.len; i++) {
        const qn_target *target = &loop->outcome.targets.items[i];
        const bool is_turns = turn != NULL && target->id == turn->id && turn->label != NULL &&
                              target->minimized == turn->minimized;
        qn_search *label = is_turns ? turn : qn_label_for(loop, target);
        if (label == NULL) {
            return;
        }
        if (isnan(target->score)) {
            gave_nan = true;
        } else if (label == turn) {
            tested->score = target->score;
            if (turn->is_noisy || turn->best == NULL || tested->score > turn->best->score ||
                qn_is_probe_late(turn)) {
                qn_noise_confirm(turn, tested, loop->parent != NULL ? loop->parent : turn->best);
                qn_label_offer(turn, tested);
            }
        } else {
            share(label, tested, target->score);
        }
    }
    loop->findings->tally.nans += gave_nan;
}

/* In a guided search, the features of a discarded case show the way to valid ones. Returns whether
 * the front took the case. */
static inline bool rate(qn_loop *loop, qn_search *turn, qn_case *tested) {
    const bool is_valid = !tested->is_discarded;
    if (is_valid) {
        rate_targets(loop, turn, tested);
    }
    if (loop->outcome.features.len > 0 && (is_valid || loop->plan->is_guided)) {
        qn_features_rate(loop, turn, tested);
    }
    return is_valid && loop->plan->seeks_front && qn_offer_to_front(loop, tested);
}

static void add_to_history(const qn_search *label, qn_step_taken taken) {
    qn_loop *loop = label->loop;
    taken.current = label->current_score;
    taken.best = label->best != NULL ? label->best->score : -INFINITY;
    taken.temperature = loop->findings->temperature;
    if (label == loop->features.search) {
        qn_features_explain(loop, &taken);
    }
    if (label == loop->labels.items[0]) {
        qn_history_add(loop->findings->histories.items, &taken);
    }
    if (loop->plan->trace != NULL && loop->findings->remarks.len == 0 &&
        !qn_trace_add(loop->plan->trace, &taken, label->label != NULL ? label->label : "",
                      label->minimized, &loop->trace_row)) {
        qn_text_add_line(&loop->findings->remarks,
                         "the trace was cut short, since it could not be written");
    }
}

/* The replays for noise come after the step that called for them, though they end first. */
static void add_replays_to_history(const qn_search *label) {
    qn_loop *loop = label->loop;
    for (size_t i = 0; i < loop->replays.len; i++) {
        add_to_history(label, loop->replays.items[i]);
    }
    loop->replays.len = 0;
}

static void add_proposal_to_history(const qn_search *turn, const qn_case *tested, double before,
                                    bool by_strategy) {
    const qn_loop *loop = turn->loop;
    const size_t move = loop->is_mutation      ? qn_mutator_last_move(turn->mutator)
                        : loop->parent == NULL ? QN_FRESH_MOVE
                                               : QN_HISTORY_MOVES;
    if (loop->is_mutation && strcmp(qn_move_name(move), "neighbor") == 0 &&
        qn_has_place(loop->parent->tree, loop->edit.place)) {
        loop->findings->histories.items->neighbor_key =
            qn_shape_at(loop->parent->tree, loop->edit.place.node)->key;
    }
    add_to_history(turn, (qn_step_taken){
                             .step = tested->step,
                             .what = !by_strategy           ? "start"
                                     : loop->is_mutation    ? qn_move_name(move)
                                     : loop->parent == NULL ? "fresh"
                                                            : "cross",
                             .move = move,
                             .score = tested->score,
                             .before = before,
                             .is_accepted = turn->current == tested && !tested->is_discarded,
                             .is_record = turn->best == tested,
                         });
    add_replays_to_history(turn);
}

void qn_loop_note_step(qn_loop *loop, const qn_case *tested, const char *what) {
    if (loop->plan->keeps_history) {
        const qn_search *first = loop->labels.items[0];
        add_to_history(first, (qn_step_taken){.step = tested->step,
                                              .what = what,
                                              .move = QN_HISTORY_MOVES,
                                              .score = -INFINITY,
                                              .before = NAN,
                                              .is_record = first->best != NULL &&
                                                           first->best->step == tested->step});
        add_replays_to_history(first);
    }
}

__attribute__((always_inline)) static inline qn_case *run(qn_loop *loop) {
    qn_case *tested = qn_case_pool_take(&loop->pool);
    loop->input.seed++;
    loop->input.step = loop->findings->tally.cases;
    qn_loop_execute(loop, &loop->input, &tested->own_tree, &loop->outcome);
    loop->edit.comparisons = loop->outcome.comparisons;
    loop->input.chances = qn_usual_chances(loop->input.chances, &loop->outcome);
    tested->step = loop->findings->tally.cases;
    tested->score = -INFINITY;
    tested->is_discarded = qn_is_discard(loop->outcome.verdict.kind);
    return tested;
}

qn_case *qn_loop_run(qn_loop *loop) {
    return run(loop);
}

static inline qn_case *run_and_repair(qn_loop *loop) {
    qn_case *tested = run(loop);
    const bool may_be_repaired = tested->is_discarded && loop->outcome.shortfall > 0 &&
                                 loop->input.mode == QN_MODE_SEARCH && loop->input.start == 0 &&
                                 loop->plan->strategy != &qn_random;
    return may_be_repaired ? qn_repair(loop, tested) : tested;
}

bool qn_loop_test_aside(qn_loop *loop, const char *what) {
    qn_case *tested = run_and_repair(loop);
    const bool is_on_front = rate(loop, NULL, tested);
    qn_loop_note_step(loop, tested, what);
    qn_case_pool_drop(tested);
    return is_on_front;
}

/* Runs what was proposed, and shows it to the strategy. `record`, unless it is NULL, gets a copy.
 */
static void test_proposal(qn_search *turn, bool by_strategy, qn_tree *record) {
    qn_loop *loop = turn->loop;
    qn_case *tested = run_and_repair(loop);
    rate(loop, turn, tested);
    if (loop->is_mutation) {
        /* A record for any feature is worth more to the moves than one step up for the visited. */
        const double before = loop->parent->score;
        qn_mutator_learn(turn->mutator, before,
                         loop->features.record_step == tested->step && turn == loop->features.search
                             ? fmax(tested->score, before + 1)
                             : tested->score);
    }
    if (loop->is_mutation && loop->outcome.verdict.kind == QN_VERDICT_OUTSIDE_DOMAIN) {
        qn_mutator_blame(turn->mutator);
    }
    if (turn->is_noisy && loop->parent != NULL) {
        qn_noise_refresh(turn, loop->parent);
    }
    turn->steps++;
    const double before = turn->current_score;
    loop->plan->strategy->observe(turn->state, turn, tested, by_strategy);
    if (loop->plan->keeps_history) {
        add_proposal_to_history(turn, tested, before, by_strategy);
    }
    if (record != NULL) {
        qn_tree_copy(record, tested->tree);
    }
    qn_case_pool_drop(tested);
}

qn_mutator *qn_loop_new_mutator(const qn_loop *loop) {
    qn_mutator *mutator = qn_mutator_create();
    for (size_t i = 0; i < loop->plan->move_weight_count; i++) {
        qn_mutator_weigh(mutator, loop->plan->move_weights[i].key,
                         loop->plan->move_weights[i].number);
    }
    return mutator;
}

static bool begin_turn(qn_search *turn) {
    const qn_strategy *strategy = turn->loop->plan->strategy;
    if (turn->state == NULL) {
        turn->mutator = qn_loop_new_mutator(turn->loop);
        turn->state = strategy->create(turn);
    }
    if (turn->state == NULL) {
        qn_loop_refuse(turn->loop, "the strategy %s could not create its state", strategy->name);
        return false;
    }
    if (turn->has_news) {
        turn->has_news = false;
        strategy->observe(turn->state, turn, turn->best, false);
    }
    return true;
}

static void take_turn(qn_search *turn) {
    qn_loop *loop = turn->loop;
    if (turn->is_enough || !begin_turn(turn)) {
        return;
    }
    for (int step = 0; step < STEPS_PER_TURN && !turn->is_enough && can_step(loop); step++) {
        loop->has_proposed = false;
        loop->plan->strategy->propose(turn->state, turn);
        if (!loop->has_proposed) {
            qn_loop_refuse(loop, "the strategy %s proposed nothing", loop->plan->strategy->name);
            return;
        }
        test_proposal(turn, true, NULL);
    }
}

bool qn_loop_may_start(qn_search *turn) {
    return !has_ended(turn->loop) && begin_turn(turn);
}

void qn_loop_test_start(qn_search *turn, qn_tree *record) {
    test_proposal(turn, false, record);
}

static const qn_outcome *test_start(qn_starts *starts, uint32_t start, const qn_tree *model) {
    qn_loop *loop = (qn_loop *)starts;
    qn_search *turn = loop->labels.items[0];
    if (!qn_loop_may_start(turn)) {
        return NULL;
    }
    qn_propose_fresh(turn, NULL);
    loop->input.proposal = model;
    loop->input.start = start;
    qn_loop_test_start(turn, NULL);
    loop->input.start = 0;
    return &loop->outcome;
}

/* These only give the search a lead. They take at most half of the steps, but always one. */
static void test_known_cases(qn_search *turn) {
    qn_loop *loop = turn->loop;
    const qn_plan *plan = loop->plan;
    for (size_t i = 0;
         i < plan->known_case_count && i <= plan->budget / 2 && can_step(loop) && begin_turn(turn);
         i++) {
        qn_propose_fresh(turn, NULL);
        loop->input.proposal = &plan->known_cases[i];
        loop->input.mode = QN_MODE_REPLAY;
        qn_loop_test_start(turn, NULL);
    }
    loop->input.mode = QN_MODE_SEARCH;
}

static void take_round(qn_loop *loop) {
    for (size_t turn = 0; turn < loop->labels.len && can_step(loop); turn++) {
        if (loop->labels.items[turn] == loop->features.search) {
            qn_features_visit(loop);
        }
        take_turn(loop->labels.items[turn]);
    }
    if (loop->plan->seeks_front) {
        qn_take_front_turn(loop);
    }
    if (loop->plan->random_cases > 0) {
        qn_test_random_cases(loop, 1, QN_LONGEST_RAMP);
    }
}

/* Gives the first label. */
static qn_search *begin_loop(qn_loop *loop, const qn_plan *plan, qn_executor *executor,
                             qn_findings *findings) {
    *loop = (qn_loop){
        .starts = {test_start, .untested_sites = plan->uses_starts ? UINT64_MAX : 0},
        .plan = plan,
        .executor = executor,
        .findings = findings,
        .started_ms = qn_now_ms(),
        .edit.tree = plan->workspace != NULL ? plan->workspace : &loop->own_workspace,
        .edit.corpus = plan->corpus,
        .input = {.mode = QN_MODE_SEARCH,
                  .size = plan->max_size,
                  .reach = 1,
                  .is_guided = plan->is_guided},
    };
    qn_rng_seed(&loop->edit.rng, plan->seed);
    loop->input.seed = qn_rng_next(&loop->edit.rng);
    loop->input.held_seed = qn_rng_next(&loop->edit.rng);
    findings->temperature = NAN;
    if (plan->keeps_history) {
        *QN_PUSH(&findings->histories) = (qn_history){0};
    }
    return qn_label_add(loop);
}

static void end_loop(qn_loop *loop) {
    qn_archive_settle(&loop->findings->archive, NULL);
    qn_labels_finish(loop);
    qn_mutator_destroy(loop->repairer.mutator);
    qn_mutator_destroy(loop->front_mutator);
    qn_schedule_release(&loop->features.schedule);
    QN_RELEASE(&loop->trace_row);
    QN_RELEASE(&loop->replays);
    qn_case_pool_release(&loop->pool);
    qn_edit_release(&loop->edit);
    qn_tree_release(&loop->starts.model);
    qn_tree_release(&loop->own_workspace);
    qn_tree_release(&loop->replay_record);
    qn_outcome_release(&loop->outcome);
    qn_outcome_release(&loop->replayed);
}

/* Returns the budget of the whole search. */
static uint64_t test_known_inputs(qn_search *turn) {
    qn_loop *loop = turn->loop;
    const uint64_t before = loop->findings->tally.cases;
    /* With no step to spare, the cases so far have shown whether there are any. */
    const bool has_starts = loop->plan->uses_starts && (before == 0 || can_step(loop)) &&
                            qn_test_first_starts(&loop->starts);
    if (loop->plan->uses_starts && loop->plan->corpus != NULL &&
        loop->plan->corpus->samples.len > 0) {
        qn_test_samples(turn);
    }
    return qn_budget_after_known_inputs(loop->plan, has_starts, before, loop->findings);
}

void qn_explore_by_search(const qn_plan *plan, qn_executor *executor, qn_findings *findings) {
    qn_plan own = *plan;
    qn_loop loop;
    qn_search *first = begin_loop(&loop, &own, executor, findings);
    test_known_cases(first);
    own.budget = test_known_inputs(first);
    qn_test_random_cases(&loop, plan->random_cases,
                         QN_MIN(plan->random_cases, (uint64_t)QN_LONGEST_RAMP));
    qn_test_late_starts(&loop.starts);
    while (can_step(&loop)) {
        take_round(&loop);
        qn_test_late_starts(&loop.starts);
    }
    qn_noise_settle(&loop);
    add_replays_to_history(first);
    qn_findings_judge_coverage(findings);
    end_loop(&loop);
}
