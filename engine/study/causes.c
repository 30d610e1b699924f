#include "study/causes.h"

#include "feedback/blocks.h"
#include "platform/clock.h"
#include "study/keeping.h"
#include "study/pursuit.h"

#include <math.h>

enum {
    NOISY_REPEATS = 3,
    /* A block that was suspected in vain so often is left alone. */
    MOST_REFUTATIONS = 3,
    MOST_UNPLACED = 3,
    /* So many tell a region with least_region_share from one that was hit by chance. */
    ENOUGH_SAMPLES = 20,
    /* A limit for a member that mostly waits. It is several times what they usually take. */
    SAMPLING_MS = 400
};

/* Blocks show their growth early, so a first look at them is shorter. */
static const double most_glancing_work = 2e7;
/* A region of the code that has this share of a family's time is its own. */
static const double least_region_share = 0.1;

void qn_causes_init(qn_causes *causes, qn_subject *subject) {
    *causes = (qn_causes){.subject = subject,
                          .measured = {.space = &subject->space,
                                       .executor = &subject->gauge.executor,
                                       .model = subject->gauge.meter.model,
                                       .repeats = NOISY_REPEATS,
                                       .is_timed = true}};
}

void qn_causes_release(qn_causes *causes) {
    qn_families_release(&causes->families);
    qn_trees_release(&causes->patterns);
    qn_trees_release(&causes->promising);
    qn_known_release(&causes->known);
    qn_measurement_release(&causes->measured);
    qn_places_release(&causes->places);
    qn_index_release(&causes->regions);
    qn_index_release(&causes->refutations);
    qn_index_release(&causes->unplaced);
}

/* Of the rows that grow too fast, the costliest; a block rather than their total. */
static const qn_cost_row *worst_row(const qn_causes *self, bool must_be_new) {
    const qn_measurement *measured = &self->measured;
    const qn_cost_row *worst = NULL;
    bool has_block = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < measured->seen.len; i++) {
            const qn_cost_row *row = qn_seen_row(&self->measured, i);
            const bool is_explained =
                !row->is_block && has_block && row->id == measured->model.blocks_label;
            if (row->is_block != (pass == 0) || is_explained || !qn_row_exceeds(self, row)) {
                continue;
            }
            has_block |= row->is_block;
            if (!(must_be_new && qn_knows_row(&self->known, &self->measured, row)) &&
                (worst == NULL || qn_cost_at(measured, row, measured->count - 1) >
                                      qn_cost_at(measured, worst, measured->count - 1))) {
                worst = row;
            }
        }
    }
    return worst;
}

/* Measures as far as it takes to find a row that grows too fast and is not known. */
static const qn_cost_row *find_new_row(qn_causes *self, const qn_tree *pattern) {
    qn_measurement *measured = &self->measured;
    if (!measured->model.judges_blocks) {
        qn_measure_in_full(self, pattern);
        return worst_row(self, true);
    }
    qn_measure_begin(measured, pattern);
    while (qn_measure_next(measured, most_glancing_work) && worst_row(self, true) == NULL) {
    }
    qn_end_measuring(self);
    return worst_row(self, true);
}

/* Runs the last member again, to see where its cost comes from. The gauge has its outcome. */
static void run_last_member(qn_causes *self, const qn_cost_row *row, qn_printed *printed) {
    qn_measurement *measured = &self->measured;
    qn_gauge *gauge = &self->subject->gauge;
    const qn_extent extent =
        qn_pattern_expand(measured->space, measured->pattern, qn_last_point(measured)->n,
                          &measured->proposal, &measured->scratch);
    qn_input input = qn_replay_of(&measured->proposal, extent.size);
    input.traced = row->is_block ? qn_block_of(row->id) : 0;
    input.profiling = row->is_block ? QN_PROFILE_COUNTS : QN_PROFILE_SAMPLES;
    gauge->executor.execute(&gauge->executor, &input, &gauge->record, &gauge->outcome, printed);
    qn_set_failure_aside(self->subject);
}

static void add_callers(qn_causes *self, qn_slow_family *family, const qn_cost_row *row) {
    qn_printed printed = {0};
    run_last_member(self, row, &printed);
    for (size_t at = 0; at < printed.stream.len;) {
        const qn_token token = qn_printed_read(&printed, &at);
        if (token.kind == QN_TOKEN_CALLER) {
            *QN_PUSH(&family->callers) = (qn_text){0};
            qn_text_add(QN_LAST(&family->callers), token.text);
        }
    }
    QN_RELEASE(&printed.stream);
}

static void want_driven_places(qn_causes *self) {
    for (size_t i = 0; i < self->measured.seen.len; i++) {
        if (qn_seen_row(&self->measured, i)->is_block &&
            qn_row_exceeds(self, qn_seen_row(&self->measured, i))) {
            qn_places_want(&self->places, qn_block_of(qn_seen_row(&self->measured, i)->id));
        }
    }
}

