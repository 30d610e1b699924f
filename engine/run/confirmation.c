/* A case that gave a verdict: sees that it does so again, has it shrunk, and shows it.
 *
 * Shrinking takes short cuts at first. Candidates share a worker, and those of a hang get only a
 * part of the timeout. The result must then do the same with a fresh worker and the whole timeout.
 * If it does not, shrinking starts over, with that much care for every candidate. */
#include "run/conclusion.h"

#include "exec/death.h"
#include "exec/limits.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "run/drafts.h"
#include "run/retries.h"

#include <inttypes.h>

enum {
    /* What `max_shrinks: auto` comes to. */
    RUNS_TO_SHRINK = 50000,
    /* A case that did not fail again is replayed this often in all, to see how flaky it is. */
    FLAKY_REPLAYS = 5,
    /* The shrinker's random edits. One that kills its worker costs a hundred times as much. */
    EDITS = 200,
    EDITS_OF_A_DEATH = 10,
    /* A shrunk failure is taken to come every time if it does in so many more replays. */
    STEADY_REPLAYS = 12,
    /* To tell how often another comes, it gets so many, or so long, or fails so often. */
    RATING_REPLAYS = 1000,
    RATING_MS = 2000,
    RATING_HITS = 20,
    /* A candidate then gets runs enough for so many failures, within these limits. */
    HITS_PER_CANDIDATE = 16,
    LEAST_RUNS_PER_CANDIDATE = 60,
    MOST_RUNS_PER_CANDIDATE = 200
};

static bool is_noisy(const qn_findings *findings) {
    for (size_t i = 0; i < findings->archive.records.len; i++) {
        if (findings->archive.records.items[i].rating.samples > 0) {
            return true;
        }
    }
    return false;
}

/* Returns whether the findings' case gave their verdict. */
static bool show(qn_conclusion *self) {
    const qn_findings *findings = self->findings;
    qn_result *result = self->result;
    qn_text_truncate(&result->output, 0);
    self->runner.output = &result->output;
    qn_conclusion_show(self, qn_replay_of(&findings->tree, findings->size), &result->final);
    const bool is_same = qn_is_same_verdict(&self->outcome.verdict, &findings->verdict);
    result->verdict = is_same ? self->outcome.verdict : findings->verdict;
    return is_same || qn_is_interrupted();
}

/* A bound on a noisy utility is crossed only some of the time, so then one replay in a few is
 * enough. Otherwise this counts the replays that do the same. */
static bool repeats(qn_conclusion *self, int *same) {
    *same = 0;
    for (int replays = 0; replays < FLAKY_REPLAYS; replays++) {
        const bool is_same = show(self);
        if (is_same && (replays == 0 || is_noisy(self->findings))) {
            return true;
        }
        *same += is_same;
    }
    return false;
}

static void remark_on_flakiness(qn_conclusion *self, int same) {
    static const char *const likely_causes[QN_CAUSE_COUNT] = {
        [QN_CAUSE_ASSERTION] =
            "the property depends on the time, rand(), an earlier case or the like",
        [QN_CAUSE_HANG] = "the machine may have been busy, or an earlier case left a lock held",
        [QN_CAUSE_MEMORY] = "the memory built up over many cases, by a leak or a cache",
        [QN_CAUSE_LEAK] = "one case may have dropped a pointer that another had stored",
    };
    const char *cause = likely_causes[self->findings->verdict.cause];
    qn_text *remarks = &self->result->findings.remarks;
    qn_text_add_line(remarks, "this case did the same in %d of %d replays: %s", same, FLAKY_REPLAYS,
                     cause != NULL ? cause
                                   : "an earlier case or a neighbor function may have done the "
                                     "harm; AddressSanitizer or `isolation: case` can tell");
    const qn_verdict *last = &self->outcome.verdict;
    if (last->kind == QN_VERDICT_FAILED && !qn_is_same_verdict(last, &self->findings->verdict)) {
        qn_text_add_line(remarks, "the last replay failed in another way: %s", last->message);
    }
}

static bool is_slow(qn_cause cause) {
    return cause == QN_CAUSE_HANG || cause == QN_CAUSE_MEMORY || cause == QN_CAUSE_LEAK;
}

