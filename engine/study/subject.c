#include "study/subject.h"

#include "choice/strings.h"
#include "platform/clock.h"
#include "platform/sanitizers.h"
#include "run/drafts.h"
#include "run/jobs.h"
#include "search/wires.h"

#include <math.h>

enum {
    /* What `max_size` is in a growth run, unless it is given. */
    LAST_SIZE = 1 << 16,
    FIRST_SIZE = 4,
    LAST_TRIAL_SIZE = 1024,
    TRIES = 20,
    REPLAYS = 3,
    BACKSTOP_MS = 60000,
    /* A search leaves a case that takes this long. */
    HANG_MS = 1500,
    /* With so many `steps`, the budgets of work are as they stand. */
    USUAL_STEPS = 1000,
    MOST_EFFORT = 4,
    MOST_STARTS = 32,
    MOST_FAILURES = 16
};

/* An exact cost is taken to count steps, of which a typical item takes this much work in all. */
static const double work_per_item = 20;
static const double most_work_per_cost = 5;
static const double slow_start_ms = 2;
/* Trial sizes stop doubling once the cost rises this many times, or a case takes this much work. */
static const double most_trial_rise = 12;
static const double most_trial_work = 2e6;

static void refuse(qn_subject *self, const char *message) {
    if (qn_gauge_goes_on(&self->gauge)) {
        self->findings.ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&self->findings.verdict, QN_VERDICT_MISUSE, NULL, 0, "to measure growth, %s",
                       message);
    }
}

static double total_of(const qn_outcome *outcome) {
    double total = 0;
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *target = &outcome->targets.items[i];
        total += !target->minimized && isfinite(target->score) ? fabs(target->score) : 0;
    }
    return total;
}

static void note_labels(qn_subject *self, const qn_outcome *outcome) {
    qn_cost_model *model = &self->gauge.meter.model;
    model->has_blocks |= outcome->blocks > 0;
    model->has_coverage = model->has_blocks || outcome->has_counters;
    model->runs_program |= outcome->has_run_program;
    model->judges_blocks = false;
    for (size_t i = 0; i < outcome->features.len; i++) {
        model->judges_blocks |= outcome->features.items[i].kind == QN_FEATURE_BLOCK_COUNT;
    }
    self->labels.len = 0;
    for (const qn_target *target = outcome->targets.items; target < QN_END(&outcome->targets);
         target++) {
        if (!target->minimized) {
            *QN_PUSH(&self->labels) = target->id;
        }
        if (target->score > 0 && target->score == outcome->metered_blocks) {
            model->judges_blocks = true;
            model->blocks_label = target->id;
        }
    }
}

/* Replays the case that has just passed, to see whether its costs repeat. Returns their total. */
static double try_again(qn_subject *self, const qn_input *input, bool *has_read_size) {
    qn_gauge *gauge = &self->gauge;
    *has_read_size |= gauge->outcome.has_read_size;
    note_labels(self, &gauge->outcome);
    double total = NAN;
    for (int replay = 0; replay < REPLAYS; replay++) {
        const double start_ms = qn_now_ms();
        qn_gauge_measure(gauge, input);
        self->quickest_ms = fmin(self->quickest_ms, qn_now_ms() - start_ms);
        gauge->meter.model.is_noisy |= replay > 0 && total_of(&gauge->outcome) != total;
        total = total_of(&gauge->outcome);
    }
    return total;
}

/* For a typical case. Returns NaN if none was valid. */
static double try_size(qn_subject *self, uint64_t size, bool *has_read_size) {
    qn_gauge *gauge = &self->gauge;
    qn_input input = {.mode = QN_MODE_TYPICAL, .size = size, .reach = 1};
    do {
        input.seed++;
        qn_gauge_measure(gauge, &input);
    } while (gauge->outcome.verdict.kind != QN_VERDICT_PASSED && input.seed < TRIES);
    return gauge->outcome.verdict.kind == QN_VERDICT_PASSED ? try_again(self, &input, has_read_size)
                                                            : NAN;
}

/* For code that accepts no typical case. */
static void try_samples(qn_subject *self, uint64_t max_size) {
    const qn_texts *samples = &self->trial->corpus.samples;
    qn_tree tree = {0};
    for (size_t i = 0; i < QN_MIN(samples->len, (size_t)TRIES) &&
                       qn_case_of_bytes(&self->gauge.executor, &samples->items[i], &tree);
         i++) {
        const qn_input input = qn_replay_of(&tree, max_size);
        if (!isnan(qn_gauge_measure(&self->gauge, &input))) {
            try_again(self, &input, &(bool){false});
        }
    }
    qn_tree_release(&tree);
}

