#include "growth/subject.h"

#include "choice/strings.h"
#include "exec/limits.h"
#include "growth/limits.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/pages.h"
#include "platform/sanitizers.h"
#include "run/drafts.h"
#include "run/jobs.h"
#include "search/wires.h"
#include "store/store.h"

#include <math.h>

enum {
    /* With so many `steps`, the budgets of work are as they stand. */
    USUAL_STEPS = 1000,
    MOST_EFFORT = 4,
    MOST_FAILURES = 16,
    MOST_STARTS = 16,
    /* So many cases are looked at for one that draws a text. */
    TRIES = 20
};

static void execute_with_work(qn_executor *executor, const qn_input *given, qn_tree *record,
                              qn_outcome *outcome, qn_printed *printed) {
    const qn_work_meter *self = (const qn_work_meter *)executor;
    qn_input input = *given;
    input.most_bytes = self->most_bytes > 0 ? self->most_bytes : input.most_bytes;
    const double start_ms = self->cost->is_clocked ? qn_now_ms() : 0;
    self->stage.inner->execute(self->stage.inner, &input, record, outcome, printed);
    outcome->work = self->cost->work(&self->subject->signs, record, outcome,
                                     self->cost->is_clocked ? qn_now_ms() - start_ms : 0);
}

qn_work_meter qn_work_meter_of(const qn_subject *subject, const qn_cost_kind *cost,
                               qn_executor *inner) {
    return (qn_work_meter){{{execute_with_work}, inner}, subject, cost, 0};
}

bool qn_subject_goes_on(qn_subject *subject) {
    if (qn_is_interrupted() && !qn_ends_trial(&subject->findings)) {
        subject->findings.ending = QN_ENDED_BY_INTERRUPT;
    }
    return !qn_ends_trial(&subject->findings);
}

double qn_subject_time_left(const qn_subject *subject, double share) {
    return fmax(subject->started_ms + share * subject->limit_ms - qn_now_ms(), 0);
}

bool qn_has_failure(const qn_subject *subject, const qn_verdict *verdict) {
    bool has = qn_is_same_verdict(&subject->explained, verdict);
    for (size_t i = 0; i < subject->failures.len; i++) {
        has |= qn_is_same_verdict(&subject->failures.items[i].verdict, verdict);
    }
    return has;
}

void qn_keep_failure(qn_subject *subject, const qn_verdict *verdict, const qn_tree *record,
                     uint64_t size) {
    const bool is_new = verdict->kind == QN_VERDICT_FAILED &&
                        subject->failures.len < MOST_FAILURES && !qn_has_failure(subject, verdict);
    subject->has_hung |= verdict->kind == QN_VERDICT_FAILED && verdict->cause == QN_CAUSE_HANG;
    if (is_new) {
        qn_findings *failure = QN_PUSH(&subject->failures);
        *failure = (qn_findings){.ending = QN_ENDED_BY_VERDICT, .verdict = *verdict, .size = size};
        qn_tree_copy(&failure->tree, record);
        qn_drafts drafts;
        qn_drafts_begin(&drafts, subject->trial, failure);
        qn_texts_add(&subject->drafts, qn_text_string(&drafts.path));
        qn_drafts_end(&drafts);
    }
}

void qn_forget_failure(qn_subject *subject, size_t nth) {
    const size_t last = subject->failures.len - 1;
    if (subject->drafts.items[nth].len > 0) {
        qn_store_remove(subject->drafts.items[nth].items);
    }
    subject->has_hung &= subject->failures.items[nth].verdict.cause != QN_CAUSE_HANG;
    QN_RELEASE(&subject->drafts.items[nth]);
    qn_findings_release(&subject->failures.items[nth]);
    subject->drafts.items[nth] = subject->drafts.items[last];
    subject->failures.items[nth] = subject->failures.items[last];
    subject->failures.len = subject->drafts.len = last;
}

