/* The first look at a property: what it maximizes, and what kind of cost that is. */
#include "growth/subject.h"

#include "growth/limits.h"
#include "platform/clock.h"

#include <math.h>

enum {
    FIRST_SIZE = 4,
    LAST_SIZE = 1024,
    /* For a valid case of one size. */
    TRIES = 20,
    REPLAYS = 3
};

typedef struct reader {
    qn_subject *subject;
    bool has_read_size;
    bool minimizes;
} reader;

static qn_cost_label *label_of(qn_subject *subject, const qn_target *target) {
    for (qn_cost_label *each = subject->labels.items; each < QN_END(&subject->labels); each++) {
        if (each->id == target->id) {
            return each;
        }
    }
    *QN_PUSH(&subject->labels) = (qn_cost_label){.id = target->id};
    qn_text_add(&QN_LAST(&subject->labels)->name, qn_label_of(&subject->outcome, target));
    return QN_LAST(&subject->labels);
}

/* Returns the total of the costs. `first` has those of the case's first run. */
static double read_outcome(reader *self, const qn_outcome *first) {
    qn_signs *signs = &self->subject->signs;
    const qn_outcome *outcome = &self->subject->outcome;
    self->has_read_size |= outcome->has_read_size;
    self->minimizes |= outcome->targets.len > 0 && outcome->targets.items[0].minimized;
    signs->has_blocks |= outcome->blocks > 0;
    signs->has_coverage |= signs->has_blocks || outcome->has_counters;
    signs->work_per_block =
        outcome->work_per_block > 0 ? outcome->work_per_block : qn_work_per_block;
    signs->counts_slowly |=
        signs->has_blocks && (signs->work_per_block > qn_slow_counting * qn_work_per_block ||
                              outcome->overhead > qn_light_work / qn_slow_counting);
    signs->runs_program |= outcome->has_run_program;
    for (size_t i = 0; i < outcome->features.len; i++) {
        signs->is_by_blocks |= outcome->features.items[i].kind == QN_FEATURE_BLOCK_COUNT;
    }
    double total = 0;
    for (const qn_target *each = outcome->targets.items; each < QN_END(&outcome->targets); each++) {
        if (!each->minimized) {
            qn_cost_label *label = label_of(self->subject, each);
            label->is_blocks |= each->score > 0 && each->score == outcome->metered_blocks;
            label->is_noisy |=
                first->targets.len > 0 && !label->is_blocks &&
                qn_outcome_score(first, each->id) != qn_outcome_score(outcome, each->id);
            signs->is_by_blocks |= label->is_blocks;
            signs->is_noisy |= label->is_noisy;
            total += isfinite(each->score) ? fabs(each->score) : 0;
        }
    }
    return total;
}

/* For a case that has just passed. That run may have warmed something up, so it is not compared. */
static double replay(reader *self, const qn_input *input) {
    qn_subject *subject = self->subject;
    qn_outcome first = {0};
    double total = read_outcome(self, &first);
    for (int run = 0; run < REPLAYS; run++) {
        const double start_ms = qn_now_ms();
        if (qn_subject_run(subject, input)) {
            subject->signs.quickest_ms = fmin(subject->signs.quickest_ms, qn_now_ms() - start_ms);
            total = read_outcome(self, &first);
            QN_ASSIGN(&first.targets, &subject->outcome.targets);
        }
    }
    qn_outcome_release(&first);
    return total;
}

/* Returns NaN if no typical case was valid. */
static double try_size(reader *self, uint64_t size) {
    qn_input input = {.mode = QN_MODE_TYPICAL, .size = size, .reach = 1};
    for (input.seed = 1; input.seed <= TRIES; input.seed++) {
        if (qn_subject_run(self->subject, &input)) {
            return replay(self, &input);
        }
    }
    return NAN;
}

/* For code that accepts no typical case. */
static void try_samples(reader *self, uint64_t max_size) {
    const qn_texts *samples = &self->subject->trial->corpus.samples;
    qn_tree tree = {0};
    for (size_t i = 0; i < QN_MIN(samples->len, (size_t)TRIES) &&
                       qn_case_of_bytes(&self->subject->executor, &samples->items[i], &tree);
         i++) {
        const qn_input input = qn_replay_of(&tree, max_size);
        if (qn_subject_run(self->subject, &input)) {
            replay(self, &input);
        }
    }
    qn_tree_release(&tree);
}

/* Returns whether any was valid. Sizes stop doubling before a steep cost can make one hang. */
static bool try_sizes(reader *self, uint64_t max_size) {
    static const double most_work_per_cost = 5;
    qn_subject *subject = self->subject;
    subject->signs.work_per_cost = most_work_per_cost;
    size_t valid = 0;
    double before = NAN;
    for (uint64_t size = QN_MIN(FIRST_SIZE, max_size); size <= QN_MIN(max_size, LAST_SIZE);
         size = QN_MAX(2 * size, 1)) {
        const double total = try_size(self, size);
        valid += isnan(total) ? 0 : 1;
        if (valid == 2 && total > before) {
            subject->signs.work_per_cost =
                fmin(most_work_per_cost, qn_work_per_item * (double)size / 2 / (total - before));
        }
        if ((before > 0 && log2(total / before) > qn_explosive_slope) || subject->has_hung ||
            (valid > 1 && subject->outcome.work > qn_heavy_work / 100)) {
            break;
        }
        before = total;
    }
    return valid > 0;
}

void qn_read_signs(qn_subject *subject, uint64_t max_size) {
#define ADDRESS_OF(name) &qn_cost_##name,
    static const qn_cost_kind *const kinds[] = {QN_EACH_COST(ADDRESS_OF)};
    reader self = {.subject = subject};
    subject->signs.quickest_ms = INFINITY;
    const bool has_typical = try_sizes(&self, max_size);
    if (!has_typical) {
        try_samples(&self, max_size);
    }
    for (size_t i = QN_COUNT(kinds); i-- > 0;) {
        subject->cost = kinds[i]->suits(&subject->signs) ? kinds[i] : subject->cost;
    }
    const bool has_cost = subject->labels.len > 0 || subject->signs.is_by_blocks;
    const char *mistake = has_typical && !self.has_read_size
                              ? "the input must depend on qn_size(), which the property never reads"
                          : self.minimizes ? "the property must maximize its cost, not minimize it"
                          : has_typical && !has_cost
                              ? "the property must give its cost to qn_maximize"
                              : NULL;
    if (mistake != NULL && qn_subject_goes_on(subject)) {
        subject->findings.ending = QN_ENDED_BY_VERDICT;
        qn_verdict_set(&subject->findings.verdict, QN_VERDICT_MISUSE, NULL, 0,
                       "to measure growth, %s", mistake);
    }
}
