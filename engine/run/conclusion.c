/* From findings to a result: confirms a failure, shrinks it or the best cases, and shows them. */
#include "run/trial.h"

#include "base/clock.h"

#include <stdio.h>

enum {
    /* What `max_shrinks: auto` comes to. */
    RUNS_TO_SHRINK = 50000,
    RUNS_TO_SIMPLIFY = 2000,
    /* A case that did not fail again is replayed this often in all, to see how flaky it is. */
    FLAKY_REPLAYS = 5
};

typedef struct conclusion {
    const qn_trial *trial;
    qn_findings *findings;
    qn_result *result;
    qn_executor *executor;
    qn_tree record;
    qn_outcome outcome;
} conclusion;

static void replay(conclusion *self, const qn_tree *tree, uint64_t size, qn_exhibit *exhibit) {
    const qn_input input = qn_replay_of(tree, size);
    exhibit->is_set = true;
    qn_shown_rewind(&exhibit->shown, 0);
    self->executor->execute(self->executor, &input, &self->record, &self->outcome, &exhibit->shown);
}

static qn_shrinking shrinking_for(const conclusion *self, uint64_t default_runs) {
    const qn_setting *max_runs = &self->trial->settings.of[QN_OPTION_MAX_SHRINKS];
    return (qn_shrinking){
        .executor = self->executor,
        .max_runs = max_runs->is_set ? max_runs->count : default_runs,
        .deadline_ms = qn_now_ms() + (double)qn_trial_count(self->trial, QN_OPTION_SHRINK_LIMIT_MS),
    };
}

static void shrink(qn_shrinking *job, qn_exhibit *exhibit) {
    if (job->max_runs > 0) {
        qn_shrink(job);
    }
    exhibit->shrinks = job->shrinks;
    exhibit->shrink_runs = job->runs;
    exhibit->runs_to_last_shrink = job->runs_to_last_shrink;
    exhibit->shrink_ending = job->ending;
}

static bool is_noisy(const qn_findings *findings) {
    for (size_t i = 0; i < findings->bests.len; i++) {
        if (findings->bests.items[i].rating.samples > 0) {
            return true;
        }
    }
    return false;
}

/* Shows the findings' case, and returns whether it gave its verdict again. A bound on a noisy
 * utility is crossed only some of the time, so then one replay in a few is enough. */
static bool show_verdict(conclusion *self) {
    const qn_findings *findings = self->findings;
    int same = 0;
    for (int replays = 0; replays < FLAKY_REPLAYS; replays++) {
        replay(self, &findings->tree, findings->size, &self->result->final);
        const qn_verdict *verdict = &self->outcome.verdict;
        if (verdict->kind != findings->verdict.kind ||
            verdict->identity != findings->verdict.identity) {
            continue;
        }
        if (replays == 0 || is_noisy(findings)) {
            self->result->verdict = *verdict;
            return true;
        }
        same++;
    }
    self->result->verdict = findings->verdict;
    qn_result_remark(
        self->result,
        "this case did the same in %d of %d replays: the property depends on more than "
        "its draws, such as the time, rand() or an earlier case",
        same, FLAKY_REPLAYS);
    return false;
}

/* For a failure, or for what QN_EXISTS looked for. */
static void conclude_verdict(conclusion *self) {
    qn_findings *findings = self->findings;
    bool repeats = show_verdict(self);
    if (repeats) {
        qn_shrinking job = shrinking_for(self, RUNS_TO_SHRINK);
        job.size = findings->size;
        job.tree = &findings->tree;
        job.verdict = &findings->verdict;
        shrink(&job, &self->result->final);
        repeats = job.shrinks == 0 || show_verdict(self);
    }
    const qn_status status = findings->verdict.kind == QN_VERDICT_FOUND ? QN_PASSED : QN_FAILED;
    self->result->status = repeats ? status : QN_FLAKY;
}

/* The labels share the runs. Noise would let a case slip downhill, so a noisy one is left as it is.
 * Returns false if a candidate failed the property, which the findings then have. */
static bool simplify_bests(conclusion *self) {
    qn_findings *findings = self->findings;
    qn_shrinking all = shrinking_for(self, RUNS_TO_SIMPLIFY);
    all.size = qn_trial_count(self->trial, QN_OPTION_MAX_SIZE);
    for (size_t i = 0; i < findings->bests.len; i++) {
        qn_best *best = &findings->bests.items[i];
        qn_target_result *target = &self->result->targets.items[i];
        qn_verdict verdict = {.kind = QN_VERDICT_PASSED};
        qn_shrinking job = all;
        job.max_runs = best->rating.samples == 0 ? all.max_runs / (findings->bests.len - i) : 0;
        job.tree = &best->tree;
        job.verdict = &verdict;
        job.target = best->rating.id;
        job.score = best->rating.score;
        shrink(&job, &target->best);
        all.max_runs -= job.runs;
        if (verdict.kind != QN_VERDICT_PASSED) {
            findings->verdict = verdict;
            findings->size = all.size;
            QN_SWAP(&findings->tree, &best->tree);
            qn_result_remark(self->result,
                             "the search passed; this came up in simplifying its best case");
            return false;
        }
        target->rating.score = job.score;
    }
    return true;
}

