/* Lists and bytes, and appending to them. */
#include "gen/parts.h"

#include "choice/scalar.h"
#include "platform/wide.h"

#include <quench/steer.h>

enum {
    /* How many lists can be appended to by turns without being copied each time. */
    SPARES = 8,
    /* A long copy is much quicker if its source and its target agree in this bit of the address. */
    ALIGNMENT_BIT = 16,
    LONG_COPY = 2048
};

/* Memory that QN_APPEND made for a list, with room to spare. */
typedef struct spare_room {
    char *items;
    size_t used_bytes;
    size_t bytes;
} spare_room;

typedef struct spare_rooms {
    qn_local local;
    spare_room items[SPARES];
    size_t made;
} spare_rooms;

typedef struct list_gen {
    qn_gen gen;
    const qn_gen *item;
} list_gen;

static qn_native_list load_list(const void *value) {
    qn_native_list list;
    memcpy(&list, value, sizeof list);
    return list;
}

/* One loop for each pair of sizes, so that the compiler can make each a tight one. */
#define WIDEN(from_type, to_type)                                                         \
    case sizeof(from_type) * 16 + sizeof(to_type):                                        \
        for (size_t i = 0; i < count; i++) {                                              \
            ((to_type *)to)[i] = (to_type)(((const from_type *)from)[i] + (to_type)base); \
        }                                                                                 \
        break;

QN_WIDE static void widen(void *restrict to, size_t to_size, const uint8_t *restrict from,
                          size_t from_size, uint64_t base, size_t count) {
    switch (from_size * 16 + to_size) {
        WIDEN(uint8_t, uint8_t)
        WIDEN(uint8_t, uint16_t)
        WIDEN(uint8_t, uint32_t)
        WIDEN(uint8_t, uint64_t)
        WIDEN(qn_loose_u16, uint16_t)
        WIDEN(qn_loose_u16, uint32_t)
        WIDEN(qn_loose_u16, uint64_t)
        WIDEN(qn_loose_u32, uint32_t)
        WIDEN(qn_loose_u32, uint64_t)
        WIDEN(qn_loose_u64, uint64_t)
    default:
        break;
    }
}

void qn_store_items(const qn_gen *item, qn_column values, void *out, qn_printed *printed) {
    const size_t size = item->type.size;
    const uint64_t bias = (item->shape.flags & QN_SHAPE_BIASED) != 0 ? UINT64_C(1) << 63 : 0;
    if (values.size == size && values.base + bias == 0) {
        memcpy(out, values.first, values.count * size);
    } else {
        widen(out, size, values.first, values.size, values.base + bias, values.count);
    }
    for (size_t i = 0; printed != NULL && i < values.count; i++) {
        item->ops->print(item, (const char *)out + i * size, printed);
    }
}

static inline qn_native_list draw_packed(const list_gen *self, qn_running *run, qn_slot slot,
                                         qn_printed *printed) {
    const qn_column values = qn_choose_list(run, slot, &self->gen.shape, &self->item->shape);
    if (values.count >= LONG_COPY) {
        qn_case_take(run, ((uintptr_t)run->values.next ^ (uintptr_t)values.first) & ALIGNMENT_BIT);
    }
    const qn_native_list list = {qn_case_take(run, values.count * self->item->type.size),
                                 values.count};
    qn_store_items(self->item, values, list.items, printed);
    return list;
}

__attribute__((noinline)) static qn_native_list draw_one_by_one(const list_gen *self,
                                                                qn_running *run, qn_slot slot) {
    const size_t item_size = self->item->type.size;
    qn_span span;
    const uint32_t len =
        qn_list_open_in_recursion(run, &span, slot, &self->gen.shape, self->gen.subtrees);
    const qn_native_list list = {qn_case_take(run, len * item_size), len};
    if ((self->gen.shape.flags & QN_SHAPE_REGULAR) != 0) {
        qn_draw_table(qn_as_record(self->item), run, &span, list);
    } else {
        for (size_t i = 0; i < len; i++) {
            qn_gen_draw(self->item, run, qn_span_next(&span), (char *)list.items + i * item_size);
        }
    }
    qn_span_close(run, &span);
    return list;
}

static void draw_list(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const list_gen *self = (const list_gen *)gen;
    qn_print_token(run->printed, QN_TOKEN_LIST, "");
    const qn_native_list list = qn_is_plain_scalar(self->item)
                                    ? draw_packed(self, run, slot, run->printed)
                                    : draw_one_by_one(self, run, slot);
    qn_print_end(run->printed);
    memcpy(out, &list, sizeof list);
}

