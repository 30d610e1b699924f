/* quench/steer.h. Moves never call user code: they leave a directive on a node, and the generator
 * obeys it when it is drawn. It decodes the span, calls the neighbor, encodes the result and draws
 * that, so what is recorded is plain choices, which shrink like any others. */
#include "gen/gen.h"

#include "gen/set.h"

#include <quench/steer.h>

typedef struct steered_gen {
    qn_gen gen;
    const qn_gen *inner;
    bool is_exclusive; /* qn_with_neighbor, not qn_add_neighbor */
    qn_neighbor_fn *neighbor;
    void *user;
    const char *starts;
    size_t start_count;
} steered_gen;

static bool encode_inner(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    return qn_gen_encode(((const steered_gen *)gen)->inner, run, key, value);
}

typedef struct held_counts {
    qn_local local;
    qn_set by_place; /* how many values the case has drawn from `held_seed` there */
} held_counts;

/* The nth held value of a case at one QN_DRAW and key has the same seed in the whole search. */
static uint64_t next_held_seed(qn_running *run, uint32_t key) {
    static const size_t kind = sizeof(held_counts);
    qn_set *counts = &((held_counts *)qn_case_local(run, &kind))->by_place;
    const uint64_t place = qn_hash_mix(qn_hash_string(run->site->name), key);
    uint64_t *count = qn_set_find(counts, place);
    if (count == NULL) {
        count = qn_case_take(run, sizeof *count);
        *count = 0;
        qn_set_add(counts, run, place, count);
    }
    return qn_hash_mix(run->input->held_seed ^ place, (*count)++);
}

/* Draws a fresh value that is the same in every case of a search. */
static void draw_held(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_filler outer = run->filler;
    qn_filler_seed(&run->filler, next_held_seed(run, slot.key));
    run->filler.copy_from = qn_tree_len(run->record);
    run->filler.packed_items = 0;
    slot.proposed = NULL;
    qn_gen_draw(gen, run, slot, out);
    run->filler = outer;
}

static bool must_call(const steered_gen *self, qn_running *run, qn_slot slot) {
    if (run->mode != QN_MODE_SEARCH) {
        return false;
    }
    if (qn_is_gap(run, slot)) {
        return self->is_exclusive;
    }
    if ((qn_proposed_shape(run, slot)->flags & QN_SHAPE_CALL_NEIGHBOR) == 0) {
        return false;
    }
    /* The neighbors of one node take even shares of its directives. */
    return qn_rng_one_in(qn_filler_rng(&run->filler), self->gen.neighbors);
}

typedef struct neighbor_call {
    qn_neighbor_fn *neighbor;
    void *user;
    qn_step at;
} neighbor_call;

static void call_neighbor(void *value, void *context) {
    const neighbor_call *call = context;
    call->neighbor(value, &call->at, call->user);
}

void qn_call_neighbor(qn_running *run, qn_neighbor_fn *neighbor, void *value, void *user) {
    static const qn_shape group = {.kind = QN_NODE_GROUP};
    neighbor_call call = {neighbor, user, {run->level, run->input->temperature, run->input->step}};
    run->mode = QN_MODE_RANDOM;
    qn_call_in_group(run, (qn_slot){0}, &group, call_neighbor, value, &call);
    run->mode = QN_MODE_SEARCH;
}

static uint64_t choices_since(const qn_running *run, qn_checkpoint before) {
    return qn_choices_between(run->record, (uint32_t)before.nodes, qn_tree_len(run->record));
}

/* Leaves the neighbor's output in `value`, and nothing in the record. Returns the number of choices
 * of its input. */
static uint64_t make_neighbor(const steered_gen *self, qn_running *run, qn_slot slot, void *value) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    qn_printed *printed = run->printed;
    run->printed = NULL;
    if (qn_is_gap(run, slot)) {
        draw_held(self->inner, run, slot, value);
    } else {
        run->mode = QN_MODE_RANDOM; /* so that no other neighbor obeys the directive too */
        qn_gen_draw(self->inner, run, slot, value);
    }
    const uint64_t choices = choices_since(run, before);
    qn_call_neighbor(run, self->neighbor, value, self->user);
    run->printed = printed;
    qn_rewind_record(run, before);
    return choices;
}

static void draw_with_neighbor(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    static const double short_reach = 0.01;
    const steered_gen *self = (const steered_gen *)gen;
    slot.flags |= QN_SHAPE_STEERED | (self->is_exclusive ? QN_SHAPE_LOCKED : 0);
    if (!must_call(self, run, slot)) {
        qn_gen_draw(self->inner, run, slot, out);
        return;
    }
    const qn_checkpoint before = qn_checkpoint_of(run);
    void *value = qn_case_take(run, gen->type.size);
    const uint64_t choices = make_neighbor(self, run, slot, value);
    run->refusal[0] = '\0';
    bool fits = qn_gen_draw_value(self->inner, run, slot, value, out);
    /* A neighbor that makes values larger needs room, and so a short one to start from. */
    if (qn_is_gap(run, slot) && (!fits || choices_since(run, before) > choices)) {
        const double reach = run->filler.reach;
        qn_rewind_record(run, before);
        run->filler.reach = reach * short_reach;
        make_neighbor(self, run, slot, value);
        run->filler.reach = reach;
        fits = qn_gen_draw_value(self->inner, run, slot, value, out);
    }
    if (!fits) {
        qn_end_case(run, QN_VERDICT_OUTSIDE_DOMAIN,
                    "the neighbor of %s gave a value that its generator cannot%s%s",
                    run->site->name, run->refusal[0] != '\0' ? ": " : "", run->refusal);
    }
}

