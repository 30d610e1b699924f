#include "mutate/mutator.h"

#include "mutate/bandit.h"
#include "mutate/line_search.h"
#include "mutate/sift.h"

static const qn_move *const moves[] = {
    &qn_move_step,   &qn_move_redraw,  &qn_move_bound,  &qn_move_copy,   &qn_move_pair,
    &qn_move_rename, &qn_move_scatter, &qn_move_swap,   &qn_move_rotate, &qn_move_reverse,
    &qn_move_sort,   &qn_move_deal,    &qn_move_insert, &qn_move_delete, &qn_move_shift,
    &qn_move_clone,  &qn_move_analogy, &qn_move_link,   &qn_move_borrow, &qn_move_repeat,
    &qn_move_ramp,   &qn_move_line,    &qn_move_mirror, &qn_move_pump,   &qn_move_stretch,
    &qn_move_refill, &qn_move_branch,  &qn_move_graft,  &qn_move_nest,   &qn_move_neighbor,
    &qn_move_twin,   &qn_move_widen,   &qn_move_drift,  &qn_move_sift,
};

enum {
    MOVE_COUNT = QN_COUNT(moves),
    /* A variant is a scale, in the innermost row or in one further out. */
    VARIANT_COUNT = 2 * QN_SCALES,
    /* Moves that change nothing are not run. After this many, the case is taken to have none. */
    ATTEMPTS = 40,
    /* What such a move is charged, in tries. It is more on a case that has long stayed the same. */
    IDLE_CHARGE = 2,
    STEPS_PER_IDLE_CHARGE = 16,
    /* The odds, in ODDS, that the next move is at the same place, or is the same move too. */
    ODDS = 16,
    STAY_AFTER_GAIN = 10,
    STAY_AFTER_TIE = 14,
    STAY_AFTER_SLIGHT_LOSS = 12,
    REPEAT_AFTER_GAIN = 6,
    /* A place is given up when this many moves there have changed nothing. */
    STAYING_ATTEMPTS = 4,
    /* While records are rare the order of moves matters little, so each pick is made several times
     * in a series, which the processor can predict. A series may make one more node for this many
     * steps without a record. */
    STEPS_PER_SERIES = 512,
    LONGEST_SERIES = 64,
    /* Steps without a gain, after which the moves that need QN_HAS_STALLED come in. */
    STALL = 58,
    /* The trail keeps one case in this many gains, unless it has too many nodes to copy. */
    GAINS_PER_TRAIL = 8,
    LONGEST_TRAILED = 1024
};
_Static_assert((int)MOVE_COUNT <= (int)QN_MAX_ARMS, "the bandit needs an arm for each move");

/* The weight of the latest value in the running means of gains and of losses. */
static const double recency = 0.1;
/* A loss is slight below this share of the usual one. */
static const double slight = 0.4;

struct qn_mutator {
    qn_bandit moves;
    qn_bandit variants[MOVE_COUNT];
    float weights[MOVE_COUNT];
    uint32_t features; /* that the priors were last set for */

    /* The last mutation. */
    uint32_t move;
    uint32_t variant;
    uint32_t place;
    uint32_t stay_odds;   /* that the next one is at the same place, in ODDS */
    uint32_t repeat_odds; /* that it is the same move too */
    qn_line_search line;
    qn_sift sift;

    double record;
    uint64_t since_record; /* steps */
    uint32_t series_left;

    uint32_t gains;
    uint32_t stalled;
    uint32_t stall_breaker; /* the move that needs a stall */
    bool has_gained;        /* since the trail was last brought up to date */
    qn_nodes trail[QN_TRAIL];

    double usual_gain;
    double usual_loss;
};

qn_mutator *qn_mutator_create(void) {
    qn_mutator *mutator = QN_NEW(qn_mutator);
    qn_bandit_init(&mutator->moves, MOVE_COUNT);
    for (size_t move = 0; move < MOVE_COUNT; move++) {
        const bool in_rows = moves[move]->site == QN_SITE_ROW;
        qn_bandit_init(&mutator->variants[move], in_rows ? VARIANT_COUNT : QN_SCALES);
        mutator->weights[move] = moves[move]->weight;
        if ((moves[move]->needs & QN_HAS_STALLED) != 0) {
            mutator->stall_breaker = (uint32_t)move;
        }
    }
    mutator->features = UINT32_MAX;
    mutator->record = -INFINITY;
    return mutator;
}

void qn_mutator_destroy(qn_mutator *mutator) {
    for (size_t i = 0; mutator != NULL && i < QN_TRAIL; i++) {
        QN_RELEASE(&mutator->trail[i]);
    }
    free(mutator);
}

size_t qn_mutator_last_move(const qn_mutator *mutator) {
    return mutator->move;
}

const char *qn_move_name(size_t move) {
    return move < MOVE_COUNT ? moves[move]->name : NULL;
}

void qn_mutator_weigh(qn_mutator *mutator, const char *move, double weight) {
    for (size_t i = 0; i < MOVE_COUNT; i++) {
        mutator->weights[i] *= strcmp(moves[i]->name, move) == 0 ? (float)weight : 1;
    }
}

static void suit_priors(qn_mutator *mutator, uint32_t features) {
    if (features == mutator->features) {
        return;
    }
    mutator->features = features;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        const bool applies = (moves[move]->needs & ~features) == 0;
        qn_bandit_set_prior(&mutator->moves, move, applies ? mutator->weights[move] : 0);
    }
}