bool qn_encode_items(const qn_gen *gen, const qn_gen *item, qn_running *run, uint32_t key,
                     qn_native_list list) {
    if (!qn_in_bounds(&gen->shape, (int64_t)list.len)) {
        return qn_refuse_length(run, &gen->shape, list.len);
    }
    if (list.items == NULL && list.len > 0) {
        return qn_refuse_value(run, "a list's items are NULL");
    }
    const uint32_t node = qn_encode_node(run, &gen->shape, key, qn_integer((int64_t)list.len));
    for (size_t i = 0; i < list.len; i++) {
        if (!qn_gen_encode(item, run, 0, (const char *)list.items + i * item->type.size)) {
            return false;
        }
    }
    qn_tree_close(run->record, node);
    return true;
}

static bool encode_list(const qn_gen *gen, qn_running *run, uint32_t key, const void *value) {
    return qn_encode_items(gen, ((const list_gen *)gen)->item, run, key, load_list(value));
}

static void draw_bytes(const qn_gen *gen, qn_running *run, qn_slot slot, void *out) {
    const qn_native_list list = draw_packed((const list_gen *)gen, run, slot, NULL);
    memcpy(out, &list, sizeof list);
}

void qn_print_byte_list(const qn_gen *gen, const void *value, qn_printed *printed) {
    (void)gen;
    const qn_native_list list = load_list(value);
    qn_print_bytes(printed, QN_TOKEN_BYTES, list.items, list.len);
}

static const qn_gen_ops list_ops = {draw_list, NULL, encode_list};
static const qn_gen_ops bytes_ops = {draw_bytes, qn_print_byte_list, encode_list};

static inline const qn_gen *new_list(const char *function, const qn_gen_ops *ops,
                                     const qn_gen *item, size_t min_len, size_t max_len) {
    const qn_gen *refusal = qn_gen_refuse(item, function);
    refusal = refusal != NULL ? refusal : qn_gen_refuse_lengths(min_len, max_len, function);
    if (refusal != NULL) {
        return refusal;
    }
    const qn_type type = {"a list", sizeof(qn_native_list), alignof(qn_native_list),
                          QN_TYPE_AGGREGATE};
    list_gen *self = qn_gen_new(sizeof *self, ops, type,
                                qn_span_shape(QN_NODE_LIST, QN_TAG_LIST, min_len, max_len));
    self->gen.shape.flags = ops == &bytes_ops                                    ? QN_SHAPE_BYTES
                            : !qn_is_plain_scalar(item) && qn_is_table_row(item) ? QN_SHAPE_REGULAR
                                                                                 : 0;
    self->item = item;
    self->gen.item = &item->type;
    self->gen.subtrees = item->subtrees;
    qn_gen_add_part(&self->gen, item);
    return &self->gen;
}

const qn_gen *qn_list(const qn_gen *item, size_t min_len, size_t max_len) {
    return new_list("qn_list", &list_ops, item, min_len, max_len);
}

const qn_gen *qn_bytes(size_t min_len, size_t max_len) {
    return new_list("qn_bytes", &bytes_ops, qn_u8(0, UINT8_MAX), min_len, max_len);
}

static spare_room *spare_for(qn_running *run, qn_native_list list, size_t used, size_t needed) {
    static const size_t kind = sizeof(spare_rooms);
    spare_rooms *spares = (spare_rooms *)qn_case_local(run, &kind);
    for (size_t i = 0; i < QN_MIN(spares->made, (size_t)SPARES); i++) {
        spare_room *spare = &spares->items[i];
        if (spare->items == list.items && spare->used_bytes == used && needed <= spare->bytes) {
            return spare;
        }
    }
    char *items = qn_case_take(run, 2 * needed);
    if (used > 0) {
        memcpy(items, list.items, used);
    }
    spare_room *spare = &spares->items[spares->made++ % SPARES];
    *spare = (spare_room){.items = items, .used_bytes = used, .bytes = 2 * needed};
    return spare;
}

void qn_append_(void *list, const void *item, size_t item_size) {
    qn_running *run = qn_running_for("QN_APPEND");
    if (run == NULL) {
        return;
    }
    const qn_native_list old = load_list(list);
    const size_t used = old.len * item_size;
    spare_room *spare = spare_for(run, old, used, used + item_size);
    memcpy(spare->items + used, item, item_size);
    spare->used_bytes += item_size;
    memcpy(list, &(qn_native_list){.items = spare->items, .len = old.len + 1}, sizeof old);
}
