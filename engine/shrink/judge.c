/* Judging candidates. */
#include "shrink/shrinker.h"

#include "platform/clock.h"
#include "platform/interrupt.h"

bool qn_span_is_free(const qn_shrinker *shrinker, uint32_t node) {
    if (qn_free_shape(shrinker, node) == NULL) {
        return false;
    }
    uint32_t inner = node + 1;
    while (inner < qn_span_end(shrinker->tree, node) &&
           (qn_free_shape(shrinker, inner) != NULL ||
            (qn_shape_at(shrinker->tree, inner)->flags & QN_SHAPE_DERIVED) != 0)) {
        inner++;
    }
    return inner == qn_span_end(shrinker->tree, node);
}

static bool may_run(qn_shrinker *shrinker) {
    qn_shrinking *job = shrinker->job;
    const bool is_spent =
        job->runs >= job->max_runs || (job->max_bytes > 0 && shrinker->run_bytes >= job->max_bytes);
    job->ending = is_spent                          ? QN_SHRUNK_OUT_OF_RUNS
                  : qn_now_ms() >= job->deadline_ms ? QN_SHRUNK_OUT_OF_TIME
                  : qn_is_interrupted()             ? QN_SHRUNK_UNTIL_INTERRUPT
                                                    : QN_SHRUNK_FULLY;
    shrinker->has_ended |= job->ending != QN_SHRUNK_FULLY;
    return !shrinker->has_ended;
}

static bool does_the_same(const qn_shrinking *job, const qn_outcome *outcome) {
    return qn_is_same_verdict(&outcome->verdict, job->verdict) &&
           (job->verdict->kind != QN_VERDICT_PASSED ||
            qn_outcome_score(outcome, job->target) >= job->score);
}

static void accept(qn_shrinker *shrinker) {
    qn_shrinking *job = shrinker->job;
    QN_SWAP(shrinker->tree, &shrinker->record);
    *job->verdict = shrinker->outcome.verdict;
    job->score = qn_outcome_score(&shrinker->outcome, job->target);
    job->shrinks++;
    shrinker->wasted_bytes = 0;
    job->runs_to_last_shrink = job->runs;
    *qn_index_at(&shrinker->judged, qn_quick_hash(shrinker->tree, 0)) = QN_REJECTED;
}

static void run_candidate(qn_shrinker *shrinker, uint64_t index) {
    qn_shrinking *job = shrinker->job;
    qn_input input = qn_replay_of(&shrinker->candidate, job->size);
    input.candidate = index;
    job->runs++;
    shrinker->run_bytes += qn_tree_bytes(&shrinker->candidate);
    job->executor->execute(job->executor, &input, &shrinker->record, &shrinker->outcome, NULL);
}

typedef enum standard {
    SIMPLER,
    NEW,
    ANYHOW
} standard;

/* Whether the record has not been seen before. Now it has. */
static bool is_new(qn_shrinker *shrinker) {
    size_t *seen = qn_index_at(&shrinker->judged, ~qn_quick_hash(&shrinker->record, 0));
    const bool was_absent = *seen == QN_ABSENT;
    *seen = QN_REJECTED;
    return was_absent && qn_quick_hash(&shrinker->record, 0) != qn_quick_hash(shrinker->tree, 0);
}

static bool meets(qn_shrinker *shrinker, standard wanted) {
    return wanted != SIMPLER || qn_compare_spans(&shrinker->record, 0, shrinker->tree, 0) < 0;
}

static qn_judgement judge(qn_shrinker *shrinker, uint64_t hash, uint32_t node, uint64_t index,
                          standard wanted) {
    qn_shrinking *job = shrinker->job;
    shrinker->wasted_bytes += qn_tree_bytes(&shrinker->candidate);
    const size_t earlier = qn_index_find(&shrinker->judged, hash);
    if (earlier != QN_ABSENT || !may_run(shrinker)) {
        return earlier != QN_ABSENT ? (qn_judgement)earlier : QN_REJECTED;
    }
    run_candidate(shrinker, index);
    const qn_verdict_kind kind = shrinker->outcome.verdict.kind;
    const qn_judgement otherwise = wanted == NEW && shrinker->outcome.has_no_candidate
                                       ? QN_NO_CANDIDATE
                                   : qn_is_discard(kind) ? QN_INVALID
                                                         : QN_REJECTED;
    *qn_index_at(&shrinker->judged, hash) = otherwise;
    if (wanted == NEW && kind == QN_VERDICT_FAILED && qn_tree_len(&shrinker->record) <= node) {
        job->has_broken_shrinker = true; /* the value was never drawn */
        return QN_NO_CANDIDATE;
    }
    if (shrinker->visitor != NULL) {
        if (!qn_is_discard(kind) && meets(shrinker, wanted) && is_new(shrinker)) {
            shrinker->has_ended = !shrinker->visitor->visit(shrinker->visitor, &shrinker->record);
        }
        return otherwise;
    }
    if (wanted == NEW && (qn_is_discard(kind) || !is_new(shrinker))) {
        return otherwise == QN_NO_CANDIDATE ? otherwise : QN_INVALID;
    }
    if (job->verdict->kind == QN_VERDICT_PASSED && kind == QN_VERDICT_FAILED) {
        shrinker->has_ended = true;
    } else if (!does_the_same(job, &shrinker->outcome) || !meets(shrinker, wanted)) {
        return otherwise;
    }
    accept(shrinker);
    return QN_ACCEPTED;
}

bool qn_learn_record(qn_shrinker *shrinker) {
    if (!may_run(shrinker)) {
        return false;
    }
    run_candidate(shrinker, 0);
    return true;
}

qn_judgement qn_judge(qn_shrinker *shrinker, bool anyhow) {
    return judge(shrinker, qn_quick_hash(&shrinker->candidate, 0), 0, 0, anyhow ? ANYHOW : SIMPLER);
}

qn_judgement qn_judge_users_candidate(qn_shrinker *shrinker, uint32_t node, uint64_t index) {
    const uint64_t hash = qn_quick_hash(shrinker->tree, 0);
    *qn_index_at(&shrinker->judged, ~hash) = QN_REJECTED;
    return judge(shrinker, qn_hash_mix(qn_hash_mix(hash, node), index), node, index, NEW);
}