/* Most changes show at the place of the move, which spares a look at the rest. */
static bool differs(const qn_tree *tree, const qn_tree *parent, uint32_t place) {
    return tree->nodes.len != parent->nodes.len ||
           (place < tree->nodes.len &&
            tree->nodes.items[place].value.integer != parent->nodes.items[place].value.integer) ||
           memcmp(tree->nodes.items, parent->nodes.items, tree->nodes.len * sizeof(qn_node)) != 0;
}

static bool attempt(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent, bool stays) {
    const qn_move *move = moves[mutator->move];
    const bool outer = mutator->variant >= QN_SCALES;
    edit->scale = mutator->variant % QN_SCALES;
    edit->sift = &mutator->sift;
    return qn_edit_locate(edit, move->site, stays ? mutator->place : 0, outer) &&
           move->apply(edit) && differs(edit->tree, parent, edit->node);
}

/* Roughly how many nodes a move has made, or has left for the replay to make. */
static uint32_t work_of(const qn_edit *edit, const qn_tree *parent) {
    const uint64_t resized = qn_distance(qn_tree_len(edit->tree), qn_tree_len(parent));
    return (uint32_t)(1 + edit->nodes.len + resized);
}

static void charge(qn_mutator *mutator, float tries) {
    qn_bandit_charge(&mutator->moves, mutator->move, tries);
    qn_bandit_charge(&mutator->variants[mutator->move], mutator->variant, tries);
}

/* Each place of the trail is renewed a third as often as the one before, and from it. */
static void extend_trail(qn_mutator *mutator, const qn_tree *parent) {
    mutator->has_gained = false;
    if (++mutator->gains % GAINS_PER_TRAIL != 0 || parent->nodes.len > LONGEST_TRAILED) {
        return;
    }
    size_t due = 0;
    for (uint32_t count = mutator->gains / GAINS_PER_TRAIL; count % 3 == 0 && due + 1 < QN_TRAIL;
         count /= 3) {
        due++;
    }
    for (; due > 0; due--) {
        QN_SWAP(&mutator->trail[due], &mutator->trail[due - 1]);
    }
    QN_ASSIGN(&mutator->trail[0], &parent->nodes);
}

/* Once a move that waits for a stall has paid, it need not wait for the next. */
static bool has_stalled(const qn_mutator *mutator) {
    static const float recent_reward = 0.3F;
    return mutator->sift.rest_left == 0 &&
           (mutator->stalled > STALL ||
            mutator->moves.rewards[mutator->stall_breaker] > recent_reward);
}

bool qn_mutate(qn_mutator *mutator, qn_edit *edit, const qn_tree *parent) {
    qn_rng *rng = &edit->rng;
    qn_tree_copy(edit->tree, parent);
    edit->trail = mutator->trail;
    if (mutator->has_gained) {
        extend_trail(mutator, parent);
    }
    if (qn_line_search_continue(&mutator->line, edit->tree, rng) ||
        qn_sift_continue(&mutator->sift, edit)) {
        return true;
    }
    suit_priors(mutator, qn_features_of(parent) | (has_stalled(mutator) ? QN_HAS_STALLED : 0));
    const uint32_t luck = qn_rng_below(rng, ODDS);
    bool repeats = luck < mutator->repeat_odds || mutator->series_left > 0;
    edit->nodes.len = 0;
    for (int attempts = 0; attempts < ATTEMPTS; attempts++, repeats = false) {
        if (!repeats) {
            mutator->series_left =
                (uint32_t)QN_MIN(mutator->since_record / STEPS_PER_SERIES, LONGEST_SERIES);
            mutator->move = qn_bandit_pick(&mutator->moves, rng);
            mutator->variant = qn_bandit_pick(&mutator->variants[mutator->move], rng);
        }
        if (attempt(mutator, edit, parent,
                    luck < mutator->stay_odds && attempts < STAYING_ATTEMPTS)) {
            mutator->place = edit->node;
            mutator->series_left -= QN_MIN(mutator->series_left, work_of(edit, parent));
            if (moves[mutator->move] == &qn_move_step) {
                qn_line_search_begin(&mutator->line, parent, edit->tree, edit->node);
            }
            return true;
        }
        charge(mutator, IDLE_CHARGE + (float)mutator->stalled / STEPS_PER_IDLE_CHARGE);
    }
    return false;
}

static double blend(double mean, double value) {
    return mean > 0 ? mean + recency * (value - mean) : value;
}

void qn_mutator_learn(qn_mutator *mutator, double before, double after) {
    const double gain = after != before ? after - before : 0;
    charge(mutator, 1);
    qn_line_search_observe(&mutator->line, gain);
    qn_sift_observe(&mutator->sift, gain);
    mutator->repeat_odds = 0;
    mutator->since_record = after > mutator->record ? 0 : mutator->since_record + 1;
    mutator->record = QN_MAX(after, mutator->record);
    mutator->has_gained = gain > 0;
    mutator->stalled = gain > 0 ? 0 : mutator->stalled + 1;
    if (gain > 0) {
        float reward = 1;
        if (isfinite(gain)) {
            mutator->usual_gain = blend(mutator->usual_gain, gain);
            reward = (float)(gain / (gain + mutator->usual_gain));
        }
        qn_bandit_reward(&mutator->moves, mutator->move, reward);
        qn_bandit_reward(&mutator->variants[mutator->move], mutator->variant, reward);
        mutator->stay_odds = STAY_AFTER_GAIN;
        mutator->repeat_odds = REPEAT_AFTER_GAIN;
    } else if (gain == 0) {
        mutator->stay_odds = STAY_AFTER_TIE;
    } else {
        if (isfinite(gain)) {
            mutator->usual_loss = blend(mutator->usual_loss, -gain);
        }
        mutator->stay_odds = -gain < mutator->usual_loss * slight ? STAY_AFTER_SLIGHT_LOSS : 0;
    }
}