static void calibrate(qn_subject *self, uint64_t max_size) {
    qn_cost_model *model = &self->gauge.meter.model;
    model->work_per_cost = most_work_per_cost;
    bool has_read_size = false;
    size_t valid = 0;
    double before = NAN;
    for (uint64_t size = QN_MIN(FIRST_SIZE, max_size); size <= QN_MIN(max_size, LAST_TRIAL_SIZE);
         size = QN_MAX(2 * size, 1)) {
        const double total = try_size(self, size, &has_read_size);
        valid += isnan(total) ? 0 : 1;
        if (valid == 2 && total > before) {
            model->work_per_cost =
                fmin(most_work_per_cost, work_per_item * (double)size / 2 / (total - before));
        }
        if ((before > 0 && total > most_trial_rise * before) ||
            (valid > 1 && self->gauge.outcome.work > most_trial_work)) {
            break;
        }
        before = total;
    }
    if (valid == 0) {
        try_samples(self, max_size);
    }
    if (qn_is_clocked(model) && isfinite(self->quickest_ms) &&
        (self->quickest_ms > slow_start_ms || model->runs_program)) {
        model->start_up_work = self->quickest_ms * 1e6;
    }
    if (valid > 0 && !has_read_size) {
        refuse(self, "the input must depend on qn_size(), which the property never reads");
    } else if (self->gauge.minimized) {
        refuse(self, "the property must maximize its cost, not minimize it");
    }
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
    qn_gauge *gauge = &self->gauge;
    qn_space *space = &self->space;
    qn_input input = {.mode = QN_MODE_REPLAY, .size = space->max_size, .reach = 1};
    const uint32_t starts = gauge->outcome.starts;
    for (input.start = 1; input.start <= starts; input.start++) {
        qn_gauge_measure(gauge, &input);
        if (input.start > MOST_STARTS) {
            continue; /* it has run, but gives no pattern */
        }
        qn_tree pattern = {0};
        if (qn_pattern_infer(space, &gauge->record, &pattern)) {
            *QN_PUSH(&self->starts) = pattern;
        }
        uint32_t node = 0;
        for (uint32_t nth = 0; qn_find_string(&gauge->record, nth, &node) > nth; nth++) {
            qn_drawn_sequence *sequence = qn_sequence_at(space, &gauge->record, node);
            const qn_column bytes = qn_bytes_of(&gauge->record, node);
            if (sequence != NULL && sequence->is_text) {
                qn_add_phrase(&sequence->alphabet, &sequence->alphabet.samples,
                              (const char *)bytes.first, bytes.count);
            }
        }
    }
}

static void tell_progress(qn_progress_callback *callback, const qn_progress *progress) {
    const qn_subject *self = (const qn_subject *)callback;
    const uint64_t cases = progress->findings != NULL ? progress->findings->tally.cases : 0;
    const qn_growth_progress growth = {.cases = self->findings.tally.cases + cases,
                                       .families = self->family_count,
                                       .blocks = self->blocks_reached,
                                       .limit_ms = self->has_own_limit ? self->limit_ms : 0};
    qn_progress_callback *outer = self->trial->on_progress;
    outer->call(outer,
                &(qn_progress){progress->name, .started_ms = self->started_ms, .growth = &growth});
}

static qn_setup setup_of(qn_subject *self) {
    qn_setup setup = qn_trial_setup(self->trial);
    setup.on_progress = setup.on_progress != NULL ? &self->progress : NULL;
    return setup;
}

qn_subject *qn_subject_new(const qn_trial *trial, uint64_t least_max_size) {
    const qn_settings *settings = &trial->settings;
    const uint64_t limit_ms = qn_trial_count(trial, QN_OPTION_TIME_LIMIT_MS);
    qn_subject *self = QN_NEW(qn_subject);
    *self = (qn_subject){
        .progress = {tell_progress},
        .trial = trial,
        .quickest_ms = INFINITY,
        .bound = settings->of[QN_OPTION_GROWTH].is_set
                     ? (qn_growth)settings->of[QN_OPTION_GROWTH].count
                     : QN_O_N_LOG_N,
        .effort = fmin((double)qn_trial_count(trial, QN_OPTION_STEPS) / USUAL_STEPS, MOST_EFFORT),
        .started_ms = qn_now_ms(),
        .limit_ms = limit_ms != QN_UNLIMITED ? (double)limit_ms : BACKSTOP_MS,
        .has_own_limit = limit_ms != QN_UNLIMITED};
    const uint64_t max_size = QN_MAX(least_max_size, settings->is_given[QN_OPTION_MAX_SIZE]
                                                         ? qn_trial_count(trial, QN_OPTION_MAX_SIZE)
                                                         : LAST_SIZE);
    const qn_setup setup = setup_of(self);
    qn_gauge_init(&self->gauge, &setup, &self->findings);
    calibrate(self, max_size);
    if (self->gauge.meter.model.judges_blocks && __asan_poison_memory_region != NULL) {
        qn_text_add(&self->findings.remarks,
                    "under ASan, the work of libc's mem* and str* functions is not counted\n");
    }
    qn_space_learn(&self->space, &self->gauge.executor, max_size, 0);
    for (size_t i = 0; i < self->space.sequences.len; i++) {
        if (self->space.sequences.items[i].is_text) {
            add_corpus(self, &self->space.sequences.items[i].alphabet);
        }
    }
    add_starts(self);
    qn_learn_pumps(&self->space, &self->gauge.executor, &trial->corpus.samples);
    return self;
}

