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

static void repair(const qn_shape *shape, qn_running *run, qn_column values) {
    qn_set taken = {0};
    bool *is_duplicate = qn_case_take(run, values.count * sizeof *is_duplicate);
    for (uint32_t i = 0; i < values.count; i++) {
        is_duplicate[i] = !take(&taken, run, (uint64_t)qn_column_get(values, i).integer);
    }
    uint64_t nth = 0;
    for (uint32_t i = 0; i < values.count; i++) {
        if (is_duplicate[i]) {
            qn_column_set(values, i, qn_integer(free_integer(shape, run, &taken, &nth)));
        }
    }
}

static void shuffle(const qn_shape *shape, qn_rng *rng, qn_column values) {
    for (uint32_t i = 0; i < values.count; i++) {
        const uint32_t other = qn_rng_below(rng, i + 1);
        qn_column_set(values, i, qn_column_get(values, other));
        qn_column_set(values, other, qn_integer(shape->min.integer + i));
    }
}

static bool is_plain_integer(const qn_gen *gen) {
    return qn_is_plain_scalar(gen) && gen->shape.kind == QN_NODE_INTEGER &&
           (gen->shape.flags & QN_SHAPE_BIASED) == 0;
}

static qn_native_list draw_integers(const unique_gen *self, qn_running *run, qn_slot slot) {
    const qn_gen *item = self->item;
    const qn_column values =
        qn_chosen_to_edit(run, qn_choose_list(run, slot, &self->gen.shape, &item->shape));
    if (qn_is_gap(run, slot) && self->is_full && !run->filler.simplest) {
        shuffle(&item->shape, qn_filler_rng(&run->filler), values);
    } else {
        repair(&item->shape, run, values);
    }
    const qn_native_list list = {qn_case_take(run, values.count * item->type.size), values.count};
    qn_store_items(item, values, list.items, run->printed);
    return list;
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
               : qn_quick_hash(run->record, (uint32_t)top);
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
static size_t draw_new_items(const unique_gen *self, qn_running *run, qn_span *span,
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

static qn_native_list draw_others(const unique_gen *self, qn_running *run, qn_slot slot) {
    qn_span span;
    qn_native_list list = {
        .len = qn_list_open_in_recursion(run, &span, slot, &self->gen.shape, self->gen.subtrees)};
    list.items = qn_case_take(run, list.len * self->item->type.size);
    list.len = draw_new_items(self, run, &span, list);
    run->record->nodes.items[span.node].value.integer = (int64_t)list.len;
    qn_span_close(run, &span);
    return list;
}

static void draw_unique(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const unique_gen *self = (const unique_gen *)gen;
    qn_print_token(run->printed, QN_TOKEN_LIST, "");
    const qn_native_list list =
        (is_plain_integer(self->item) ? draw_integers : draw_others)(self, run, slot);
    qn_print_end(run->printed);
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
    const bool is_narrow = is_plain_integer(item) && qn_width(&item->shape) < max_len;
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
