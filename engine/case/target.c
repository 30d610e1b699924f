/* quench/target.h: the utilities and the states that a case gives. */
#include "case/threads.h"

#include <quench/meter.h>
#include <quench/target.h>

#include <math.h>

__attribute__((always_inline)) static inline void give(const char *function, const char *label,
                                                       double score, bool minimized) {
    qn_running *run = qn_current;
    if (run == NULL) {
        qn_post_target(function, label, score, minimized);
        return;
    }
    if (isnan(score) && qn_why_unavailable(score) != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s: %s", function, qn_why_unavailable(score));
    }
    qn_outcome *outcome = run->outcome;
    const uint64_t id = qn_target_id(label);
    const size_t place = qn_place_of_target(outcome, id);
    if (place < outcome->targets.len) {
        qn_target *target = &outcome->targets.items[place];
        if (target->minimized != minimized) {
            qn_end_case(run, QN_VERDICT_MISUSE,
                        "%s: one target is both maximized and minimized; give each its own label",
                        function);
        }
        target->score = fmax(target->score, score);
        return;
    }
    if (place == QN_MAX_LABELS) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s: more than %d labels", function, QN_MAX_LABELS);
    }
    qn_give_notice(run->body.notices, QN_NOTICE_TARGET);
    qn_add_target(outcome, id, label, score, minimized);
}

void qn_give_target(const char *function, const char *label, double score, bool minimized) {
    give(function, label, score, minimized);
}

void qn_notice_rounding_(void) {
    qn_give_notice(qn_current != NULL ? qn_current->body.notices : NULL, QN_NOTICE_ROUNDED_UTILITY);
}

/* The parentheses keep the macros of these names away. */

void(qn_maximize)(double utility) {
    give("qn_maximize", NULL, utility, false);
}

void(qn_minimize)(double utility) {
    give("qn_minimize", NULL, -utility, true);
}

void(qn_maximize_as)(const char *label, double utility) {
    give("qn_maximize_as", label, utility, false);
}

void(qn_minimize_as)(const char *label, double utility) {
    give("qn_minimize_as", label, -utility, true);
}

/* Its score waits for the case's end, when its size is known. */
void(qn_visit)(uint64_t state) {
    qn_running *run = qn_running_for("qn_visit");
    if (run != NULL) {
        run->has_visits = true;
        qn_give_feature(run->outcome,
                        (qn_feature){qn_hash_mix(QN_FEATURE_VISIT, state), 0, QN_FEATURE_VISIT});
    }
}
