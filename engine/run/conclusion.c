/* From findings to a result: decides the status, and simplifies and shows the best cases. */
#include "run/conclusion.h"

#include "mutate/mutator.h"
#include "platform/clock.h"

#include <math.h>
#include <stdio.h>

enum {
    /* What `max_shrinks: auto` comes to, for all the best cases of a search. */
    RUNS_TO_SIMPLIFY = 2000
};

/* It also comes to fewer runs of a large case: this many bytes in all. */
static const uint64_t default_bytes = UINT64_C(3) << 30;

void qn_conclusion_show(qn_conclusion *self, qn_input replay, qn_reported_case *reported) {
    reported->is_set = true;
    reported->size = replay.size;
    if (replay.proposal != &reported->tree) {
        qn_tree_copy(&reported->tree, replay.proposal);
    }
    qn_printed_rewind(&reported->printed, 0);
    qn_executor *executor = &self->runner.executor;
    executor->execute(executor, &replay, &self->record, &self->outcome, &reported->printed);
}

qn_shrinking qn_conclusion_shrinking(qn_conclusion *self, uint64_t default_runs) {
    const qn_setting *max_runs = &self->trial->settings.of[QN_OPTION_MAX_SHRINKS];
    return (qn_shrinking){
        .executor = &self->runner.executor,
        .max_runs = max_runs->is_set ? max_runs->count : default_runs,
        .max_bytes = max_runs->is_set ? 0 : default_bytes,
        .deadline_ms = qn_now_ms() + (double)qn_trial_count(self->trial, QN_OPTION_SHRINK_LIMIT_MS),
    };
}

void qn_shrink_reported(qn_reported_case *reported, qn_shrinking *job) {
    if (job->max_runs > 0) {
        qn_shrink(job);
    }
    reported->shrinks = job->shrinks;
    reported->shrink_runs = job->runs;
    reported->runs_to_last_shrink = job->runs_to_last_shrink;
    reported->shrink_ending = job->ending;
}

/* The labels get even shares of the runs, so that none depends on which case another has. Noise
 * would let a case slip downhill, so a noisy one is left as it is. Returns false if a candidate
 * failed the property, which the findings then have. */
static bool simplify_bests(qn_conclusion *self) {
    qn_findings *findings = self->findings;
    qn_shrinking all = qn_conclusion_shrinking(self, RUNS_TO_SIMPLIFY);
    all.size = qn_trial_count(self->trial, QN_OPTION_MAX_SIZE);
    const qn_target_results *targets = &self->result->targets;
    for (qn_target_result *target = targets->items; target < QN_END(targets); target++) {
        qn_rating *rating = &target->record.rating;
        qn_verdict verdict = {.kind = QN_VERDICT_PASSED};
        qn_shrinking job = all;
        job.max_runs = rating->samples == 0 ? all.max_runs / targets->len : 0;
        job.max_bytes /= targets->len;
        job.tree = &target->best.tree;
        job.verdict = &verdict;
        job.target = rating->id;
        job.score = rating->score;
        qn_shrink_reported(&target->best, &job);
        if (verdict.kind != QN_VERDICT_PASSED) {
            findings->verdict = verdict;
            findings->size = all.size;
            QN_SWAP(&findings->tree, &target->best.tree);
            qn_text_add_line(&self->result->findings.remarks,
                             "the search passed; this came up in simplifying its best case");
            return false;
        }
        rating->score = job.score;
    }
    return true;
}

static void show_trade_offs(qn_conclusion *self, uint64_t size) {
    qn_front *front = &self->findings->front;
    qn_front_sort(front);
    for (const qn_front_point *each = front->points.items; each < QN_END(&front->points); each++) {
        qn_trade_off *point = QN_PUSH(&self->result->trade_offs);
        *point = (qn_trade_off){.step = each->step};
        for (size_t axis = 0; axis < front->axes.len; axis++) {
            const double score = each->scores[axis];
            *QN_PUSH(&point->utilities) = front->axes.items[axis].minimized ? 0.0 - score : score;
        }
        qn_conclusion_show(self, qn_replay_of(&each->tree, size), &point->reported);
    }
    QN_ASSIGN(&self->result->axes, &front->axes);
    front->axes.len = 0;
    qn_front_release(front);
}

static void show_bests(qn_conclusion *self) {
    const uint64_t size = qn_trial_count(self->trial, QN_OPTION_MAX_SIZE);
    show_trade_offs(self, size);
    const qn_target_results *targets = &self->result->targets;
    for (qn_target_result *target = targets->items; target < QN_END(targets); target++) {
        qn_input replay = qn_replay_of(&target->best.tree, size);
        replay.traced = target->record.place.len > 0 ? qn_block_of(target->record.rating.id) : 0;
        qn_conclusion_show(self, replay, &target->best);
    }
}

