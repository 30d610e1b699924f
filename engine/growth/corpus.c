#include "growth/corpus.h"

#include "platform/pages.h"

#include <math.h>
#include <stdatomic.h>

/* Only what is used takes memory. A corpus that is full keeps no more. */
enum {
    SLOTS = 1 << 18,
    MOST_KEPT = 1 << 17,
    MOST_BYTES = 1 << 28,
    RIVALS = 3,
    MOST_RIVALS = 30,
    MOST_TRIES = 200
};

typedef struct slot {
    uint64_t id; /* 0 in a free one */
    float score;
    uint32_t holder;
} slot;

typedef struct qn_shared_corpus {
    atomic_flag is_locked; /* never while a case runs, so no worker dies with it */
    _Atomic uint32_t count;
    uint32_t used_bytes;
    uint32_t used_slots;
    uint32_t blocks;
    slot slots[SLOTS];
    uint32_t tried[SLOTS]; /* hashes; a later one takes an earlier one's place */
    qn_kept_pattern kept[MOST_KEPT];
    char bytes[MOST_BYTES];
} qn_shared_corpus;

void qn_pattern_corpus_init(qn_pattern_corpus *self) {
    *self = (qn_pattern_corpus){.shared = qn_allocated(qn_pages_map(sizeof *self->shared, true))};
}

void qn_pattern_corpus_release(qn_pattern_corpus *self) {
    qn_pages_unmap(self->shared, sizeof *self->shared);
    qn_trees_release(&self->trees);
    QN_RELEASE(&self->wire.bytes);
}

/* The blocks of one function get slots that are close, which spares the cache. */
static slot *slot_of(qn_shared_corpus *shared, uint64_t id) {
    size_t at = (size_t)(qn_hash_mix(0, id >> 8) + (id & 0xFF) / 4) % SLOTS;
    while (shared->slots[at].id != id && shared->slots[at].id != 0) {
        at = (at + 1) % SLOTS;
    }
    return &shared->slots[at];
}

static bool is_record(qn_shared_corpus *shared, const qn_feature *feature) {
    const slot *best = slot_of(shared, feature->id);
    return best->id == 0 ? shared->used_slots < SLOTS / 2 : (float)feature->score > best->score;
}

static void give_features(qn_shared_corpus *shared, uint32_t holder, const qn_feature *features,
                          size_t count) {
    for (const qn_feature *each = features; each < features + count; each++) {
        slot *best = slot_of(shared, each->id);
        if (is_record(shared, each)) {
            shared->used_slots += best->id == 0;
            shared->blocks += best->id == 0 && each->kind == QN_FEATURE_BLOCK_REACHED;
            shared->kept[best->holder % MOST_KEPT].features -= best->id != 0;
            shared->kept[holder].features++;
            shared->kept[holder].promise.is_novel |= each->kind != QN_FEATURE_VISIT;
            *best = (slot){each->id, (float)each->score, holder};
        }
    }
}

bool qn_offer_pattern(qn_pattern_corpus *self, const qn_tree *pattern, const qn_feature *features,
                      size_t count, qn_promise promise) {
    qn_shared_corpus *shared = self->shared;
    size_t first = 0;
    while (first < count && !is_record(shared, &features[first])) {
        first++;
    }
    if (first == count) {
        return false;
    }
    qn_tree written = *pattern;
    qn_wire_begin_writing(&self->wire);
    qn_wire_tree(&self->wire, &written);
    const qn_text *bytes = &self->wire.bytes;
    while (atomic_flag_test_and_set(&shared->is_locked)) {
    }
    const uint32_t index = shared->count;
    const bool has_room = index < MOST_KEPT && shared->used_bytes + bytes->len <= MOST_BYTES;
    if (has_room) {
        memcpy(shared->bytes + shared->used_bytes, bytes->items, bytes->len);
        shared->kept[index] =
            (qn_kept_pattern){shared->used_bytes, (uint32_t)bytes->len, .promise = promise};
        shared->used_bytes += (uint32_t)bytes->len;
        give_features(shared, index, features + first, count - first);
        shared->count++;
    }
    atomic_flag_clear(&shared->is_locked);
    return has_room;
}

bool qn_note_tried(qn_pattern_corpus *self, const qn_tree *pattern) {
    uint64_t hash = 0;
    for (uint32_t node = 0; node < qn_tree_len(pattern); node++) {
        hash = qn_hash_mix(hash + qn_shape_at(pattern, node)->key,
                           (uint64_t)pattern->nodes.items[node].value.integer);
    }
    uint32_t *noted = &self->shared->tried[hash % SLOTS];
    const bool is_new = *noted != hash >> 32;
    *noted = (uint32_t)(hash >> 32);
    return is_new;
}