static bool share_function(qn_causes *self, const qn_cost_row *a, const qn_cost_row *b) {
    qn_places_want(&self->places, qn_block_of(a->id));
    qn_places_want(&self->places, qn_block_of(b->id));
    const char *place = qn_place_of_block(&self->places, qn_block_of(a->id));
    return qn_in_same_function(place, qn_place_of_block(&self->places, qn_block_of(b->id)));
}

/* Whether a block is another branch of a known loop: its pattern also drives a known block of the
 * same function. If so, it is known from now on. */
static bool joins_known_loop(qn_causes *self, const qn_cost_row *row) {
    want_driven_places(self);
    for (size_t i = 0; i < self->measured.seen.len; i++) {
        const qn_cost_row *other = qn_seen_row(&self->measured, i);
        if (other->is_block && qn_knows_row(&self->known, &self->measured, other) &&
            qn_row_exceeds(self, other) && share_function(self, row, other)) {
            *qn_index_at(&self->known.blocks, row->id) = 0;
            return true;
        }
    }
    return false;
}

/* All the blocks that a shrunk pattern drives have one cause. */
static void place_block(qn_causes *self, qn_slow_family *family, const qn_cost_row *row) {
    qn_text_add(&family->place, qn_place_of_block(&self->places, qn_block_of(row->id)));
    for (size_t i = 0; i < self->measured.seen.len; i++) {
        if (qn_seen_row(&self->measured, i)->is_block &&
            qn_row_exceeds(self, qn_seen_row(&self->measured, i))) {
            *qn_index_at(&self->known.blocks, qn_seen_row(&self->measured, i)->id) = 0;
        }
    }
    add_callers(self, family, row);
}

/* Samples are milliseconds apart, so a short member must run many times. Returns their number. */
static double take_samples(qn_causes *self, const qn_cost_row *row, qn_outcome *sampled) {
    const qn_outcome *run = &self->subject->gauge.outcome;
    const double deadline_ms = qn_now_ms() + SAMPLING_MS;
    double all = 0;
    do {
        run_last_member(self, row, NULL);
        for (const qn_feature *each = run->features.items; each < QN_END(&run->features); each++) {
            qn_add_samples(sampled, each->id, each->score);
            all += each->score;
        }
    } while (all < ENOUGH_SAMPLES && qn_now_ms() < deadline_ms);
    return all;
}

/* NULL if there are no samples. */
static const qn_feature *top_region(const qn_outcome *sampled) {
    const qn_feature *top = NULL;
    for (const qn_feature *each = sampled->features.items; each < QN_END(&sampled->features);
         each++) {
        top = top == NULL || each->score > top->score ? each : top;
    }
    return top;
}

/* They come from a run whose own samples are mostly in that region. */
static void add_callers_of(qn_causes *self, qn_slow_family *family, const qn_cost_row *row,
                           uint64_t region) {
    for (const double deadline_ms = qn_now_ms() + SAMPLING_MS; qn_now_ms() < deadline_ms;) {
        add_callers(self, family, row);
        const qn_feature *top = top_region(&self->subject->gauge.outcome);
        if (top != NULL && qn_region_of(top->id) == region) {
            return;
        }
        for (; family->callers.len > 0; family->callers.len--) {
            QN_RELEASE(QN_LAST(&family->callers));
        }
    }
}

/* A time is placed by sampling. Its cause is an old one if it is spent where another's is. */
static bool place_time(qn_causes *self, qn_slow_family *family, const qn_cost_row *row) {
    qn_outcome sampled = {0};
    const double all = take_samples(self, row, &sampled);
    const qn_feature *top = top_region(&sampled);
    if (top == NULL) {
        return true;
    }
    qn_text_add(&family->place, qn_place_of_block(&self->places, qn_block_of(top->id)));
    add_callers_of(self, family, row, qn_region_of(top->id));
    const bool is_new =
        qn_index_find(&self->regions, qn_hash_mix(row->id, qn_region_of(top->id))) == QN_ABSENT;
    for (const qn_feature *each = sampled.features.items; each < QN_END(&sampled.features);
         each++) {
        if (each == top || each->score >= least_region_share * all) {
            *qn_index_at(&self->regions, qn_hash_mix(row->id, qn_region_of(each->id))) = 0;
        }
    }
    qn_outcome_release(&sampled);
    return is_new;
}

/* Returns whether the cause is new. From now on it is known. */
static bool place_cause(qn_causes *self, qn_slow_family *family, const qn_cost_row *row) {
    if (row->is_block) {
        place_block(self, family, row);
        return true;
    }
    bool is_new = !qn_knows_row(&self->known, &self->measured, row);
    is_new &= !self->measured.model.is_noisy || self->measured.model.runs_program ||
              place_time(self, family, row);
    const bool has_enough =
        family->place.len == 0 && ++*qn_index_count(&self->unplaced, row->id) >= MOST_UNPLACED;
    *QN_PUSH(&self->known.signatures) =
        has_enough ? (qn_signature){.label = row->id}
                   : qn_signature_of(self->measured.space, self->measured.pattern, row->id);
    return is_new;
}

