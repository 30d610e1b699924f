#include "run/retries.h"

#include "choice/column.h"
#include "choice/key_names.h"
#include "platform/clock.h"

enum {
    HITS = 2,
    MOST_RENUMBERINGS = 40
};

static bool is_hit(const qn_retries *self, const qn_outcome *outcome) {
    return outcome->verdict.kind == QN_VERDICT_FAILED &&
           outcome->verdict.identity == self->identity;
}

static void repeat(qn_executor *executor, const qn_input *input, qn_tree *record,
                   qn_outcome *outcome, qn_printed *printed) {
    const qn_retries *self = (qn_retries *)executor;
    uint32_t hits = 0;
    for (uint32_t run = 0; hits < HITS && run < self->runs * (hits + 1) / HITS; run++) {
        self->stage.inner->execute(self->stage.inner, input, record, outcome, printed);
        hits += is_hit(self, outcome);
        if (qn_is_discard(outcome->verdict.kind) || qn_now_ms() >= self->deadline_ms) {
            break;
        }
    }
    if (hits < HITS && is_hit(self, outcome)) {
        outcome->verdict.kind = QN_VERDICT_PASSED;
    }
}

qn_retries qn_repeating(qn_executor *inner, uint64_t identity, uint32_t runs, double deadline_ms) {
    return (qn_retries){{{repeat}, inner}, identity, runs, deadline_ms};
}

/* The place of the last number that a case has drawn for that, or the root. */
static qn_place last_number(const qn_tree *tree) {
    const uint32_t key = qn_key_of(QN_FAILING_ALLOCATIONS);
    for (uint32_t node = qn_tree_len(tree); node-- > 1;) {
        const uint32_t last = qn_span_end(tree, node) - 1;
        if (qn_shape_at(tree, node)->key == key && last > node && qn_choices_at(tree, last) > 0) {
            return (qn_place){last, qn_choices_at(tree, last) - 1};
        }
    }
    return qn_place_of(0);
}

bool qn_has_failing_allocations(const qn_tree *tree) {
    return last_number(tree).node != 0;
}

static void renumber(qn_executor *executor, const qn_input *input, qn_tree *record,
                     qn_outcome *outcome, qn_printed *printed) {
    const qn_retries *self = (qn_retries *)executor;
    self->stage.inner->execute(self->stage.inner, input, record, outcome, printed);
    const qn_place place = last_number(record);
    if (is_hit(self, outcome) || qn_is_discard(outcome->verdict.kind) || place.node == 0) {
        return;
    }
    qn_tree proposal = {0};
    qn_tree_copy(&proposal, record);
    qn_input earlier = *input;
    earlier.proposal = &proposal;
    int64_t number = qn_get_value(&proposal, place).integer - 1;
    number = outcome->allocations > 0 ? QN_MIN(number, (int64_t)outcome->allocations) : number;
    for (uint32_t run = 0; run < self->runs && number > 0 && !is_hit(self, outcome); run++) {
        qn_set_value(&proposal, place, qn_integer(number--));
        self->stage.inner->execute(self->stage.inner, &earlier, record, outcome, printed);
    }
    qn_tree_release(&proposal);
}

qn_retries qn_renumbering(qn_executor *inner, uint64_t identity) {
    return (qn_retries){{{renumber}, inner}, identity, MOST_RENUMBERINGS, 0};
}
