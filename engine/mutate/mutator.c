#include "mutate/mutator.h"

#include "mutate/bandit.h"
#include "mutate/moves.h"
#include "mutate/tuning.h"
#include "platform/hooks/comparisons.h"

#define DECLARE(name, weight)            \
    extern const qn_move qn_move_##name; \
    QN_FITTED(weight_of_##name, weight);
QN_EACH_MOVE(DECLARE)

#define LIST(name, weight) {#name, &qn_move_##name, &weight_of_##name},
static const struct {
    const char *name;
    const qn_move *move;
    const double *weight;
} moves[] = {QN_EACH_MOVE(LIST)};

enum {
    MOVE_COUNT = QN_COUNT(moves),
    /* A variant is a scale, in the innermost row or in one further out. */
    VARIANT_COUNT = 2 * QN_SCALES,
    /* Moves that change nothing are not run. After this many, the case is taken to have none. */
    ATTEMPTS = 40,
    /* A place is given up when this many moves there have changed nothing. */
    STAYING_ATTEMPTS = 4,
    /* While records are rare the order of moves matters little, so a pick is made several times in
     * a series. The processor can predict that, and cheap moves get as much of the time as costly
     * ones. A series may do one more unit of work for this many steps without a record. */
    STEPS_PER_SERIES = 512,
    LONGEST_SERIES = 128,
    /* On a large case, one move can cost a thousand others. So a pick that does more work than is
     * allowed is made only so often that it keeps to that on average. The allowance is the whole
     * case after a record, and half of it after this many steps, down to the least. */
    STEPS_TO_HALF_ALLOWANCE = 16,
    LEAST_ALLOWANCE = 64,
    MOST_PICKS = 32,
    /* A stalled search of a small case makes the same proposals over and over. So many are
     * remembered, while it has been stalled for between so many steps. */
    SEEN_SLOTS = 1 << 14,
    MOST_SEEN_CHOICES = 256,
    LEAST_SEEN_STALL = 32,
    MOST_SEEN_STALL = 1 << 14
};
_Static_assert((int)MOVE_COUNT <= (int)QN_MAX_ARMS, "the bandit needs an arm for each move");

struct qn_mutator {
    qn_bandit moves;
    qn_bandit variants[MOVE_COUNT];
    float weights[MOVE_COUNT];
    uint32_t usual_work[MOVE_COUNT][VARIANT_COUNT];
    qn_move_state *states[MOVE_COUNT];
    uint8_t stateful[MOVE_COUNT]; /* the moves that have one */
    uint32_t stateful_count;

    /* What the priors were last set for. */
    uint32_t features;
    uint64_t unready; /* a bit for each move */

    /* The last mutation. */
    bool has_result; /* that its move has yet to see */
    uint32_t move;
    uint32_t variant;
    const qn_tree *parent; /* only to be compared */
    qn_place place;
    double stay_odds; /* that the next one is at the same place */

    qn_move_context context;
    double record;
    uint32_t series_left;
    double usual_gain;
    uint32_t *seen; /* parts of the hashes of recent proposals; NULL at first */
};

qn_mutator *qn_mutator_create(void) {
    qn_mutator *mutator = QN_NEW(qn_mutator);
    qn_bandit_init(&mutator->moves, MOVE_COUNT);
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        const qn_move *move = moves[i].move;
        qn_bandit_init(&mutator->variants[i],
                       move->site == QN_SITE_ROW ? VARIANT_COUNT : QN_SCALES);
        mutator->weights[i] = (float)*moves[i].weight;
        if (move->stateful != NULL) {
            mutator->states[i] = qn_allocated(calloc(1, move->stateful->size));
            mutator->stateful[mutator->stateful_count++] = (uint8_t)i;
        }
    }
    mutator->features = UINT32_MAX;
    mutator->record = -INFINITY;
    return mutator;
}

static const qn_stateful *stateful_of(uint32_t move) {
    return moves[move].move->stateful;
}

void qn_mutator_destroy(qn_mutator *mutator) {
    for (uint32_t i = 0; mutator != NULL && i < mutator->stateful_count; i++) {
        const uint32_t move = mutator->stateful[i];
        if (stateful_of(move)->release != NULL) {
            stateful_of(move)->release(mutator->states[move]);
        }
        free(mutator->states[move]);
    }
    if (mutator != NULL) {
        free(mutator->seen);
    }
    free(mutator);
}

size_t qn_mutator_last_move(const qn_mutator *mutator) {
    return mutator->move;
}

const char *qn_move_name(size_t move) {
    return move < MOVE_COUNT ? moves[move].name : NULL;
}

