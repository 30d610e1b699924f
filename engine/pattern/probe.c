#include "pattern/probe.h"

#include "platform/clock.h"

#include <math.h>

enum {
    /* Blocks show their growth in so many members. A total needs a member of about this quantity.
     */
    PROBED_MEMBERS = 4,
    NOISY_QUANTITY = 4000,
    EXACT_QUANTITY = 400,
    MOST_SCREENED_QUANTITY = 16000,
    /* A cost that is still flat at this quantity is taken to stay so. */
    FLAT_QUANTITY = 300,
    /* With no blocks to go by, the best patterns are kept in so many niches. */
    NICHES = 64,
    /* A few patterns for each suspect let the simplest be confirmed. */
    PATTERNS_PER_SUSPECT = 3,
    MOST_BLOCK_SUSPECTS = 60,
    MOST_TOTAL_SUSPECTS = 3
};

/* The most work for one member: of any pattern, and of one that is steep or is looked at in depth.
 */
static const double most_probing_work = 3e6;
static const double most_following_work = 2e7;
/* Blocks show their growth early, so they get this share of both. */
static const double blocks_share = 0.15;
/* The share of all work that goes to large members of patterns that look harmless when small. */
static const double deep_share = 0.12;
/* A screened member has an item for so much of the start-up. */
static const double work_per_screened_item = 2000;
/* In a score, what a cost has beyond linear growth counts this many times. */
static const double excess_weight = 8;

qn_signature qn_signature_of(const qn_space *space, const qn_tree *pattern, uint64_t label) {
    qn_signature signature = {.label = label};
    QN_FOR_ITEMS (item, list, pattern) {
        const qn_mark mark = qn_mark_at(pattern, item);
        if (mark.times > 0 && qn_sequence_at(space, pattern, list)->is_text) {
            const uint8_t bit = mark.variation == QN_COUNTING
                                    ? UINT8_MAX
                                    : (uint8_t)pattern->nodes.items[item].value.integer;
            signature.bits[bit / 64] |= UINT64_C(1) << bit % 64;
        }
    }
    return signature;
}

bool qn_knows_signature(const qn_known *known, qn_signature signature) {
    for (const qn_signature *each = known->signatures.items; each < QN_END(&known->signatures);
         each++) {
        bool covers = each->label == signature.label;
        for (size_t i = 0; i < QN_COUNT(each->bits); i++) {
            covers &= (each->bits[i] & ~signature.bits[i]) == 0;
        }
        if (covers) {
            return true;
        }
    }
    return false;
}

bool qn_knows_row(const qn_known *known, const qn_measurement *measured, const qn_cost_row *row) {
    return row->is_block ? qn_index_find(&known->blocks, row->id) != QN_ABSENT
                         : qn_knows_signature(
                               known, qn_signature_of(measured->space, measured->pattern, row->id));
}

void qn_known_release(qn_known *known) {
    qn_index_release(&known->blocks);
    QN_RELEASE(&known->signatures);
}

static uint64_t suspect_id(const qn_probe *self, const qn_cost_row *row) {
    if (row->is_block) {
        return row->id;
    }
    const qn_signature signature =
        qn_signature_of(self->measurement.space, self->measurement.pattern, row->id);
    uint64_t id = row->id;
    for (size_t i = 0; i < QN_COUNT(signature.bits); i++) {
        id = qn_hash_mix(id, signature.bits[i]);
    }
    return id;
}

/* Most blocks run no more often in the last member than growth within any bound would have them. */
static bool may_be_steep(const qn_probe *self, const qn_cost_row *row) {
    const qn_measurement *measured = &self->measurement;
    const size_t last = measured->count - 1;
    const double added = qn_cost_at(measured, row, last) - qn_cost_at(measured, row, last - 1);
    const double before = qn_cost_at(measured, row, last - 1) - qn_cost_at(measured, row, last - 2);
    return !row->is_block || (added > 0 && (self->bound < QN_O_N || added > 2.5 * before ||
                                            (double)measured->points[last].n <
                                                1.5 * (double)measured->points[last - 1].n));
}

static bool is_new_and_steep(qn_probe *self, const qn_cost_row *row,
                             bool (*is_steep)(const qn_series *series, qn_growth bound)) {
    const qn_measurement *measured = &self->measurement;
    if (measured->count < 3 || !qn_is_judged(measured, row) || !may_be_steep(self, row) ||
        qn_knows_row(self->known, measured, row)) {
        return false;
    }
    qn_series series;
    qn_series_of_row(measured, row, &series);
    const size_t given = qn_index_find(&self->suspicions, suspect_id(self, row));
    return (given == QN_ABSENT || given < PATTERNS_PER_SUSPECT) && is_steep(&series, self->bound);
}

