#include "run/retries.h"

#include "choice/column.h"
#include "choice/key_names.h"
#include "platform/clock.h"

enum {
    HITS = 2,
    MOST_ORDINALS = 4,
    MOST_RENUMBERINGS = 40 /* of each */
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

typedef struct ordinal {
    qn_place place;
    int64_t most; /* that is worth a try */
} ordinal;

typedef struct ordinals {
    ordinal items[MOST_ORDINALS];
    size_t len;
} ordinals;

/* The last failing allocation, or the steps of the first few turns, which are their last nodes.
 */
static ordinals ordinals_of(const qn_tree *tree, qn_chances chances) {
    ordinals found = {0};
    for (uint32_t node = qn_tree_len(tree); node-- > 1 && found.len == 0;) {
        const uint32_t key = qn_shape_at(tree, node)->key;
        const uint32_t last = qn_span_end(tree, node) - 1;
        if (key == qn_key_of(QN_FAILING_ALLOCATIONS) && last > node &&
            qn_choices_at(tree, last) > 0) {
            const qn_place place = {last, qn_choices_at(tree, last) - 1};
            const int64_t before = qn_get_value(tree, place).integer - 1;
            found.items[found.len++] = (ordinal){
                place,
                chances.allocations > 0 ? QN_MIN(before, (int64_t)chances.allocations) : before};
        } else if (key == qn_key_of(QN_SCHEDULE) && chances.threads > 0) {
            for (uint32_t turn = node + 1; turn < last && found.len < MOST_ORDINALS;
                 turn = qn_span_end(tree, turn)) {
                found.items[found.len++] =
                    (ordinal){qn_place_of(qn_span_end(tree, turn) - 1), chances.switch_points};
            }
        }
    }
    return found;
}

bool qn_has_ordinals(const qn_tree *tree) {
    return ordinals_of(tree, (qn_chances){.threads = 1}).len > 0;
}

static void renumber(qn_executor *executor, const qn_input *input, qn_tree *record,
                     qn_outcome *outcome, qn_printed *printed) {
    const qn_retries *self = (qn_retries *)executor;
    self->stage.inner->execute(self->stage.inner, input, record, outcome, printed);
    if (is_hit(self, outcome) || qn_is_discard(outcome->verdict.kind)) {
        return;
    }
    const ordinals found = ordinals_of(record, outcome->chances);
    qn_tree proposal = {0};
    qn_tree_copy(&proposal, record);
    qn_input other = *input;
    other.proposal = &proposal;
    for (const ordinal *each = found.items; each < found.items + found.len; each++) {
        const qn_value own = qn_get_value(&proposal, each->place);
        int64_t number = QN_MIN(each->most, own.integer + self->runs / 2);
        for (uint32_t run = 0; run < self->runs && number > 0 && !is_hit(self, outcome); run++) {
            qn_set_value(&proposal, each->place, qn_integer(number--));
            self->stage.inner->execute(self->stage.inner, &other, record, outcome, printed);
        }
        qn_set_value(&proposal, each->place, own);
    }
    qn_tree_release(&proposal);
}

qn_retries qn_renumbering(qn_executor *inner, uint64_t identity) {
    return (qn_retries){{{renumber}, inner}, identity, MOST_RENUMBERINGS, 0};
}
