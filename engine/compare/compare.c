/* The study: known inputs, the hunt, a search for the ratio, and then what those have found. */
#include "compare/compare.h"

#include "growth/hunt.h"
#include "growth/limits.h"
#include "platform/clock.h"
#include "platform/pages.h"
#include "run/conclusion.h"
#include "run/samples.h"

enum {
    /* The hunt's budget is so many times the gate's, since each case runs twice and from afar. */
    EFFORT = 2,
    RATIO_STEPS = 3000,
    RATIO_MS = 2500,
    SHRINKING_MS = 3000,
    /* So many functions, of at least so many blocks, tell whether two builds count alike. */
    LEAST_FUNCTIONS = 3,
    LEAST_BLOCKS = 10,
    PROBED_SAMPLES = 8
};

typedef struct study {
    qn_comparing common;
    qn_findings findings;
    QN_VEC(qn_findings) failures;
    qn_saved_cases saved;
    qn_trees patterns;
    uint64_t tried_patterns;
    size_t blocks_reached;
} study;

/* A change leaves most functions as they were, and other flags or another compiler leave few. */
static bool count_alike(qn_version_pair *pair, const qn_texts *samples) {
    static const char text[] = "An input of 40 bytes, [or so].\n{\"a\": 1}\n";
    qn_index differ = {0};
    size_t differing = 0;
    for (size_t i = 0; i <= QN_MIN(samples->len, (size_t)PROBED_SAMPLES); i++) {
        double costs[QN_SIDES];
        const bool has_run = i > 0 ? qn_pair_measure(pair, samples->items[i - 1].items,
                                                     samples->items[i - 1].len, costs)
                                   : qn_pair_measure(pair, text, strlen(text), costs);
        for (size_t nth = 0; has_run && nth < pair->running.len; nth++) {
            const qn_function_costs *each = &pair->functions.items[pair->running.items[nth]];
            if (fmin(each->own[QN_OLD], each->own[QN_NEW_SIDE]) >= LEAST_BLOCKS) {
                size_t *times = qn_index_count(&differ, each->key);
                differing += each->own[QN_OLD] != each->own[QN_NEW_SIDE] && ++*times == 1;
            }
        }
    }
    const bool does = differing < LEAST_FUNCTIONS || 3 * differing <= 2 * differ.len;
    qn_index_release(&differ);
    return does;
}

static void prepare_pair(qn_comparing *self) {
    qn_version_pair *pair = self->pair;
    if (qn_pair_counts(pair) && !count_alike(pair, &self->trial.corpus.samples)) {
        qn_text_add(&self->remarks,
                    "the counts of the two builds cannot be compared, as with other "
                    "compiler flags, so this goes by the clock\n");
        pair->cost = QN_COST_TIME;
        for (qn_side side = QN_OLD; side < QN_SIDES; side++) {
            pair->sides[side]->wants_counts = false;
            qn_supervisor_release(&pair->sides[side]->supervisor);
        }
    }
    const qn_weighing empty = qn_weigh(pair, "", 0, QN_MOST_READINGS / 2);
    memcpy(pair->empty_costs, empty.costs, sizeof empty.costs);
    qn_time_samples(pair, &self->trial.corpus.samples);
}

static void keep_failure(study *self, const qn_verdict *verdict, const qn_tree *tree,
                         uint64_t size) {
    bool is_new = verdict->kind == QN_VERDICT_FAILED || verdict->kind == QN_VERDICT_MISUSE;
    for (size_t i = 0; i < self->failures.len; i++) {
        is_new &= !qn_is_same_verdict(&self->failures.items[i].verdict, verdict);
    }
    if (is_new) {
        qn_findings *failure = QN_PUSH(&self->failures);
        *failure = (qn_findings){.ending = QN_ENDED_BY_VERDICT, .verdict = *verdict, .size = size};
        qn_tree_copy(&failure->tree, tree);
    }
}

/* Takes its failure, if it has one, and the rest as the study's own. */
static void absorb(study *self, qn_findings *found) {
    keep_failure(self, &found->verdict, &found->tree, found->size);
    qn_findings rest = {.tally = found->tally, .remarks = found->remarks};
    rest.ending = found->ending == QN_ENDED_BY_INTERRUPT ? found->ending : QN_ENDED_BY_BUDGET;
    found->remarks = (qn_text){0};
    qn_findings_merge(&self->findings, &rest);
    qn_findings_release(found);
}

/* Any file that is no saved case is an input. */
static void read_files(study *self, const qn_slow_files *files) {
    const qn_trial *trial = &self->common.trial;
    for (size_t i = 0; i < files->paths.len; i++) {
        qn_saved_case *saved = QN_PUSH(&self->saved);
        qn_text ignored = {0};
        *saved = (qn_saved_case){0};
        if (!qn_saved_case_parse(saved, qn_text_string(&files->contents.items[i]), "", &ignored)) {
            qn_saved_case_release(saved);
            saved->size = qn_size_for_sample(trial, &files->contents.items[i]);
            trial->make_sample_case(trial, NULL, &files->contents.items[i], &saved->tree);
        }
        QN_RELEASE(&ignored);
    }
}