static void shrink(qn_conclusion *self, qn_shrinking *job) {
    qn_findings *findings = self->findings;
    const qn_cause cause = findings->verdict.cause;
    job->size = findings->size;
    job->tree = &findings->tree;
    job->verdict = &findings->verdict;
    job->wandering = is_slow(cause) ? 0 : qn_is_survived(cause) ? EDITS : EDITS_OF_A_DEATH;
    job->shrinks = job->runs_to_last_shrink = 0;
    qn_shrink_reported(&self->result->final, job);
    if (job->executor == &self->runner.executor && !is_slow(cause) && qn_has_ordinals(job->tree)) {
        qn_retries retries = qn_renumbering(job->executor, findings->verdict.identity);
        job->executor = &retries.stage.executor;
        qn_shrink_reported(&self->result->final, job);
        job->executor = retries.stage.inner;
    }
    if (job->has_broken_shrinker) {
        qn_text_add_line(
            &self->result->findings.remarks,
            "a function of qn_with_shrinker crashed or hung, so a simpler case may exist");
    }
}

typedef struct rate {
    uint32_t hits;
    uint32_t runs;
} rate;

/* Replays the findings' case until it has failed so often. */
static rate measure_rate(qn_conclusion *self, uint32_t most_runs, uint32_t most_hits) {
    const qn_findings *findings = self->findings;
    const qn_input input = qn_replay_of(&findings->tree, findings->size);
    const double deadline_ms = qn_now_ms() + RATING_MS;
    rate seen = {0};
    while (seen.runs < most_runs && seen.hits < most_hits && qn_now_ms() < deadline_ms &&
           !qn_is_interrupted()) {
        self->runner.executor.execute(&self->runner.executor, &input, &self->record, &self->outcome,
                                      NULL);
        seen.hits += qn_is_same_verdict(&self->outcome.verdict, &findings->verdict);
        seen.runs++;
    }
    return seen;
}

/* Noise in a utility is dealt with otherwise, some failures take too long to run often, and a low
 * max_shrinks asks for few runs. */
static bool can_be_rated(qn_conclusion *self) {
    return self->findings->verdict.kind == QN_VERDICT_FAILED &&
           !is_slow(self->findings->verdict.cause) && !is_noisy(self->findings) &&
           qn_conclusion_shrinking(self, RUNS_TO_SHRINK).max_runs >= RATING_REPLAYS &&
           !qn_is_interrupted();
}

static bool is_steady(qn_conclusion *self) {
    const rate seen =
        can_be_rated(self) ? measure_rate(self, STEADY_REPLAYS, STEADY_REPLAYS) : (rate){0};
    return seen.hits == seen.runs || qn_is_interrupted();
}

/* For a failure that comes only sometimes, or whose simpler cases do. Returns false, with the case
 * as it was, if that takes earlier cases or is too rare. */
static bool shrink_by_repeating(qn_conclusion *self, bool has_unsteady_kin) {
    qn_findings *findings = self->findings;
    if (!can_be_rated(self)) {
        return false;
    }
    self->runner.is_careful = true;
    const rate fresh = measure_rate(self, RATING_REPLAYS, 1);
    self->runner.is_careful = !qn_is_survived(findings->verdict.cause);
    const rate before = fresh.hits > 0 ? measure_rate(self, RATING_REPLAYS, RATING_HITS) : fresh;
    if (before.hits < 2 || (before.hits == before.runs && !has_unsteady_kin)) {
        return false;
    }
    qn_shrinking job = qn_conclusion_shrinking(self, RUNS_TO_SHRINK);
    const uint32_t runs =
        QN_MAX(HITS_PER_CANDIDATE * before.runs / before.hits, (uint32_t)LEAST_RUNS_PER_CANDIDATE);
    qn_retries retries =
        qn_repeating(job.executor, findings->verdict.identity,
                     QN_MIN(runs, (uint32_t)MOST_RUNS_PER_CANDIDATE), job.deadline_ms);
    job.executor = &retries.stage.executor;
    shrink(self, &job);
    const rate after = measure_rate(self, RATING_REPLAYS, RATING_HITS);
    const double deadline_ms = qn_now_ms() + RATING_MS;
    for (int shows = 0; !show(self) && shows < RATING_REPLAYS && qn_now_ms() < deadline_ms;) {
        shows++;
    }
    qn_text_add_line(&findings->remarks,
                     "this case fails only sometimes: in %" PRIu32 " of %" PRIu32 " replays",
                     after.hits, after.runs);
    return true;
}

/* The final case stays the last to have run. */
static void explain(qn_conclusion *self) {
    qn_reported_case *final = &self->result->final;
    const uint64_t most_runs = qn_conclusion_shrinking(self, RUNS_TO_SHRINK).max_runs;
    if (can_be_rated(self) && final->shrink_ending == QN_SHRUNK_FULLY &&
        final->shrink_runs < most_runs &&
        qn_explain(self, most_runs - final->shrink_runs, &final->explanation) &&
        self->runner.local != NULL) {
        show(self);
    }
}

typedef enum steadiness {
    NOT_AGAIN,
    SOMETIMES,
    EVERY_TIME
} steadiness;

