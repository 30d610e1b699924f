#include "feedback/outcome.h"

#include <quench/label.h>

#include <math.h>

void qn_give_feature(qn_outcome *outcome, qn_feature feature) {
    uint32_t *place = &outcome->feature_places[feature.id % QN_FEATURE_GUESSES];
    if (*place < outcome->features.len && outcome->features.items[*place].id == feature.id) {
        qn_feature *given = &outcome->features.items[*place];
        given->score = fmax(given->score, feature.score);
    } else if (outcome->features.len < QN_MOST_STATES) {
        *place = (uint32_t)outcome->features.len;
        *QN_PUSH(&outcome->features) = feature;
    }
}

void qn_add_class(qn_outcome *outcome, const char *label, bool is_met, double required) {
    const uint64_t id = qn_hash_string(label);
    qn_class *given = outcome->classes.items;
    while (given < QN_END(&outcome->classes) && given->id != id) {
        given++;
    }
    if (given == QN_END(&outcome->classes)) {
        if (outcome->classes.len > QN_MAX_SHARES && required == 0) {
            return;
        }
        given = QN_PUSH(&outcome->classes);
        *given = (qn_class){.id = id, .label = (uint32_t)outcome->labels.len};
        qn_text_add_bytes(&outcome->labels, label, strlen(label) + 1);
    }
    given->count |= is_met;
    given->required = QN_MAX(given->required, required);
}

void qn_add_command_class(qn_outcome *outcome, const char *name) {
    *QN_PUSH(&outcome->classes) = (qn_class){
        .id = qn_hash_string(name) + 1, .label = (uint32_t)outcome->labels.len, .is_command = true};
    qn_text_add_bytes(&outcome->labels, name, strlen(name) + 1);
}

double qn_outcome_score(const qn_outcome *outcome, uint64_t id) {
    double score = -INFINITY;
    if (qn_is_discard(outcome->verdict.kind)) {
        return score;
    }
    for (size_t i = 0; i < outcome->targets.len; i++) {
        const qn_target *given = &outcome->targets.items[i];
        if (given->id == id && !isnan(given->score)) {
            return given->score;
        }
    }
    for (size_t i = 0; i < outcome->features.len; i++) {
        const qn_feature *given = &outcome->features.items[i];
        score = given->id == id || id == QN_TOP_FEATURE ? fmax(score, given->score) : score;
    }
    return score;
}

void qn_outcome_release(qn_outcome *outcome) {
    QN_RELEASE(&outcome->targets);
    QN_RELEASE(&outcome->features);
    QN_RELEASE(&outcome->classes);
    QN_RELEASE(&outcome->labels);
    qn_index_release(&outcome->target_places);
}