static void run_known_inputs(study *self, bool with_samples) {
    const qn_trial *trial = &self->common.trial;
    const qn_setup setup = qn_trial_setup(trial);
    qn_runner runner;
    qn_runner_init(&runner, &setup);
    qn_tree record = {0};
    qn_outcome outcome = {0};
    for (const qn_saved_case *each = self->saved.items; each < QN_END(&self->saved); each++) {
        const qn_input input = qn_replay_of(&each->tree, each->size);
        if (each->kind < QN_SAVED_FAMILY || each->series.len > 0) {
            runner.executor.execute(&runner.executor, &input, &record, &outcome, NULL);
            keep_failure(self, &outcome.verdict, &record, each->size);
            self->findings.tally.cases++;
        }
    }
    qn_findings found = {0};
    if (with_samples) {
        qn_run_samples(trial, &runner.executor, &found);
    }
    absorb(self, &found);
    qn_outcome_release(&outcome);
    qn_tree_release(&record);
    qn_runner_release(&runner);
}

/* Saved families are screened first, and those that the hunt finds slow are added. With no search,
 * the saved ones are all that there is to compare. */
static void hunt(study *self, bool searches) {
    qn_trial trial = self->common.trial;
    trial.settings.of[QN_OPTION_STEPS].count *= qn_pair_counts(self->common.pair) ? EFFORT : 1;
    qn_subject *subject = qn_subject_new(&trial, 0);
    /* A family of the difference may be one that was fixed, so it ends nothing. */
    subject->has_failed = &self->common.pair->board->has_regression;
    subject->confirming_work /= 2 * EFFORT; /* each pattern is confirmed again, on both */
    qn_causes *causes = qn_causes_new(subject);
    for (const qn_saved_case *each = self->saved.items; each < QN_END(&self->saved); each++) {
        qn_tree pattern = {0};
        qn_text ignored = {0};
        if (each->kind == QN_SAVED_FAMILY && each->series.len == 0 &&
            qn_pattern_from_document(&subject->space, &each->tree, &pattern, &ignored)) {
            *QN_PUSH(&causes->patterns) = pattern;
        } else {
            qn_tree_release(&pattern);
        }
        QN_RELEASE(&ignored);
    }
    const size_t first = searches ? causes->patterns.len : 0;
    qn_trees kept = {0};
    if (searches && qn_subject_goes_on(subject)) {
        qn_hunt(causes, &kept);
    }
    /* Once the counts show a regression, the clock is not worth its time. */
    if (searches && !*subject->has_failed && qn_subject_goes_on(subject)) {
        qn_check_counts(causes, &kept);
    }
    qn_index seen = {0};
    for (size_t i = first; i < causes->patterns.len; i++) {
        qn_tree *each = &causes->patterns.items[i];
        ++*qn_index_count(&seen, qn_tree_hash(each)) == 1
            ? (void)(*QN_PUSH(&self->patterns) = *each)
            : qn_tree_release(each);
    }
    qn_index_release(&seen);
    causes->patterns.len = first;
    self->tried_patterns = *subject->patterns;
    self->blocks_reached = subject->blocks_reached;
    for (const qn_findings *each = subject->failures.items; each < QN_END(&subject->failures);
         each++) {
        keep_failure(self, &each->verdict, &each->tree, each->size);
    }
    absorb(self, &subject->findings);
    qn_trees_release(&kept);
    qn_causes_free(causes);
    qn_subject_free(subject);
}

/* From the leads that fall short of the threshold. */
static void search_for_ratio(study *self) {
    const qn_trial *trial = &self->common.trial;
    const qn_version_pair *pair = self->common.pair;
    qn_trees starts = {0};
    qn_plan plan = qn_trial_plan(trial, 0);
    plan.max_size = QN_MIDDLING_SIZE;
    for (const qn_lead *lead = pair->board->leads[QN_SLOWER];
         lead < pair->board->leads[QN_SLOWER] + QN_LEADS; lead++) {
        if (lead->score > 0 && lead->score < 1 + pair->threshold) {
            *QN_PUSH(&starts) = (qn_tree){0};
            trial->make_sample_case(trial, NULL, &(qn_text){(char *)lead->bytes, lead->len, 0},
                                    QN_LAST(&starts));
            plan.max_size = QN_MAX(plan.max_size, lead->len);
        }
    }
    plan.budget = RATIO_STEPS;
    plan.time_limit_ms = RATIO_MS;
    plan.uses_starts = false;
    plan.known_cases = starts.items;
    plan.known_case_count = starts.len;
    qn_findings found = {0};
    if (starts.len > 0) {
        qn_trial_search(trial, &plan, &found);
    }
    absorb(self, &found);
    qn_trees_release(&starts);
}

