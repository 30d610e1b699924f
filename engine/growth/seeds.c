#include "growth/seeds.h"

#include "choice/strings.h"
#include "growth/limits.h"

#include <math.h>

enum {
    LEAST_ROOM = 24,
    LONGEST_SEED = 400
};

/* A harness's own mutator decides on sizes for itself. */
static bool calls_neighbor(const qn_tree *proposal) {
    bool does = false;
    for (size_t i = 0; proposal != NULL && i < proposal->shapes.len; i++) {
        does |= (proposal->shapes.items[i].flags & QN_SHAPE_CALL_NEIGHBOR) != 0;
    }
    return does;
}

uint64_t qn_room_for_coverage(const qn_input *input) {
    const uint64_t len = input->proposal != NULL ? qn_tree_choices(input->proposal) : 0;
    return calls_neighbor(input->proposal) ? input->size : QN_MIN(input->size, LEAST_ROOM + len + len / 4);
}

typedef struct coverage_stage {
    qn_stage stage;
    qn_work_meter meter;
} coverage_stage;

/* The costs are left out, or costly cases would take the time. */
static void execute(qn_executor *executor, const qn_input *input, qn_tree *record, qn_outcome *outcome, qn_printed *printed) {
    coverage_stage *self = (coverage_stage *)executor;
    qn_input small = *input;
    small.size = qn_room_for_coverage(input);
    small.is_guided = true;
    self->meter.stage.inner = self->stage.inner;
    self->meter.stage.executor.execute(&self->meter.stage.executor, &small, record, outcome, printed);
    /* Noting each comparison takes as long again. */
    outcome->work *= 2;
    outcome->targets.len = 0;
}

static void add_seeds(qn_space *space, const qn_tree *record, qn_index *seen) {
    uint32_t node = 0;
    for (uint32_t nth = 0; qn_find_string(record, nth, &node) > nth; nth++) {
        qn_drawn_sequence *sequence = qn_sequence_at(space, record, node);
        const qn_column bytes = qn_bytes_of(record, node);
        if (sequence != NULL && sequence->is_text && bytes.count <= LONGEST_SEED &&
            ++*qn_index_count(seen, qn_hash_mix(nth, qn_hash_bytes(bytes.first, bytes.count))) == 1) {
            qn_add_phrase(&sequence->alphabet, &sequence->alphabet.seeds, (const char *)bytes.first, bytes.count);
        }
    }
}

bool qn_grow_seeds(qn_causes *causes, double most_work, double most_ms) {
    qn_subject *subject = causes->subject;
    if (!subject->signs.has_coverage || !qn_space_is_text(&subject->space) || !(most_work > 0)) {
        return false;
    }
    coverage_stage stage = {{{execute}}, qn_work_meter_of(subject, subject->cost, NULL)};
    qn_plan plan = qn_subject_plan(subject);
    plan.stage = &stage.stage;
    plan.is_guided = plan.uses_starts = true;
    plan.max_size = QN_MIN(plan.max_size, (uint64_t)LONGEST_SEED);
    plan.budget = QN_UNLIMITED;
    plan.max_work = most_work;
    plan.time_limit_ms = isfinite(most_ms) ? (uint64_t)most_ms + 1 : QN_UNLIMITED;
    qn_findings found = {0};
    qn_subject_explore(subject, &plan, qn_leash_ms, 1, &found);
    qn_index seen = {0};
    for (const qn_record *each = found.archive.records.items; each < QN_END(&found.archive.records); each++) {
        if (each->rating.kind == QN_FEATURE_BLOCK_REACHED && each->kept != NULL) {
            add_seeds(&subject->space, &each->kept->tree, &seen);
        }
    }
    if (found.verdict.kind == QN_VERDICT_FAILED) {
        qn_consider_failure(causes, &found, NULL);
    }
    qn_index_release(&seen);
    qn_findings_release(&found);
    return true;
}