static void conclude_pass(conclusion *self) {
    if (!simplify_bests(self)) {
        conclude_verdict(self);
        return;
    }
    const uint64_t size = qn_trial_count(self->trial, QN_OPTION_MAX_SIZE);
    for (size_t i = 0; i < self->findings->bests.len; i++) {
        replay(self, &self->findings->bests.items[i].tree, size,
               &self->result->targets.items[i].best);
    }
}

static void refuse(qn_result *result, qn_status status, const char *message) {
    result->status = status;
    qn_verdict_set(&result->verdict, QN_VERDICT_MISUSE, NULL, 0, "%s", message);
}

static bool has_given_up(const conclusion *self) {
    const qn_tally *tally = &self->findings->tally;
    const uint64_t passed = tally->cases - tally->discards;
    const bool ran_out = !self->trial->is_search && self->findings->ending == QN_ENDED_BY_BUDGET &&
                         passed < qn_trial_count(self->trial, QN_OPTION_TESTS);
    return tally->cases > 0 && (passed == 0 || ran_out);
}

static void conclude(conclusion *self) {
    const qn_findings *findings = self->findings;
    const qn_property_kind_ kind = self->trial->property->kind;
    qn_result *result = self->result;
    if (findings->verdict.kind == QN_VERDICT_MISUSE) {
        result->status = QN_ERROR;
        result->verdict = findings->verdict;
    } else if (findings->verdict.kind == QN_VERDICT_FOUND && kind != QN_KIND_EXISTS_ &&
               kind != QN_KIND_INFERRED_) {
        refuse(result, QN_ERROR, "qn_found() belongs in a QN_EXISTS");
    } else if (findings->verdict.kind != QN_VERDICT_PASSED) {
        conclude_verdict(self);
    } else if (has_given_up(self)) {
        refuse(result, QN_GAVE_UP,
               "too few cases were valid; generate what the property needs instead of filtering "
               "for it");
    } else if (self->trial->is_search && kind != QN_KIND_EXISTS_ && findings->bests.len == 0) {
        refuse(result, QN_ERROR,
               findings->tally.nans > 0
                   ? "every utility was NaN, so the search had nothing to follow"
                   : "the search has no target: no case called qn_maximize or qn_minimize");
    } else {
        conclude_pass(self);
        if (kind == QN_KIND_EXISTS_ && result->status == QN_PASSED) {
            refuse(result, QN_FAILED, "no case reached qn_found()");
        }
    }
}

static qn_result *result_for(const qn_trial *trial, const qn_findings *findings) {
    qn_result *result = QN_NEW(qn_result);
    qn_text_add(&result->name, trial->property->name);
    if (trial->is_search && trial->settings.strategy != NULL) {
        qn_text_add(&result->strategy, trial->settings.strategy->name);
    }
    result->seed = qn_trial_count(trial, QN_OPTION_SEED);
    result->tally = findings->tally;
    result->ending = findings->ending;
    for (size_t i = 0; i < findings->bests.len; i++) {
        qn_target_result *target = QN_PUSH(&result->targets);
        *target = (qn_target_result){.rating = findings->bests.items[i].rating};
        qn_text_add(&target->label, findings->bests.items[i].label);
    }
    return result;
}

qn_result *qn_trial_conclude(const qn_trial *trial, qn_findings *findings, uint64_t explorations) {
    const qn_property *property = trial->property;
    qn_result *result = result_for(trial, findings);
    result->searches = trial->is_search ? explorations : 0;
    if (trial->error.len > 0) {
        refuse(result, QN_ERROR, qn_text_string(&trial->error));
    } else {
        qn_running *run = qn_running_create(property->body);
        conclusion self = {trial, findings, result, .executor = &run->executor};
        conclude(&self);
        qn_tree_release(&self.record);
        qn_outcome_release(&self.outcome);
        qn_running_destroy(run);
    }
    if (result->verdict.line == 0 && property->file != NULL) {
        result->verdict.line = property->line;
        (void)snprintf(result->verdict.file, sizeof result->verdict.file, "%s", property->file);
    }
    return result;
}
