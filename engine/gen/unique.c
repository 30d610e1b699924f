/* Lists with no two items alike, and permutations. They record their items as any list does and
 * repair duplicates, so that moves on runs keep their meaning. The first of two that are alike
 * stays. */
#include "gen/gen.h"

#include "choice/simplicity.h"
#include "gen/set.h"

enum {
    /* For a duplicate integer, before the simplest that is free is taken. */
    RANDOM_TRIES = 8,
    /* For a duplicate of any other kind, before the list does without it. */
    REDRAWS = 100
};

typedef struct unique_gen {
    qn_gen gen;
    const qn_gen *item;
    bool is_full; /* it has every value of its integers */
} unique_gen;

static bool take(qn_set *taken, qn_running *run, uint64_t key) {
    return qn_set_add(taken, run, key, taken);
}

static int64_t free_integer(const qn_shape *shape, qn_running *run, qn_set *taken, uint64_t *nth) {
    for (int tries = 0; tries < RANDOM_TRIES && !run->filler.simplest; tries++) {
        const int64_t value = tries < 2
                                  ? qn_fresh_scalar(&run->filler, run->record, shape).integer
                                  : qn_uniform_scalar(qn_filler_rng(&run->filler), shape).integer;
        if (take(taken, run, (uint64_t)value)) {
            return value;
        }
    }
    while (!take(taken, run, (uint64_t)qn_nth_simplest(shape, *nth))) {
        ++*nth;
    }
    return qn_nth_simplest(shape, *nth);
}

static void repair(const qn_shape *shape, qn_running *run, qn_node *nodes, uint32_t len) {
    qn_set taken = {0};
    bool *is_duplicate = qn_case_take(run, len * sizeof *is_duplicate);
    for (uint32_t i = 0; i < len; i++) {
        is_duplicate[i] = !take(&taken, run, (uint64_t)nodes[i].value.integer);
    }
    uint64_t nth = 0;
    for (uint32_t i = 0; i < len; i++) {
        if (is_duplicate[i]) {
            nodes[i].value.integer = free_integer(shape, run, &taken, &nth);
        }
    }
}

static void shuffle(const qn_shape *shape, qn_rng *rng, qn_node *nodes, uint32_t len) {
    for (uint32_t i = 0; i < len; i++) {
        const uint32_t other = qn_rng_below(rng, i + 1);
        nodes[i].value = nodes[other].value;
        nodes[other].value.integer = shape->min.integer + i;
    }
}

static void draw_integers(const unique_gen *self, qn_running *run, qn_span *span, bool is_fresh,
                          qn_native_list list) {
    const qn_gen *item = self->item;
    const uint32_t len = (uint32_t)list.len;
    qn_choose_integers(run, span, &item->shape, len);
    qn_node *nodes = run->record->nodes.items + span->node + 1;
    if (is_fresh && self->is_full && !run->filler.simplest) {
        shuffle(&item->shape, qn_filler_rng(&run->filler), nodes, len);
    } else {
        repair(&item->shape, run, nodes, len);
    }
    for (uint32_t i = 0; i < len; i++) {
        char *value = (char *)list.items + i * item->type.size;
        qn_store_integer(value, item->type.size, nodes[i].value.integer);
        if (run->printed != NULL) {
            item->ops->print(item, value, run->printed);
        }
    }
}

/* Numbers are alike by their values, and all else by the choices that make it. The item's own are
 * the record's from `top` on. */
static uint64_t identity_of(const qn_gen *item, qn_running *run, const void *value, size_t top) {
    const qn_type *type = &item->type;
    uint64_t hash = 0;
    if (type->kind == QN_TYPE_REAL && type->size == sizeof(double)) {
        double real = 0;
        memcpy(&real, value, sizeof real);
        return (uint64_t)qn_real(real + 0.0).integer;
    }
    if (type->kind != QN_TYPE_AGGREGATE && type->kind != QN_TYPE_POINTER &&
        type->size <= sizeof hash) {
        return (uint64_t)qn_load_integer(value, type);
    }
    return item->opaque == NULL && qn_gen_hash_value(item, run, value, &hash)
               ? hash
               : qn_hash_recorded(run, top);
}

