/* The inputs that differ most: each is weighed again, shrunk, and named. */
#include "compare/compare.h"

#include "feedback/places.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

enum {
    /* Of each shift, and for those that fail nothing. */
    MOST_FAILING = 5,
    MOST_OTHERS = 2,
    FAILING_SHRINK_MS = 1200,
    OTHER_SHRINK_MS = 300,
    SHOWN_BYTES = 60
};

/* Shrinking keeps this share of a ratio's excess over the threshold, up to as much again. */
static const double kept_share = 0.5;

static int compare_scores(const void *a, const void *b) {
    const double first = (*(const qn_lead *const *)a)->score;
    const double second = (*(const qn_lead *const *)b)->score;
    return (first < second) - (first > second);
}

/* Leaves the simplest input in the pair's `input`, and its case in `tree`. */
static void shrink(qn_comparing *self, const qn_lead *lead, double ms, qn_tree *tree) {
    qn_setup setup = qn_trial_setup(&self->trial);
    setup.isolation = qn_isolation_named("none"); /* the subjects are apart from us already */
    setup.owns_process = false;
    qn_runner runner;
    qn_runner_init(&runner, &setup);
    qn_tree proposal = {0};
    qn_outcome outcome = {0};
    self->trial.make_sample_case(&self->trial, NULL, &(qn_text){(char *)lead->bytes, lead->len, 0},
                                 &proposal);
    qn_input input = qn_replay_of(&proposal, lead->len);
    runner.executor.execute(&runner.executor, &input, tree, &outcome, NULL);
    const qn_setting *runs = &self->trial.settings.of[QN_OPTION_MAX_SHRINKS];
    qn_shrinking job = {&runner.executor,
                        lead->len,
                        runs->is_set ? runs->count : QN_UNLIMITED,
                        .deadline_ms = qn_now_ms() + ms,
                        .tree = tree,
                        .verdict = &outcome.verdict};
    if (outcome.verdict.kind == QN_VERDICT_FAILED && job.max_runs > 0) {
        qn_shrink(&job);
    }
    input.proposal = tree;
    runner.executor.execute(&runner.executor, &input, &proposal, &outcome, NULL);
    qn_outcome_release(&outcome);
    qn_tree_release(&proposal);
    qn_runner_release(&runner);
}

static void add_caller(void *change, const qn_symbol *symbol) {
    qn_texts *callers = &((qn_change *)change)->callers;
    *QN_PUSH(callers) = (qn_text){0};
    qn_text_add_place(QN_LAST(callers), symbol, false);
}

/* With no counts, the place is where most of the time goes. */
static void locate(qn_version_pair *pair, qn_side side, const qn_text *input, uint64_t place,
                   qn_change *change) {
    const qn_question question = {input->items, input->len, place,
                                  place != 0 ? QN_PROFILE_NOTHING : QN_PROFILE_SAMPLES};
    const qn_told *told = &qn_pair_ask(pair, side, &question)->told;
    double most = 0;
    for (const qn_told_count *each = told->samples.items; each < QN_END(&told->samples); each++) {
        place = each->count > most ? each->id : place;
        most = fmax(most, each->count);
    }
    qn_symbol symbol;
    if (qn_find_told_place(place, &symbol)) {
        qn_text_add_place(&change->place, &symbol, false);
        qn_text_add(&change->source, symbol.file);
        qn_visit_told_callers(place, told, add_caller, change);
    }
}

static void describe(const qn_version_pair *pair, qn_shift shift, const qn_weighing *weight,
                     qn_change *change) {
    const double score = weight->scores[shift];
    change->harm = shift == QN_NEW_WORK ? score / pair->board->costliest_byte : score;
    memcpy(change->costs, weight->costs, sizeof change->costs);
    const bool has_interval = shift == QN_SLOWER && !qn_pair_counts(pair);
    change->ratios[0] = has_interval ? weight->ratios[0] : NAN;
    change->ratios[1] = has_interval ? weight->ratios[1] : NAN;
    qn_text_add(&change->kind, shift == QN_SLOWER   ? "slower"
                               : shift == QN_FASTER ? "faster"
                                                    : "new work");
    qn_text_format(&change->summary,
                   shift == QN_SLOWER ? "costs at least %.1f times as much"
                   : shift == QN_FASTER
                       ? "costs less, by a factor of at least %.1f"
                       : "runs new code, at %.2g times the old one's greatest cost for each byte",
                   shift == QN_NEW_WORK ? change->harm : floor(10 * change->harm) / 10);
}

