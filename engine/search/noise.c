/* Noisy utilities. Noise is detected, not declared: records are replayed, ever more seldom, until
 * one differs. From then on no gain counts before it has been measured again. A case's score is the
 * lower median of its samples, which one spike cannot raise. */
#include "search/loop.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    /* The wait for the next probe is the steps so far, times this. */
    PROBE_BACK_OFF = 2,
    CONFIRMING_SAMPLES = 3,
    STEPS_PER_REFRESH = 12,
    /* At most one step in this many goes to measuring the best cases at the end. */
    SETTLING_SHARE = 4
};

static size_t kept_samples(const qn_case *measured) {
    return QN_MIN(measured->sample_count, (uint32_t)QN_KEPT_SAMPLES);
}

static double lower_median(const double *samples, size_t count) {
    double sorted[QN_KEPT_SAMPLES];
    memcpy(sorted, samples, count * sizeof *sorted);
    gsl_sort(sorted, 1, count);
    return sorted[(count - 1) / 2];
}

static void add_sample(qn_case *measured, double score) {
    measured->samples[measured->sample_count++ % QN_KEPT_SAMPLES] = score;
    measured->score = lower_median(measured->samples, kept_samples(measured));
}

static bool can_replay(const qn_loop *loop) {
    return !loop->has_ended && qn_steps_left(loop) > 0;
}

static double replay(const qn_search *label, const qn_case *measured) {
    qn_loop *loop = label->loop;
    const qn_input input = qn_replay_of(measured->tree, loop->plan->max_size);
    qn_loop_execute(loop, &input, &loop->replay_record, &loop->replayed);
    const double score = qn_outcome_score(&loop->replayed, label->id);
    if (loop->plan->keeps_history) {
        *QN_PUSH(&loop->replays) = (qn_step_taken){.step = loop->findings->tally.cases,
                                                   .what = "replay",
                                                   .move = QN_HISTORY_MOVES,
                                                   .score = score,
                                                   .before = NAN};
    }
    return score;
}

static void measure_again(const qn_search *label, qn_case *measured) {
    if (measured->sample_count == 0) {
        add_sample(measured, measured->score);
    }
    add_sample(measured, replay(label, measured));
}

/* One replay tells about every label that the case gave. */
static void probe(qn_search *label, qn_case *record) {
    qn_loop *loop = label->loop;
    measure_again(label, record);
    const size_t count = QN_MIN(loop->outcome.targets.len, loop->replayed.targets.len);
    for (size_t i = 0; i < count; i++) {
        const qn_target *first = &loop->outcome.targets.items[i];
        const qn_target *second = &loop->replayed.targets.items[i];
        qn_search *given = qn_label_for(loop, first);
        if (given == NULL) {
            return;
        }
        given->next_probe = loop->findings->tally.cases * PROBE_BACK_OFF;
        if (!given->is_noisy && first->id == second->id &&
            islessgreater(first->score, second->score)) {
            given->is_noisy = true;
            loop->noisy_labels++;
        }
    }
    label->next_probe = loop->findings->tally.cases * PROBE_BACK_OFF;
}

/* Two spikes in three samples would displace the best case for good. So a leap that one sample
 * contradicts gets all its samples first. */
static bool is_doubtful_record(const qn_search *label, const qn_case *tested) {
    if (label->best == NULL || tested->score <= label->best->score ||
        tested->sample_count >= QN_KEPT_SAMPLES) {
        return false;
    }
    const double lowest = gsl_stats_min(tested->samples, 1, kept_samples(tested));
    return lowest < label->best->score &&
           tested->score - label->best->score > label->best->score - lowest;
}