void qn_subject_free(qn_subject *subject) {
    qn_gauge_release(&subject->gauge);
    qn_findings_release(&subject->findings);
    for (size_t i = 0; i < subject->failures.len; i++) {
        qn_findings_release(&subject->failures.items[i]);
    }
    QN_RELEASE(&subject->failures);
    QN_RELEASE(&subject->labels);
    qn_space_release(&subject->space);
    qn_trees_release(&subject->starts);
    free(subject);
}

double qn_subject_time_left(qn_subject *subject, double share) {
    const double left_ms = subject->started_ms + share * subject->limit_ms - qn_now_ms();
    subject->was_cut_short |= left_ms <= 0 && !subject->has_own_limit;
    return fmax(left_ms, 0);
}

qn_plan qn_subject_plan(qn_subject *subject, double max_work, double most_ms) {
    qn_plan plan =
        qn_trial_plan(subject->trial, subject->trial->first_index << 32 | subject->searches++);
    plan.max_size = subject->space.max_size;
    plan.max_work = max_work;
    plan.time_limit_ms = (uint64_t)most_ms + 1;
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

void qn_subject_search(qn_subject *subject, const qn_plan *plan, size_t jobs, qn_archive *archive) {
    search self = {setup_of(subject), plan};
    self.setup.case_timeout_ms = QN_MIN(self.setup.case_timeout_ms, HANG_MS);
    qn_jobs running = {.limit = jobs};
    for (size_t i = 0; i < jobs && qn_gauge_goes_on(&subject->gauge); i++) {
        qn_jobs_start(&running, (qn_task){search_in_job, &self, i});
    }
    for (qn_job job; qn_jobs_wait(&running, &job); qn_job_release(&job)) {
        qn_findings found = {0};
        qn_take_findings(&job, &found);
        subject->was_cut_short |= found.ending == QN_ENDED_BY_TIME && !subject->has_own_limit;
        qn_archive_merge(archive, &found.archive, 0);
        found.ending = qn_ends_trial(&found) ? found.ending : QN_ENDED_BY_BUDGET;
        if (qn_ends_trial(&subject->findings)) {
            QN_SWAP(&subject->findings, &found); /* a merge keeps the later verdict */
        }
        qn_findings_merge(&subject->findings, &found);
    }
}

static bool is_outsized(const qn_verdict *verdict) {
    return verdict->kind == QN_VERDICT_FAILED &&
           (verdict->cause == QN_CAUSE_HANG || verdict->cause == QN_CAUSE_MEMORY);
}

bool qn_has_hung(const qn_subject *subject) {
    bool has = false;
    for (size_t i = 0; i < subject->failures.len; i++) {
        has |= is_outsized(&subject->failures.items[i].verdict);
    }
    return has;
}

bool qn_has_outsized_case(const qn_subject *subject) {
    return is_outsized(&subject->findings.verdict);
}

void qn_dismiss_failure(qn_subject *subject, qn_tree *tree) {
    if (tree != NULL) {
        QN_SWAP(tree, &subject->findings.tree);
    }
    subject->findings.verdict = (qn_verdict){0};
    subject->findings.ending = QN_ENDED_BY_BUDGET;
}

void qn_set_failure_aside(qn_subject *subject) {
    const qn_findings *findings = &subject->findings;
    if (findings->verdict.kind != QN_VERDICT_FAILED) {
        return;
    }
    bool is_new = subject->failures.len < MOST_FAILURES;
    for (size_t i = 0; i < subject->failures.len; i++) {
        is_new &= !qn_is_same_verdict(&subject->failures.items[i].verdict, &findings->verdict);
    }
    if (is_new) {
        *QN_PUSH(&subject->failures) = (qn_findings){
            .ending = findings->ending, .verdict = findings->verdict, .size = findings->size};
        qn_drafts drafts;
        qn_drafts_begin(&drafts, subject->trial, findings);
        qn_drafts_end(&drafts);
    }
    qn_dismiss_failure(subject, is_new ? &QN_LAST(&subject->failures)->tree : NULL);
}

bool qn_case_of_bytes(qn_executor *executor, const qn_text *bytes, qn_tree *proposal) {
    qn_outcome outcome = {0};
    bool has_string = false;
    uint32_t node = 0;
    for (uint64_t seed = 0; seed < TRIES && !has_string; seed++) {
        const qn_input input = {.mode = seed == 0 ? QN_MODE_REPLAY : QN_MODE_RANDOM,
                                .seed = seed,
                                .size = FIRST_SIZE,
                                .reach = 1};
        executor->execute(executor, &input, proposal, &outcome, NULL);
        has_string = qn_find_string(proposal, 0, &node) > 0;
    }
    qn_outcome_release(&outcome);
    return has_string &&
           qn_put_string(proposal, node, (const uint8_t *)qn_text_string(bytes), bytes->len);
}