/* Returns false, having recorded nothing, if the list must do without this item. */
static bool draw_new_item(const qn_gen *item, qn_running *run, qn_slot slot, qn_set *taken,
                          bool may_drop, void *out) {
    const qn_checkpoint before = qn_checkpoint_of(run);
    const size_t mark = qn_printed_mark(run->printed);
    const qn_filler filler = run->filler;
    bool is_new = false;
    for (int tries = 0; !is_new && tries <= (may_drop && filler.simplest ? 0 : REDRAWS); tries++) {
        if (tries > 0) {
            qn_filler_retry(&run->filler, filler.reach, (double)tries / REDRAWS);
        }
        qn_gen_draw(item, run, tries == 0 ? slot : (qn_slot){0}, out);
        is_new = take(taken, run, identity_of(item, run, out, before.nodes));
        if (!is_new) {
            qn_rewind_record(run, before);
            qn_printed_rewind(run->printed, mark);
        }
    }
    run->filler.simplest = filler.simplest;
    run->filler.reach = filler.reach;
    return is_new;
}

/* Returns how many items there are. */
static size_t draw_others(const unique_gen *self, qn_running *run, qn_span *span,
                          qn_native_list list) {
    const size_t least = (size_t)self->gen.shape.min.integer;
    qn_set taken = {0};
    size_t count = 0;
    for (size_t left = list.len; left > 0; left--) {
        const bool may_drop = count + left > least;
        if (draw_new_item(self->item, run, qn_span_next(span), &taken, may_drop,
                          (char *)list.items + count * self->item->type.size)) {
            count++;
        } else if (!may_drop) {
            qn_end_case(run, QN_VERDICT_DISCARDED, "%s found no %zu distinct items",
                        run->site->name, least);
        } else if (!run->filler.simplest && count >= least) {
            break; /* its items seem to have run out */
        }
    }
    return count;
}

static void draw_unique(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const unique_gen *self = (const unique_gen *)gen;
    const bool is_fresh = qn_is_gap(run, slot);
    qn_span span;
    qn_native_list list = {
        .len = qn_list_open_in_recursion(run, &span, slot, &gen->shape, gen->subtrees)};
    list.items = qn_case_take(run, list.len * self->item->type.size);
    qn_print_token(run->printed, QN_TOKEN_LIST, "");
    if (qn_is_plain_integer(self->item)) {
        draw_integers(self, run, &span, is_fresh, list);
    } else {
        list.len = draw_others(self, run, &span, list);
        run->record->nodes.items[span.node].value.integer = (int64_t)list.len;
    }
    qn_print_end(run->printed);
    qn_span_close(run, &span);
    memcpy(out, &list, sizeof list);
}

static bool encode_unique(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    const qn_gen *item = ((const unique_gen *)gen)->item;
    qn_native_list list;
    memcpy(&list, value, sizeof list);
    if (!qn_encode_items(gen, item, run, key, list)) {
        return false;
    }
    qn_set taken = {0};
    bool is_unique = true;
    for (size_t i = 0; i < list.len && is_unique; i++) {
        is_unique =
            take(&taken, run, identity_of(item, run, (char *)list.items + i * item->type.size, 0));
    }
    return is_unique;
}

static const qn_gen_ops unique_ops = {draw_unique, NULL, encode_unique};

const qn_gen *qn_unique_list(const qn_gen *item, size_t min_len, size_t max_len) {
    const qn_gen *refusal = qn_gen_refuse(item, "qn_unique_list");
    refusal = refusal != NULL ? refusal : qn_gen_refuse_lengths(min_len, max_len, "qn_unique_list");
    if (refusal != NULL) {
        return refusal;
    }
    const bool is_narrow = qn_is_plain_integer(item) && qn_width(&item->shape) < max_len;
    const size_t most = is_narrow ? qn_width(&item->shape) + 1 : max_len;
    if (min_len > most) {
        return qn_gen_invalid("qn_unique_list: it needs %zu distinct items, but there are only %zu",
                              min_len, most);
    }
    unique_gen *self = qn_gen_wrap(sizeof *self, &unique_ops, qn_list(item, min_len, most));
    self->item = item;
    self->is_full = is_narrow && min_len == most;
    return &self->gen;
}

const qn_gen *qn_permutation(size_t count) {
    const qn_gen *refusal = qn_gen_refuse_lengths(count, count, "qn_permutation");
    return refusal != NULL ? refusal
                           : qn_unique_list(qn_int(0, QN_MAX((int)count - 1, 0)), count, count);
}
