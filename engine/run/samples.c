#include "run/samples.h"

#include "base/file.h"
#include "choice/strings.h"
#include "platform/interrupt.h"

enum {
    /* So many random cases are looked at for one that draws a text or bytes: a few if the corpus
     * may be for other properties, and many before it is called a mistake. */
    FEW_MODELS = 100,
    MANY_MODELS = 10000,
    /* Of those that were discarded, so many are passed over for a valid one. */
    MOST_DISCARDED_MODELS = 20,
    /* Of a case's texts and bytes, so many take each sample, one at a time. */
    MOST_STRINGS = 8
};

typedef struct sampling {
    const qn_trial *trial;
    qn_executor *executor;
    qn_findings *findings;
    qn_tree model; /* a case that draws a text or bytes */
    uint32_t strings;
    qn_tree proposal;
    qn_tree record;
    qn_outcome outcome;
    qn_findings ran; /* has the tally of the samples */
    uint64_t changed;
} sampling;

uint64_t qn_size_for_sample(const qn_trial *trial, const qn_text *bytes) {
    return QN_MAX(QN_MIN(bytes->len, (size_t)QN_MAX_LENGTH),
                  qn_trial_count(trial, QN_OPTION_MAX_SIZE));
}

bool qn_has_sample(const qn_tree *record, uint32_t nth, const qn_text *bytes) {
    uint32_t node = 0;
    if (qn_find_string(record, nth, &node) <= nth) {
        return false;
    }
    const qn_column drawn = qn_bytes_of(record, node);
    return drawn.count == bytes->len && memcmp(drawn.first, qn_text_string(bytes), bytes->len) == 0;
}

static bool goes_on(const sampling *self) {
    if (qn_is_interrupted() && !qn_ends_trial(self->findings)) {
        self->findings->ending = QN_ENDED_BY_INTERRUPT;
    }
    return !qn_ends_trial(self->findings);
}

static void refuse(const sampling *self, const char *why) {
    qn_verdict_set(&self->findings->verdict, QN_VERDICT_MISUSE, NULL, 0, "corpus: %s", why);
    self->findings->ending = QN_ENDED_BY_VERDICT;
}

/* Returns false if the case gave a verdict, which the findings then have. */
static bool run_case(sampling *self, const qn_input *input) {
    self->executor->execute(self->executor, input, &self->record, &self->outcome, NULL);
    const qn_verdict_kind kind = self->outcome.verdict.kind;
    if (kind == QN_VERDICT_PASSED || qn_is_discard(kind)) {
        return true;
    }
    qn_findings_judge(self->findings, &self->outcome, &self->record, input->size);
    self->findings->tally.cases++;
    return false;
}

/* A flag, a variable or a config may speak to many properties, of which only some draw text; and
 * so may only some descriptions of one. */
static bool is_corpus_its_own(const qn_trial *trial) {
    const qn_assignment *corpus =
        qn_settings_find(&trial->settings, NULL, qn_option_table[QN_OPTION_CORPUS].name);
    size_t properties = 0;
    qn_declared_properties(&properties);
    return trial->property->head_name == NULL &&
           (strcmp(corpus->origin, QN_OWN_OPTIONS) == 0 ||
            (properties == 1 && strcmp(corpus->origin, "--corpus") == 0));
}

static void find_model(sampling *self) {
    const qn_plan plan = qn_trial_plan(self->trial, 0);
    const bool is_its_own = is_corpus_its_own(self->trial);
    uint64_t discarded = 0;
    for (uint64_t nth = 0; nth < (is_its_own ? MANY_MODELS : FEW_MODELS) && goes_on(self); nth++) {
        const qn_input input = nth == 0 ? qn_replay_of(self->trial->known_case, plan.max_size)
                                        : qn_random_input(&plan, nth, 1);
        uint32_t node = 0;
        if (run_case(self, &input) && qn_find_string(&self->record, 0, &node) > 0) {
            QN_SWAP(&self->model, &self->record);
            self->strings = QN_MIN(qn_find_string(&self->model, 0, &node), (uint32_t)MOST_STRINGS);
            if (self->outcome.verdict.kind == QN_VERDICT_PASSED ||
                ++discarded == MOST_DISCARDED_MODELS) {
                break;
            }
        }
    }
    if (self->strings == 0 && goes_on(self) && is_its_own) {
        refuse(self, "no case drew a text or bytes, so its samples cannot run");
    } else if (self->strings == 0 && goes_on(self)) {
        qn_text_add(&self->findings->remarks,
                    "it draws no text or bytes, and so takes no samples\n");
    }
}