/* `saved` is NULL for a pattern that was found in this run. */
static void add_family(qn_causes *self, const qn_cost_row *row, const qn_saved_case *saved) {
    qn_slow_family family = qn_family_of_row(&self->measured, row);
    if (!place_cause(self, &family, row) && saved == NULL) {
        qn_family_release(&family);
        return;
    }
    if (saved != NULL) {
        qn_text_add(&family.path, saved->path.items);
        family.is_accepted = saved->is_accepted;
    }
    qn_keep_family(self->subject, &family);
    *QN_PUSH(&self->families) = family;
    self->subject->family_count++;
    *QN_PUSH(&self->patterns) = (qn_tree){0};
    qn_tree_copy(QN_LAST(&self->patterns), self->measured.pattern);
}

/* For the costs that were steep only up to some size. */
static void note_levelling(qn_causes *self) {
    for (size_t i = 0; i < self->measured.seen.len; i++) {
        const qn_cost_row *row = qn_seen_row(&self->measured, i);
        qn_series series;
        qn_series_of_row(&self->measured, row, &series);
        const double size = qn_is_judged(&self->measured, row) && !qn_row_exceeds(self, row)
                                ? qn_series_exceeded_up_to(&series, self->subject->bound)
                                : 0;
        if (size > 0 && row->is_block &&
            ++*qn_index_count(&self->refutations, row->id) >= MOST_REFUTATIONS) {
            *qn_index_at(&self->known.blocks, row->id) = 0;
        }
        if (size > self->levelled_at && series.rigor != QN_NOISY) {
            self->levelled_at = size;
        }
    }
}

/* Returns whether the row's growth is confirmed, or was known. Either way it is known afterwards.
 */
static bool pursue(qn_causes *self, const qn_tree *pattern, const qn_cost_row *row) {
    const bool is_block = row->is_block;
    if (is_block && joins_known_loop(self, row)) {
        return true;
    }
    const uint64_t id = row->id;
    qn_tree shrunk = {0};
    row = qn_pursue(self, pattern, row, &shrunk);
    if (row == NULL) {
        note_levelling(self);
    } else if (!is_block || !joins_known_loop(self, row)) {
        const qn_cost_row *hottest = is_block ? worst_row(self, true) : NULL;
        add_family(self, hottest != NULL && hottest->is_block ? hottest : row, NULL);
    }
    if (row != NULL && !is_block) {
        *QN_PUSH(&self->known.signatures) = qn_signature_of(self->measured.space, pattern, id);
    }
    qn_tree_release(&shrunk);
    return row != NULL;
}

bool qn_consider_pattern(qn_causes *causes, const qn_tree *pattern) {
    /* A pattern may have several causes. */
    for (bool is_steep = false;; is_steep = true) {
        const qn_cost_row *row = find_new_row(causes, pattern);
        if (row == NULL) {
            note_levelling(causes);
            return is_steep || qn_any_row_exceeds(causes);
        }
        if (!pursue(causes, pattern, row)) {
            return is_steep;
        }
    }
}

bool qn_consider_case(qn_causes *causes, const qn_tree *record) {
    qn_tree pattern = {0};
    const bool is_steep = qn_pattern_infer(&causes->subject->space, record, &pattern) &&
                          qn_consider_pattern(causes, &pattern);
    qn_tree_release(&pattern);
    return is_steep;
}

bool qn_consider_saved(qn_causes *causes, const qn_saved_case *saved) {
    qn_text *remarks = &causes->subject->findings.remarks;
    qn_tree pattern = {0};
    qn_text error = {0};
    const qn_cost_row *row = NULL;
    if (qn_pattern_from_document(&causes->subject->space, &saved->tree, &pattern, &error)) {
        qn_measure_in_full(causes, &pattern);
        row = worst_row(causes, true);
        row = row != NULL ? row : worst_row(causes, false);
    }
    if (row != NULL) {
        add_family(causes, row, saved);
    } else if (error.len > 0 || causes->measured.count < QN_LEAST_JUDGED_SIZES) {
        qn_text_add_line(remarks, "%s could not be measured: %s", saved->path.items,
                         error.len > 0 ? error.items : "too few of its members ran");
        causes->has_unfit_family = true;
    } else {
        qn_text_add_line(remarks, "%s ran first, and does not grow too fast", saved->path.items);
    }
    qn_tree_release(&pattern);
    QN_RELEASE(&error);
    return row != NULL;
}

bool qn_knows_explosion(const qn_causes *causes) {
    bool does = false;
    for (size_t i = 0; i < causes->families.len; i++) {
        does |= isnan(causes->families.items[i].exponent) && !causes->families.items[i].is_accepted;
    }
    return does;
}

void qn_explain_failure(qn_causes *causes, qn_tree *slow_case) {
    qn_subject *subject = causes->subject;
    if (qn_has_outsized_case(subject)) {
        const qn_input input = qn_replay_of(slow_case, subject->findings.size);
        qn_dismiss_failure(subject, slow_case);
        if (qn_knows_explosion(causes) || qn_consider_case(causes, slow_case) ||
            qn_has_hung(subject)) {
            return;
        }
        qn_gauge_measure(&subject->gauge, &input);
    }
    qn_set_failure_aside(subject);
}
