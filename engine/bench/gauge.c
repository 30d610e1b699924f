#include "bench/gauge.h"

#include "platform/clock.h"
#include "platform/interrupt.h"

#include <math.h>

enum {
    NOISY_REPLAYS = 15,
    /* A slow case gets no more once it has taken this long, and has had the least. */
    REPLAYING_MS = 200,
    LEAST_NOISY_REPLAYS = 3
};

void qn_gauge_init(qn_gauge *gauge, const qn_setup *setup, qn_findings *findings) {
    *gauge = (qn_gauge){.findings = findings};
    qn_runner_init(&gauge->runner, setup);
}

void qn_gauge_release(qn_gauge *gauge) {
    qn_runner_release(&gauge->runner);
    qn_tree_release(&gauge->record);
    qn_outcome_release(&gauge->outcome);
}

bool qn_gauge_goes_on(qn_gauge *gauge) {
    if (qn_is_interrupted() && !qn_ends_trial(gauge->findings)) {
        gauge->findings->ending = QN_ENDED_BY_INTERRUPT;
    }
    return !qn_ends_trial(gauge->findings);
}

double qn_gauge_measure(qn_gauge *gauge, const qn_input *input) {
    const qn_outcome *outcome = &gauge->outcome;
    if (!qn_gauge_goes_on(gauge)) {
        return NAN;
    }
    gauge->findings->tally.cases++;
    gauge->runner.executor.execute(&gauge->runner.executor, input, &gauge->record, &gauge->outcome,
                                   NULL);
    if (outcome->verdict.kind != QN_VERDICT_PASSED) {
        qn_findings_judge(gauge->findings, outcome, &gauge->record, input->size);
        return NAN;
    }
    if (!gauge->has_target && outcome->targets.len > 0) {
        gauge->has_target = true;
        gauge->target = outcome->targets.items[0].id;
        gauge->minimized = outcome->targets.items[0].minimized;
    } else if (!gauge->has_target && outcome->features.len > 0) {
        gauge->has_target = true;
        gauge->target = QN_TOP_FEATURE;
    }
    const double score = qn_outcome_score(outcome, gauge->target);
    return score == -INFINITY ? NAN : gauge->minimized ? 0.0 - score : score;
}

qn_estimate qn_gauge_measure_well(qn_gauge *gauge, const qn_tree *tree, uint64_t size) {
    const qn_input input = qn_replay_of(tree, size);
    const double deadline_ms = qn_now_ms() + REPLAYING_MS;
    double samples[NOISY_REPLAYS];
    size_t count = 0;
    while (count < 2 || (samples[0] != samples[1] && count < NOISY_REPLAYS &&
                         (count < LEAST_NOISY_REPLAYS || qn_now_ms() < deadline_ms))) {
        samples[count] = qn_gauge_measure(gauge, &input);
        if (isnan(samples[count++])) {
            return (qn_estimate){NAN, 0};
        }
    }
    return qn_estimate_of(samples, count);
}