/* It adds nothing to its blocks, and would be suspected again for each pattern of a known one. */
static bool is_a_blocks_total(const qn_measurement *measured, const qn_cost_row *row) {
    return !row->is_block && measured->model.judges_blocks &&
           row->id == measured->model.blocks_label;
}

/* Of the costs that are steep, the one that has least often been so in vain; NULL if there is none.
 */
static const qn_cost_row *likeliest_suspect(qn_probe *self) {
    const qn_measurement *measured = &self->measurement;
    const qn_cost_row *likeliest = NULL;
    for (size_t i = 0; i < measured->seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(measured, i);
        if (!is_a_blocks_total(measured, row) &&
            is_new_and_steep(self, row, qn_series_ends_steeply)) {
            const size_t doubts = *qn_index_count(&self->doubts, row->id);
            likeliest = likeliest == NULL || doubts < *qn_index_count(&self->doubts, likeliest->id)
                            ? row
                            : likeliest;
        }
    }
    return likeliest;
}

static bool is_flat(const qn_measurement *measured) {
    static const double least_rise = 1.5;
    bool is = measured->count > 2 && qn_last_point(measured)->extent.quantity >= FLAT_QUANTITY &&
              measured->model.is_noisy;
    for (size_t i = 0; i < measured->seen.len && is; i++) {
        is = qn_cost_at(measured, qn_seen_row(measured, i), measured->count - 1) <
             least_rise * qn_cost_at(measured, qn_seen_row(measured, i), measured->count - 3);
    }
    return is;
}

static bool measure_next(qn_measurement *measured, double most_work) {
    return qn_measure_next(measured,
                           measured->model.judges_blocks ? blocks_share * most_work : most_work);
}

static void measure_small_members(qn_measurement *measured) {
    const double quantity = measured->model.judges_blocks ? 0
                            : measured->model.is_noisy    ? NOISY_QUANTITY
                                                          : EXACT_QUANTITY;
    while (
        measure_next(measured, most_probing_work) && !is_flat(measured) &&
        (measured->count < PROBED_MEMBERS || qn_last_point(measured)->extent.quantity < quantity)) {
    }
}

/* Follows a pattern for as long as a cost stays steep. One that has often flattened out is followed
 * ever more seldom. */
static void follow_suspects(qn_probe *self, qn_rng *rng) {
    qn_measurement *measured = &self->measurement;
    const qn_cost_row *suspect = likeliest_suspect(self);
    if (suspect == NULL ||
        !qn_rng_one_in(rng, 1 + (uint32_t)(*qn_index_count(&self->doubts, suspect->id) /
                                           (suspect->is_block ? 2 : 200)))) {
        return;
    }
    uint64_t id = 0;
    do {
        id = suspect->id;
    } while (measure_next(measured, most_following_work) &&
             (suspect = likeliest_suspect(self)) != NULL);
    *qn_index_count(&self->doubts, id) += suspect == NULL;
}

static void give(qn_outcome *outcome, qn_feature_kind kind, uint64_t id, double score) {
    *QN_PUSH(&outcome->features) = (qn_feature){qn_hash_mix(id, kind), score, kind};
}

static void give_suspects(qn_probe *self, qn_outcome *outcome, double brevity,
                          bool (*is_steep)(const qn_series *series, qn_growth bound)) {
    const qn_measurement *measured = &self->measurement;
    for (size_t i = 0; i < measured->seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(measured, i);
        if (!is_a_blocks_total(measured, row) && is_new_and_steep(self, row, is_steep)) {
            ++*qn_index_count(&self->suspicions, suspect_id(self, row));
            *QN_PUSH(&outcome->features) =
                (qn_feature){suspect_id(self, row), brevity, QN_FEATURE_SUSPECT};
        }
    }
    outcome->ends_search =
        self->suspicions.len >= (measured->model.judges_blocks       ? MOST_BLOCK_SUSPECTS
                                 : measured->model.start_up_work > 0 ? 1
                                                                     : MOST_TOTAL_SUSPECTS);
}