static void make_case(sampling *self, const char *path, const qn_text *bytes, uint32_t nth) {
    if (self->trial->make_sample_case != NULL) {
        self->trial->make_sample_case(self->trial, path, bytes, &self->proposal);
        return;
    }
    uint32_t node = 0;
    qn_find_string(&self->model, nth, &node);
    qn_tree_copy(&self->proposal, &self->model);
    qn_put_string(&self->proposal, node, (const uint8_t *)qn_text_string(bytes),
                  QN_MIN(bytes->len, (size_t)QN_MAX_LENGTH));
}

/* `path` is NULL for the empty sample. */
static void run_sample(sampling *self, const char *path, const qn_text *bytes) {
    bool was_whole = self->trial->make_sample_case != NULL;
    for (uint32_t nth = 0; nth < self->strings && goes_on(self); nth++) {
        make_case(self, path, bytes, nth);
        const qn_input input =
            qn_replay_of(&self->proposal, qn_size_for_sample(self->trial, bytes));
        if (!run_case(self, &input) && path != NULL) {
            qn_text_add_line(&self->findings->remarks, "it began as the sample %s", path);
        }
        was_whole |= qn_has_sample(&self->record, nth, bytes);
        self->ran.tally.cases++;
        if (qn_is_discard(self->outcome.verdict.kind)) {
            qn_findings_judge(&self->ran, &self->outcome, &self->record, input.size);
        }
    }
    self->changed += !was_whole;
}

static void run_file(sampling *self, const char *path) {
    qn_text bytes = {0};
    qn_text error = {0};
    if (qn_read_file(path, SIZE_MAX, &bytes, &error)) {
        run_sample(self, path, &bytes);
    } else {
        refuse(self, error.items);
    }
    QN_RELEASE(&bytes);
    QN_RELEASE(&error);
}

/* The samples take none of the budget, and count as cases only if that allows no others. */
static void sum_up(const sampling *self) {
    qn_text *remarks = &self->findings->remarks;
    if (self->trial->corpus.paths.len > 0) {
        qn_text_add_count(remarks, self->trial->corpus.paths.len, "sample");
        qn_text_add(remarks, " ran first\n");
    }
    if (self->changed > 0) {
        qn_text_add_count(remarks, self->changed, "sample");
        qn_text_add(remarks, " had to be cut or changed to fit the generator\n");
    }
    if (qn_trial_plan(self->trial, 0).budget == 0) {
        self->findings->tally = self->ran.tally;
    }
}

static bool has_samples(const qn_trial *trial) {
    return !trial->has_checked_samples &&
           (trial->corpus.paths.len > 0 || trial->tries_empty_sample);
}

void qn_run_samples(const qn_trial *trial, qn_executor *executor, qn_findings *findings) {
    if (!has_samples(trial)) {
        return;
    }
    sampling self = {trial, executor, findings, .strings = trial->make_sample_case != NULL};
    if (self.strings == 0) {
        find_model(&self);
    }
    if (trial->tries_empty_sample) {
        run_sample(&self, NULL, &(qn_text){0});
    }
    for (size_t i = 0; i < trial->corpus.paths.len && self.strings > 0 && goes_on(&self); i++) {
        run_file(&self, trial->corpus.paths.items[i].items);
    }
    if (self.strings > 0 && goes_on(&self)) {
        sum_up(&self);
    }
    qn_tree_release(&self.model);
    qn_tree_release(&self.proposal);
    qn_tree_release(&self.record);
    qn_outcome_release(&self.outcome);
}

void qn_check_samples(const qn_trial *trial, qn_findings *findings) {
    if (has_samples(trial)) {
        const qn_setup setup = qn_trial_setup(trial);
        qn_runner runner;
        qn_runner_init(&runner, &setup);
        qn_run_samples(trial, &runner.executor, findings);
        qn_runner_release(&runner);
    }
}