static void execute_on_cutoff(qn_subject *self, const qn_input *input, double cutoff_ms,
                              qn_tree *record, qn_outcome *outcome, qn_printed *printed) {
    if (!qn_subject_goes_on(self)) {
        qn_tree_clear(record);
        outcome->targets.len = outcome->features.len = 0;
        outcome->verdict.kind = QN_VERDICT_DISCARDED;
        return;
    }
    qn_work_meter meter = qn_work_meter_of(self, self->cost, &self->runner.executor);
    self->runner.short_timeout_ms =
        cutoff_ms < (double)self->runner.setup.case_timeout_ms ? cutoff_ms : 0;
    meter.stage.executor.execute(&meter.stage.executor, input, record, outcome, printed);
    self->findings.tally.cases++;
    self->findings.tally.work += outcome->work;
    if (outcome->verdict.kind == QN_VERDICT_FAILED) {
        self->findings.tally.work += qn_work_per_death;
    } else if (outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_findings_judge(&self->findings, outcome, record, input->size);
    }
}

/* One hang is a finding. Any more need not be waited for. */
static void execute(qn_executor *executor, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    qn_subject *self = (qn_subject *)executor;
    execute_on_cutoff(self, input,
                      self->has_hung ? qn_short_timeout(&self->runner.setup, 0) : INFINITY, record,
                      outcome, printed);
    qn_keep_failure(self, &outcome->verdict, record, input->size);
}

bool qn_subject_try(qn_subject *subject, const qn_input *input, double cutoff_ms,
                    qn_printed *printed) {
    execute_on_cutoff(subject, input, cutoff_ms, &subject->record, &subject->outcome, printed);
    return subject->outcome.verdict.kind == QN_VERDICT_PASSED;
}

bool qn_subject_run(qn_subject *subject, const qn_input *input) {
    execute(&subject->executor, input, &subject->record, &subject->outcome, NULL);
    return subject->outcome.verdict.kind == QN_VERDICT_PASSED;
}

static void add_corpus(qn_subject *self, qn_alphabet *alphabet) {
    const qn_corpus *corpus = &self->trial->corpus;
    uint64_t unfit = 0;
    for (const qn_text *each = corpus->samples.items; each < QN_END(&corpus->samples); each++) {
        unfit += !qn_add_phrase(alphabet, &alphabet->samples, each->items, each->len);
    }
    for (const qn_text *each = corpus->words.items; each < QN_END(&corpus->words); each++) {
        qn_add_phrase(alphabet, &alphabet->words, each->items, each->len);
    }
    for (const qn_text *each = corpus->constants.items; each < QN_END(&corpus->constants); each++) {
        qn_add_phrase(alphabet, &alphabet->constants, each->items, each->len);
    }
    if (unfit > 0) {
        qn_text_add_count(&self->findings.remarks, unfit, "sample");
        qn_text_add(&self->findings.remarks, " had to be cut or changed to fit the generator\n");
    }
}

/* A starting value is a sample too. */
static void add_starts(qn_subject *self) {
    qn_space *space = &self->space;
    /* A small case counts them. At max_size, even the simplest one may take for ever. */
    qn_input input = {.mode = QN_MODE_REPLAY, .size = space->model_size, .reach = 1};
    qn_subject_run(self, &input);
    const uint32_t starts = self->outcome.starts;
    input.size = space->max_size;
    for (input.start = 1; input.start <= starts; input.start++) {
        qn_subject_run(self, &input);
        if (input.start > MOST_STARTS) {
            continue; /* it has run, but gives no pattern */
        }
        qn_tree pattern = {0};
        if (qn_pattern_infer(space, &self->record, &pattern) > 0) {
            *QN_PUSH(&self->starts) = pattern;
        }
        uint32_t node = 0;
        for (uint32_t nth = 0; qn_find_string(&self->record, nth, &node) > nth; nth++) {
            qn_drawn_sequence *sequence = qn_sequence_at(space, &self->record, node);
            const qn_column bytes = qn_bytes_of(&self->record, node);
            if (sequence != NULL && sequence->is_text) {
                qn_add_phrase(&sequence->alphabet, &sequence->alphabet.samples,
                              (const char *)bytes.first, bytes.count);
            }
        }
    }
}