size_t qn_kept_count(const qn_pattern_corpus *self) {
    const size_t count = self->shared->count;
    return QN_MIN(count, (size_t)MOST_KEPT);
}

qn_kept_pattern *qn_kept_at(const qn_pattern_corpus *self, size_t index) {
    return &self->shared->kept[index];
}

size_t qn_kept_blocks(const qn_pattern_corpus *self) {
    return self->shared->blocks;
}

const qn_tree *qn_kept_tree(qn_pattern_corpus *self, size_t index) {
    while (self->trees.len <= index) {
        *QN_PUSH(&self->trees) = (qn_tree){0};
    }
    const qn_kept_pattern *kept = qn_kept_at(self, index);
    qn_tree *tree = &self->trees.items[index];
    if (tree->nodes.len == 0 && (uint64_t)kept->offset + kept->len <= MOST_BYTES) {
        qn_wire wire = {{self->shared->bytes + kept->offset, kept->len, 0}, .is_reading = true};
        qn_wire_tree(&wire, tree);
    }
    return tree;
}

void qn_add_kept_trees(qn_pattern_corpus *self, bool must_be_known, qn_trees *trees) {
    for (size_t i = 0; i < qn_kept_count(self); i++) {
        if (must_be_known ? qn_kept_at(self, i)->promise.is_known
                          : qn_kept_at(self, i)->features > 0) {
            *QN_PUSH(trees) = (qn_tree){0};
            qn_tree_copy(QN_LAST(trees), qn_kept_tree(self, i));
        }
    }
}

static size_t pick_least(const qn_pattern_corpus *self, qn_rng *rng, int most_rivals,
                         double (*rank)(const qn_kept_pattern *kept)) {
    const size_t count = qn_kept_count(self);
    size_t picked = QN_ABSENT;
    for (int tries = 0, rivals = 0; count > 0 && tries < MOST_TRIES && rivals < most_rivals;
         tries++) {
        const size_t index = qn_rng_below(rng, (uint32_t)count);
        const qn_kept_pattern *kept = qn_kept_at(self, index);
        if (kept->features > 0) {
            rivals++;
            picked =
                picked == QN_ABSENT || rank(kept) < rank(qn_kept_at(self, picked)) ? index : picked;
        }
    }
    return picked;
}

static double work_for_each_driven(const qn_kept_pattern *kept) {
    return (kept->work + 1e5) * (kept->promise.is_known ? 2 : 1) / sqrt(1 + kept->promise.driven);
}

static double length_for_each_driven(const qn_kept_pattern *kept) {
    return kept->len * (kept->promise.is_known ? 2.0 : 1) / log(2 + kept->promise.driven);
}

size_t qn_pick_kept(const qn_pattern_corpus *self, qn_rng *rng) {
    return pick_least(self, rng, RIVALS, work_for_each_driven);
}

size_t qn_pick_plain(const qn_pattern_corpus *self, qn_rng *rng) {
    return pick_least(self, rng, (int)qn_rng_magnitude(rng, MOST_RIVALS), length_for_each_driven);
}

size_t qn_find_unvaried(const qn_pattern_corpus *self) {
    size_t found = QN_ABSENT;
    for (size_t i = 0; i < qn_kept_count(self); i++) {
        const qn_kept_pattern *kept = qn_kept_at(self, i);
        if (kept->features > 0 && kept->promise.is_novel && !kept->is_varied &&
            (found == QN_ABSENT || kept->len < qn_kept_at(self, found)->len)) {
            found = i;
        }
    }
    return found;
}

size_t qn_take_unrun(const qn_pattern_corpus *self, double size, bool wants_steepest,
                     bool must_be_novel) {
    size_t taken = QN_ABSENT;
    double best = -INFINITY;
    for (size_t i = 0; i < qn_kept_count(self); i++) {
        const qn_kept_pattern *kept = qn_kept_at(self, i);
        const double merit = 2 * kept->promise.is_novel + !kept->promise.is_known +
                             (wants_steepest ? tanh(kept->promise.excess) / 2 : 1.0 / kept->len);
        if (kept->features > 0 && kept->run_size < size && merit > best &&
            (kept->promise.is_novel || !must_be_novel)) {
            taken = i;
            best = merit;
        }
    }
    if (taken != QN_ABSENT) {
        qn_kept_at(self, taken)->run_size = size;
    }
    return taken;
}