static void refuse(qn_result *result, qn_status status, const char *message) {
    result->status = status;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", message);
}

/* For --verbose, unless it would take long. Returns false if a random case failed the property,
 * which the findings then have. */
static bool compare_with_random_cases(qn_conclusion *self) {
    enum {
        MOST_MS = 10000
    };
    const qn_trial *trial = self->trial;
    qn_findings *findings = self->findings;
    if (!trial->is_verbose || self->result->targets.len == 0 || trial->study != NULL ||
        trial->settings.strategy == &qn_random || findings->ending == QN_ENDED_BY_LEVEL) {
        return true;
    }
    qn_setup setup = qn_trial_setup(trial);
    qn_plan plan = qn_trial_plan(trial, qn_trial_count(trial, QN_OPTION_RESTARTS) + 1);
    setup.passes_on_output = false;
    plan.strategy = &qn_random;
    plan.key_count = 0;
    plan.seeks_front = false;
    plan.budget = findings->tally.cases;
    plan.time_limit_ms = MOST_MS;
    qn_findings random = {0};
    qn_explore_isolated(&setup, &plan, &random);
    const qn_record *best =
        qn_archive_find(&random.archive, self->result->targets.items[0].record.rating.id);
    if (best != NULL && random.ending == QN_ENDED_BY_BUDGET) {
        self->result->random_best = best->rating.score;
    }
    const bool has_failed = random.verdict.kind == QN_VERDICT_FAILED;
    if (has_failed) {
        findings->verdict = random.verdict;
        findings->size = random.size;
        QN_SWAP(&findings->tree, &random.tree);
        qn_text_add_line(&findings->remarks, "the search passed; this came up among the random "
                                             "cases that --verbose compares it with");
    }
    qn_findings_release(&random);
    return !has_failed;
}

static void conclude_pass(qn_conclusion *self) {
    if (!simplify_bests(self) || !compare_with_random_cases(self)) {
        qn_conclude_verdict(self);
        return;
    }
    show_bests(self);
    if (qn_trial_count(self->trial, QN_OPTION_PARETO) && self->trial->is_search &&
        self->result->axes.len == 0) {
        /* A flag is for all the properties, of which only some may have a front. */
        qn_text_add_line(&self->findings->remarks,
                         "%sthere is no Pareto front, since no case gave two or three targets",
                         self->trial->property->options.pareto ? QN_UNCHECKED : QN_WARNING);
    }
    if (self->trial->property->kind == QN_KIND_EXISTS_) {
        refuse(self->result, QN_FAILED, "no case reached qn_found()");
    }
}

static bool has_given_up(const qn_conclusion *self) {
    const qn_tally *tally = &self->findings->tally;
    const uint64_t passed = tally->cases - tally->discards;
    const bool ran_out = !self->trial->is_search && self->findings->ending == QN_ENDED_BY_BUDGET &&
                         passed < qn_trial_count(self->trial, QN_OPTION_TESTS);
    return tally->cases > 0 && (passed == 0 || ran_out);
}

static void conclude(qn_conclusion *self) {
    const qn_findings *findings = self->findings;
    const qn_property_kind_ kind = self->trial->property->kind;
    qn_result *result = self->result;
    const bool is_misuse = findings->verdict.kind == QN_VERDICT_MISUSE;
    if (is_misuse || findings->verdict.cause == QN_CAUSE_COVERAGE) {
        result->status = is_misuse ? QN_ERROR : QN_FAILED;
        result->verdict = findings->verdict;
    } else if (findings->verdict.kind == QN_VERDICT_FOUND && kind != QN_KIND_EXISTS_ &&
               kind != QN_KIND_INFERRED_) {
        refuse(result, QN_ERROR, "qn_found() belongs in a QN_EXISTS");
    } else if (findings->verdict.kind != QN_VERDICT_PASSED) {
        qn_conclude_verdict(self);
    } else if (findings->ending == QN_ENDED_BY_INTERRUPT) {
        show_bests(self);
        refuse(result, QN_INTERRUPTED, "no case had failed so far");
    } else if (has_given_up(self)) {
        refuse(result, QN_GAVE_UP,
               2 * findings->tally.outside_domain > findings->tally.discards
                   ? "too few cases were valid; a neighbor must give values within its generator's "
                     "bounds"
                   : "too few cases were valid; generate what the property needs instead of "
                     "filtering for it");
    } else if (self->trial->is_search && !self->trial->is_guided && kind != QN_KIND_EXISTS_ &&
               self->trial->known_case == NULL && findings->archive.records.len == 0) {
        refuse(result, QN_ERROR,
               findings->tally.nans > 0
                   ? "every utility was NaN, so the search had nothing to follow"
                   : "the search has no target: no case called qn_maximize or qn_minimize");
    } else {
        conclude_pass(self);
    }
}

