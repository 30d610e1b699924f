/* quench/target.h: the utilities that a case gives. */
#include "case/running.h"

#include <quench/meter.h>
#include <quench/target.h>

#include <math.h>

/* The place of a target in the outcome; past the end if the case has not given it yet. */
static size_t place_of(qn_running *run, uint64_t id) {
    const size_t given = run->outcome->targets.len;
    if (given == 0 || run->outcome->targets.items[0].id == id) {
        return 0;
    }
    size_t *place = qn_index_at(&run->target_places, id);
    if (*place >= given || run->outcome->targets.items[*place].id != id) {
        *place = given;
    }
    return *place;
}

static void give(const char *function, const char *label, double score, bool minimized) {
    qn_running *run = qn_running_for(function);
    if (run == NULL) {
        return;
    }
    if (isnan(score) && qn_why_unavailable(score) != NULL) {
        qn_end_case(run, QN_VERDICT_MISUSE, "%s: %s", function, qn_why_unavailable(score));
    }
    qn_outcome *outcome = run->outcome;
    const bool labelled = label != NULL && label[0] != '\0';
    const uint64_t id = labelled ? qn_hash_string(label) : QN_PLAIN_TARGET;
    const size_t place = place_of(run, id);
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
    *QN_PUSH(&outcome->targets) = (qn_target){
        .id = id, .score = score, .label = (uint32_t)outcome->labels.len, .minimized = minimized};
    if (labelled) {
        qn_text_add_bytes(&outcome->labels, label, strlen(label) + 1);
    }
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