void qn_mutator_weigh(qn_mutator *mutator, const char *move, double weight) {
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        mutator->weights[i] *= strcmp(moves[i].name, move) == 0 ? (float)weight : 1;
    }
}

static const qn_move_context *context_of(qn_mutator *mutator, uint32_t move) {
    mutator->context.reward = mutator->moves.rewards[move];
    return &mutator->context;
}

/* Gives odds only to the moves that can be made on this tree, now. */
static void set_priors(qn_mutator *mutator, const qn_edit *edit, const qn_tree *parent) {
    const qn_corpus *corpus = edit->corpus;
    uint32_t features = qn_features_of(parent);
    features |= edit->comparisons != NULL && edit->comparisons->count > 0
                    ? QN_HAS_COMPARISONS | QN_HAS_BITS
                    : 0;
    if (corpus != NULL) {
        features |= corpus->words.len + corpus->constants.len > 0 ? QN_HAS_WORDS : 0;
        features |= corpus->samples.len > 0 ? QN_HAS_SAMPLES : 0;
    }
    uint64_t unready = 0;
    for (uint32_t i = 0; i < mutator->stateful_count; i++) {
        const uint32_t move = mutator->stateful[i];
        if (stateful_of(move)->is_ready != NULL &&
            !stateful_of(move)->is_ready(mutator->states[move], context_of(mutator, move))) {
            unready |= UINT64_C(1) << move;
        }
    }
    if (features == mutator->features && unready == mutator->unready) {
        return;
    }
    mutator->features = features;
    mutator->unready = unready;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        const bool applies =
            (moves[move].move->needs & ~features) == 0 && (unready >> move & 1) == 0;
        qn_bandit_set_prior(&mutator->moves, move, applies ? mutator->weights[move] : 0);
    }
}

static void charge(qn_mutator *mutator, float tries) {
    qn_bandit_charge(&mutator->moves, mutator->move, tries);
    qn_bandit_charge(&mutator->variants[mutator->move], mutator->variant, tries);
}

static bool can_afford(const qn_mutator *mutator, qn_rng *rng, const qn_tree *parent) {
    const uint32_t work = mutator->usual_work[mutator->move][mutator->variant];
    const bool has_paid = mutator->moves.rewards[mutator->move] > paid_reward &&
                          mutator->context.since_record < QN_LONG_STALL;
    return work <= LEAST_ALLOWANCE || has_paid ||
           qn_rng_below(rng, work) <
               LEAST_ALLOWANCE + qn_tree_choices(parent) * STEPS_TO_HALF_ALLOWANCE /
                                     (STEPS_TO_HALF_ALLOWANCE + mutator->context.since_record);
}

__attribute__((noinline)) static void pick(qn_mutator *mutator, qn_edit *edit,
                                           const qn_tree *parent) {
    qn_rng *rng = &edit->rng;
    set_priors(mutator, edit, parent);
    mutator->series_left =
        (uint32_t)QN_MIN(mutator->context.since_record / STEPS_PER_SERIES, LONGEST_SERIES);
    for (int picks = 1;; picks++) {
        mutator->move = qn_bandit_pick(&mutator->moves, rng);
        mutator->variant = qn_bandit_pick(&mutator->variants[mutator->move], rng);
        if (picks == MOST_PICKS || can_afford(mutator, rng, parent)) {
            return;
        }
        charge(mutator, 1);
    }
}

static bool differs(const qn_tree *tree, const qn_tree *parent) {
    return tree->nodes.len != parent->nodes.len ||
           !qn_buffers_are_equal(&tree->packed, &parent->packed) ||
           memcmp(tree->nodes.items, parent->nodes.items, tree->nodes.len * sizeof(qn_node)) != 0;
}

static bool attempt(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent, bool stays) {
    const qn_move *move = moves[mutator->move].move;
    const bool outer = mutator->variant >= QN_SCALES;
    edit->scale = mutator->variant % QN_SCALES;
    edit->state = mutator->states[mutator->move];
    edit->work = 0;
    const bool is_made =
        qn_edit_locate(edit, move->site, stays ? mutator->place : qn_place_of(0), outer) &&
        move->apply(edit);
    uint32_t *usual = &mutator->usual_work[mutator->move][mutator->variant];
    *usual = QN_MAX(edit->work, *usual - *usual / 8);
    /* A move at a scalar has nearly always changed that one, which is quick to see. */
    return is_made &&
           ((move->site == QN_SITE_SCALAR && qn_get_value(edit->tree, edit->place).integer !=
                                                 qn_get_value(parent, edit->place).integer) ||
            differs(edit->tree, parent));
}