static void tell(const qn_subject *self, const char *news) {
    const qn_growth_progress growth = {.patterns = *self->patterns,
                                       .families = self->family_count,
                                       .news = news,
                                       .blocks = self->blocks_reached,
                                       .limit_ms = isfinite(self->limit_ms) ? self->limit_ms : 0};
    qn_progress_callback *outer = self->trial->on_progress;
    if (outer != NULL) {
        outer->call(outer, &(qn_progress){self->runner.setup.name, .started_ms = self->started_ms,
                                          .growth = &growth});
    }
}

static void tell_progress(qn_progress_callback *callback, const qn_progress *progress) {
    (void)progress;
    tell((const qn_subject *)((char *)callback - offsetof(qn_subject, progress)), NULL);
}

void qn_announce_family(const qn_subject *subject, const qn_slow_family *family) {
    qn_text news = {0};
    qn_text_add_line(&news, "found %s %s%s%s", qn_text_string(&family->growth),
                     qn_text_string(&family->pattern), family->place.len > 0 ? ", in " : "",
                     qn_text_string(&family->place));
    tell(subject, news.items);
    QN_RELEASE(&news);
}

qn_subject *qn_subject_new(const qn_trial *trial, uint64_t least_max_size) {
    const qn_settings *settings = &trial->settings;
    const uint64_t limit_ms = qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS);
    const bool has_max_size = settings->is_given[QN_OPTION_MAX_SIZE];
    const uint64_t max_size =
        QN_MAX(least_max_size,
               has_max_size ? qn_trial_count(trial, QN_OPTION_MAX_SIZE) : QN_USUAL_MAX_SIZE);
    qn_subject *self = QN_NEW(qn_subject);
    *self = (qn_subject){
        .executor = {execute},
        .progress = {tell_progress},
        .trial = trial,
        .patterns = qn_allocated(qn_pages_map(sizeof *self->patterns, true)),
        .cost = &qn_cost_count,
        .bound = settings->of[QN_OPTION_GROWTH].is_set
                     ? (qn_growth)settings->of[QN_OPTION_GROWTH].count
                     : QN_O_N_LOG_N,
        .farthest_size = has_max_size ? max_size : QN_MAX(max_size, QN_FARTHEST_SIZE),
        .effort = fmin((double)qn_trial_count(trial, QN_OPTION_STEPS) / USUAL_STEPS, MOST_EFFORT),
        .started_ms = qn_now_ms(),
        .limit_ms = limit_ms != QN_UNLIMITED ? (double)limit_ms : INFINITY};
    self->has_failed = &self->has_new_family;
    self->confirming_work = qn_confirming_share * qn_hunt_work * fmax(self->effort, 0.25);
    qn_setup setup = qn_trial_setup(trial);
    setup.on_progress = &self->progress;
    qn_runner_init(&self->runner, &setup);
    qn_read_signs(self, max_size);
    if (self->cost->judges_blocks && __asan_poison_memory_region != NULL) {
        qn_text_add(&self->findings.remarks,
                    "under ASan, the work of libc's mem* and str* functions is not counted, so "
                    "only the clock sees it\n");
    }
    qn_space_learn(&self->space, &self->executor, max_size, 0);
    for (size_t i = 0; i < self->space.sequences.len; i++) {
        if (self->space.sequences.items[i].is_text) {
            add_corpus(self, &self->space.sequences.items[i].alphabet);
        }
    }
    add_starts(self);
    qn_learn_pumps(&self->space, &self->executor, &trial->corpus.samples);
    return self;
}