/* A pattern is kept if it is the shortest to reach a block, or runs it more often for each item. */
static void give_block_traits(const qn_probe *self, qn_outcome *outcome, double brevity) {
    const qn_measurement *measured = &self->measurement;
    const size_t last = measured->count - 1;
    const double added =
        measured->points[last].extent.quantity - measured->points[last - 1].extent.quantity;
    for (size_t i = 0; i < measured->seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(measured, i);
        const double runs = qn_cost_at(measured, row, last) - qn_cost_at(measured, row, last - 1);
        const bool is_driven =
            2 * runs >= (double)(measured->points[last].n - measured->points[last - 1].n);
        if (row->is_block) {
            *QN_PUSH(&outcome->features) =
                (qn_feature){qn_block_of(row->id), brevity, QN_FEATURE_BLOCK_REACHED};
        }
        if (row->is_block && is_driven && !qn_knows_row(self->known, measured, row)) {
            give(outcome, QN_FEATURE_TRAIT, ~row->id,
                 brevity + 1 + floor(log2(1 + 4 * runs / added)));
        }
    }
}

static uint64_t niche_of(const qn_tree *pattern) {
    uint64_t least = UINT64_MAX;
    QN_FOR_ITEMS (item, list, pattern) {
        const uint64_t hash = qn_hash_mix(0, (uint64_t)pattern->nodes.items[item].value.integer);
        least = qn_mark_at(pattern, item).times > 0 ? QN_MIN(least, hash) : least;
    }
    return least % NICHES;
}

/* What a total adds for each turn of the pattern's units, which is more where more is accepted. */
static double score_of_total(const qn_measurement *measured, const qn_cost_row *row) {
    const size_t last = measured->count - 1;
    const size_t earlier = last - QN_MIN(last, 2);
    const qn_point *points = measured->points;
    const double cost = qn_cost_at(measured, row, last);
    const double linear = qn_cost_at(measured, row, earlier) * points[last].extent.quantity /
                          points[earlier].extent.quantity;
    const double score =
        (cost - qn_cost_at(measured, row, 0) + excess_weight * fmax(cost - linear, 0)) /
        points[last].extent.quantity;
    return isfinite(score) && score > 0 ? score : 0;
}

/* Returns whether some noisy score would be a record. */
static bool give_total_traits(qn_probe *self, qn_outcome *outcome, bool is_final) {
    const qn_measurement *measured = &self->measurement;
    bool has_record = false;
    for (size_t i = 0; i < measured->seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(measured, i);
        if (row->is_block) {
            continue;
        }
        const uint64_t id = qn_hash_mix(row->id, niche_of(measured->pattern));
        const double score =
            qn_knows_row(self->known, measured, row) ? 0 : score_of_total(measured, row);
        size_t *best = qn_index_count(&self->bests, id);
        const size_t rounded = (size_t)fmin(score * 1024, 0x1p62);
        has_record |= rounded > *best;
        *best = is_final ? QN_MAX(*best, rounded) : *best;
        give(outcome, QN_FEATURE_TRAIT, id, score);
    }
    return has_record && measured->model.is_noisy;
}

static void give_traits(qn_probe *self, qn_outcome *outcome, double brevity) {
    qn_measurement *measured = &self->measurement;
    if (measured->count > 1 && !measured->model.judges_blocks &&
        give_total_traits(self, outcome, !measured->model.is_noisy)) {
        /* A lucky record would hold its niche for good. */
        outcome->features.len = 0;
        measured->repeats = 3;
        qn_measure_begin(measured, measured->pattern);
        measure_small_members(measured);
        if (measured->count > 1) {
            give_total_traits(self, outcome, true);
        }
    }
    if (measured->count > 1 && measured->model.has_coverage) {
        give_block_traits(self, outcome, brevity);
    }
    give(outcome, QN_FEATURE_TRAIT, 0, brevity);
}

static void measure_in_depth(qn_probe *self) {
    qn_measurement *measured = &self->measurement;
    const double before = measured->spent;
    while (measure_next(measured, most_following_work)) {
    }
    self->deep_work += measured->spent - before;
}

static void probe(qn_probe *self, qn_outcome *outcome, double brevity, qn_rng *rng) {
    qn_measurement *measured = &self->measurement;
    measure_small_members(measured);
    if (!qn_has_failed(measured)) {
        give_traits(self, outcome, brevity);
    }
    if (self->deep_work < deep_share * measured->spent && !is_flat(measured)) {
        measure_in_depth(self);
    }
    follow_suspects(self, rng);
    give_suspects(self, outcome, brevity, qn_series_exceeds);
}

/* Whether a cost is several times that of most patterns. The usual one creeps towards their median.
 */