static void save(qn_comparing *self, const qn_tree *tree, qn_change *change) {
    qn_saved_case saved = {.kind = QN_SAVED_FAILURE, .size = (uint64_t)change->size};
    qn_text error = {0};
    qn_text_add_printable(&saved.property, self->trial.property->name);
    qn_text_format(&saved.message, "the new version %s", change->summary.items);
    qn_tree_copy(&saved.tree, tree);
    if (qn_store_save(self->store, &saved, &error) != QN_NOT_SAVED) {
        qn_text_add(&change->path, saved.path.items);
    } else {
        qn_text_add_line(&self->remarks, "the case was not saved: %s", error.items);
    }
    qn_saved_case_release(&saved);
    QN_RELEASE(&error);
}

/* A family says more than one of its members does. */
static bool is_known(const qn_changes *changes, const qn_change *change) {
    bool is = false;
    for (const qn_change *each = changes->items; each < QN_END(changes); each++) {
        const bool is_family = isinf(each->harm);
        const bool is_alike = each->fails == change->fails &&
                              (is_family || strcmp(each->kind.items, change->kind.items) == 0);
        is |= is_alike &&
              qn_in_same_function(qn_text_string(&each->place), qn_text_string(&change->place));
        is |= is_alike && is_family && qn_has_function(&change->callers, &each->place);
    }
    return is;
}

/* Returns whether it is a change. */
static bool follow(qn_comparing *self, qn_shift shift, const qn_lead *lead, double least,
                   bool fails) {
    qn_version_pair *pair = self->pair;
    const qn_side side = shift == QN_FASTER ? QN_OLD : QN_NEW_SIDE;
    qn_text input = {0};
    qn_text_add_bytes(&input, lead->bytes, lead->len);
    qn_weighing weight = qn_weigh(pair, input.items, input.len, QN_MOST_READINGS);
    qn_change change = {.fails = fails};
    describe(pair, shift, &weight, &change);
    locate(pair, side, &input, weight.places[shift], &change);
    const bool holds = weight.scores[shift] >= least && !is_known(&self->changes, &change);
    qn_tree tree = {0};
    if (holds) {
        pair->wanted_shift = shift;
        pair->wanted_function = weight.functions[shift];
        pair->wanted_score = least + fmin(kept_share * (weight.scores[shift] - least), least);
        shrink(self, lead, fails ? FAILING_SHRINK_MS : OTHER_SHRINK_MS, &tree);
        const qn_weighing shrunk =
            qn_weigh(pair, pair->input.items, pair->input.len, QN_MOST_READINGS);
        if (shrunk.scores[shift] >= least) {
            qn_text_truncate(&input, 0);
            qn_text_add_bytes(&input, pair->input.items, pair->input.len);
            weight = shrunk;
        } else {
            self->trial.make_sample_case(&self->trial, NULL, &input, &tree);
        }
        change.kind.len = change.summary.len = 0;
        describe(pair, shift, &weight, &change);
        change.size = (double)input.len;
        qn_text_add_quoted(&change.input, input.items, QN_MIN(input.len, (size_t)SHOWN_BYTES));
        qn_text_add(&change.input, input.len > SHOWN_BYTES ? " ..." : "");
        if (fails && self->store != NULL) {
            save(self, &tree, &change);
        }
        *QN_PUSH(&self->changes) = change;
    } else {
        qn_change_release(&change);
    }
    qn_tree_release(&tree);
    QN_RELEASE(&input);
    return holds;
}

void qn_follow_leads(qn_comparing *self) {
    qn_version_pair *pair = self->pair;
    pair->mode = QN_PAIR_SHRINKING;
    for (qn_shift shift = QN_SLOWER; shift < QN_SHIFTS; shift++) {
        const qn_lead *leads[QN_LEADS];
        for (size_t i = 0; i < QN_LEADS; i++) {
            leads[i] = &pair->board->leads[shift][i];
        }
        qsort((void *)leads, QN_LEADS, sizeof(const qn_lead *), compare_scores);
        const double costliest = pair->board->costliest_byte;
        const double bar = (1 + pair->threshold) * (shift == QN_NEW_WORK ? costliest : 1);
        size_t shown = 0;
        for (size_t i = 0; i < QN_LEADS && leads[i]->score > 0 && !qn_is_interrupted(); i++) {
            const bool passes_bar = leads[i]->score >= bar && bar > 0;
            const bool fails = passes_bar && shift != QN_FASTER;
            if ((passes_bar || shift == QN_NEW_WORK) &&
                shown < (fails ? MOST_FAILING : MOST_OTHERS)) {
                shown +=
                    follow(self, shift, leads[i], passes_bar ? bar : leads[i]->score / 2, fails);
            }
        }
    }
}