void qn_subject_free(qn_subject *subject) {
    qn_runner_release(&subject->runner);
    qn_tree_release(&subject->record);
    qn_outcome_release(&subject->outcome);
    qn_findings_release(&subject->findings);
    for (size_t i = 0; i < subject->failures.len; i++) {
        qn_findings_release(&subject->failures.items[i]);
    }
    QN_RELEASE(&subject->failures);
    qn_texts_release(&subject->drafts);
    qn_index_release(&subject->patterned);
    for (size_t i = 0; i < subject->labels.len; i++) {
        QN_RELEASE(&subject->labels.items[i].name);
    }
    QN_RELEASE(&subject->labels);
    qn_space_release(&subject->space);
    qn_trees_release(&subject->starts);
    qn_pages_unmap((void *)subject->patterns, sizeof *subject->patterns);
    free(subject);
}

qn_plan qn_subject_plan(qn_subject *subject) {
    qn_plan plan =
        qn_trial_plan(subject->trial, subject->trial->first_index << 32 | subject->searches++);
    plan.max_size = subject->space.max_size;
    plan.stop_at.is_set = false;
    plan.uses_starts = false;
    return plan;
}

typedef struct search {
    qn_setup setup;
    const qn_plan *plan;
} search;

static void search_in_job(const qn_task *task, qn_wire *answer) {
    const search *self = task->context;
    qn_plan plan = *self->plan;
    plan.seed += task->index;
    qn_findings found = {0};
    qn_explore_isolated(&self->setup, &plan, &found);
    qn_wire_findings(answer, &found);
    qn_findings_release(&found);
}

void qn_subject_explore(qn_subject *subject, const qn_plan *plan, double cutoff_ms, size_t jobs,
                        qn_findings *found) {
    search self = {subject->runner.setup, plan};
    self.setup.case_timeout_ms = (uint64_t)fmin((double)self.setup.case_timeout_ms, cutoff_ms);
    const double cpu_ms = (double)qn_all_cpu_ns() / 1e6;
    qn_jobs running = {.limit = jobs};
    for (size_t i = 0; i < jobs && qn_subject_goes_on(subject); i++) {
        qn_jobs_start(&running, (qn_task){search_in_job, &self, i});
    }
    for (qn_job job; qn_jobs_wait(&running, &job); qn_job_release(&job)) {
        qn_findings *own = &found[job.task.index];
        qn_take_findings(&job, own);
        qn_findings counted = {.tally = own->tally};
        counted.tally.work +=
            qn_is_over_a_limit(&own->verdict) ? 2e6 * cutoff_ms : qn_work_per_death;
        if (own->verdict.kind == QN_VERDICT_MISUSE) {
            counted.ending = QN_ENDED_BY_VERDICT;
            counted.verdict = own->verdict;
        }
        if (!qn_ends_trial(&subject->findings)) {
            qn_findings_merge(&subject->findings, &counted);
        }
    }
    subject->exploring_ms += (double)qn_all_cpu_ns() / 1e6 - cpu_ms;
}

bool qn_case_of_bytes(qn_executor *executor, const qn_text *bytes, qn_tree *proposal) {
    qn_outcome outcome = {0};
    bool has_string = false;
    uint32_t node = 0;
    for (uint64_t seed = 0; seed < TRIES && !has_string; seed++) {
        const qn_input input = {.mode = seed == 0 ? QN_MODE_REPLAY : QN_MODE_RANDOM,
                                .seed = seed,
                                .size = QN_SCREENED_TURNS,
                                .reach = 1};
        executor->execute(executor, &input, proposal, &outcome, NULL);
        has_string = qn_find_string(proposal, 0, &node) > 0;
    }
    qn_outcome_release(&outcome);
    return has_string &&
           qn_put_string(proposal, node, (const uint8_t *)qn_text_string(bytes), bytes->len);
}
