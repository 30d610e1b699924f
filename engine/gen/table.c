/* Lists of structs of plain numbers. In a search, nearly all their items are proposed just as they
 * will be recorded, so those are checked a field at a time and copied in blocks. */
#include "gen/parts.h"

#include "choice/scalar.h"

enum {
    /* A block that has any other item is drawn one by one. */
    BLOCK_ITEMS = 64
};

bool qn_is_table_row(const qn_gen *gen) {
    const qn_record_gen *row = qn_as_record(gen);
    bool is = row != NULL && row->tag_size == 0 && row->count > 0;
    for (size_t i = 0; is && i < row->count; i++) {
        is = qn_is_plain_scalar(row->members[i].gen);
    }
    return is;
}

typedef struct block {
    const qn_node *model; /* an item of the record */
    const qn_node *nodes;
    size_t stride;
    size_t count;
    char *out;
    size_t item_size;
} block;

/* Is not 0 if two nodes differ in their sizes or their shapes. */
static inline uint64_t unlikeness(const qn_node *a, const qn_node *b) {
    uint64_t tails[2];
    memcpy(&tails[0], &a->size, sizeof tails[0]);
    memcpy(&tails[1], &b->size, sizeof tails[1]);
    return tails[0] ^ tails[1];
}

#define COPY_INTEGERS(type)                                                          \
    case sizeof(type):                                                               \
        for (const qn_node *node = first; node < end; node += stride, out += size) { \
            const uint64_t bits = (uint64_t)node->value.integer;                     \
            wrong |= unlikeness(node, &model) | (bits - min > width);                \
            memcpy(out, &(type){(type)(bits ^ bias)}, sizeof(type));                 \
        }                                                                            \
        break;

/* Returns false if some item has no such field, or not a value that it can take. */
static bool copy_field(const block *self, size_t nth, const qn_member *member) {
    const qn_shape *shape = &member->gen->shape;
    const qn_node model = self->model[1 + nth];
    const size_t stride = self->stride;
    const size_t size = self->item_size;
    const qn_node *first = self->nodes + 1 + nth;
    const qn_node *end = self->nodes + self->count * stride;
    const uint64_t min = (uint64_t)shape->min.integer;
    const uint64_t width = qn_width(shape);
    const uint64_t bias = (shape->flags & QN_SHAPE_BIASED) != 0 ? UINT64_C(1) << 63 : 0;
    char *out = self->out + member->offset;
    uint64_t wrong = 0;
    switch (shape->kind == QN_NODE_INTEGER ? member->gen->type.size : 0) {
        COPY_INTEGERS(uint8_t)
        COPY_INTEGERS(uint16_t)
        COPY_INTEGERS(uint32_t)
        COPY_INTEGERS(uint64_t)
    default:
        for (const qn_node *node = first; node < end; node += stride, out += size) {
            wrong |= unlikeness(node, &model) |
                     (qn_clamp(shape, node->value).integer != node->value.integer);
            memcpy(out, &node->value.real, sizeof node->value.real);
        }
    }
    return wrong == 0;
}

static bool copy_block(const qn_record_gen *row, const block *self) {
    uint64_t wrong = 0;
    for (size_t i = 0; i < self->count; i++) {
        const qn_node *top = &self->nodes[i * self->stride];
        wrong |= unlikeness(top, self->model) | (uint64_t)top->value.integer;
    }
    memset(self->out, 0, self->count * self->item_size);
    for (size_t i = 0; i < row->count && wrong == 0; i++) {
        wrong = !copy_field(self, i, &row->members[i]);
    }
    return wrong == 0;
}

/* Whether the shapes of a recorded item have the same numbers in the proposal. */
static bool shares_shapes(const qn_running *run, const qn_node *item) {
    const qn_tree *proposal = run->input->proposal;
    bool does = proposal != NULL && run->proposed_shapes == proposal->shapes.items;
    for (const qn_node *node = item; does && node < item + item->size; node++) {
        const qn_shape *own = &run->record->shapes.items[node->shape];
        does = node->shape < proposal->shapes.len &&
               qn_is_shape_as(&proposal->shapes.items[node->shape], own, own->key, own->flags);
    }
    return does;
}

void qn_draw_table(const qn_record_gen *row, qn_running *run, qn_span *span, qn_native_list list) {
    qn_nodes *record = &run->record->nodes;
    const size_t first = record->len;
    block next = {.stride = 1 + row->count, .item_size = row->gen.type.size};
    bool may_copy = false;
    for (size_t done = 0; done < list.len; done += next.count) {
        next.count = done == 0 ? 1 : QN_MIN(list.len - done, (size_t)BLOCK_ITEMS);
        next.model = record->items + first;
        next.nodes = span->next;
        next.out = (char *)list.items + done * next.item_size;
        const size_t nodes = next.count * next.stride;
        if (may_copy && (size_t)(span->end - span->next) >= nodes && copy_block(row, &next)) {
            QN_EXTEND(record, span->next, nodes);
            span->next += nodes;
            continue;
        }
        for (size_t i = 0; i < next.count; i++) {
            qn_gen_draw(&row->gen, run, qn_span_next(span), next.out + i * next.item_size);
        }
        may_copy = run->printed == NULL && span->next != NULL &&
                   first + list.len * next.stride + run->packed_items <= QN_MAX_CHOICES &&
                   shares_shapes(run, record->items + first);
    }
}