static void start_over(qn_conclusion *self, const qn_verdict *verdict, const qn_tree *tree) {
    self->findings->verdict = *verdict;
    qn_tree_copy(&self->findings->tree, tree);
    self->runner.is_careful = true;
}

/* For a case that has repeated its verdict. Returns how the one that is shown in the end does. */
static steadiness shrink_and_show(qn_conclusion *self, int *same) {
    qn_findings *findings = self->findings;
    const qn_verdict first_verdict = findings->verdict;
    const bool had_short_timeout = self->runner.short_timeout_ms > 0;
    qn_tree first_tree = {0};
    qn_tree_copy(&first_tree, &findings->tree);
    qn_shrinking job = qn_conclusion_shrinking(self, RUNS_TO_SHRINK);
    shrink(self, &job);
    self->runner.short_timeout_ms = 0;
    bool holds = (job.shrinks == 0 && !had_short_timeout) || repeats(self, same);
    if (!holds && job.shrinks > 0) {
        start_over(self, &first_verdict, &first_tree);
        shrink(self, &job);
        holds = repeats(self, same);
    }
    steadiness found = holds ? EVERY_TIME : NOT_AGAIN;
    if (!(holds && is_steady(self)) && shrink_by_repeating(self, false)) {
        found = SOMETIMES;
    } else if (!holds && job.shrinks > 0) {
        start_over(self, &first_verdict, &first_tree);
        found = shrink_by_repeating(self, true) ? SOMETIMES : NOT_AGAIN;
    }
    if (found == NOT_AGAIN && job.shrinks > 0) {
        job.max_runs = 0;
        qn_text_add_line(&findings->remarks,
                         "this case is not shrunk: simpler ones did not fail every time");
        shrink(self, &job);
        found = repeats(self, same) ? EVERY_TIME : NOT_AGAIN;
    }
    qn_tree_release(&first_tree);
    return found;
}

/* A printer, or the arguments of a note, are used only when a case is shown. */
static bool fails_only_to_show(qn_conclusion *self) {
    const qn_verdict printed = self->outcome.verdict;
    const qn_input input = qn_replay_of(&self->findings->tree, self->findings->size);
    qn_outcome outcome = {0};
    bool fails = printed.kind == QN_VERDICT_FAILED && !qn_is_survived(printed.cause) &&
                 !qn_is_same_verdict(&printed, &self->findings->verdict);
    self->runner.is_careful = true;
    for (int replays = 0; replays < FLAKY_REPLAYS && fails; replays++) {
        self->runner.executor.execute(&self->runner.executor, &input, &self->record, &outcome,
                                      NULL);
        fails = qn_is_same_verdict(&outcome.verdict, &self->findings->verdict);
    }
    if (fails) {
        qn_text_add_line(&self->result->findings.remarks,
                         "the case cannot be shown: a printer or a qn_note %s", printed.message);
    }
    qn_outcome_release(&outcome);
    return fails;
}

static bool is_told_only_once(qn_conclusion *self) {
    const qn_cause cause = self->findings->verdict.cause;
    const bool is =
        self->runner.local != NULL &&
        (cause == QN_CAUSE_ADDRESS || cause == QN_CAUSE_UNDEFINED || cause == QN_CAUSE_RACE);
    if (is) {
        qn_text_add_line(&self->findings->remarks,
                         "this case is not shrunk, since a sanitizer reports each place "
                         "once in a process; with `isolation: worker` it is");
    }
    return is;
}

void qn_conclude_verdict(qn_conclusion *self) {
    const qn_findings *findings = self->findings;
    const qn_setup *setup = &self->runner.setup;
    if (findings->verdict.cause == QN_CAUSE_HANG) {
        self->runner.short_timeout_ms = qn_short_timeout(setup, findings->slowest_ms);
    }
    qn_drafts drafts;
    qn_drafts_begin(&drafts, self->trial, findings);
    self->runner.setup.on_progress = &drafts.callback;
    int same = 0;
    const steadiness found = repeats(self, &same) ? shrink_and_show(self, &same) : NOT_AGAIN;
    if (found == EVERY_TIME) {
        self->result->status = findings->verdict.kind == QN_VERDICT_FOUND ? QN_PASSED : QN_FAILED;
        explain(self);
    } else if (found == NOT_AGAIN && (is_told_only_once(self) || fails_only_to_show(self))) {
        self->result->status = QN_FAILED;
    } else if (found == SOMETIMES || shrink_by_repeating(self, true)) {
        self->result->status = QN_FLAKY;
    } else {
        self->result->status = QN_FLAKY;
        remark_on_flakiness(self, same);
    }
    self->runner.setup.on_progress = self->trial->on_progress;
    qn_drafts_end(&drafts);
    qn_death_locate(&self->result->verdict);
}