static bool stands_out(qn_probe *self, const qn_cost_row *row) {
    static const double least_ratio = 2.5;
    static const double creep = 1.1;
    const double cost = qn_cost_at(&self->measurement, row, 0);
    size_t *kept = qn_index_count(&self->usual_costs, row->id);
    const double usual = (double)*kept;
    *kept = (size_t)fmin(usual == 0     ? fmax(cost, 1)
                         : cost > usual ? ceil(usual * creep)
                                        : ceil(usual / creep),
                         0x1p62);
    return cost > least_ratio * usual;
}

/* A pattern of a known family is not run at all, since it may take very long. */
static bool knows_pattern(const qn_probe *self) {
    const qn_known *known = self->known;
    bool does = false;
    for (size_t i = 0; i < known->signatures.len; i++) {
        does |= qn_knows_signature(known, qn_signature_of(self->measurement.space,
                                                          self->measurement.pattern,
                                                          known->signatures.items[i].label));
    }
    return does;
}

static bool rises_steeply(const qn_series *series, qn_growth bound) {
    return qn_series_ends_steeply(series, bound) && qn_series_gains(series, bound);
}

/* Where each case takes long to start, small members tell nothing. So one large member is run, and
 * smaller ones only if it stands out. */
static void screen(qn_probe *self, qn_outcome *outcome, double brevity) {
    qn_measurement *measured = &self->measurement;
    const double size =
        fmin(fmax(measured->model.start_up_work / work_per_screened_item, NOISY_QUANTITY),
             MOST_SCREENED_QUANTITY);
    const uint64_t n =
        QN_MIN(qn_pattern_greatest(measured->space, measured->pattern, (uint64_t)size),
               measured->greatest);
    give(outcome, QN_FEATURE_TRAIT, 0, brevity);
    if (n == 0 || knows_pattern(self) || !qn_measure_at(measured, n)) {
        return;
    }
    bool is_odd = false;
    for (size_t i = 0; i < measured->seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(measured, i);
        if (!row->is_block) {
            is_odd |= stands_out(self, row);
            give(outcome, QN_FEATURE_TRAIT, qn_hash_mix(row->id, niche_of(measured->pattern)),
                 fmax(qn_cost_at(measured, row, 0), 0) / measured->points[0].extent.quantity);
        }
    }
    measured->repeats = 2;
    if (is_odd && n >= 4 && qn_measure_at(measured, n / 2) && qn_measure_at(measured, n / 4)) {
        give_suspects(self, outcome, brevity, rises_steeply);
    }
}

static void execute(qn_executor *executor, const qn_input *input, qn_tree *record,
                    qn_outcome *outcome, qn_printed *printed) {
    /* What a step takes besides its members. */
    static const double work_per_step = 20000;
    (void)printed;
    qn_probe *self = (qn_probe *)executor;
    qn_measurement *measured = &self->measurement;
    const double before = measured->spent;
    const double start_ms = qn_is_clocked(&measured->model) ? qn_now_ms() : 0;
    qn_rng rng;
    qn_rng_seed(&rng, input->seed);
    qn_pattern_complete(measured->space, measured->outcome.comparisons, input->proposal, &rng,
                        record);
    const double brevity = 1 + 1 / (double)qn_tree_len(record);
    self->meter.stage.inner = self->stage.inner;
    outcome->features.len = 0;

    measured->repeats = 1;
    qn_measure_begin(measured, record);
    const bool is_screened = measured->model.start_up_work > 0;
    is_screened ? screen(self, outcome, brevity) : probe(self, outcome, brevity, &rng);

    outcome->comparisons = measured->outcome.comparisons;
    outcome->work = qn_is_clocked(&measured->model) ? (qn_now_ms() - start_ms) * 1e6
                                                    : measured->spent - before + work_per_step;
    outcome->size = measured->outcome.size;
    outcome->verdict.kind = QN_VERDICT_PASSED;
    if (qn_has_failed(measured) || qn_has_only_discards(measured)) {
        outcome->verdict = measured->outcome.verdict;
        outcome->features.len = 0;
        qn_tree_copy(record, &measured->record);
    }
}

void qn_probe_init(qn_probe *probe, const qn_space *space, qn_cost_model model, qn_growth bound,
                   const qn_known *known) {
    *probe = (qn_probe){
        .stage.executor.execute = execute,
        .meter = qn_work_meter_of(model, NULL),
        .measurement = {.space = space, .executor = &probe->meter.stage.executor, .model = model},
        .bound = bound,
        .known = known};
}

void qn_probe_release(qn_probe *probe) {
    qn_measurement_release(&probe->measurement);
    qn_index_release(&probe->doubts);
    qn_index_release(&probe->bests);
    qn_index_release(&probe->suspicions);
    qn_index_release(&probe->usual_costs);
}