static void give_verdict(const study *self, qn_result *result, bool has_searched) {
    const qn_changes *changes = &result->comparison->changes;
    if (changes->len > 0 && changes->items[0].fails) {
        const qn_change *worst = changes->items;
        result->status = QN_FAILED;
        qn_verdict_fail(&result->verdict, QN_CAUSE_REGRESSION, 0, "the new version %s",
                        worst->summary.items);
    } else if (has_searched && (double)self->tried_patterns < qn_least_patterns) {
        result->status = QN_GAVE_UP;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "too few patterns could be tried; give it a longer time_limit_ms");
    } else if (has_searched && !self->common.pair->board->has_accepted) {
        result->status = QN_GAVE_UP;
        qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "it rejected every input; give it some that it accepts with --corpus");
    }
}

static void drop_shared_faults(study *self) {
    size_t kept = 0;
    for (qn_findings *each = self->failures.items; each < QN_END(&self->failures); each++) {
        if (qn_is_shared_fault(self->common.pair, &each->verdict)) {
            qn_text_add_line(&self->findings.remarks, "both versions have this: %s",
                             each->verdict.message);
            qn_findings_release(each);
        } else {
            self->failures.items[kept++] = *each;
        }
    }
    self->failures.len = kept;
}

static qn_result *conclude(study *self, bool has_searched) {
    qn_comparing *common = &self->common;
    qn_trial *trial = &common->trial;
    const qn_version_pair *pair = common->pair;
    if (!trial->settings.is_given[QN_OPTION_SHRINK_LIMIT_MS]) {
        trial->settings.of[QN_OPTION_SHRINK_LIMIT_MS].count = SHRINKING_MS;
    }
    qn_text_add(&self->findings.remarks, qn_text_string(&common->remarks));
    if (pair->board->fixed_failure[0] != '\0') {
        qn_text_add_line(&self->findings.remarks, "fixed: only the old version has this: %s",
                         pair->board->fixed_failure);
    }
    drop_shared_faults(self);
    if (self->failures.len > 0) {
        qn_findings_merge(&self->findings, self->failures.items);
    }
    const bool has_ended = qn_ends_trial(&self->findings);
    qn_result *result = has_ended ? qn_trial_conclude(trial, &self->findings, 1)
                                  : qn_result_of(trial, &self->findings);
    for (size_t i = 1; i < self->failures.len; i++) {
        qn_result *other = qn_trial_conclude(trial, &self->failures.items[i], 1);
        qn_result_absorb(result, other);
        qn_result_free(other);
    }
    result->blocks_reached = self->blocks_reached;
    result->comparison = QN_NEW(qn_comparison_figures);
    result->comparison->patterns = self->tried_patterns;
    qn_text_add(&result->comparison->cost, qn_outside_cost_names[pair->cost]);
    qn_sort_changes(&common->changes);
    result->comparison->changes = common->changes;
    if (!has_ended) {
        give_verdict(self, result, has_searched);
    }
    return result;
}

qn_result *qn_study_comparison(const qn_trial *trial) {
    const qn_compare_request *request = trial->study_context;
    qn_version_pair *pair = request->pair;
    study self = {.common = {.trial = *trial, .store = trial->store, .pair = pair}};
    self.common.trial.store = NULL;
    self.common.trial.has_checked_samples = false;
    pair->board = qn_allocated(qn_pages_map(sizeof *pair->board, true));
    pair->board->costliest_byte = 1; /* or all new work would fail, where the old does none */
    prepare_pair(&self.common);
    const bool searches = request->files == NULL;
    if (!searches) {
        read_files(&self, request->files);
    } else if (trial->store != NULL) {
        qn_store_load_findings(trial->store, trial->property->name, &self.saved,
                               &self.common.remarks);
    }
    pair->mode = QN_PAIR_RATIO;
    run_known_inputs(&self, searches);
    pair->mode = QN_PAIR_DIFFERENCE;
    hunt(&self, searches);
    pair->mode = QN_PAIR_RATIO;
    if (searches && !qn_ends_trial(&self.findings)) {
        search_for_ratio(&self);
    }
    qn_compare_classes(&self.common, &self.patterns);
    qn_follow_leads(&self.common);
    pair->mode = QN_PAIR_RATIO;
    qn_result *result = conclude(&self, searches);

    for (size_t i = 0; i < self.failures.len; i++) {
        qn_findings_release(&self.failures.items[i]);
    }
    QN_RELEASE(&self.failures);
    qn_findings_release(&self.findings);
    QN_RELEASE(&self.common.remarks);
    qn_saved_cases_release(&self.saved);
    qn_trees_release(&self.patterns);
    qn_pages_unmap(pair->board, sizeof *pair->board);
    return result;
}