/* Six digits are enough for a plot. */
static void add_point(qn_numbers *numbers, double number) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.6g", number);
    *QN_PUSH(numbers) = isfinite(number) ? strtod(digits, NULL) : NAN;
}

static qn_course course_of(const qn_history *history, bool minimized) {
    const double sign = minimized ? -1 : 1;
    qn_course course = {0};
    for (const qn_interval *interval = history->intervals;
         interval < history->intervals + history->count; interval++) {
        *QN_PUSH(&course.steps) = (double)interval->last_step;
        add_point(&course.utilities, sign * interval->score);
        add_point(&course.bests, sign * interval->best);
        add_point(&course.temperatures, interval->temperature);
    }
    return course;
}

static void remark_on_states(qn_findings *findings) {
    const qn_archive *archive = &findings->archive;
    uint64_t states = 0;
    for (size_t i = 0; i < archive->records.len; i++) {
        states += archive->records.items[i].rating.kind == QN_FEATURE_VISIT;
    }
    if (states > 0) {
        qn_text_add(&findings->remarks, "the search visited ");
        qn_text_add_count(&findings->remarks, states, "state");
        qn_text_add(&findings->remarks, archive->records.len >= QN_MOST_STATES
                                            ? ", and had no room for more; make them coarser\n"
                                            : "\n");
    }
}

qn_result *qn_result_of(const qn_trial *trial, qn_findings *findings) {
    qn_result *result = QN_NEW(qn_result);
    qn_text_add(&result->name, trial->property->name);
    if (trial->is_search && trial->settings.strategy != NULL) {
        qn_text_add(&result->strategy, trial->settings.strategy->name);
    }
    result->head_len = trial->property->head_name != NULL ? strlen(trial->property->head_name) : 0;
    result->seed = qn_trial_count(trial, QN_OPTION_SEED);
    result->max_size = qn_trial_count(trial, QN_OPTION_MAX_SIZE);
    QN_SWAP(&result->findings, findings);
    qn_text_add(&result->findings.remarks, qn_text_string(&trial->corpus.remarks));
    qn_class_counts_sort(&result->findings.classes);
    if (trial->is_search) {
    }
    remark_on_states(&result->findings);
    result->random_best = NAN;
    qn_archive *archive = &result->findings.archive;
    qn_list_targets(archive, &result->targets);
    for (size_t i = 0; i < result->targets.len; i++) {
        qn_target_result *target = &result->targets.items[i];
        qn_tree_copy(&target->best.tree,
                     &qn_archive_find(archive, target->record.rating.id)->kept->tree);
    }
    result->blocks_reached = qn_archive_blocks(archive, NULL);
    const bool minimized =
        result->targets.len > 0 && result->targets.items[0].record.rating.minimized;
    for (size_t i = 0; i < result->findings.histories.len; i++) {
        *QN_PUSH(&result->courses) = course_of(&result->findings.histories.items[i], minimized);
    }
    return result;
}

void qn_result_place(qn_result *result, const qn_property *property) {
    if (result->verdict.line == 0 && property->file != NULL) {
        result->verdict.line = property->line;
        (void)snprintf(result->verdict.file, sizeof result->verdict.file, "%s", property->file);
    }
}

static void begin(qn_conclusion *self) {
    const qn_setup setup = qn_trial_setup(self->trial);
    qn_runner_init(&self->runner, &setup);
}

static void end(qn_conclusion *self) {
    qn_runner_release(&self->runner);
    qn_tree_release(&self->record);
    qn_outcome_release(&self->outcome);
}

void qn_trial_show(const qn_trial *trial, const qn_tree *tree, uint64_t size,
                   qn_reported_case *reported) {
    qn_conclusion self = {.trial = trial};
    begin(&self);
    qn_conclusion_show(&self, qn_replay_of(tree, size), reported);
    end(&self);
}

qn_result *qn_trial_conclude(const qn_trial *trial, qn_findings *findings, uint64_t explorations) {
    qn_result *result = qn_result_of(trial, findings);
    result->searches = trial->is_search ? explorations : 0;
    if (trial->error.len > 0) {
        refuse(result, QN_ERROR, qn_text_string(&trial->error));
    } else {
        qn_conclusion self = {.trial = trial, .result = result, .findings = &result->findings};
        begin(&self);
        conclude(&self);
        end(&self);
    }
    qn_result_place(result, trial->property);
    return result;
}