/* Whether the replay will fill nothing in, as far as can be told. */
static bool is_whole(const qn_tree *tree, const qn_tree *parent) {
    for (size_t i = parent->shapes.len; i < tree->shapes.len; i++) {
        const qn_shape *shape = &tree->shapes.items[i];
        if (shape->kind == QN_NODE_HOLE || (shape->flags & QN_SHAPE_CALL_NEIGHBOR) != 0) {
            return false;
        }
    }
    return true;
}

/* Some repeats are let through, since the way on may lead through a case that has been seen. */
static bool is_stale(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent) {
    if (mutator->context.since_record < LEAST_SEEN_STALL ||
        mutator->context.since_record > MOST_SEEN_STALL ||
        qn_tree_choices(edit->tree) > MOST_SEEN_CHOICES || !is_whole(edit->tree, parent)) {
        return false;
    }
    if (mutator->seen == NULL) {
        mutator->seen = qn_allocated(calloc(SEEN_SLOTS, sizeof *mutator->seen));
    }
    const uint64_t hash = qn_quick_hash(edit->tree, 0);
    uint32_t *slot = &mutator->seen[hash % SEEN_SLOTS];
    const bool is_repeat = *slot == hash >> 32;
    *slot = (uint32_t)(hash >> 32);
    return is_repeat && qn_rng_unit(&edit->rng) > repeat_odds;
}

static void tell_of_gain(const qn_mutator *mutator, const qn_tree *parent) {
    for (uint32_t i = 0; i < mutator->stateful_count; i++) {
        const uint32_t move = mutator->stateful[i];
        if (stateful_of(move)->after_gain != NULL) {
            stateful_of(move)->after_gain(mutator->states[move], parent);
        }
    }
}

static bool follow_up(qn_mutator *mutator, qn_edit *edit) {
    const qn_stateful *stateful = stateful_of(mutator->move);
    edit->state = mutator->states[mutator->move];
    return stateful != NULL && stateful->follow_up != NULL &&
           stateful->follow_up(edit, context_of(mutator, mutator->move));
}

bool qn_mutate(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent) {
    qn_tree_copy(edit->tree, parent);
    mutator->context.has_moved = parent != mutator->parent;
    mutator->parent = parent;
    if (mutator->has_result) {
        mutator->has_result = false;
        if (mutator->context.gain > 0) {
            tell_of_gain(mutator, parent);
        }
        if (follow_up(mutator, edit)) {
            return true;
        }
    }
    const double luck = mutator->stay_odds > 0 ? qn_rng_unit(&edit->rng) : 1;
    const bool stays = luck < mutator->stay_odds;
    bool repeats =
        mutator->series_left > 0 || (mutator->context.gain > 0 && luck < repeating_after_gain);
    for (int attempts = 0; attempts < ATTEMPTS; attempts++, repeats = false) {
        if (!repeats) {
            pick(mutator, edit, parent);
        }
        if (attempt(mutator, edit, parent, stays && attempts < STAYING_ATTEMPTS)) {
            if (attempts < ATTEMPTS / 2 && is_stale(mutator, edit, parent)) {
                qn_tree_copy(edit->tree, parent);
                charge(mutator, (float)repeat_charge);
                continue;
            }
            mutator->place = edit->place;
            mutator->series_left -= QN_MIN(mutator->series_left, 1 + edit->work);
            return true;
        }
        charge(mutator, (float)(idle_charge + mutator->context.stalled / steps_per_idle_charge));
    }
    return false;
}

static double blend(double mean, double value) {
    return mean > 0 ? mean + recency * (value - mean) : value;
}

void qn_mutator_learn(qn_mutator *mutator, double before, double after) {
    const double gain = after != before ? after - before : 0;
    charge(mutator, 1);
    mutator->has_result = true;
    mutator->context.steps++;
    mutator->context.gain = gain;
    mutator->context.score = after;
    mutator->context.since_record = after > mutator->record ? 0 : mutator->context.since_record + 1;
    mutator->record = QN_MAX(after, mutator->record);
    mutator->context.stalled = gain > 0 ? 0 : mutator->context.stalled + 1;
    if (gain > 0) {
        float reward = 1;
        if (isfinite(gain)) {
            mutator->usual_gain = blend(mutator->usual_gain, gain);
            reward = (float)(gain / (gain + mutator->usual_gain));
        }
        qn_bandit_reward(&mutator->moves, mutator->move, reward);
        qn_bandit_reward(&mutator->variants[mutator->move], mutator->variant, reward);
        mutator->stay_odds = 1 - leaving_after_gain;
    } else {
        mutator->stay_odds = gain == 0 ? 1 - leaving_after_tie : 0;
    }
}

void qn_mutator_blame(qn_mutator *mutator) {
    qn_bandit_blame(&mutator->moves, mutator->move);
    mutator->series_left = 0;
}