void qn_noise_confirm(qn_search *label, qn_case *tested, const qn_case *rival) {
    qn_loop *loop = label->loop;
    const bool is_record = label->best == NULL || tested->score > label->best->score;
    if (!label->is_noisy) {
        const bool is_due = is_record ? loop->findings->tally.cases >= label->next_probe
                                      : qn_is_probe_late(label) && isfinite(tested->score);
        if (is_due && can_replay(loop)) {
            probe(label, tested);
            /* During a stall, probes keep coming. */
            label->next_probe = is_record ? label->next_probe : loop->findings->tally.cases;
        }
        return;
    }
    const double bar = fmin(rival != NULL ? rival->score : -INFINITY,
                            label->best != NULL ? label->best->score : -INFINITY);
    while (tested->score > bar && !loop->has_ended &&
           (tested->sample_count < CONFIRMING_SAMPLES || is_doubtful_record(label, tested))) {
        if (qn_steps_left(loop) <= qn_noise_reserve(loop)) {
            tested->score = label->best != NULL ? bar : tested->score;
            return;
        }
        measure_again(label, tested);
    }
}

/* One spike would drive off every point that it beats, so even a quiet search replays each new
 * point once. A noisy one takes all its samples, for as long as the point would still be new. */
bool qn_noise_confirm_point(qn_loop *loop, const qn_case *tested, double scores[QN_MOST_AXES]) {
    qn_front *front = &loop->findings->front;
    double samples[QN_MOST_AXES][QN_KEPT_SAMPLES];
    for (size_t axis = 0; axis < QN_MOST_AXES; axis++) {
        samples[axis][0] = scores[axis];
    }
    loop->is_front_noisy |= loop->noisy_labels > 0;
    for (size_t count = 1; count < (loop->is_front_noisy ? QN_KEPT_SAMPLES : 2); count++) {
        if (!qn_front_would_move(front, scores) || loop->has_ended ||
            qn_steps_left(loop) <= qn_noise_reserve(loop)) {
            return !loop->is_front_noisy;
        }
        replay(loop->labels.items[0], tested);
        double again[QN_MOST_AXES];
        if (!qn_front_scores(front, &loop->replayed, again)) {
            return false;
        }
        for (size_t axis = 0; axis < QN_MOST_AXES; axis++) {
            loop->is_front_noisy |= again[axis] != samples[axis][0];
            samples[axis][count] = again[axis];
            scores[axis] = lower_median(samples[axis], count + 1);
        }
    }
    return true;
}

void qn_noise_refresh(qn_search *label, const qn_case *parent) {
    qn_loop *loop = label->loop;
    if (++label->since_check < STEPS_PER_REFRESH || loop->has_ended ||
        qn_steps_left(loop) <= qn_noise_reserve(loop)) {
        return;
    }
    label->since_check = 0;
    /* A record that is no longer a parent must not rest on its luck either. */
    const bool checks_best =
        label->best != NULL && label->best->sample_count < parent->sample_count;
    measure_again(label, qn_owned(checks_best ? label->best : parent));
    if (parent->score > -INFINITY) {
        qn_label_offer(label, parent);
    }
}

uint64_t qn_noise_reserve(const qn_loop *loop) {
    return QN_MIN(loop->noisy_labels * QN_KEPT_SAMPLES, loop->plan->budget / SETTLING_SHARE);
}

void qn_noise_settle(qn_loop *loop) {
    if (loop->noisy_labels == 0) {
        return;
    }
    const uint64_t each = QN_MIN(qn_steps_left(loop) / loop->noisy_labels, QN_KEPT_SAMPLES);
    for (size_t i = 0; i < loop->labels.len && each > 1; i++) {
        const qn_search *label = loop->labels.items[i];
        if (!label->is_noisy || label->best == NULL || loop->has_ended) {
            continue;
        }
        /* The samples so far are the ones that made it the best, so they lean its way. */
        qn_case *best = qn_owned(label->best);
        best->sample_count = 0;
        for (uint64_t run = 0; run < each && !loop->has_ended; run++) {
            const double score = replay(label, best);
            if (score > -INFINITY) {
                add_sample(best, score);
            }
        }
    }
}

double qn_noise_spread(const qn_case *measured) {
    const size_t count = kept_samples(measured);
    return count > 1 ? gsl_stats_sd(measured->samples, 1, count) : 0;
}
