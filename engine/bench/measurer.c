#include "bench/measurer.h"

#include "platform/clock.h"
#include "platform/interrupt.h"

#include <math.h>

enum {
    NOISY_REPLAYS = 15,
    /* A slow case gets no more once it has taken this long, and has had the least. */
    REPLAYING_MS = 200,
    LEAST_NOISY_REPLAYS = 3
};

void qn_measurer_init(qn_measurer *measurer, const qn_setup *setup, qn_findings *findings) {
    *measurer = (qn_measurer){.findings = findings};
    qn_runner_init(&measurer->runner, setup);
}

void qn_measurer_release(qn_measurer *measurer) {
    qn_runner_release(&measurer->runner);
    qn_tree_release(&measurer->record);
    qn_outcome_release(&measurer->outcome);
}

bool qn_measurer_goes_on(qn_measurer *measurer) {
    if (qn_is_interrupted() && !qn_ends_trial(measurer->findings)) {
        measurer->findings->ending = QN_ENDED_BY_INTERRUPT;
    }
    return !qn_ends_trial(measurer->findings);
}

double qn_measurer_measure(qn_measurer *measurer, const qn_input *input) {
    const qn_outcome *outcome = &measurer->outcome;
    if (!qn_measurer_goes_on(measurer)) {
        return NAN;
    }
    measurer->findings->tally.cases++;
    measurer->runner.executor.execute(&measurer->runner.executor, input, &measurer->record,
                                      &measurer->outcome, NULL);
    if (outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_findings_judge(measurer->findings, outcome, &measurer->record, input->size);
        return NAN;
    }
    if (!measurer->has_target && outcome->targets.len > 0) {
        measurer->has_target = true;
        measurer->target = outcome->targets.items[0].id;
        measurer->minimized = outcome->targets.items[0].minimized;
    } else if (!measurer->has_target && outcome->features.len > 0) {
        measurer->has_target = true;
        measurer->target = QN_TOP_FEATURE;
    }
    const double score = qn_outcome_score(outcome, measurer->target);
    return score == -INFINITY ? NAN : measurer->minimized ? 0.0 - score : score;
}

qn_estimate qn_measurer_measure_well(qn_measurer *measurer, const qn_tree *tree, uint64_t size) {
    const qn_input input = qn_replay_of(tree, size);
    const double deadline_ms = qn_now_ms() + REPLAYING_MS;
    double samples[NOISY_REPLAYS];
    size_t count = 0;
    while (count < 2 || (samples[0] != samples[1] && count < NOISY_REPLAYS &&
                         (count < LEAST_NOISY_REPLAYS || qn_now_ms() < deadline_ms))) {
        samples[count] = qn_measurer_measure(measurer, &input);
        if (isnan(samples[count++])) {
            return (qn_estimate){NAN, 0};
        }
    }
    return qn_estimate_of(samples, count);
}
