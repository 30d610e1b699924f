/* Generators made with users' functions: maps, filters and builders. */
#include "gen/gen.h"

enum {
    FILTER_TRIES = 100
};

typedef struct map_gen {
    qn_gen gen;
    const char *name;
    const qn_gen *source;
    qn_map_fn *map;
    qn_inverse_fn *inverse;
    void *user;
} map_gen;

static void draw_mapped(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const map_gen *self = (const map_gen *)gen;
    void *source = qn_case_take(run, self->source->type.size);
    qn_print_token(run->printed, QN_TOKEN_CALL, self->name);
    qn_gen_draw(self->source, run, slot, source);
    qn_print_end(run->printed);
    run->in_pure_function = true;
    self->map(memset(out, 0, gen->type.size), source, self->user);
    run->in_pure_function = false;
}

static bool encode_mapped(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const map_gen *self = (const map_gen *)gen;
    if (self->inverse == NULL) {
        qn_refuse_to_encode(gen, run, key, value);
    }
    const size_t size = self->source->type.size;
    void *source = memset(qn_case_take(run, size), 0, size);
    run->in_pure_function = true;
    const bool inverted = self->inverse(source, value, self->user);
    run->in_pure_function = false;
    return inverted && qn_gen_encode(self->source, run, key, source);
}

static const qn_gen_ops map_ops = {draw_mapped, NULL, encode_mapped};

const qn_gen *qn_map(qn_type type, const char *name, const qn_gen *gen, qn_map_fn *map,
                     qn_inverse_fn *inverse, void *user) {
    const qn_gen *refusal = qn_gen_refuse(gen, "QN_MAP");
    if (refusal != NULL || map == NULL || name == NULL) {
        return refusal != NULL ? refusal : qn_gen_invalid("QN_MAP: the function is NULL");
    }
    map_gen *self = qn_gen_wrap(sizeof *self, &map_ops, gen);
    self->gen.type = type;
    self->gen.item = NULL;
    self->gen.opaque = inverse != NULL ? gen->opaque : "a QN_MAP without an inverse";
    self->name = qn_gen_copy_string(name);
    self->source = gen;
    self->map = map;
    self->inverse = inverse;
    self->user = user;
    return &self->gen;
}

typedef struct filter_gen {
    qn_gen gen;
    const qn_gen *source;
    bool (*keep)(const void *value, void *user);
    void *user;
} filter_gen;

static bool keeps(const filter_gen *self, qn_running *run, const void *value) {
    run->in_pure_function = true;
    const bool kept = self->keep(value, self->user);
    run->in_pure_function = false;
    return kept;
}

/* Only the accepted attempt is recorded. An edit has one attempt: to retry it at random would turn
 * a small step into a leap. */
static void draw_filtered(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const filter_gen *self = (const filter_gen *)gen;
    const qn_checkpoint before = qn_checkpoint_of(run);
    const size_t mark = qn_printed_mark(run->printed);
    const bool simplest = run->filler.simplest;
    const double reach = run->filler.reach;
    for (int tries = 1;; tries++) {
        qn_gen_draw(self->source, run, slot, out);
        if (keeps(self, run, out)) {
            break;
        }
        if (!qn_is_gap(run, slot)) {
            qn_end_case(run, QN_VERDICT_DISCARDED, "the filter of %s rejected an edited value",
                        run->site->name);
        }
        if (tries == FILTER_TRIES) {
            qn_end_case(run, QN_VERDICT_DISCARDED, "the filter of %s rejected %d values in a row",
                        run->site->name, FILTER_TRIES);
        }
        qn_rewind_record(run, before);
        qn_printed_rewind(run->printed, mark);
        qn_filler_retry(&run->filler, reach, (double)tries / FILTER_TRIES);
    }
    run->filler.simplest = simplest;
    run->filler.reach = reach;
}

static bool encode_filtered(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const filter_gen *self = (const filter_gen *)gen;
    return qn_gen_encode(self->source, run, key, value) && keeps(self, run, value);
}

static const qn_gen_ops filter_ops = {draw_filtered, NULL, encode_filtered};

const qn_gen *qn_filter(const qn_gen *gen, bool (*keep)(const void *value, void *user),
                        void *user) {
    const qn_gen *refusal = qn_gen_refuse(gen, "qn_filter");
    if (refusal != NULL || keep == NULL) {
        return refusal != NULL ? refusal : qn_gen_invalid("qn_filter: the function is NULL");
    }
    filter_gen *self = qn_gen_wrap(sizeof *self, &filter_ops, gen);
    self->source = gen;
    self->keep = keep;
    self->user = user;
    return &self->gen;
}

typedef struct composed_gen {
    qn_gen gen;
    void (*build)(void *out, void *user);
    void *user;
} composed_gen;

static void draw_composed(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const composed_gen *self = (const composed_gen *)gen;
    qn_call_in_group(run, slot, &gen->shape, self->build, memset(out, 0, gen->type.size),
                     self->user);
}

static const qn_gen_ops composed_ops = {draw_composed, NULL, qn_refuse_to_encode};

const qn_gen *qn_compose(qn_type type, const char *name, void (*build)(void *out, void *user),
                         void *user) {
    if (build == NULL || name == NULL) {
        return qn_gen_invalid("QN_COMPOSE: the function is NULL");
    }
    const qn_shape shape = {.kind = QN_NODE_GROUP,
                            .tag = qn_tag_mix(QN_TAG_BUILDER, qn_key_of(name)),
                            .flags = QN_SHAPE_RECURSIVE};
    composed_gen *self = qn_gen_new(sizeof *self, &composed_ops, type, shape);
    self->gen.opaque = "a QN_COMPOSE";
    self->build = build;
    self->user = user;
    return &self->gen;
}