static void draw_starting(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const steered_gen *self = (const steered_gen *)gen;
    const uint32_t start =
        qn_offer_starts(run, qn_hash_string(run->site->name) ^ slot.key, self->start_count);
    if (start == 0) {
        qn_gen_draw(self->inner, run, slot, out);
        return;
    }
    const size_t index = start - 1;
    run->refusal[0] = '\0';
    run->start = 0;
    if (!qn_gen_draw_value(self->inner, run, slot, self->starts + index * gen->type.size, out)) {
        qn_end_case(run, QN_VERDICT_MISUSE,
                    "qn_starting_from: value %zu of %s is not one that its generator can give%s%s",
                    index + 1, run->site->name, run->refusal[0] != '\0' ? ": " : "", run->refusal);
    }
    run->start = start;
}

static void draw_fixed(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_gen *inner = ((const steered_gen *)gen)->inner;
    slot.flags |= QN_SHAPE_LOCKED;
    if (run->mode == QN_MODE_SEARCH) {
        run->mode = QN_MODE_RANDOM; /* so that no neighbor inside moves it */
        draw_held(inner, run, slot, out);
        run->mode = QN_MODE_SEARCH;
    } else {
        qn_gen_draw(inner, run, slot, out);
    }
}

static const qn_gen_ops neighbor_ops = {draw_with_neighbor, NULL, encode_inner};
static const qn_gen_ops starting_ops = {draw_starting, NULL, encode_inner};
static const qn_gen_ops fixed_ops = {draw_fixed, NULL, encode_inner};

static steered_gen *new_steered(const qn_gen_ops *ops, const qn_gen *inner, bool locks) {
    steered_gen *self = qn_gen_wrap(sizeof *self, ops, inner);
    self->inner = inner;
    if (locks) {
        /* What holds it must not be swapped for a like span whose values are free. */
        self->gen.shape.tag = qn_tag_mix(QN_TAG_STEERED, inner->shape.tag);
    }
    return self;
}

static const qn_gen *new_neighbor(const char *function, const qn_gen *gen, qn_neighbor_fn *neighbor,
                                  void *user, bool is_exclusive) {
    const qn_gen *refusal = qn_gen_refuse_opaque(gen, function);
    if (refusal != NULL || neighbor == NULL) {
        return refusal != NULL ? refusal : qn_gen_invalid("%s: the function is NULL", function);
    }
    steered_gen *self = new_steered(&neighbor_ops, gen, is_exclusive);
    self->gen.neighbors = is_exclusive ? 1 : gen->neighbors + 1;
    self->is_exclusive = is_exclusive;
    self->neighbor = neighbor;
    self->user = user;
    return &self->gen;
}

const qn_gen *qn_with_neighbor(const qn_gen *gen, qn_neighbor_fn *neighbor, void *user) {
    return new_neighbor("qn_with_neighbor", gen, neighbor, user, true);
}

const qn_gen *qn_add_neighbor(const qn_gen *gen, qn_neighbor_fn *neighbor, void *user) {
    return new_neighbor("qn_add_neighbor", gen, neighbor, user, false);
}

const qn_gen *(qn_starting_from)(const qn_gen *gen, const void *values, size_t count) {
    const qn_gen *refusal = qn_gen_refuse_opaque(gen, "qn_starting_from");
    if (refusal != NULL || count == 0) {
        return refusal != NULL ? refusal : gen;
    }
    if (values == NULL || count > QN_MAX_LENGTH) {
        return qn_gen_invalid("qn_starting_from: it takes an array of at most %d values",
                              QN_MAX_LENGTH);
    }
    steered_gen *self = new_steered(&starting_ops, gen, false);
    self->starts = memcpy(qn_gen_memory(count * gen->type.size), values, count * gen->type.size);
    self->start_count = count;
    return &self->gen;
}

/* Only what cannot work is refused: a struct may well be given as a flat array of its members. */
static bool can_hold(const qn_type *type, const qn_gen *gen) {
    if (type->kind == QN_TYPE_AGGREGATE && type->size == sizeof(qn_unknown_)) {
        return true;
    }
    if (gen->type.kind == QN_TYPE_POINTER) {
        return type->kind == QN_TYPE_POINTER;
    }
    if (gen->item != NULL) {
        return type->size == gen->type.size;
    }
    return gen->type.kind == QN_TYPE_AGGREGATE || type->kind == QN_TYPE_AGGREGATE ||
           (type->size == gen->type.size &&
            (type->kind == QN_TYPE_REAL) == (gen->type.kind == QN_TYPE_REAL));
}

const qn_gen *qn_starting_from_(qn_type type, const qn_gen *gen, const void *values, size_t count) {
    if (gen == NULL || gen->mistake != NULL || count == 0 || can_hold(&type, gen)) {
        return (qn_starting_from)(gen, values, count);
    }
    return qn_gen_invalid("qn_starting_from: it takes an array of what the generator gives, %s, "
                          "but this is one of %s",
                          qn_type_text(&gen->type), qn_type_text(&type));
}

const qn_gen *qn_fixed(const qn_gen *gen) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_fixed");
    return refusal != NULL ? refusal : &new_steered(&fixed_ops, gen, true)->gen;
}
